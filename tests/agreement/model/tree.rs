//! A program in notation as a tree, and its text.

use std::fmt::{self, Display, Formatter};

use crate::generate::literal;

pub const MEMORY: usize = 24;
/// Names and addresses. `y` lies in an array, and both `x` and `y` are also names of locals.
pub const CELLS: [(&str, usize); 5] = [("sum", 0), ("budget", 1), ("g", 2), ("x", 3), ("y", 9)];
/// They overlap.
pub const ARRAYS: [Array; 2] =
    [Array { name: "t", address: 8, length: 8 }, Array { name: "u", address: 14, length: 4 }];

pub type Name = &'static str;

#[derive(Clone, Copy)]
pub struct Array {
    pub name: Name,
    pub address: i64,
    pub length: i64,
}

#[derive(Clone)]
pub struct Module {
    pub first_values: Vec<i64>,
    /// The first is where the run starts.
    pub functions: Vec<Function>,
    pub macros: Vec<Macro>,
}

#[derive(Clone)]
pub struct Function {
    pub parameters: Vec<Name>,
    pub result: Option<Name>,
    pub body: Expression,
}

#[derive(Clone)]
pub struct Macro {
    pub parameters: Vec<Name>,
    pub body: Expression,
}

type Operand = Box<Expression>;

#[derive(Clone)]
pub enum Expression {
    Number(i64),
    /// A local, a macro's parameter or a cell.
    Name(Name),
    Element(Array, Operand),
    Raw(Operand),
    Not(Operand),
    Binary(Operand, &'static str, Operand),
    /// A place, the operator of a compound assignment or nothing, and a value.
    Assign(Operand, &'static str, Operand),
    Block(Vec<Statement>, Option<Operand>),
    Call(usize, Vec<Expression>),
    /// Calls the first function if the operand is true and the second if not, by a computed `f`.
    CallEither(Operand, [usize; 2]),
    Expand(usize, Vec<Expression>),
    /// `f(state(e))`.
    Nested(Operand),
    /// A macro of the prelude.
    Prelude(Name, Vec<Expression>),
    /// `for`, `any` or `all`: the counter, and its start, its end and the body.
    Range(Name, Name, Box<[Expression; 3]>),
    Print(Operand),
}

#[derive(Clone)]
pub enum Statement {
    Let(Vec<(Name, Expression)>),
    Discard(Expression),
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Display for Module {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let values = list(self.first_values.iter().map(|&value| literal(value)));
        writeln!(out, "memory {MEMORY};\nstart s0;\ncell everything[] @ 0 = [{values}];")?;
        for (name, address) in CELLS {
            writeln!(out, "cell {name} @ {address};")?;
        }
        for Array { name, address, length } in ARRAYS {
            writeln!(out, "cell {name}[{length}] @ {address};")?;
        }
        for (n, Macro { parameters, body }) in self.macros.iter().enumerate() {
            writeln!(out, "def m{n}({}) = {body};", list(parameters))?;
        }
        for (n, Function { parameters, result, body }) in self.functions.iter().enumerate() {
            let result = result.map(|name| format!(" -> {name}")).unwrap_or_default();
            writeln!(out, "do s{n}({}){result} {{ {body} }}", list(parameters))?;
        }
        Ok(())
    }
}

impl Display for Expression {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{}", literal(*number)),
            Self::Name(name) => write!(out, "{name}"),
            Self::Element(array, index) => write!(out, "{}[{index}]", array.name),
            Self::Raw(address) => write!(out, "R({address})"),
            Self::Not(x) => write!(out, "!{x}"),
            Self::Binary(x, operator, y) => write!(out, "({x} {operator} {y})"),
            Self::Assign(place, operator, value) => write!(out, "({place} {operator}= {value})"),
            Self::Block(statements, last) => {
                let lines = statements.iter().map(|statement| format!("\n{statement};"));
                let lines: String = lines.chain(last.iter().map(|e| format!("\n{e}"))).collect();
                write!(out, "{{{}\n}}", lines.replace('\n', "\n    "))
            }
            Self::Call(n, arguments) => write!(out, "s{n}({})", list(arguments)),
            Self::CallEither(test, [x, y]) => write!(out, "f(s{x} + !{test} * (s{y} - s{x}))"),
            Self::Expand(n, arguments) => write!(out, "m{n}({})", list(arguments)),
            Self::Nested(body) => write!(out, "f(state({body}))"),
            Self::Prelude(name, arguments) => write!(out, "{name}({})", list(arguments)),
            Self::Range(name, counter, parts) => {
                write!(out, "{name}({counter}, {})", list(&**parts))
            }
            Self::Print(value) => write!(out, "print(\"%d \", {value})"),
        }
    }
}

impl Display for Statement {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Let(locals) => {
                write!(out, "let {}", list(locals.iter().map(|(name, e)| format!("{name} = {e}"))))
            }
            Self::Discard(expression) => write!(out, "{expression}"),
        }
    }
}
