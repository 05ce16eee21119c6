//! The operands of an operation.

use crate::kernel::Layout;

/// A cell of the MASS, or a register. Registers are numbered on from the end of the MASS:
///
/// ```text
/// | public cells | private cells | a | callee | temporaries … |
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u32);

impl Slot {
    /// The register that holds `a` in the general copy. Other states know their number.
    pub fn running_state(layout: Layout) -> Self {
        Self(layout.total)
    }

    /// The register for the number that a computed call is about to call.
    pub fn callee(layout: Layout) -> Self {
        Self(layout.total + 1)
    }

    /// Each graph numbers its own temporaries from 0. None holds a value across a call, and in plain
    /// code none does across a host call, because pending operands wait on the stack.
    pub fn temporary(layout: Layout, number: u32) -> Self {
        Self(layout.total + 2 + number)
    }

    /// Its number among the temporaries, if it is one.
    pub fn temporary_number(self, layout: Layout) -> Option<usize> {
        self.0.checked_sub(Self::temporary(layout, 0).0).map(|number| number as usize)
    }

    pub fn is_temporary(self, layout: Layout) -> bool {
        self.temporary_number(layout).is_some()
    }
}

/// A constant, or whatever a slot holds when the operation runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Const(i64),
    Slot(Slot),
}

impl Value {
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Const(_) => None,
            Self::Slot(slot) => Some(slot),
        }
    }
}
