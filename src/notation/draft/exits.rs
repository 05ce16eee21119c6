//! The exits of a draft: `return`, `break` and `continue`, before they have become kernel code.

use super::ids::StateIndex;
use crate::kernel::NodeId;
use crate::notation::syntax::{Ast, Expr, ExprId};
use crate::source::Span;

/// One exit. Its node only holds its place: it is 1 for a `break`, and yields 0 for the others.
#[derive(Clone, Copy)]
pub struct Exit {
    pub node: NodeId,
    pub kind: ExitKind,
    /// The state in whose body it is written.
    pub state: Option<StateIndex>,
    /// What stands in its way in the text, although its nodes would let it pass.
    pub obstacle: Option<Obstacle>,
    pub span: Span,
}

/// Which exit it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Break,
    Continue,
    /// `return`, with the node of its value if it has one.
    Return(Option<NodeId>),
}

impl ExitKind {
    /// The exit that `id` stands for if it is a bare name, unless something is called that.
    pub fn of_name(ast: &Ast, id: ExprId) -> Option<Self> {
        let Expr::Name(name) = ast[id] else { return None };
        let spelling = &ast[name.symbol];
        let all = [Self::Break, Self::Continue, Self::Return(None)];
        all.into_iter().find(|kind| kind.word() == spelling)
    }

    /// The word that it is written with.
    pub fn word(self) -> &'static str {
        match self {
            Self::Break => "break",
            Self::Continue => "continue",
            Self::Return(_) => "return",
        }
    }
}

/// Why an exit cannot get to where it would go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is in an operand or an argument, whose value something waits for.
    Operand,
    /// It is on the left of `&&` or `||`.
    LeftSide,
    /// It is in the test of an `if` or a loop.
    Test,
    /// It is in a state that is stored or handed to another.
    Callback,
    /// It is a `break` or a `continue`, and no loop is around it.
    NoLoop,
    /// It is a `return`, and no `do` is around it.
    NoDo,
}
