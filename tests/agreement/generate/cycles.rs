//! States that call each other in a ring, which native code makes into one function.

use super::{Generator, literal};

/// A return goes straight to its call only for the first 16 calls of a group.
const MANY_CALLS: usize = 20;

impl Generator<'_> {
    /// The last operand of the state at `position`, if the program is a ring. It calls the next
    /// state while there is budget, as a tail call or not.
    pub fn ring_call(&mut self, position: usize) -> String {
        let next = literal(self.states[(position + 1) % self.states.len()].number);
        let call = format!("f({next})");
        let onward = match self.dice.below(12) {
            0 | 1 => call,
            2 => format!("({call} & 0)"),
            3 => format!("({call} || 1)"),
            4 => format!("!{call}"),
            5 | 6 => format!("({call} && !{} || {})", self.effect(1), self.test(1)),
            7 => format!("keep({}, 2, {} + {call})", self.dice.below(12), self.effect(1)),
            8 if self.dice.percent(30) => self.one_of_many(&call),
            _ => {
                let pending = self.value(1);
                format!("({} || {})", self.gather(&format!("({pending} ^ {call})")), self.test(1))
            }
        };
        let budget = &self.budget;
        format!("({budget} > 0 && !{} && {onward})", self.set(budget, &format!("{budget} - 1")))
    }

    /// Makes `call` from one of many places, each of which goes on in a way of its own.
    fn one_of_many(&mut self, call: &str) -> String {
        let places: Vec<_> = (0..MANY_CALLS)
            .map(|n| {
                let gather = self.gather(&format!("{call} + {n}"));
                format!("({} >>> 33) % {MANY_CALLS} == {n} && !{gather}", self.noise)
            })
            .collect();
        format!("({} || {})", self.stir(), places.join("\n    || "))
    }
}
