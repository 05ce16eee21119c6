//! Short runs of assignments with no call and no branch, in the places where native code treats
//! them specially: as a loop's body, as the arms of a choice, and as the base case of a recursion.

use super::{ARITHMETIC, Generator};

impl Generator<'_> {
    /// One to three assignments, as an operand that yields 0.
    fn assignments(&mut self) -> String {
        let assignments: Vec<_> = (0..self.dice.between(1, 3))
            .map(|_| {
                let is_element = self.dice.percent(20);
                let place = if is_element { self.memory_place(0) } else { self.assignable() };
                let operand =
                    if self.dice.percent(30) { self.memory_place(0) } else { self.value(0) };
                let operator = self.dice.pick(&ARITHMETIC);
                self.set(&place, &format!("{place} {operator} {operand}"))
            })
            .collect();
        format!("({})", assignments.join(" + "))
    }

    /// A loop's body that can be unrolled, or that looks at the cells which it has just changed.
    pub fn straight_body(&mut self) -> String {
        let assignments = self.assignments();
        let look = match self.dice.below(6) {
            0 => {
                let read = format!("R({})", self.address(0));
                self.gather(&read)
            }
            1 if self.uses_host => self.host_effect(0),
            2 => self.pure_choice(),
            _ => "0".into(),
        };
        format!("{{ {assignments}; {look}; }}")
    }

    /// A choice that needs no branch. An arm may be right only because of the test.
    pub fn pure_choice(&mut self) -> String {
        let x = self.assignable();
        let (test, arm) = match self.dice.below(4) {
            0 => {
                let [tested, divisor] = [(); 2].map(|()| self.dice.pick(&[2, 2, 4, 8]));
                (format!("{x} % {tested} == 0"), self.set(&x, &format!("{x} / {divisor}")))
            }
            1 => {
                let (test, element) = self.guarded_element();
                (test, self.set(&x, &element))
            }
            _ => (self.test(0), self.assignments()),
        };
        let other = if self.dice.percent(60) { self.assignments() } else { "0".into() };
        format!("(({test} && !{arm} || {other}) & 0)")
    }

    /// `body`, which in a ring may come after a test that returns at once without a budget.
    pub fn with_base_case(&mut self, body: String) -> String {
        if !self.is_ring || self.dice.percent(40) {
            return body;
        }
        let (assignments, budget) = (self.assignments(), &self.budget);
        let text = if self.dice.percent(50) {
            format!("(({budget} > 0 || {assignments}) && {body})")
        } else {
            format!("({budget} <= 0 && !{assignments} || {body})")
        };
        if self.is_kernel { text } else { format!("{{ {text} }}") }
    }
}
