//! Expressions. Each comes out as one operand, in brackets where it needs them.

use super::bounded::COMPARISONS;
use super::{Array, Generator, MEMORY, literal};

pub const ARITHMETIC: [&str; 12] = ["+", "+", "+", "-", "-", "*", "&", "|", "^", "<<", ">>", ">>>"];
const DIVISORS: [i64; 16] =
    [1, -1, 2, -2, 3, -3, 4, 5, 7, 8, -8, 10, 64, 1 << 32, i64::MAX, i64::MIN];

impl Generator<'_> {
    pub fn value(&mut self, depth: usize) -> String {
        self.room = self.room.saturating_sub(1);
        if depth == 0 || self.room == 0 {
            return self.leaf();
        }
        let depth = depth - 1;
        let text = match self.dice.below(32) {
            0..3 => return self.leaf(),
            3..6 if !self.recent.is_empty() => return self.dice.pick(&self.recent),
            3..11 => {
                let operator = self.dice.pick(&ARITHMETIC);
                format!("({} {operator} {})", self.value(depth), self.value(depth))
            }
            11..13 => {
                let operator = self.dice.pick(&["/", "%"]);
                format!("({} {operator} {})", self.value(depth), self.divisor(depth))
            }
            13 => {
                let operator = self.dice.pick(&["-", "~", "!", "popcount", "ctz", "clz"]);
                format!("{operator}({})", self.value(depth))
            }
            14..17 => self.bounded(depth + 1).0,
            17..20 => self.test(depth),
            20..25 => self.memory_place(depth),
            25..28 => self.call(depth),
            // The operand on the left is pending while the one on the right changes what it read.
            28 => {
                let (place, operator) = (self.assignable(), self.dice.pick(&ARITHMETIC));
                let change = if self.dice.percent(50) {
                    let value = self.value(depth);
                    self.set(&place, &value)
                } else {
                    self.effect(depth)
                };
                format!("({place} {operator} ({change} + {place}))")
            }
            29 => self.keep(depth),
            _ => self.rare_value(depth),
        };
        if text.len() < 60 {
            self.recent.push(text.clone());
        }
        text
    }

    fn leaf(&mut self) -> String {
        match self.dice.below(20) {
            0..6 => literal(self.dice.number()),
            6 => "a".into(),
            7..10 => self.noise.clone(),
            10 => self.sum.clone(),
            _ => self.variable(),
        }
    }

    fn rare_value(&mut self, depth: usize) -> String {
        match self.dice.below(7) {
            0 if self.uses_host => self.question(depth).0,
            0 | 1 => {
                let length = self.dice.between(1, 9);
                let index = self.index(length, depth);
                if self.dice.percent(50) {
                    return format!("within({index}, {length})");
                }
                format!("within({index}, {length} + ({} & 1))", self.value(depth))
            }
            // An identity invites folding, which must keep the effects and faults of the operand.
            2 | 3 => {
                let forms = [
                    "(_ & 0)",
                    "(_ * 0)",
                    "(0 * _)",
                    "(_ % 1)",
                    "(_ | -1)",
                    "(_ - _)",
                    "(_ ^ _)",
                    "(_ == _)",
                    "(_ < _)",
                    "(_ && 0)",
                    "(_ || 1)",
                    "(1 && _)",
                    "(0 || _)",
                    "(!!_)",
                    "(_ << 64)",
                    "(0 >> _)",
                    "(_ * 2 / 2)",
                    "(_ + 1 > _)",
                    "(_ / -1)",
                    "(0 - _)",
                    "(_ << 3 >> 3)",
                    "(_ / 4 * 4 + _ % 4)",
                    "(_ << 7 | _ >>> 57)",
                    "(_ & _ - 1)",
                ];
                self.dice.pick(&forms).replace('_', &self.value(depth.min(1)))
            }
            _ if self.is_kernel => format!("({} + {})", self.effect(depth), self.value(depth)),
            4 => format!("choose({}, {}, {})", self.test(depth), self.value(depth), self.leaf()),
            5 => format!(
                "{}({}, {})",
                self.dice.pick(&["min", "max"]),
                self.value(depth),
                self.leaf()
            ),
            _ => self.search(depth),
        }
    }

    pub fn test(&mut self, depth: usize) -> String {
        self.room = self.room.saturating_sub(1);
        let inner = depth.saturating_sub(1);
        match self.dice.below(if depth == 0 || self.room == 0 { 7 } else { 14 }) {
            0..2 => self.close_comparison(depth),
            2..4 => format!("({} >> {} & 1)", self.noise, self.dice.below(64)),
            4..7 => {
                let operator = self.dice.pick(&COMPARISONS);
                format!("({} {operator} {})", self.value(inner), self.value(inner))
            }
            7..9 => {
                let operator = self.dice.pick(&["&&", "||"]);
                format!("({} {operator} {})", self.test(inner), self.test(inner))
            }
            9 => format!("(!{})", self.test(inner)),
            10 => {
                let (test, element) = self.guarded_element();
                format!("({test} && {element})")
            }
            // What the first comparison proves may or may not decide the second.
            11 => {
                let (x, edge) = (self.variable(), self.dice.number());
                let logic = self.dice.pick(&["&&", "||"]);
                let [first, second] = [(); 2].map(|()| {
                    let offset = self.dice.pick(&["", "", " + 1", " - 1", " / 2", " % 4"]);
                    let edge = literal(edge.wrapping_add(self.dice.between(-1, 1)));
                    format!("{x}{offset} {} {edge}", self.dice.pick(&COMPARISONS))
                });
                format!("({first} {logic} {second})")
            }
            _ => self.value(depth),
        }
    }

    pub fn divisor(&mut self, depth: usize) -> String {
        match self.dice.below(6) {
            _ if self.risks() => format!("({} >> 9 & 31)", self.noise),
            _ if self.risks() => self.bounded(depth).0,
            0 => format!("({} | 1)", self.value(depth)),
            1 => match self.bounded(depth) {
                (x, (low, high)) if low > 0 || high < 0 => x,
                (x, _) => format!("(({x} & 3) - 4)"),
            },
            _ => literal(self.dice.pick(&DIVISORS)),
        }
    }

    /// Mostly one of the latest.
    pub fn variable(&mut self) -> String {
        let skipped =
            if self.dice.percent(50) { self.variables.len().saturating_sub(3) } else { 0 };
        self.dice.pick(&self.variables[skipped..]).name
    }

    /// A variable that is not a counter, unless at a risk, or unless counters hide all the others.
    pub fn assignable(&mut self) -> String {
        for _ in 0..1000 {
            let name = self.variable();
            if self.risks() || self.variables.iter().all(|v| v.name != name || v.bounds.is_none()) {
                return name;
            }
        }
        self.variable()
    }

    pub fn element(&self, Array { name, length }: &Array, index: &str) -> String {
        if self.is_kernel {
            format!("R({name} + within({index}, {length}))")
        } else {
            format!("{name}[{index}]")
        }
    }

    pub fn memory_place(&mut self, depth: usize) -> String {
        if self.dice.percent(25) {
            return format!("R({})", self.address(depth));
        }
        let array = self.dice.pick(&self.arrays);
        let index = self.index(array.length, depth);
        self.element(&array, &index)
    }

    fn keep(&mut self, depth: usize) -> String {
        let count = self.dice.pick(&[1, 1, 1, 2, 3, 5, 16, 17, 40]);
        let from = match self.dice.below(3) {
            0 if self.is_kernel && count <= 3 => MEMORY + self.dice.between(3, 6),
            1 => self.dice.between(0, 3),
            _ => self.dice.between(0, MEMORY - count),
        };
        format!("keep({from}, {count}, {} + {})", self.effect(depth), self.value(depth))
    }

    /// A call that cannot recurse for ever.
    pub fn call(&mut self, depth: usize) -> String {
        self.room = self.room.saturating_sub(2);
        let onward = self.states.len() - self.first_callee;
        if onward > 0 && self.dice.percent(75) {
            return self.call_from(self.first_callee, depth);
        }
        let (budget, call) = (self.budget.clone(), self.call_from(0, depth));
        let spend = self.set(&budget, &format!("{budget} - 1"));
        match self.dice.below(3) {
            0 => format!("({budget} <= 0 || {spend} || {call})"),
            _ => format!("({budget} > 0 && !{spend} && {call})"),
        }
    }

    /// A call of one of the states from `first` on.
    pub fn call_from(&mut self, first: usize, depth: usize) -> String {
        let chosen = first + self.dice.below(self.states.len() - first);
        let state = self.states[chosen].clone();
        let number = literal(state.number);
        match (self.dice.below(10), state.parameters) {
            (0, _) if chosen + 1 < self.states.len() => {
                let step = self.states[chosen + 1].number - state.number;
                let index = self.index((self.states.len() - chosen) as i64, depth);
                format!("f({number} + {index} * {step})")
            }
            _ if self.risks() && self.dice.percent(20) => format!("f({})", self.value(depth)),
            (2, _) if !self.is_kernel => self.call_through_table(first, depth),
            (1, _) | (_, None) => format!("f({number})"),
            (_, Some(count)) => {
                let arguments: Vec<_> = (0..count).map(|_| self.value(depth.min(1))).collect();
                format!("s{chosen}({})", arguments.join(", "))
            }
        }
    }
}
