//! The notation as it was written.
//!
//! Expressions live in one arena, the [`Ast`], and refer to each other by index. So a tree of any
//! depth is dropped without recursion, and a macro's argument is only a number to copy.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::kernel::{BinaryOp, Logic, UnaryOp};
use crate::source::Span;

/// An interned spelling. Two names are spelt alike exactly if their symbols are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

/// One occurrence of a name in the source. One that a syntax error has left out is spelt "".
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

impl Name {
    /// Whether a name should stand here, and none does.
    pub fn is_missing(self) -> bool {
        self.span.start == self.span.end
    }
}

/// An expression's index in the [`Ast`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

/// An expression. Branches and loops are calls of the prelude's macros, so they have no variants.
#[derive(Debug)]
pub enum Expr {
    /// `42` or `'*'`.
    Number(i64),
    /// A string's bytes, with its escapes resolved and no 0 at the end.
    Text(Vec<u8>),
    Name(Name),
    /// `(e)`. Warnings tell `(x & 1) == 0` from `x & 1 == 0` by it.
    Parenthesised(ExprId),
    /// `array[index]`.
    Index {
        array: ExprId,
        index: ExprId,
    },
    /// `base.name`: a field of a record, or an item of the module that `base` names.
    Field {
        base: ExprId,
        name: Name,
    },
    /// `&place`.
    AddressOf(ExprId),
    Unary(UnaryOp, ExprId),
    /// Operators of one precedence, such as `x + y - z`. The list is flat and never empty, so that
    /// a long sum does not count as deep nesting.
    Chain {
        first: ExprId,
        rest: Vec<(BinaryOp, ExprId)>,
    },
    /// Two or more operands, all joined by `&&` or all by `||`.
    Logic(Logic, Vec<ExprId>),
    /// `place = value`, or with an `op` such as `place += value`.
    Assign {
        place: ExprId,
        op: Option<BinaryOp>,
        value: ExprId,
    },
    /// `{ statements value }`. The value is a last expression that no `;` follows.
    Block {
        statements: Vec<Statement>,
        value: Option<ExprId>,
    },
    /// `name(arguments)` or `module.name(arguments)`. Blocks after the `)` and after `else` are its
    /// last arguments.
    Call {
        module: Option<Box<Name>>,
        name: Name,
        arguments: Box<[ExprId]>,
    },
    /// `return value`. Without a value, `return` is only a name, as `break` and `continue` are.
    Return(ExprId),
    /// `match (value) { arms }`.
    Match {
        value: ExprId,
        arms: Vec<Arm>,
    },
    /// `[1, 2]` inside a list of first values. It stands nowhere else.
    List(Vec<ExprId>),
    /// What a syntax error has left. With no parts, an expression is missing here. Otherwise these
    /// are the parts of a damaged statement that could be read, and none of them can be trusted.
    /// Only the editor looks at them.
    Error(#[cfg_attr(not(feature = "editor"), expect(dead_code))] Vec<ExprId>),
}

/// `pattern, pattern => body`.
#[derive(Debug)]
pub struct Arm {
    pub patterns: Vec<Pattern>,
    pub body: ExprId,
}

/// The values for which an arm runs.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// `_`, with its span.
    Any(Span),
    Value(ExprId),
    /// `low..high`, with both ends included.
    Range(ExprId, ExprId),
}

/// What follows the `:` after a declared name: `point`, `&point` or `&shapes.point`.
#[derive(Clone, Copy, Debug)]
pub struct RecordType {
    /// Whether it has the `&`, and so is the address of such a record.
    pub is_address: bool,
    pub module: Option<Name>,
    pub name: Name,
}

/// A step of a block.
#[derive(Debug)]
pub enum Statement {
    /// `let x = e, y = e;`.
    Let(Vec<(Name, ExprId)>),
    /// `e;`.
    Discard(ExprId),
}

/// What a file is a list of. The large variants are boxed, since a source can hold millions of
/// cells.
#[derive(Debug)]
pub enum Item {
    Do(Box<Do>),
    /// `main { … }`, with its block.
    Main(ExprId),
    /// `start e;`.
    Start(ExprId),
    /// `memory size;`.
    Memory(ExprId),
    /// `private size;`.
    Private(ExprId),
    /// One of the cells or arrays that a `cell` declares.
    Cell(Cell),
    Option(Box<OptionItem>),
    Def(Box<Def>),
    Enum(Box<Enum>),
    Record(Box<Record>),
    Test(Box<Test>),
    Use(Box<Use>),
}

/// Whether other modules can name an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Private,
}

/// `use "path";` or `use "path" as alias;`.
#[derive(Debug)]
pub struct Use {
    pub path: String,
    /// The span of the path.
    pub span: Span,
    pub alias: Option<Name>,
}

/// `enum { NIL, PAIR = 10, LAMBDA }`.
#[derive(Debug)]
pub struct Enum {
    /// Each is a macro whose body the parser has made: a number, a written value, or the last
    /// written value plus a number.
    pub constants: Vec<Def>,
    /// The values that are written after `=`.
    pub values: Vec<ExprId>,
}

/// `record name { fields }`.
#[derive(Debug)]
pub struct Record {
    pub name: Name,
    pub fields: Vec<Field>,
    pub visibility: Visibility,
}

/// A field of a record: `name` or `name[length]`. [`Ast::record_type`] has what follows its `:`.
#[derive(Debug)]
pub struct Field {
    pub name: Name,
    pub length: Option<ExprId>,
}

/// `test "name" { … }`.
#[derive(Debug)]
pub struct Test {
    pub name: String,
    /// This is always a block.
    pub body: ExprId,
    /// The span from `test` to just before the body.
    pub head: Span,
}

/// A state: `do number name(parameters) -> result { … }`. It has a number, a name or both.
#[derive(Debug)]
pub struct Do {
    pub number: Option<i64>,
    pub name: Option<Name>,
    pub parameters: Vec<Name>,
    pub result: Option<Name>,
    /// This is always a block.
    pub body: ExprId,
    /// The span from `do` to just before the body.
    pub head: Span,
    pub visibility: Visibility,
}

/// A macro: `def name(parameters) = body;`.
#[derive(Debug)]
pub struct Def {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// The index in `parameters` for each of their names.
    pub positions: FxHashMap<Symbol, usize>,
    pub body: ExprId,
    pub visibility: Visibility,
}

/// A cell or an array: `name[length]: record @ address = first`.
#[derive(Debug)]
pub struct Cell {
    pub name: Name,
    pub shape: Shape,
    pub address: Option<ExprId>,
    pub first: Option<FirstValue>,
    pub visibility: Visibility,
}

/// What follows the name of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Nothing does: it is one cell.
    Single,
    /// `[length]`.
    Array(ExprId),
    /// `[]`: the array is as long as its first value.
    Fitted,
}

/// What a cell or an array holds when the run starts.
#[derive(Debug)]
pub enum FirstValue {
    /// A number or a string.
    One(ExprId),
    /// `[1, 2, 3]`.
    List(Vec<ExprId>),
}

/// A flag of the program's own: `option name in allowed = default: "help";`.
#[derive(Debug)]
pub struct OptionItem {
    /// The cell that the flag fills. Its first value is the default.
    pub cell: Cell,
    pub allowed: Option<Allowed>,
    pub help: String,
}

/// The values that an option takes.
#[derive(Debug)]
pub enum Allowed {
    /// `low..high`, with both ends included.
    Range(ExprId, ExprId),
    /// `["left", "right"]`.
    Choices(Vec<String>),
}

/// The expressions and spellings of all files. Index it with an [`ExprId`] or a [`Symbol`].
#[derive(Debug, Default)]
pub struct Ast {
    exprs: Vec<Expr>,
    /// The span of each of `exprs`.
    spans: Vec<Span>,
    spellings: Vec<Rc<str>>,
    /// The symbol of each of `spellings`.
    symbols: FxHashMap<Rc<str>, Symbol>,
    /// Few names have a type, so the types are kept here, by the span of the declared name.
    record_types: FxHashMap<Span, RecordType>,
    /// The statements and items that could not be read to their ends. They may overlap.
    pub damage: Vec<Span>,
}

impl Ast {
    /// Adds an expression whose operands are already there.
    pub fn push(&mut self, expr: Expr, span: Span) -> ExprId {
        let id = ExprId(self.exprs.len() as u32);
        self.exprs.push(expr);
        self.spans.push(span);
        id
    }

    /// Where an expression was written.
    pub fn span(&self, ExprId(index): ExprId) -> Span {
        self.spans[index as usize]
    }

    /// Notes the type that follows the declaration of `name`.
    pub fn set_record_type(&mut self, name: Name, record_type: RecordType) {
        self.record_types.insert(name.span, record_type);
    }

    /// The type in the declaration of a cell, a field, a parameter, a result or a local.
    pub fn record_type(&self, declared: Name) -> Option<RecordType> {
        self.record_types.get(&declared.span).copied()
    }

    /// The symbol for a spelling, if some name is spelt so.
    pub fn symbol(&self, spelling: &str) -> Option<Symbol> {
        self.symbols.get(spelling).copied()
    }

    /// The symbol for a spelling, which is a new one only the first time.
    pub fn intern(&mut self, spelling: &str) -> Symbol {
        if let Some(&symbol) = self.symbols.get(spelling) {
            return symbol;
        }
        let symbol = Symbol(self.spellings.len() as u32);
        let spelling = Rc::<str>::from(spelling);
        self.spellings.push(spelling.clone());
        self.symbols.insert(spelling, symbol);
        symbol
    }
}

impl Index<ExprId> for Ast {
    type Output = Expr;

    fn index(&self, ExprId(index): ExprId) -> &Expr {
        &self.exprs[index as usize]
    }
}

impl Index<Symbol> for Ast {
    type Output = str;

    fn index(&self, Symbol(index): Symbol) -> &str {
        &self.spellings[index as usize]
    }
}
