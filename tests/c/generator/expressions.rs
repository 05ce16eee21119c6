//! Random expressions of two kinds. A *value* has no side effects, so values combine freely. An
//! *effect* has some, so two effects meet only at `&&`, `||`, `?:` and the comma, which order them.

use rand::RngExt;

use super::{FUNCTIONS, GLOBALS, Generator, LOCALS, MEMBERS, PARAMETERS, TYPES};

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "&", "|", "^"];
const TESTS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "&&", "||"];

impl Generator {
    /// Small numbers and those at the edges of a type are the likeliest.
    pub(super) fn constant(&mut self) -> String {
        let edge = 1_u64 << self.pick(&[7, 8, 15, 16, 31, 32, 63]);
        let magnitude = match self.below(4) {
            0 | 1 => self.below(10) as u64,
            2 => edge - 1 + self.below(3) as u64,
            _ => self.random.random::<u64>() >> self.below(64),
        };
        let (sign, suffix) = (self.pick(&["", "", "-"]), self.pick(&["", "", "", "u", "l", "ul"]));
        if i64::try_from(magnitude).is_ok() && self.below(2) == 0 {
            format!("({sign}{magnitude}{suffix})")
        } else {
            format!("({sign}{magnitude:#x}{suffix})")
        }
    }

    fn variable(&mut self) -> String {
        if self.below(4) == 0 {
            format!("g{}", self.below(GLOBALS))
        } else {
            format!("v{}", self.below(PARAMETERS + LOCALS))
        }
    }

    /// Something that can be assigned to.
    fn place(&mut self, depth: usize) -> String {
        let (n, member) = (self.below(GLOBALS), self.below(MEMBERS));
        let index = if depth == 0 { self.constant() } else { self.value(depth - 1) };
        match self.below(16) {
            0 => format!("a{n}[{index} & 7]"),
            1 => format!("(*(p{n} + ({index} & 3)))"),
            2 => format!("grid[{index} & 1][{}]", self.below(2)),
            3 => "(*alias)".into(),
            4 => format!("own.m{member}"),
            5 => format!("records[{index} & 1].m{member}"),
            6 => format!("chosen->m{member}"),
            7 => {
                let (part, mask) = self.pick(&[("words", 1), ("halves", 3), ("bytes", 7)]);
                format!("overlay.{part}[{index} & {mask}]")
            }
            _ => self.variable(),
        }
    }

    /// An operator with a right operand that suits it.
    fn operation(&mut self, depth: usize) -> (&'static str, String) {
        let right = self.value(depth);
        match self.below(6) {
            // An even divisor is not -1, which could overflow.
            0 => (self.pick(&["/", "%"]), format!("(({right} | 2) & ~1)")),
            1 => (self.pick(&["<<", ">>"]), format!("({right} & 31)")),
            _ => (self.pick(&ARITHMETIC), right),
        }
    }

    pub(super) fn value(&mut self, depth: usize) -> String {
        if depth == 0 {
            return if self.below(4) == 0 { self.constant() } else { self.place(0) };
        }
        let inner = self.below(depth);
        let left = self.value(depth - 1);
        match self.below(16) {
            0 => self.place(depth),
            1 | 2 => format!("(({}){left})", self.pick(&TYPES)),
            3 => format!("({}{left})", self.pick(&["-", "~", "!", "+"])),
            4 | 5 => format!("({left} {} {})", self.pick(&TESTS), self.value(inner)),
            6 => format!("({} ? {left} : {})", self.value(inner), self.value(inner)),
            7 => {
                let (ty, shift) = (self.pick(&["long", "unsigned long"]), self.pick(&["<<", ">>"]));
                format!("(({ty}){left} {shift} ({} & 63))", self.value(inner))
            }
            8 => format!("(p{0} - &a{0}[{left} & 7])", self.below(GLOBALS)),
            9 => format!("changed(own, {left}).m{}", self.below(MEMBERS)),
            _ => {
                let (operator, right) = self.operation(inner);
                format!("({left} {operator} {right})")
            }
        }
    }

    pub(super) fn effect(&mut self, depth: usize) -> String {
        if depth == 0 {
            return self.assignment();
        }
        let first = self.effect(depth - 1);
        match self.below(6) {
            0 => format!("({first} {} {})", self.pick(&["&&", "||", ","]), self.effect(depth - 1)),
            1 => format!("({first} ? {} : {})", self.effect(depth - 1), self.value(1)),
            2 => format!("({} {} {first})", self.value(1), self.pick(&["&&", "||"])),
            3 => format!("({first} {} {})", self.pick(&ARITHMETIC), self.constant()),
            4 => format!("({} {} {first})", self.constant(), self.pick(&TESTS)),
            _ => first,
        }
    }

    fn assignment(&mut self) -> String {
        let place = self.place(1);
        match self.below(10) {
            0 => format!("({place}{})", self.pick(&["++", "--"])),
            1 => format!("({}{place})", self.pick(&["++", "--"])),
            // The callee may change what an index would be, so the target has none.
            2 => format!("({} = {})", self.variable(), self.call()),
            3..=5 => format!("({place} = {})", self.value(3)),
            _ => {
                let (operator, right) = self.operation(2);
                format!("({place} {operator}= {right})")
            }
        }
    }

    fn call(&mut self) -> String {
        let n = self.below(FUNCTIONS);
        let callee =
            if self.below(4) == 0 { format!("(fuel ? f{n} : &f{n})") } else { format!("f{n}") };
        format!("(fuel-- > 0 ? {callee}({}) : 1)", self.list(PARAMETERS, |it| it.value(1)))
    }
}
