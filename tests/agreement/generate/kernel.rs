//! Whole programs in the bare kernel, with guards, loops and tail calls written by hand.

use super::{Array, Case, Generator, LENGTHS, MEMORY, State, literal};
use crate::dice::Dice;

/// The private range holds the generator's three cells, then variables and counters.
const PRIVATE: i64 = 20;
const FIRST_COUNTER: i64 = MEMORY + 9;

pub fn kernel_program(dice: &mut Dice) -> Case {
    let cell = |address: i64| format!("R({address})");
    let mut generator = Generator::new(dice, true, [0, 1, 2].map(|n| cell(MEMORY + n)));
    let options = generator.options();
    for _ in 0..generator.dice.between(1, 3) {
        let (address, length) = (generator.dice.below(12), generator.dice.pick(&LENGTHS));
        generator.arrays.push(Array { name: address.to_string(), length });
    }
    for _ in 0..generator.dice.between(1, 3) {
        for (low, high) in [(0, 8), (MEMORY + 3, FIRST_COUNTER - 1)] {
            let address = generator.dice.between(low, high);
            generator.declare(&cell(address), None);
        }
    }
    let count = generator.dice.between(1, 8);
    let numbers = generator.state_numbers(count);
    generator.states =
        numbers.into_iter().map(|number| State { number, parameters: None }).collect();

    let mut conjuncts = vec![generator.kernel_driver()];
    for position in 0..count as usize {
        let conjunct = generator.conjunct(position);
        conjuncts.insert(generator.dice.below(conjuncts.len() + 1), conjunct);
    }
    if generator.dice.percent(20) {
        let shared = generator.gather("a");
        conjuncts.insert(generator.dice.below(conjuncts.len() + 1), format!("!{shared}"));
    }
    let values: Vec<_> = (0..24).map(|_| literal(generator.dice.number())).collect();
    let source = format!(
        "memory {MEMORY};\nprivate {PRIVATE};\ncell first[] @ 0 = [{}];\n{options}start 1;\n\
         main {{\n{} &&\n{}\n}}\n",
        values.join(", "),
        conjuncts.join(" &&\n"),
        generator.dice.pick(&["1", "1", "1", "1", "1", "1", "a", "0", "R(0) & 1"]),
    );
    Case { source, world: generator.world }
}

impl Generator<'_> {
    /// State 1 calls the others, round after round.
    fn kernel_driver(&mut self) -> String {
        self.room = 10;
        let round = format!("R({})", MEMORY + PRIVATE - 1);
        let budget = self.budget_for_round().to_string();
        let open = format!("!{round} && {}", self.first_open());
        let mut steps = vec![open, self.set(&self.budget, &budget), self.stir()];
        for first in 0..self.states.len().div_ceil(2) {
            let call = self.call_from(first, 1);
            steps.push(self.gather(&call));
        }
        steps.push(self.set(&round, &format!("{round} + 1")));
        let rounds = self.dice.pick(&[20, 50, 100, 1 << 20]);
        format!("(a - 1 || {} || {round} < {rounds} && f(1))", steps.join("\n    || "))
    }

    fn conjunct(&mut self, position: usize) -> String {
        self.first_callee = position + 1;
        self.room = self.dice.pick(&[2, 5, 10, 25, 50]);
        let body = self.scoped(|this| {
            if !this.is_ring && this.dice.percent(30) {
                return this.kernel_loop(position);
            }
            let effects = this.effects();
            this.room += 4;
            let last = match this.dice.percent(60) {
                _ if this.is_ring => this.ring_call(position),
                true => this.tail(),
                false => this.value(3),
            };
            format!("({effects}\n    || {last})")
        });
        let body = self.with_base_case(body);
        self.guard(position, &body)
    }

    /// An operand that does some things and yields 0.
    fn effects(&mut self) -> String {
        let mut steps = Vec::new();
        while steps.is_empty() || self.room > 0 && self.dice.percent(80) {
            steps.push(match self.dice.below(6) {
                0 => format!("({} && {}) & 0", self.test(2), self.effect(2)),
                1 => format!("({} && !{} || {}) & 0", self.test(1), self.effect(2), self.effect(2)),
                _ => format!("{} & 0", self.effect(3)),
            });
        }
        format!("({})", steps.join("\n    || "))
    }

    /// A state that calls itself until its counter is at an end, and then resets that.
    fn kernel_loop(&mut self, position: usize) -> String {
        let counter = format!("R({})", FIRST_COUNTER + position as i64);
        let rounds = self.dice.pick(&self.arrays).length;
        self.declare(&counter, Some((0, rounds - 1)));
        let (step, reset) =
            (self.set(&counter, &format!("{counter} + 1")), self.set(&counter, "0"));
        let again =
            self.dice.pick(&["f(a)", "f(a)", "f(a) & 0", "(f(a) || 1)", "!f(a)", "f(a) + 1"]);
        let effects = self.effects();
        format!("({counter} >= {rounds} && !{reset} || !({effects} || {step}) && {again})")
    }

    /// The conjunct that runs `body` in this state, in one of the ways to say so.
    pub fn guard(&mut self, position: usize, body: &str) -> String {
        let n = literal(self.states[position].number);
        match self.dice.below(14) {
            0 => format!("(a != {n} || {body})"),
            1 => format!("({n} - a || {body})"),
            2 => format!("(a ^ {n} || {body})"),
            3 => format!("(!(a == {n}) || {body})"),
            4 => format!("(a < {n} || a > {n} || {body})"),
            5 => format!("(!(a == {n} && !{body}))"),
            // No folding finds the number in these.
            6 => format!("((a - {n}) * 3 || {body})"),
            7 => format!("(a + ({} & 0) - {n} || {body})", self.noise),
            _ => format!("(a - {n} || {body})"),
        }
    }

    /// The end of a state: a tail call with its own truth or a fixed one, or nearly a tail call.
    pub fn tail(&mut self) -> String {
        let call = self.call(1);
        match self.dice.below(12) {
            0 | 1 => format!("({call} & 0)"),
            2 => format!("({call} || 1)"),
            3 => format!("({call} & 0 || 7)"),
            4 => format!("({call} && 0)"),
            5 => format!("(!{call})"),
            6 => format!("({} && {call})", self.test(1)),
            7 => format!("({} || {call})", self.test(1)),
            8 => format!("({} && ({call} || 1) || {} & 0)", self.test(1), self.call(1)),
            _ => call,
        }
    }
}
