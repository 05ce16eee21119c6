//! Host calls, and the world that answers them: input, files, arguments, a seed and options.

use super::{Array, Bounds, Generator, MEMORY, literal};
use crate::dice::Dice;
use crate::kernel::World;

/// The arguments that a run may have. Two name files, and one names none.
const ARGUMENTS: [&str; 5] = ["one", "two", "-", "-", "missing"];
const SIDES: [&str; 3] = ["left", "right", "middle"];
/// The cells of the option `title`, which is the string that programs change and print.
const TITLE_CELLS: i64 = 8;
/// In the kernel the options have the last public cells, so that `title` may run out of range.
const FIRST_OPTION: i64 = MEMORY - TITLE_CELLS - 3;

/// A world that gives no options yet.
pub fn world(dice: &mut Dice) -> World {
    World {
        input: stream(dice),
        files: ["one", "two"].map(|name| (name.into(), stream(dice))).into(),
        arguments: (0..dice.between(0, 4)).map(|_| dice.pick(&ARGUMENTS).into()).collect(),
        options: Vec::new(),
        seed: dice.number() as u64,
    }
}

/// Bytes that end early in a run or outlast it, with whole and broken arrow keys among them.
fn stream(dice: &mut Dice) -> Vec<u8> {
    let limit = dice.pick(&[10, 200, 3000]);
    let mut bytes = Vec::new();
    for _ in 0..dice.below(limit) {
        match dice.below(20) {
            0 => bytes.extend([0x1b, b'[', dice.pick(b"@ABCDE")]),
            1..10 => bytes.push(dice.number() as u8),
            _ => bytes.push(dice.bits() as u8),
        }
    }
    bytes
}

impl Generator<'_> {
    /// Declares an option of each kind, and gives some of them on the command line. Their cells
    /// become variables, since an optimiser must not take a default for the value.
    pub fn options(&mut self) -> String {
        let low = self.dice.between(-3, 1);
        let high = low + self.dice.between(0, 16);
        let default = self.dice.between(low, high);
        let default_side = self.dice.pick(&["", " = \"right\""]);
        let declarations = [
            ("loud", String::new(), (0, 1)),
            ("count", format!(" in {low}..{high} = {default}"), (low, high)),
            ("side", format!(" in {SIDES:?}{default_side}"), (-1, 2)),
        ];
        let mut text = String::new();
        for ((name, kind, bounds), address) in declarations.into_iter().zip(FIRST_OPTION..) {
            if self.is_kernel {
                text += &format!("option {name} @ {address}{kind}: \"help\";\n");
                self.declare(&format!("R({address})"), None);
            } else {
                text += &format!("option {name}{kind}: \"help\";\n");
                self.declare(name, Some(bounds));
            }
        }
        let place =
            if self.is_kernel { format!(" @ {}", self.title().name) } else { String::new() };
        text += &format!("option title[{TITLE_CELLS}]{place} = \"plain\": \"help\";\n");

        // A flag may come twice, and then the last counts.
        for _ in 0..self.dice.below(6) {
            let (flag, value) = match self.dice.below(4) {
                0 => ("loud", String::new()),
                1 => ("count", self.dice.between(low, high).to_string()),
                2 => ("side", self.dice.pick(&SIDES).into()),
                _ => ("title", self.dice.pick(&["", "x", "café", "longest"]).into()),
            };
            self.world.options.push((flag.into(), value.into()));
        }
        text
    }

    /// The cells of `title` before its last 0.
    fn title(&self) -> Array {
        let name = if self.is_kernel { (MEMORY - TITLE_CELLS).to_string() } else { "title".into() };
        Array { name, length: TITLE_CELLS - 1 }
    }

    /// A host call that is there for its value, and the bounds of that.
    pub fn question(&mut self, depth: usize) -> (String, Bounds) {
        match self.dice.below(16) {
            0..4 => ("get()".into(), (-1, 255)),
            4..7 => ("read()".into(), (-1, 255)),
            7 | 8 => (format!("key({})", self.value(depth)), (-2, 259)),
            9..12 => self.random(depth),
            12 => (self.open(), (0, 1)),
            13 => (format!("arg({}, {})", self.near(0..5), self.near(0..4)), (0, 255)),
            14 => (format!("tty({})", self.near(0..3)), (0, 1)),
            _ => {
                let name = self.dice.pick(&["argc", "seed", "time", "color", "columns", "rows"]);
                (format!("{name}()"), (i64::MIN, i64::MAX))
            }
        }
    }

    fn random(&mut self, depth: usize) -> (String, Bounds) {
        // With the large counts, many words are drawn again.
        let count = self.dice.pick(&[1, 2, 3, 6, 8, 17, 256, (1 << 62) + 1, i64::MAX / 4 * 3]);
        if count > 256 || self.dice.percent(60) {
            return (format!("random({})", literal(count)), (0, count - 1));
        }
        let least = i64::from(!self.risks());
        (format!("random({} + {least})", self.index(count, depth)), (0, count - 1))
    }

    fn open(&mut self) -> String {
        format!("open({})", self.near(1..4))
    }

    /// A number in `range`, or just outside it.
    fn near(&mut self, range: std::ops::Range<i64>) -> String {
        let count = range.end - range.start + 2;
        if self.dice.percent(50) {
            return self.dice.between(range.start, range.end - 1).to_string();
        }
        format!("({} >>> 40) % {count} + {}", self.noise, literal(range.start - 1))
    }

    /// Opens a file before the first round, so that `read` has something to read.
    pub fn first_open(&self) -> &'static str {
        if self.uses_host { "open(1) & 0" } else { "0" }
    }

    /// Host calls that are there for what they do.
    pub fn host_effect(&mut self, depth: usize) -> String {
        let x = self.value(depth);
        match self.dice.below(21) {
            0..3 => format!("put({x})"),
            3..7 | 17 => self.copying(),
            7 => format!("eprint(\"%x\\n\", {x})"),
            8 => format!("print(\"%-4d|%05d%c%%\", {x}, {}, {})", self.value(depth), self.value(0)),
            9 => format!("print(\"%*d\", {x} % 8, {})", self.value(depth)),
            10..13 => self.string_output(&x),
            13 => format!("sleep({x} % 100)"),
            14..16 => {
                let (question, _) = self.question(depth);
                self.gather(&question)
            }
            // Now and then, a text about as long as native code's buffer.
            16 => {
                let width = self.dice.pick(&[29, 2000, 4095, 4096, 4097]);
                format!("({} >> 30 & 63 || print(\"%*d\", {width}, {x}))", self.noise)
            }
            _ => format!("print(\"%d \", {x})"),
        }
    }

    /// A row of the calls that native code does on buffers, with others that close the buffers.
    fn copying(&mut self) -> String {
        let calls: Vec<_> = (0..self.dice.between(2, 6))
            .map(|_| match self.dice.below(12) {
                0..4 => "put(get())".into(),
                4..7 => "put(read())".into(),
                7 | 8 => format!("put({})", self.value(0)),
                9 => "print(\"-\")".into(),
                _ => {
                    let (question, _) = self.question(0);
                    self.gather(&question)
                }
            })
            .collect();
        format!("({})", calls.join(" + "))
    }

    /// Prints a string between two stores into it. Only `%s` reads the first, which is to store `x`.
    fn string_output(&mut self, x: &str) -> String {
        let array = if self.dice.percent(70) { self.title() } else { self.dice.pick(&self.arrays) };
        let index = self.index(array.length, 0);
        let element = self.element(&array, &index);
        let address = match self.dice.below(4) {
            _ if self.risks() => format!("{} % 90", self.noise),
            0 => format!("{} + {}", array.name, self.index(array.length, 0)),
            _ => array.name,
        };
        let print = match self.dice.below(4) {
            0 => format!("eprint(\"%-9s|\", {address})"),
            1 => format!("print(\"%*s\", {} % 12, {address})", self.noise),
            // The string is read once all arguments have been evaluated.
            2 => format!("print(\"%s%d\", {address}, {})", self.set(&element, &self.noise)),
            _ => format!("print(\"%s\", {address})"),
        };
        let afterwards = self.dice.pick(&["0", "33"]);
        format!("({} + {print} + {})", self.set(&element, x), self.set(&element, afterwards))
    }
}
