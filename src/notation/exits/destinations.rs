//! Where each kind of exit goes from some point in a state.

use super::piece::Label;

/// A kind of exit, as the cell `leaving` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// It is any `return` in a state with a result, too.
    ReturnFalse = 1,
    ReturnTrue,
    Break,
    Continue,
}

/// Some kinds of exit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Departures(u8);

impl Departures {
    const ALL: [Departure; 4] =
        [Departure::ReturnFalse, Departure::ReturnTrue, Departure::Break, Departure::Continue];

    pub fn of(departure: Departure) -> Self {
        Self(1 << departure as u8)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, departure: Departure) -> Self {
        Self(self.0 & !Self::of(departure).0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Departure> {
        Self::ALL.into_iter().filter(move |&departure| self.without(departure) != self)
    }

    /// The one that it has, if it has exactly one.
    pub fn only(self) -> Option<Departure> {
        self.iter().next().filter(|&first| self == Self::of(first))
    }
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
