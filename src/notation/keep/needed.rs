//! What the rest of a call needs, at some point in its code.

use super::address_set::AddressSet;

/// What must be intact at some point, for the sake of the code between there and the return.
#[derive(Clone, Default, PartialEq)]
pub struct Needed {
    /// The group's own locals that may be read before they are written.
    pub locals: AddressSet,
    /// Whether a call is to come that may run a callback, and so read the locals of other groups.
    pub runs_callbacks: bool,
}

impl Needed {
    /// What either needs.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            locals: self.locals.union(&other.locals),
            runs_callbacks: self.runs_callbacks || other.runs_callbacks,
        }
    }

    /// What is needed before a read of `local`.
    pub fn before_read(self, local: u32) -> Self {
        Self { locals: self.locals.with(local), ..self }
    }

    /// What is needed before a write of `local`.
    pub fn before_write(self, local: u32) -> Self {
        Self { locals: self.locals.without(local), ..self }
    }

    /// What is needed before a call that may run callbacks, of which the group's own `read` these.
    pub fn before_callbacks(&self, read: &AddressSet) -> Self {
        Self { locals: self.locals.union(read), runs_callbacks: true }
    }
}

/// What is needed after an expression, by the truth that it yields.
#[derive(Clone, Default, PartialEq)]
pub struct After {
    pub if_false: Needed,
    pub if_true: Needed,
}

impl After {
    /// The same for either truth.
    pub fn always(needed: Needed) -> Self {
        Self { if_false: needed.clone(), if_true: needed }
    }

    /// What is needed if the truth is not known.
    pub fn either(&self) -> Needed {
        self.if_false.union(&self.if_true)
    }

    /// What either needs, for each truth.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            if_false: self.if_false.union(&other.if_false),
            if_true: self.if_true.union(&other.if_true),
        }
    }
}
