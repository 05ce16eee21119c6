//! The children of each node of the typed tree, for walks that treat most nodes alike.

use smallvec::{SmallVec, smallvec};

use super::tree::{ExpressionId, ExpressionKind, StatementId, StatementKind};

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
