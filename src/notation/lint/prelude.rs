//! What the lints know of the prelude. To the rest of the compiler its macros are like any others.

use crate::notation::items::{Author, MacroId};
use crate::notation::resolve::Resolver;

/// A macro of the prelude that stands for a form of control flow. A `test` is the position of the
/// argument whose truth decides what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    /// `when`, whose test comes before its branches.
    When,
    /// `if`, `choose`, `assert`, `any` or `all`.
    Conditional {
        test: usize,
    },
    /// `while`, `loop` or `for`.
    Loop {
        test: Option<usize>,
        body: usize,
    },
    Break,
}

impl Construct {
    /// What the macro `id` is, if it is one of these.
    pub fn of(id: MacroId, resolver: &Resolver) -> Option<Self> {
        let item = &resolver.items[id];
        if item.author != Author::Prelude {
            return None;
        }
        let last = item.syntax.parameters.len().saturating_sub(1);
        Some(match &resolver.ast[item.syntax.name.symbol] {
            "when" => Self::When,
            "if" | "choose" | "assert" => Self::Conditional { test: 0 },
            "any" | "all" => Self::Conditional { test: last },
            "while" => Self::Loop { test: last.checked_sub(1), body: last },
            "loop" | "for" => Self::Loop { test: None, body: last },
            "break" => Self::Break,
            _ => return None,
        })
    }

    /// The position of its test among its arguments.
    pub fn test(self) -> Option<usize> {
        match self {
            Self::When => Some(0),
            Self::Conditional { test } => Some(test),
            Self::Loop { test, .. } => test,
            Self::Break => None,
        }
    }
}
