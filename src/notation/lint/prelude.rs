//! What the lints know of the prelude. To the rest of the compiler its macros are like any others.

use crate::notation::items::MacroId;
use crate::notation::resolve::Resolver;

/// A macro of the prelude that stands for a form of control flow. A `test` is the position of the
/// argument whose truth decides what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    /// `when`, whose test comes before its branches.
    When,
    /// `if`, which is the same but yields 0.
    If,
    /// `choose` or `assert`, whose test comes first too.
    Conditional,
    /// `any` or `all`, whose test comes after the two bounds.
    Quantifier { test: usize },
    /// `while` or `loop`.
    While { test: Option<usize>, body: usize },
    /// `for`, whose body comes after the two bounds.
    For { body: usize },
    /// `for_down`, which is the same but counts down.
    ForDown { body: usize },
}

impl Construct {
    /// What the macro `id` is, if it is one of these.
    pub fn of(id: MacroId, resolver: &Resolver) -> Option<Self> {
        let item = &resolver.items[id];
        if !item.module.is_prelude() {
            return None;
        }
        let last = item.syntax.parameters.len().saturating_sub(1);
        Some(match &resolver.ast[item.syntax.name.symbol] {
            "when" => Self::When,
            "if" => Self::If,
            "choose" | "assert" => Self::Conditional,
            "any" | "all" => Self::Quantifier { test: last },
            "while" => Self::While { test: last.checked_sub(1), body: last },
            "loop" => Self::While { test: None, body: last },
            "for" => Self::For { body: last },
            "for_down" => Self::ForDown { body: last },
            _ => return None,
        })
    }

    /// The position of its test among its arguments.
    pub fn test(self) -> Option<usize> {
        match self {
            Self::When | Self::If | Self::Conditional => Some(0),
            Self::Quantifier { test } => Some(test),
            Self::While { test, .. } => test,
            Self::For { .. } | Self::ForDown { .. } => None,
        }
    }

    /// The position of its body among its arguments, if it is a loop that is a statement.
    pub fn loop_body(self) -> Option<usize> {
        match self {
            Self::While { body, .. } | Self::For { body } | Self::ForDown { body } => Some(body),
            _ => None,
        }
    }

    /// Whether it counts from one bound up to another.
    pub fn counts(self) -> bool {
        matches!(self, Self::Quantifier { .. } | Self::For { .. })
    }
}
