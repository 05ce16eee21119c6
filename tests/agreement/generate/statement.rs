//! Effects, which both layers have, and the statements and blocks of the notation.

use super::value::ARITHMETIC;
use super::{Generator, literal};

impl Generator<'_> {
    /// An operand that is there for what it does.
    pub fn effect(&mut self, depth: usize) -> String {
        self.room = self.room.saturating_sub(1);
        match self.dice.below(26) {
            0..5 => {
                let value = self.value(depth);
                self.gather(&value)
            }
            5..9 => {
                let place = self.assignable();
                self.assignment(&place, depth)
            }
            9..13 => {
                let place = self.memory_place(depth.min(1));
                self.assignment(&place, depth)
            }
            13 => {
                let (test, element) = self.guarded_element();
                format!("({test} && {})", self.assignment(&element, depth))
            }
            // The same expression on both sides of a store that may change it.
            14 if self.room > 0 => {
                let (read, written) = (self.memory_place(0), self.memory_place(0));
                let store = self.assignment(&written, 1);
                self.gather(&format!("({read} * 3 + {store} + {read} * 3)"))
            }
            15 | 16 if self.room > 0 => self.call(depth),
            17 | 19 if self.uses_host => self.host_effect(depth),
            18 if self.risk > 0 && self.dice.percent(40) => self.rare_ending(),
            20 if !self.is_kernel && self.dice.percent(50) => self.change_table(),
            21 if self.room > 3 && self.dice.percent(40) => self.chain_of_tests(),
            22 if self.room > 1 => self.flag_and_test(),
            23 | 24 if self.room > 0 => self.pure_choice(),
            _ => self.stir(),
        }
    }

    fn assignment(&mut self, place: &str, depth: usize) -> String {
        let (operator, value) = match self.dice.below(10) {
            0..4 => {
                let value = self.value(depth);
                return self.set(place, &value);
            }
            4 => (self.dice.pick(&["/", "%"]), self.divisor(depth)),
            5 | 6 => (self.dice.pick(&["+", "-"]), "1".into()),
            _ => (self.dice.pick(&ARITHMETIC), self.value(depth)),
        };
        if self.is_kernel {
            self.set(place, &format!("{place} {operator} {value}"))
        } else {
            format!("({place} {operator}= {value})")
        }
    }

    /// Ends the run, though seldom soon.
    fn rare_ending(&mut self) -> String {
        let x = self.value(0);
        let ending = match self.dice.below(6) {
            0 => format!("exit({x} & 127)"),
            1 => format!("fail(\"refused %d\", {x})"),
            2 => format!("trap(\"trapped %d\", {x})"),
            3 => format!("{x} / 0"),
            4 => format!("R({})", self.dice.pick(&["-1", "100000", "1 << 32", "64 + 5 + a * 0"])),
            _ => format!("within({x}, {})", literal(self.dice.between(-1, 1))),
        };
        format!("({} >> 20 & 31 || {ending})", self.noise)
    }

    /// Up to `most` statements in braces. `last` makes the expression whose truth the block yields.
    pub fn block(&mut self, most: usize, last: impl FnOnce(&mut Self) -> String) -> String {
        self.scoped(|this| {
            let mut lines = Vec::new();
            for _ in 0..=this.dice.below(most) {
                lines.push(this.statement() + ";");
                if this.room == 0 {
                    break;
                }
            }
            lines.push(last(this));
            format!("{{\n    {}\n}}", lines.join("\n").trim_end().replace('\n', "\n    "))
        })
    }

    fn statement(&mut self) -> String {
        let nothing = |_: &mut Self| String::new();
        match self.dice.below(if self.room < 4 { 11 } else { 21 }) {
            0..8 => self.effect(2),
            8..10 => {
                let (name, value) = (self.fresh_name("v"), self.value(2));
                self.declare(&name, None);
                format!("let {name} = {value}")
            }
            10 => {
                let (name, (value, bounds)) = (self.fresh_name("v"), self.bounded(2));
                self.declare(&name, Some(bounds));
                format!("let {name} = {value}")
            }
            11..13 => format!("if ({}) {}", self.test(2), self.block(2, nothing)),
            13..15 => {
                let test = self.test(2);
                format!("if ({test}) {} else {}", self.block(2, nothing), self.block(2, nothing))
            }
            20 => self.choice(),
            _ if self.loop_depth < 3 => self.counted_loop(),
            _ => self.effect(3),
        }
    }
}
