//! Random integer C programs whose output is the same under every compiler that wraps on overflow.
//!
//! Three rules keep a program well defined:
//!
//! - Every variable is initialised, and every index, divisor and shift count is masked.
//! - Side effects are only where C orders them. See [`expressions`].
//! - Every loop, `goto` and call spends the global `fuel`, so any of them may lead anywhere.
//!
//! A program prints many values, each with its line, so the first difference points at the fault.

mod expressions;
mod statements;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const TYPES: [&str; 11] = [
    "_Bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
];
/// The types of bit-fields, with their widths. Compilers disagree on wider ones.
const BIT_FIELD_TYPES: [(&str, usize); 5] =
    [("_Bool", 1), ("unsigned char", 8), ("short", 16), ("int", 32), ("unsigned", 32)];

const FUNCTIONS: usize = 4;
const GLOBALS: usize = 4;
const PARAMETERS: usize = 3;
const LOCALS: usize = 4;
const MEMBERS: usize = 7;
const LABELS: usize = 3;

const PRELUDE: &str = r#"#include <stdio.h>
#define SHOW(value) printf("%d: %lx\n", __LINE__, (long)(value))
static int fuel;
union { long whole; unsigned words[2]; short halves[4]; unsigned char bytes[8]; } overlay;
"#;

/// The program for `seed`.
pub fn program(seed: u64) -> String {
    let random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut generator = Generator { random, text: PRELUDE.into(), placed_labels: 0 };
    generator.declare_record();
    generator.declare_globals();
    generator.define_functions();
    generator.define_main();
    generator.text
}

struct Generator {
    random: Xoshiro256PlusPlus,
    text: String,
    /// How many labels the present function has so far.
    placed_labels: usize,
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    /// `count` of what `item` makes, with commas between.
    fn list(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> String) -> String {
        (0..count).map(|_| item(self)).collect::<Vec<_>>().join(", ")
    }

    /// An initialiser for up to `count` scalars. It may leave the last ones to be 0.
    fn initialiser(&mut self, count: usize) -> String {
        let given = 1 + self.below(count);
        format!("{{{}}}", self.list(given, Self::constant))
    }

    fn declare_record(&mut self) {
        self.line("struct record {");
        for member in 0..MEMBERS {
            let declaration = if self.below(2) == 0 {
                let (ty, widest) = self.pick(&BIT_FIELD_TYPES);
                format!("{ty} m{member} : {};", 1 + self.below(widest))
            } else {
                format!("{} m{member};", self.pick(&TYPES))
            };
            self.line(declaration);
        }
        self.line("};");
        let [first, second] = [(); 2].map(|()| self.initialiser(MEMBERS));
        self.line(format!("struct record records[2] = {{{first}, {second}}}, *chosen = records;"));
        self.line("static struct record changed(struct record r, long n) { r.m1 ^= n; return r; }");
    }

    /// Each `pN` points into the first half of `aN`, so it may be indexed up to 3.
    fn declare_globals(&mut self) {
        for n in 0..GLOBALS {
            let [scalar, element] = [(); 2].map(|()| self.pick(&TYPES));
            let (value, elements) = (self.constant(), self.initialiser(8));
            self.line(format!("{scalar} g{n} = {value};"));
            self.line(format!("{element} a{n}[8] = {elements}, *p{n} = a{n} + {};", n % 4));
        }
    }

    fn define_functions(&mut self) {
        let heads: Vec<_> = (0..FUNCTIONS).map(|n| self.function_head(n)).collect();
        for head in &heads {
            self.line(format!("{head};"));
        }
        for head in &heads {
            self.line(format!("{head} {{"));
            self.declare_locals();
            self.function_body();
            self.line("}");
        }
    }

    fn function_head(&mut self, n: usize) -> String {
        let parameters: Vec<_> =
            (0..PARAMETERS).map(|v| format!("{} v{v}", self.pick(&TYPES))).collect();
        format!("static {} f{n}({})", self.pick(&TYPES), parameters.join(", "))
    }

    /// `alias` takes the address of one parameter or local, which moves that into memory.
    fn declare_locals(&mut self) {
        for v in PARAMETERS..PARAMETERS + LOCALS {
            let (ty, value) = (self.pick(&TYPES), self.constant());
            self.line(format!("{ty} v{v} = {value};"));
        }
        let aliased = self.below(PARAMETERS + LOCALS);
        self.line(format!("__typeof__(v{aliased}) *alias = &v{aliased};"));
        let (ty, elements, members) =
            (self.pick(&TYPES), self.initialiser(4), self.initialiser(MEMBERS));
        self.line(format!("{ty} grid[2][2] = {elements};"));
        self.line(format!("struct record own = {members};"));
        self.line("int i0 = 0, i1 = 0, i2 = 0;");
    }

    fn define_main(&mut self) {
        self.line("int main(void) {");
        self.line("for (int round = 0; round < 3; round++) {");
        for n in 0..FUNCTIONS {
            let arguments = self.list(PARAMETERS, |it| format!("{} + round", it.constant()));
            self.line(format!("fuel = 12; SHOW(f{n}({arguments}));"));
        }
        self.line("}");
        for n in 0..GLOBALS {
            self.line(format!("SHOW(g{n}); for (int i = 0; i < 8; i++) SHOW(a{n}[i]);"));
        }
        for member in 0..MEMBERS {
            self.line(format!("SHOW(records[0].m{member}); SHOW(records[1].m{member});"));
        }
        self.line("SHOW(sizeof records); SHOW(overlay.whole);");
        self.line("}");
    }
}
