//! What to say about the words that have no definition in any source.

/// It stands for any number of further arguments.
pub const ANY_MORE: &str = "…";

/// A call or a name that needs no item.
pub struct BuiltIn {
    /// How it is written.
    pub form: &'static str,
    pub meaning: &'static str,
}

impl BuiltIn {
    pub fn name(&self) -> &'static str {
        self.form.split(['(', ' ']).next().unwrap_or(self.form)
    }

    /// The names of its parameters, if it is a call.
    pub fn parameters(&self) -> Option<impl Iterator<Item = &'static str>> {
        let (_, list) = self.form.strip_suffix(')')?.split_once('(')?;
        Some(list.split_terminator(", "))
    }
}

pub fn built_ins_called(name: &str) -> impl Iterator<Item = &'static BuiltIn> {
    BUILT_INS.iter().filter(move |built_in| built_in.name() == name)
}

const fn of(form: &'static str, meaning: &'static str) -> BuiltIn {
    BuiltIn { form, meaning }
}

pub const BUILT_INS: &[BuiltIn] = &[
    of("a", "The number of the running state."),
    of("R(address)", "The value of the cell at `address`."),
    of("W(address, value)", "Stores `value` in the cell at `address`, and yields 0."),
    of("f(state)", "Evaluates the whole program with `a` set to `state`, and yields its truth."),
    of("call(state, …)", "Calls the state with that number, with arguments, as its name would."),
    of("state(body)", "Makes `body` a new state, and yields its number."),
    of("state(number, body)", "Makes `body` the state `number`, and yields that."),
    of("within(index, length)", "`index`, or a fault unless it is from 0 to `length` - 1."),
    of("keep(from, count, body)", "The value of `body`. Afterwards those cells are as before."),
    of("len(array)", "The length of an array or a string literal, as a constant."),
    of("size_of(record)", "The number of cells of a record, as a constant."),
    of("popcount(x)", "The number of one bits."),
    of("ctz(x)", "The number of trailing zero bits; 64 for 0."),
    of("clz(x)", "The number of leading zero bits; 64 for 0."),
    of("return", "Leaves the enclosing `do`. A value after it becomes the result."),
    of("break", "Ends the innermost loop."),
    of("continue", "Ends this round of the innermost loop."),
    of("print(format, …)", "Writes to standard output. The fields are `%d`, `%x`, `%c` and `%s`."),
    of("eprint(format, …)", "Writes to standard error, as `print` does to standard output."),
    of("format(buffer, format, …)", "Prints into an array, as far as it fits; yields the length."),
    of("put(byte)", "Writes the low byte to standard output."),
    of("get()", "The next byte of standard input, or -1 at its end."),
    of(
        "key(ms)",
        "The next key; -1 at the end of input, or -2 after `ms` unless that is negative.",
    ),
    of("argc()", "The number of arguments, counting the program's name and no options."),
    of("arg(i, j)", "Byte `j` of argument `i`, or 0 if there is none."),
    of("open(i)", "Whether the file that argument `i` names could be opened."),
    of("read()", "The next byte of the file that `open` opened, or -1."),
    of("seed()", "The run's seed: `--seed`, or else a fresh one."),
    of("random(n)", "A uniform number from 0 to `n` - 1."),
    of("time()", "The milliseconds since the start."),
    of("sleep(ms)", "Shows pending output, then waits."),
    of("tty(stream)", "Whether stream 0, 1 or 2 is a terminal."),
    of("color()", "Whether to use colour."),
    of("columns()", "The terminal's width, or 80."),
    of("rows()", "The terminal's height, or 24."),
    of("exit(status)", "Ends the run with that status."),
    of("fail(format, …)", "Ends the run with a message and status 1."),
    of("trap(format, …)", "Ends the run with a fault that has this message."),
];

/// Each word that starts an item, with an example.
pub const ITEM_KEYWORDS: &[(&str, &str)] = &[
    ("do", "do name(x) -> result { … }"),
    ("cell", "cell x, row[9];"),
    ("def", "def name(x) = …;"),
    ("use", "use \"file.mass\" as name;"),
    ("enum", "enum { FIRST, SECOND }"),
    ("record", "record point { x, y }"),
    ("test", "test \"what holds\" { … }"),
    ("option", "option name: \"help\";"),
    ("private", "private do name { … }"),
    ("start", "start name;"),
    ("main", "main { … }"),
    ("memory", "memory 8192;"),
];

/// The same for the words of the grammar inside a block.
pub const STATEMENT_KEYWORDS: &[(&str, &str)] = &[
    ("let", "let name = value;"),
    ("else", "else { … }"),
    ("match", "match (value) { 1, 2 => …, _ => … }"),
];

#[cfg(test)]
mod tests {
    use super::{ANY_MORE, built_ins_called};
    use crate::notation::BuiltIn;

    #[test]
    fn every_built_in_of_the_compiler_is_described() {
        for built_in in BuiltIn::all() {
            let mut forms = built_ins_called(built_in.name()).filter_map(|it| it.parameters());
            let is_described = forms.any(|parameters| match built_in.argument_count() {
                Some(count) => parameters.count() == count,
                None => parameters.last() == Some(ANY_MORE),
            });
            assert!(is_described, "{built_in:?}");
        }
    }
}
