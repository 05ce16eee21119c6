//! What a lint is shown, and what it answers.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::usage::Usage;
use super::variables::Variables;
use crate::kernel::NodeId;
use crate::notation::draft::{CellIndex, Declarations, Draft, Group, StateIndex};
use crate::notation::items::{CellId, Items};
use crate::notation::limits::shortened;
use crate::notation::resolve::{Environment, Resolver};
use crate::notation::syntax::{Ast, Expr, ExprId, Name};
use crate::source::{Diagnostic, SourceMap};

/// The point that the expansion has reached.
pub struct Context<'a, 'c> {
    /// It has the syntax and the items too.
    pub resolver: &'c Resolver<'a>,
    pub draft: &'c Draft<'a>,
    /// The draft's index for each cell that has been mentioned.
    pub cells: &'c FxHashMap<CellId, CellIndex>,
    pub group: Group,
    /// The state whose body is being expanded.
    pub state: Option<StateIndex>,
}

/// An expression that has just become a node.
#[derive(Clone, Copy)]
pub struct Expanded<'a, 'e> {
    pub id: ExprId,
    /// The environment in which it was written.
    pub env: &'e Environment<'a>,
    pub usage: Usage,
    pub node: NodeId,
}

/// A program that has been expanded to its end.
pub struct DraftProgram<'a> {
    pub sources: &'a SourceMap,
    pub ast: &'a Ast,
    pub items: &'a Items,
    pub draft: &'a Draft<'a>,
    pub declarations: &'a Declarations<'a>,
    /// Few programs give a lint a reason to ask, so this starts empty.
    variables: OnceCell<Variables>,
}

impl<'a> DraftProgram<'a> {
    pub fn new(
        sources: &'a SourceMap,
        ast: &'a Ast,
        items: &'a Items,
        draft: &'a Draft<'a>,
        declarations: &'a Declarations<'a>,
    ) -> Self {
        Self { sources, ast, items, draft, declarations, variables: OnceCell::new() }
    }

    /// What is written to each variable.
    pub fn variables(&self) -> &Variables {
        self.variables.get_or_init(|| Variables::survey(&self.draft.tree, self.declarations))
    }
}

/// What is odd about an expression, and what to write instead.
pub struct Warning {
    message: String,
    hint: String,
}

/// A warning, for a lint that has found something.
pub fn warn(message: impl Into<String>, hint: impl Into<String>) -> Option<Warning> {
    Some(Warning { message: message.into(), hint: hint.into() })
}

impl<'a> Context<'a, '_> {
    /// The syntax of an expression.
    pub fn expr(&self, id: ExprId) -> &'a Expr {
        &self.resolver.ast[id]
    }

    /// A name, to quote in a warning.
    pub fn spelling(&self, name: Name) -> &'a str {
        shortened(&self.resolver.ast[name.symbol])
    }

    /// Whether `id` is a string literal.
    pub fn is_string(&self, id: ExprId) -> bool {
        matches!(self.expr(id), Expr::Text(_))
    }

    /// Whether this is code of a state or of `main`, and not a part of a declaration.
    pub fn is_in_state(&self) -> bool {
        self.state.is_some() || self.group == Group::Main
    }

    /// Makes `warning` point at the expression `id`.
    pub fn point_at(&self, id: ExprId, warning: Warning) -> Diagnostic {
        Diagnostic::warning(self.resolver.ast.span(id), warning.message).hint(warning.hint)
    }
}
