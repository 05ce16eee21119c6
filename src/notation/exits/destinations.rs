//! Where each kind of exit goes from some point in a state.

use super::piece::Label;

/// A kind of exit, as the cell `leaving` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Departure {
    /// It is any `return` in a state with a result, too.
    ReturnFalse = 1,
    ReturnTrue,
    Break,
    Continue,
}

/// The label for each kind of exit. One that has none must first leave the state.
#[derive(Clone, Copy, Default)]
pub struct Destinations([Option<Label>; 4]);

impl Destinations {
    pub fn get(self, departure: Departure) -> Option<Label> {
        self.0[departure as usize - 1]
    }

    pub fn with(mut self, departure: Departure, label: Label) -> Self {
        self.0[departure as usize - 1] = Some(label);
        self
    }

    /// The destinations inside an inner state whose caller goes to `next` if it is false. An exit
    /// that goes there anyway only has to end that state.
    pub fn inside_state_before(self, next: Label) -> Self {
        Self(self.0.map(|label| (label == Some(next)).then_some(Label::FALSE)))
    }
}
