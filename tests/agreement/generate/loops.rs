//! Counted loops, in the shapes that bounds checks are hoisted from or proved away in.

use super::{Bounds, Generator, literal};

impl Generator<'_> {
    pub fn counted_loop(&mut self) -> String {
        self.room = self.room.saturating_sub(3);
        self.loop_depth += 1;
        let i = self.fresh_name("i");
        let (from, to, (low, high)) = self.limits();
        let step = self.dice.pick(&[1, 1, 1, 2, 3]);
        let text = self.scoped(|this| match this.dice.below(12) {
            0..6 => format!("for ({i}, {from}, {to}) {}", this.body(&i, (low, high))),
            6 => {
                let (cell, number) = (this.dice.pick(&["g0", "g1"]), 600 + this.names_made);
                format!("for ({number}, {cell}, {from}, {to}) {}", this.body(cell, (low, high)))
            }
            7 | 8 => {
                let test = match this.dice.below(4) {
                    0 => format!("{i} <= {to} - 1"),
                    1 => format!("{to} > {i}"),
                    2 if step == 1 => format!("{i} != {}", literal(high.wrapping_add(1))),
                    _ => format!("{i} < {to}"),
                };
                let body = this.body(&i, (low, high));
                format!("{{ let {i} = {from}; while ({test}) {{ {body} || ({i} += {step}) }} }}")
            }
            9 => {
                let body = this.body(&i, (low, high));
                format!("{{ let {i} = {to}; while ({i} > {from}) {{ {i} -= 1; {body} }} }}")
            }
            10 => {
                let (start, body) = (literal(high), this.body(&i, (low, high)));
                format!(
                    "{{ let {i} = {start}; while ({i} >= {from}) {{ {body} || ({i} -= {step}) }} }}"
                )
            }
            _ => {
                let body = this.body(&i, (low, high));
                format!("{{ let {i} = {from}; loop {{ {body} || ({i} += 1) || {i} >= {to} }} }}")
            }
        });
        self.loop_depth -= 1;
        text
    }

    /// `any` or `all`, as an operand.
    pub fn search(&mut self, depth: usize) -> String {
        let (i, (from, to, bounds)) = (self.fresh_name("i"), self.limits());
        self.scoped(|this| {
            this.declare(&i, Some(bounds));
            format!("{}({i}, {from}, {to}, {})", this.dice.pick(&["any", "all"]), this.test(depth))
        })
    }

    /// Where a counter starts, what it stays below, and its bounds.
    fn limits(&mut self) -> (String, String, Bounds) {
        let rounds = self.dice.pick(&self.arrays).length;
        let low = match self.dice.below(16) {
            0 => i64::MAX - rounds,
            1 => i64::MIN + self.dice.between(0, 3),
            2 => i64::from(i32::MAX) - 1,
            3..6 => self.dice.between(-4, 3),
            _ => 0,
        };
        let [from, to] = [(low, 20), (low + rounds, 35)].map(|(constant, percent_variable)| {
            if !self.dice.percent(percent_variable) {
                return literal(constant);
            }
            let (index, first) = (self.index(rounds, 0), low + i64::from(constant != low));
            if first == 0 { index } else { format!("({index} + {})", literal(first)) }
        });
        (from, to, (low, low + rounds - 1))
    }

    /// A block that may end the loop early, or move its counter.
    fn body(&mut self, i: &str, bounds: Bounds) -> String {
        self.declare(i, Some(bounds));
        if self.dice.percent(30) {
            return self.straight_body();
        }
        self.block(3, |this| match this.dice.below(12) {
            0 => format!("when ({}) {{ break }}", this.test(1)),
            1 => format!("when ({}) {{ {}; break }}", this.test(1), this.effect(1)),
            2 => format!("{i} < {} && ({i} += {} & 1);", literal(bounds.1), this.value(1)),
            3 if this.risk > 0 => {
                let change = this.dice.pick(&["+= 1", "-= 2", "*= 2", "= -1"]);
                let (noise, stir) = (this.noise.clone(), this.stir());
                format!("{stir};\n{noise} >> 30 & 15 || ({i} {change});\n{};", this.effect(2))
            }
            _ => String::new(),
        })
    }
}
