//! Questions about the typed tree that more than one stage asks.

use smallvec::{SmallVec, smallvec};

use super::token::TokenRange;
use super::tree::{
    Definition, ExpressionId, ExpressionKind, Function, GlobalId, StatementId, StatementKind, Tree,
};
use crate::source::Diagnostic;

impl Tree {
    /// The global that has the definition of `global`, if any has.
    pub fn resolve(&self, global: GlobalId) -> GlobalId {
        match self.globals[global].definition {
            Definition::Linked(other) => other,
            _ => global,
        }
    }

    pub fn function(&self, global: GlobalId) -> Option<&Function> {
        match &self.globals[global].definition {
            Definition::Function(function) => Some(function),
            _ => None,
        }
    }

    /// An error about the source at `at`.
    pub fn error(&self, at: TokenRange, message: impl Into<String>) -> Diagnostic {
        at.error(&self.tokens, message)
    }
}

impl StatementKind {
    /// The expressions that are its own, and not those of a statement inside it.
    pub fn expressions(&self) -> impl Iterator<Item = ExpressionId> + use<> {
        let expressions = match *self {
            Self::Expression(only) | Self::If { test: only, .. } => [Some(only), None],
            Self::Loop(repeated) => [repeated.test, repeated.step],
            Self::Switch(ref switch) => [Some(switch.value), None],
            Self::Return(value) => [value, None],
            Self::Block(_) | Self::Label(_) | Self::Goto(_) => [None, None],
        };
        expressions.into_iter().flatten()
    }

    /// The statements that are directly inside it.
    pub fn statements(&self) -> SmallVec<[StatementId; 2]> {
        match *self {
            Self::Block(ref inner) => inner[..].into(),
            Self::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
            Self::Loop(repeated) => smallvec![repeated.body],
            Self::Switch(ref switch) => smallvec![switch.body],
            Self::Expression(_) | Self::Label(_) | Self::Goto(_) | Self::Return(_) => smallvec![],
        }
    }
}

impl ExpressionKind {
    /// The expressions that are directly inside it.
    pub fn operands(&self) -> SmallVec<[ExpressionId; 3]> {
        match *self {
            Self::Number(_) | Self::Global(_) | Self::Local(_) | Self::Unsupported(_) => {
                smallvec![]
            }
            Self::Dereference(only)
            | Self::Member { record: only, .. }
            | Self::AddressOf(only)
            | Self::Cast(only)
            | Self::Unary(_, only)
            | Self::Allocate { size: only, .. } => smallvec![only],
            Self::Binary(_, left, right) | Self::Assign { target: left, value: right } => {
                smallvec![left, right]
            }
            Self::Update(update) => smallvec![update.target, update.operand],
            Self::Conditional { test, then, otherwise } => smallvec![test, then, otherwise],
            Self::Logic(_, ref all) | Self::Comma(ref all) | Self::Host(_, ref all) => {
                all[..].into()
            }
            Self::Initialise(ref initialise) => initialise.assignments[..].into(),
            Self::Call { callee, ref arguments, .. } => {
                [callee].into_iter().chain(arguments.iter().copied()).collect()
            }
            Self::Statements { value, .. } => value.into_iter().collect(),
        }
    }
}
