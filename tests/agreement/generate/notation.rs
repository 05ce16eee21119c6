//! Whole programs in notation: cells that overlap, states of all sizes, and a loop to drive them.

use super::{Array, Case, Generator, LENGTHS, MEMORY, State, literal};
use crate::dice::Dice;

pub fn notation_program(dice: &mut Dice) -> Case {
    let mut generator = Generator::new(dice, false, ["sum", "budget", "noise"].map(String::from));
    let options = generator.options();
    let cells = generator.cells();
    let count = generator.dice.between(1, 6);
    let by_hand = generator.dice.pick(&[0, 0, 0, 1, 2]).min(count);
    for (number, position) in generator.state_numbers(count).into_iter().zip(0..) {
        let parameters =
            (position < count - by_hand).then(|| generator.dice.pick(&[0, 0, 1, 2, 3]));
        generator.states.push(State { number, parameters });
    }
    let tables = generator.tables_of_states();
    let driver = generator.driver();
    let states: String = (0..count - by_hand).map(|n| generator.state(n as usize)).collect();
    let main = generator.main_block(by_hand as usize);
    let source = format!("{options}{cells}{tables}start 1;\n{driver}{states}{main}");
    Case { source, world: generator.world }
}

impl Generator<'_> {
    fn cells(&mut self) -> String {
        let noise = literal(self.dice.bits() as i64);
        let mut text = format!("memory {MEMORY};\ncell sum, budget, noise = {noise};\n");
        // Few addresses, so that cells and arrays overlap.
        let at = |dice: &mut Dice| dice.percent(45).then(|| format!(" @ {}", dice.below(12)));
        for n in 0..self.dice.between(2, 4) {
            let first = format!(" = {}", literal(self.dice.number()));
            text += &format!("cell g{n}{};\n", at(self.dice).unwrap_or(first));
            self.declare(&format!("g{n}"), None);
        }
        for n in 0..self.dice.between(1, 3) {
            let length = self.dice.pick(&LENGTHS);
            let values: Vec<_> = (0..length).map(|_| literal(self.dice.number())).collect();
            let first = format!(" = [{}]", values.join(", "));
            text += &format!("cell t{n}[{length}]{};\n", at(self.dice).unwrap_or(first));
            self.arrays.push(Array { name: format!("t{n}"), length });
        }
        text
    }

    fn driver(&mut self) -> String {
        self.room = self.dice.pick(&[4, 15, 40]);
        let (rounds, budget) = (self.dice.pick(&[8, 20, 50, 1 << 20]), self.budget_for_round());
        let (stir, body) = (self.stir(), self.block(4, |_| String::new()));
        let calls: String = (0..self.states.len().div_ceil(2))
            .map(|first| {
                let call = self.call_from(first, 1);
                format!("{};\n", self.gather(&call))
            })
            .collect();
        let setup = format!("{};\n{}", self.first_open(), self.complete_tables());
        format!(
            "do 1 {{ {setup}for (round, 0, {rounds}) {{\nbudget = {budget};\n{stir};\n{body};\n{calls}}} }}\n"
        )
    }

    fn state(&mut self, position: usize) -> String {
        let State { number, parameters } = self.states[position].clone();
        self.scoped(|this| {
            let names: Vec<_> =
                (0..parameters.unwrap_or(0)).map(|_| this.fresh_name("p")).collect();
            names.iter().for_each(|name| this.declare(name, None));
            let has_result = this.dice.percent(50);
            if has_result {
                this.declare("r", None);
            }
            let (body, result) =
                (this.state_body(position, has_result), if has_result { " -> r" } else { "" });
            format!("do {} s{position}({}){result} {body}\n", number as u64, names.join(", "))
        })
    }

    fn state_body(&mut self, position: usize, has_result: bool) -> String {
        self.first_callee = position + 1;
        self.room = self.dice.pick(&[2, 6, 6, 15, 30, 60]);
        let body = self.block(1 + self.room / 8, |this| {
            this.room += 4;
            match this.dice.below(8) {
                _ if this.is_ring => this.ring_call(position),
                _ if has_result && this.dice.percent(70) => format!("r += {};", this.value(2)),
                0 => String::new(),
                1 | 2 => this.test(2),
                3 => format!(
                    "if ({}) {{ {}; }} else {{ {}; }}",
                    this.test(1),
                    this.call(1),
                    this.call(1)
                ),
                _ => this.tail(),
            }
        });
        self.with_base_case(body)
    }

    /// The last `count` states, with guards written by hand.
    fn main_block(&mut self, count: usize) -> String {
        let conjuncts: Vec<_> = (self.states.len() - count..self.states.len())
            .map(|position| {
                let body = self.state_body(position, false);
                self.guard(position, &body)
            })
            .collect();
        if count == 0 {
            String::new()
        } else {
            format!("main {{\n{}\n}}\n", conjuncts.join(" &&\n"))
        }
    }
}
