//! The first word of each command, with its short forms and its line of help.

use crate::source::printable;

/// What the first word of a command asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Step,
    Operand,
    Next,
    Finish,
    Until,
    Continue,
    Back,
    ReverseOperand,
    ReverseNext,
    ReverseFinish,
    ReverseContinue,
    Goto,
    Break,
    Watch,
    Delete,
    Print,
    Display,
    Undisplay,
    Type,
    Variables,
    Set,
    Grid,
    Operands,
    Stack,
    Up,
    Down,
    Mark,
    Info,
    Help,
    Quit,
}

/// How a command is written, and what it does.
#[derive(Debug, PartialEq, Eq)]
pub struct Usage {
    pub verb: Verb,
    /// The command's name, and its arguments.
    pub syntax: &'static str,
    /// Its other names. The help shows the first.
    aliases: &'static [&'static str],
    meaning: &'static str,
}

/// Any start of a name means the first command here that has it, so the order matters.
#[rustfmt::skip]
static USAGES: [Usage; 30] = [
    usage(Verb::Step, "step [N]", &["s"], "go forward by N steps, or one"),
    usage(Verb::Operand, "operand [N]", &["o"], "go forward by N operands of && and ||, or one"),
    usage(Verb::Next, "next", &["n"], "one step; over a call or a loop if it is one"),
    usage(Verb::Finish, "finish", &["fin"], "run until the selected frame returns"),
    usage(Verb::Until, "until [FILE:LINE]", &["u"], "run to a later line of this frame, or to that"),
    usage(Verb::Continue, "continue [N]", &["c"], "run to a breakpoint, the Nth, or the end"),
    usage(Verb::Back, "back [N]", &["rs", "reverse-step"], "go back by N steps, or one"),
    usage(Verb::ReverseContinue, "reverse-continue [N]", &["rc"], "run back to a breakpoint, the Nth, or the start"),
    usage(Verb::ReverseOperand, "reverse-operand [N]", &["ro"], "go back by N operands, or one"),
    usage(Verb::ReverseNext, "reverse-next", &["rn"], "one step back; over a call or a loop if need be"),
    usage(Verb::ReverseFinish, "reverse-finish", &["rf"], "run back to before the selected frame's call"),
    usage(Verb::Goto, "goto STEP", &["g"], "go to a step (0 is the start), a mark or `end`"),
    usage(Verb::Break, "break WHERE [if EXPR]", &["b"], "stop at a STATE, at FILE:LINE, or at host NAME"),
    usage(Verb::Watch, "watch CELL [if EXPR]", &["w"], "stop when a cell or an array changes"),
    usage(Verb::Delete, "delete [N]", &["d"], "remove breakpoint N, or all"),
    usage(Verb::Print, "print EXPR", &["p"], "show a value; also print/x, print/c, print/s"),
    usage(Verb::Display, "display [EXPR]", &["di"], "show a value after every move; also /x, /c, /s"),
    usage(Verb::Undisplay, "undisplay [N]", &["und"], "remove display N, or all"),
    usage(Verb::Type, "type EXPR", &["t", "whatis"], "in C, show the type of an expression"),
    usage(Verb::Variables, "variables", &["v"], "in C, list this frame's variables and the globals"),
    usage(Verb::Set, "set PLACE = EXPR", &[], "change a cell, and drop the recorded future"),
    usage(Verb::Grid, "grid ARRAY [WIDTH]", &[], "show an array in rows"),
    usage(Verb::Operands, "operands", &["ops"], "list this call's operands: true, false, skipped"),
    usage(Verb::Stack, "stack [N]", &["bt", "backtrace", "where"], "show the frames, with their locals"),
    usage(Verb::Up, "up [N]", &[], "select the caller's frame"),
    usage(Verb::Down, "down [N]", &[], "select the callee's frame"),
    usage(Verb::Mark, "mark NAME", &["m"], "name this step, for goto"),
    usage(Verb::Info, "info [TOPIC]", &["i"], "list the breakpoints, displays and marks"),
    usage(Verb::Help, "help [COMMAND]", &["h", "?"], "show this list, or one line of it"),
    usage(Verb::Quit, "quit", &["q", "exit"], "leave"),
];

const fn usage(
    verb: Verb,
    syntax: &'static str,
    aliases: &'static [&'static str],
    meaning: &'static str,
) -> Usage {
    Usage { verb, syntax, aliases, meaning }
}

impl Usage {
    /// The command that `word` is an alias of, or whose name starts with `word`.
    pub fn find(word: &str) -> Result<&'static Self, String> {
        let by_alias = USAGES.iter().find(|usage| usage.aliases.contains(&word));
        let found = by_alias.or_else(|| USAGES.iter().find(|usage| usage.name().starts_with(word)));
        found.ok_or_else(|| unknown_command(word))
    }

    /// The word that starts the command.
    pub fn name(&self) -> &'static str {
        self.syntax.split(' ').next().unwrap_or(self.syntax)
    }

    /// Its line of the help.
    pub fn help(&self) -> String {
        let alias = self.aliases.first().copied().unwrap_or_default();
        format!("{:22} {alias:4} {}", self.syntax, self.meaning)
    }
}

/// A line for each command.
pub fn help() -> String {
    let lines: Vec<String> = USAGES.iter().map(Usage::help).collect();
    lines.join("\n")
}

fn unknown_command(word: &str) -> String {
    let edits_to = |name: &&str| strsim::osa_distance(word, name);
    let nearest = USAGES.iter().map(Usage::name).min_by_key(edits_to);
    let hint = match nearest {
        Some(name) if edits_to(&name) <= word.len() / 3 => format!("did you mean `{name}`?"),
        _ => "`help` lists them".into(),
    };
    format!("no command is called `{:.40}`; {hint}", printable(word))
}
