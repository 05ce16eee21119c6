//! Choices among many ways: `match`, which may become a jump table, and calls through arrays of
//! states, whose callees the optimiser guesses.

use super::{Generator, literal};

impl Generator<'_> {
    /// A `match` on values that lie close together, with holes among them and values beside them.
    pub fn choice(&mut self) -> String {
        let span = self.dice.between(6, 16);
        let least = self.dice.pick(&[0, 0, 1, -4, 97, 1 << 32, i64::MAX - span + 1, i64::MIN]);
        let subject = match self.dice.below(6) {
            0 => self.value(1),
            // Its low half is that of a case.
            1 => format!("({} & 15 | ({0} & 16) << 28) + {}", self.noise, literal(least)),
            _ => format!("({} >>> 33) % {} - 1 + {}", self.noise, span + 2, literal(least)),
        };
        let mut arms = String::new();
        let mut values: Vec<i64> = (0..span).map(|offset| least + offset).collect();
        values.retain(|_| self.dice.percent(85));
        while !values.is_empty() {
            let count = self.dice.pick(&[1, 1, 1, 2, 3]).min(values.len());
            let patterns: Vec<_> =
                (0..count).map(|_| literal(values.remove(self.dice.below(values.len())))).collect();
            let effect =
                if self.dice.percent(40) { self.effect(1) } else { self.gather(&patterns[0]) };
            arms += &format!("{} => {effect},\n", patterns.join(", "));
        }
        if self.dice.percent(50) {
            arms += &format!("_ => {},\n", self.effect(1));
        }
        format!("{{ {}; match ({subject}) {{\n{arms}}} }}", self.stir())
    }

    /// For each state, an array of it and the states after it. The last may be missing, so that a
    /// guess from the first values is wrong.
    pub fn tables_of_states(&mut self) -> String {
        let mut text = String::new();
        for first in 0..self.states.len() {
            let mut numbers: Vec<_> =
                self.states[first..].iter().map(|state| literal(state.number)).collect();
            let length = numbers.len();
            if self.dice.percent(40) {
                numbers[length - 1] = "0".into();
            }
            text += &format!("cell from{first}[] = [{}];\n", numbers.join(", "));
        }
        text
    }

    /// Statements that put the last state into each of those arrays.
    pub fn complete_tables(&self) -> String {
        let last = self.states.len() - 1;
        let number = literal(self.states[last].number);
        (0..=last).map(|first| format!("from{first}[{}] = {number};\n", last - first)).collect()
    }

    /// A computed call of one of the states from `first` on.
    pub fn call_through_table(&mut self, first: usize, depth: usize) -> String {
        let index = self.index((self.states.len() - first) as i64, depth);
        format!("f(from{first}[{index}])")
    }
}
