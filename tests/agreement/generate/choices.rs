//! Choices among many ways: `match` and chains of tests, which may become jump tables, tests of a
//! flag, which jumps are threaded past, and calls through arrays of states, whose callees the
//! optimiser guesses.

use super::{COMPARISONS, Generator, literal};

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

    /// Tests of one variable, which are nearly a `match`: a value may come twice or lie far off, and
    /// the variable may change on the way, or an arm fall through to the next test.
    pub fn chain_of_tests(&mut self) -> String {
        self.room = self.room.saturating_sub(4);
        let subject = self.assignable();
        let cases = if self.dice.percent(2) { 270 } else { self.dice.between(6, 14) };
        let (least, stride) = (self.dice.between(-5, 5), self.dice.pick(&[1, 1, 2, 7, 9]));
        let value_of = |case: i64| literal(least + case * stride);
        let chosen = format!("(({} >>> 33) % {} - 1) * {stride}", self.noise, cases + 2);
        let mut operands =
            vec![self.stir(), self.set(&subject, &format!("{chosen} + {}", literal(least)))];
        let odd_case = self.dice.between(0, 2 * cases);
        for case in 0..cases {
            let (value, other) = (value_of(case), value_of(self.dice.between(0, cases - 1)));
            let (arm, change) = (self.gather(&case.to_string()), self.set(&subject, &other));
            operands.push(match (case == odd_case).then(|| self.dice.below(5)) {
                Some(0) => format!("{subject} == {other} && !{arm}"),
                Some(1) => format!("{subject} == {} && !{arm}", literal(self.dice.number())),
                Some(2) => format!("{subject} == {value} && {change}"),
                Some(3) => change,
                Some(_) => format!("{} == {value} && !{arm}", self.variable()),
                None if self.dice.percent(20) => format!("!({value} != {subject} || {arm})"),
                None => format!("{subject} == {value} && !{arm}"),
            });
        }
        format!("({})", operands.join("\n    || "))
    }

    /// Sets a flag in two ways that meet, and then tests it twice. What a way knows of the flag
    /// decides a test, or only just does not.
    pub fn flag_and_test(&mut self) -> String {
        self.room = self.room.saturating_sub(2);
        let (flag, test) = (self.assignable(), self.test(0));
        let (known, (value, (low, high))) = (self.dice.between(0, 2), self.bounded(0));
        let (one, other) = (self.set(&flag, &known.to_string()), self.set(&flag, &value));
        let [first, second] = [1, 2].map(|arm| {
            let edge = self.dice.pick(&[known, low, high]).wrapping_add(self.dice.between(-1, 1));
            let (operator, arm) = (self.dice.pick(&COMPARISONS), self.gather(&arm.to_string()));
            format!("{flag} {operator} {} && !{arm}", literal(edge))
        });
        format!("(({test} && !{one} || {other}) & 0 || {first} || {second})")
    }

    /// For each state, an array of it and the states after it. The last may be missing, or another
    /// may stand in its place, so that a guess from the first values is wrong.
    pub fn tables_of_states(&mut self) -> String {
        let mut text = String::new();
        for first in 0..self.states.len() {
            let mut numbers: Vec<_> =
                self.states[first..].iter().map(|state| literal(state.number)).collect();
            let length = numbers.len();
            if self.dice.percent(40) {
                numbers[length - 1] = self.dice.pick(&["0", &numbers[0]]).into();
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

    /// Puts another state into one of those arrays, by its name or by a computed address.
    pub fn change_table(&mut self) -> String {
        let first = self.dice.below(self.states.len());
        let length = (self.states.len() - first) as i64;
        let index = self.index(length, 0);
        let place = if self.dice.percent(70) {
            format!("from{first}[{index}]")
        } else {
            format!("R(from{first} + {index})")
        };
        let [one, other] = [(); 2].map(|()| literal(self.dice.pick(&self.states[first..]).number));
        let test = format!("{} >> {} & 1", self.noise, self.dice.below(64));
        self.set(&place, &format!("choose({test}, {one}, {other})"))
    }

    /// A computed call of one of the states from `first` on.
    pub fn call_through_table(&mut self, first: usize, depth: usize) -> String {
        let index = self.index((self.states.len() - first) as i64, depth);
        let call = format!("f(from{first}[{index}])");
        if self.dice.percent(30) { format!("({} + {call})", self.change_table()) } else { call }
    }
}
