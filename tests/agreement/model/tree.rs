//! A program in notation, as a tree.
//!
//! Numbers and states are two types here, although the language has only numbers. That way the
//! model need not know which number the expander gives to a state.

use super::records::{Declarations, Member, Piece, Pointer};

pub type Name = &'static str;

/// The cells that are compared at the end of a run. All cells and arrays of numbers lie in them.
pub const MEMORY: usize = 51;

/// `y` lies in an array, and both `x` and `y` are also names of locals.
pub const CELLS: [Cell; 5] = [
    Cell { name: "sum", address: 0 },
    Cell { name: "budget", address: 1 },
    Cell { name: "g", address: 2 },
    Cell { name: "x", address: 3 },
    Cell { name: "y", address: 9 },
];

/// The two overlap.
pub const ARRAYS: [Array; 2] =
    [Array { name: "t", address: 8, length: 8 }, Array { name: "u", address: 14, length: 4 }];

/// The array that `format` prints into.
pub const TEXT: Array = Array { name: "text", address: 18, length: 6 };

/// The length of the table of states.
pub const TABLE_LENGTH: usize = 4;

/// The name of the parameter in which a function is handed a state.
pub const ACTION: Name = "action";

#[derive(Clone, Copy)]
pub struct Cell {
    pub name: Name,
    pub address: usize,
}

#[derive(Clone, Copy)]
pub struct Array {
    pub name: Name,
    pub address: i64,
    pub length: i64,
}

/// An index into [`Module::functions`].
pub type FunctionId = usize;

#[derive(Clone)]
pub struct Module {
    /// What the cells of [`MEMORY`] start with.
    pub first_values: Vec<i64>,
    pub declarations: Declarations,
    /// The run starts at the first.
    pub functions: Vec<Function>,
    pub macros: Vec<Macro>,
    /// The functions in the array `table`. The cell `hook` starts as the first of them.
    pub table: Option<[FunctionId; TABLE_LENGTH]>,
    /// The body of `main`.
    pub main: Option<Expression>,
}

/// A `do`.
#[derive(Clone)]
pub struct Function {
    /// Whether [`ACTION`] comes before its other parameters.
    pub takes_action: bool,
    pub parameters: Vec<Name>,
    pub result: Option<Name>,
    pub body: Expression,
}

impl Function {
    /// Whether a bare `f` may call it. That sets no parameters and clears no result.
    pub fn is_plain(&self) -> bool {
        !self.takes_action && self.parameters.is_empty() && self.result.is_none()
    }
}

#[derive(Clone)]
pub struct Macro {
    pub parameters: Vec<Name>,
    pub body: Expression,
}

pub type Operand = Box<Expression>;

/// An expression that yields a number.
#[derive(Clone)]
pub enum Expression {
    Number(i64),
    /// A local, a macro's parameter or a cell.
    Name(Name),
    Element(Array, Operand),
    /// `R(e)`.
    Raw(Operand),
    Not(Operand),
    Binary(Operand, &'static str, Operand),
    /// A place, the operator of a compound assignment or nothing, and a value.
    Assign(Operand, &'static str, Operand),
    Block(Vec<Statement>, Option<Operand>),
    /// A call of a function by its name.
    Call {
        function: FunctionId,
        action: Option<State>,
        arguments: Vec<Expression>,
    },
    /// `f(e)`.
    CallState(State),
    /// `f(state(e))`, which shares all the locals around it.
    Nested(Operand),
    /// Puts a state in the cell `hook` while the operand is evaluated, and yields 0.
    WithHook(State, Operand),
    /// Whether `a` is the number of this function.
    IsRunning(FunctionId),
    /// A use of the macro with this index.
    Expand(usize, Vec<Expression>),
    /// A use of one of the prelude's macros, or of the program's own `until`.
    Prelude(Name, Vec<Expression>),
    Range(Box<Range>),
    Print(Operand),
    /// `break;`, in a block of its own so that it is never the number 1.
    Break,
    Continue,
    Return(Option<Operand>),
    HandWritten(HandWritten),
    Match(Operand, Vec<Arm>),
    /// `call(state, arguments…)`.
    CallWith(State, Vec<Expression>),
    Constant(Constant),
    /// `size_of(piece)`.
    SizeOfPiece,
    /// A cell of a piece.
    Field(Piece, Member),
    /// `piece.next = pointer`.
    Link(Piece, Pointer),
    /// `address[index]`.
    Indexed(Operand, Operand),
    /// A `format` into [`TEXT`].
    Format(Vec<TextField>),
}

/// A loop without a macro: `f(state(test && !body && { f(a); afterwards; }))`.
#[derive(Clone)]
pub struct HandWritten {
    pub test: Operand,
    pub body: Operand,
    /// What each round does once the later ones are over.
    pub afterwards: Option<Operand>,
}

/// An arm of a `match`.
#[derive(Clone)]
pub struct Arm {
    /// Constants, and ranges up to a second one. `_` has none.
    pub patterns: Vec<(Constant, Option<Constant>)>,
    pub body: Expression,
}

#[derive(Clone, Copy)]
pub enum Constant {
    Number(i64),
    /// The constant of the `enum` that has this index.
    Named(usize),
}

impl Constant {
    pub fn value(self, declarations: &Declarations) -> i64 {
        match self {
            Self::Number(number) => number,
            Self::Named(n) => declarations.constant(n),
        }
    }
}

/// A field of a format, the text before it, and its value.
#[derive(Clone)]
pub struct TextField {
    pub before: &'static str,
    /// `-`, `0` or nothing.
    pub flag: &'static str,
    pub width: usize,
    pub is_hexadecimal: bool,
    pub value: Expression,
}

/// A use of `for`, `for_down`, `any`, `all`, or the program's own `upto` or `marked`.
#[derive(Clone)]
pub struct Range {
    pub macro_name: Name,
    pub counter: Name,
    pub from: Expression,
    pub to: Expression,
    pub body: Expression,
}

/// An expression that yields the number of a state. Only `call` is given one that has parameters or
/// a result.
#[derive(Clone)]
pub enum State {
    Function(FunctionId),
    /// The first function if the operand is true and the second if not, by arithmetic.
    Either(Operand, [FunctionId; 2]),
    /// The entry of the table that the operand's lowest bits choose.
    Table(Operand),
    /// The cell `hook`.
    Hook,
    /// A local or a parameter that holds a state.
    Local(Name),
    /// `state(e)`.
    Callback(Operand),
    /// `a`.
    Running,
    /// A number that no state has, so that only `main` is evaluated.
    Undeclared,
}

#[derive(Clone)]
pub enum Statement {
    Let(Vec<Binding>),
    LetState(Name, State),
    /// `let q: &piece = …`.
    LetPointer(Pointer),
    Discard(Expression),
}

/// One `name = value` of a `let`.
#[derive(Clone)]
pub struct Binding {
    pub name: Name,
    pub value: Expression,
}
