//! The notation as it was written.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::kernel::{BinaryOp, Logic, UnaryOp};
use crate::source::Span;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(u32);

#[derive(Debug)]
pub enum Expr {
    Number(i64),
    Text(Vec<u8>),
    Name(Name),
    Parenthesised(ExprId),
    Index {
        array: ExprId,
        index: ExprId,
    },
    AddressOf(ExprId),
    Unary(UnaryOp, ExprId),
    /// Operators of one precedence, so that length is not depth.
    Chain {
        first: ExprId,
        rest: Vec<(BinaryOp, ExprId)>,
    },
    Logic(Logic, Vec<ExprId>),
    Assign {
        place: ExprId,
        op: Option<BinaryOp>,
        value: ExprId,
    },
    Block {
        statements: Vec<Statement>,
        value: Option<ExprId>,
    },
    Call {
        name: Name,
        arguments: Vec<ExprId>,
    },
}

#[derive(Debug)]
pub enum Statement {
    Let(Vec<(Name, ExprId)>),
    Discard(ExprId),
}

/// The large ones are boxed, since a source can hold millions of cells.
#[derive(Debug)]
pub enum Item {
    Do(Box<Do>),
    Main(ExprId),
    Start(ExprId),
    Memory(ExprId),
    Private(ExprId),
    Cell(Cell),
    Option(Box<OptionItem>),
    Def(Box<Def>),
    Use { path: String, span: Span },
}

#[derive(Debug)]
pub struct Do {
    pub number: Option<i64>,
    pub name: Option<Name>,
    pub parameters: Vec<Name>,
    pub result: Option<Name>,
    pub body: ExprId,
    /// From `do` to just before the body.
    pub head: Span,
}

#[derive(Debug)]
pub struct Def {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// Of each parameter among them.
    pub positions: FxHashMap<Symbol, usize>,
    pub body: ExprId,
}

#[derive(Debug)]
pub struct Cell {
    pub name: Name,
    pub shape: Shape,
    pub address: Option<ExprId>,
    pub first: Option<FirstValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    Array(ExprId),
    /// `[]`: as long as its first value.
    Fitted,
}

#[derive(Debug)]
pub enum FirstValue {
    One(ExprId),
    List(Vec<ExprId>),
}

#[derive(Debug)]
pub struct OptionItem {
    /// Its first value is the default.
    pub cell: Cell,
    pub allowed: Option<Allowed>,
    pub help: String,
}

#[derive(Debug)]
pub enum Allowed {
    Range(ExprId, ExprId),
    Choices(Vec<String>),
}

/// The expressions and names of all files.
#[derive(Debug, Default)]
pub struct Ast {
    exprs: Vec<(Expr, Span)>,
    symbols: FxHashMap<Rc<str>, Symbol>,
    spellings: Vec<Rc<str>>,
}

impl Ast {
    pub fn push(&mut self, expr: Expr, span: Span) -> ExprId {
        self.exprs.push((expr, span));
        ExprId(self.exprs.len() as u32 - 1)
    }

    pub fn span(&self, id: ExprId) -> Span {
        self.exprs[id.0 as usize].1
    }

    pub fn intern(&mut self, spelling: &str) -> Symbol {
        self.symbols.get(spelling).copied().unwrap_or_else(|| {
            let symbol = Symbol(self.spellings.len() as u32);
            self.symbols.insert(self.spellings.push_mut(spelling.into()).clone(), symbol);
            symbol
        })
    }
}

impl Index<ExprId> for Ast {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize].0
    }
}

impl Index<Symbol> for Ast {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.spellings[symbol.0 as usize]
    }
}
