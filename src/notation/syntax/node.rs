//! The nodes of the lossless tree, as the parser notes them on its way.

use super::token::ItemKeyword;
use super::tree::Expr;
use crate::source::Span;

/// A run of tokens that one rule of the grammar has taken.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// From the start of its first token to the end of its last.
    pub span: Span,
}

/// What a node is. A name or a literal is only a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// All of a file. A walk through a tree starts inside it.
    File,
    /// An item with no error in it, with its `private` and its `;`.
    Item(ItemKeyword),
    /// An item with an error somewhere in it, or text between items that is none.
    DamagedItem,
    /// A statement with an error, and what was skipped after that.
    DamagedStatement,

    /// `{ statements }`.
    Block,
    /// The braces of a `match`, and what is in them.
    Arms,
    /// The braces of an `enum` or a `record`, and what is in them.
    Members,
    /// `[first, second]`: first values, or the choices of an option.
    List,
    /// `(first, second)`: arguments or parameters.
    Arguments,
    /// `(e)`.
    Parentheses,
    /// `[e]` after an array: an index or a length.
    Subscript,

    /// A `let` and its declarations.
    Let,
    /// One local of a `let`, cell of a `cell`, constant of an `enum` or field of a `record`.
    Declaration,
    /// `: &point`.
    Type,
    /// `pattern => body`.
    Arm,
    /// A call, or a `match`. A call after its `else` is inside it.
    Call,
    /// An element or a field, with what it is taken from.
    Selection,
    /// An operator in front of its operand.
    Prefix,
    /// Binary operators of one precedence, with their operands.
    Chain,
    Assignment,
    Return,
}

impl NodeKind {
    /// The kind of an expression's node, if it has one.
    pub fn of(expr: &Expr) -> Option<Self> {
        Some(match expr {
            Expr::Number(_) | Expr::Text(_) | Expr::Name(_) | Expr::Error(_) => return None,
            Expr::Parenthesised(_) => Self::Parentheses,
            Expr::Index { .. } | Expr::Field { .. } => Self::Selection,
            Expr::AddressOf(_) | Expr::Unary(..) => Self::Prefix,
            Expr::Chain { .. } | Expr::Logic(..) => Self::Chain,
            Expr::Assign { .. } => Self::Assignment,
            Expr::Block { .. } => Self::Block,
            Expr::Call { .. } | Expr::Match { .. } => Self::Call,
            Expr::Return(_) => Self::Return,
            Expr::List(_) => Self::List,
        })
    }
}
