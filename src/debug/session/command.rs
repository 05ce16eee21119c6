//! The commands, from text.

use crate::source::printable;

/// A longer line is no command.
pub const LONGEST_LINE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Step(u64),
    Next,
    Finish,
    Continue,
    Back(u64),
    ReverseContinue,
    /// To a step, a mark, `start` or `end`.
    Goto(&'a str),
    Break(Conditional<'a>),
    Watch(Conditional<'a>),
    /// One breakpoint, or all.
    Delete(Option<u64>),
    Print(Radix, &'a str),
    Set(&'a str),
    /// An array and a width.
    Grid(&'a str, Option<u64>),
    /// So many frames.
    Stack(u64),
    Mark(&'a str),
    Info,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditional<'a> {
    pub target: &'a str,
    pub condition: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Decimal,
    Hex,
    Character,
    /// The string at that address.
    Text,
}

const FRAMES_SHOWN: u64 = 30;

/// Each command's usage, other names and meaning. The first that starts with a word is meant by it.
pub const COMMANDS: [(&str, &[&str], &str); 18] = [
    ("step [N]", &["s"], "go forward by N steps, or one"),
    ("next", &["n"], "one step; over a call or a loop if it is one"),
    ("finish", &["fin"], "run until the running state returns"),
    ("continue", &["c"], "run to a breakpoint, or the end"),
    ("back [N]", &["rs", "reverse-step"], "go back by N steps, or one"),
    ("reverse-continue", &["rc"], "run back to a breakpoint, or the start"),
    ("goto STEP", &["g"], "go to a step (0 is the start), a mark or `end`"),
    ("break WHERE [if EXPR]", &["b"], "stop at a STATE, or at FILE:LINE"),
    ("watch CELL [if EXPR]", &["w"], "stop when a cell or an array changes"),
    ("delete [N]", &["d"], "remove breakpoint N, or all"),
    ("print EXPR", &["p"], "show a value; also print/x, print/c, print/s"),
    ("set PLACE = EXPR", &[], "change a cell, and drop the recorded future"),
    ("grid ARRAY [WIDTH]", &[], "show an array in rows"),
    ("stack [N]", &["bt", "backtrace", "where"], "show the frames, with their locals"),
    ("mark NAME", &["m"], "name this step, for goto"),
    ("info", &["i"], "list the breakpoints and the marks"),
    ("help", &["h", "?"], "show this list"),
    ("quit", &["q", "exit"], "leave"),
];

pub fn help() -> String {
    let line = |&(usage, names, meaning): &(&str, &[&str], &str)| {
        format!("{usage:22} {:4} {meaning}", names.first().unwrap_or(&""))
    };
    COMMANDS.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl<'a> Command<'a> {
    /// `None` for a blank line or a comment.
    pub fn parse(line: &'a str) -> Result<Option<Self>, String> {
        if line.len() > LONGEST_LINE {
            return Err(format!("the line is longer than the limit of {LONGEST_LINE} bytes"));
        }
        let line = without_comment(line).trim();
        if line.is_empty() {
            return Ok(None);
        }
        let end = line.find(|c: char| c.is_whitespace() || c == '/').unwrap_or(line.len());
        let (usage, rest) = (usage_of(&line[..end.max(line.ceil_char_boundary(1))])?, &line[end..]);
        let misuse = || format!("usage: {usage}");
        let (name, argument) = (name_in(usage), rest.trim());
        let given = Some(argument).filter(|argument| !argument.is_empty());
        let count = || given.map(number).transpose();
        Ok(Some(match (name, given) {
            ("step", _) => Self::Step(count()?.unwrap_or(1)),
            ("back", _) => Self::Back(count()?.unwrap_or(1)),
            ("stack", _) => Self::Stack(count()?.unwrap_or(FRAMES_SHOWN)),
            ("delete", _) => Self::Delete(count()?),
            ("next", None) => Self::Next,
            ("finish", None) => Self::Finish,
            ("continue", None) => Self::Continue,
            ("reverse-continue", None) => Self::ReverseContinue,
            ("info", _) => Self::Info,
            ("help", _) => Self::Help,
            ("quit", None) => Self::Quit,
            ("goto", Some(target)) => Self::Goto(target),
            ("mark", Some(name)) => Self::Mark(name),
            ("set", Some(assignment)) => Self::Set(assignment),
            ("break", Some(text)) => Self::Break(conditional(text).ok_or_else(misuse)?),
            ("watch", Some(text)) => Self::Watch(conditional(text).ok_or_else(misuse)?),
            ("grid", Some(text)) => match text.rsplit_once(' ') {
                Some((array, width)) if let Ok(width) = number(width) => {
                    Self::Grid(array.trim(), Some(width))
                }
                _ => Self::Grid(text, None),
            },
            ("print", Some(text)) => match text.split_once(char::is_whitespace) {
                Some(("/x", text)) => Self::Print(Radix::Hex, text.trim()),
                Some(("/c", text)) => Self::Print(Radix::Character, text.trim()),
                Some(("/s", text)) => Self::Print(Radix::Text, text.trim()),
                _ if text.starts_with('/') => return Err("usage: print/x, /c or /s EXPR".into()),
                _ => Self::Print(Radix::Decimal, text),
            },
            _ => return Err(misuse()),
        }))
    }

    /// Whether an empty line at a prompt means it again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(self, Step(_) | Next | Finish | Continue | Back(_) | ReverseContinue)
    }
}

fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

fn usage_of(word: &str) -> Result<&'static str, String> {
    let named = COMMANDS.iter().find(|(_, names, _)| names.contains(&word));
    let found = named.or_else(|| COMMANDS.iter().find(|(usage, ..)| usage.starts_with(word)));
    found.map(|command| command.0).ok_or_else(|| {
        let names = COMMANDS.iter().map(|command| name_in(command.0));
        let hint = match names.map(|name| (strsim::osa_distance(word, name), name)).min() {
            Some((edits, name)) if edits <= word.len() / 3 => format!("did you mean `{name}`?"),
            _ => "`help` lists them".into(),
        };
        format!("no command is called `{:.40}`; {hint}", printable(word))
    })
}

/// As in a program, `#` starts a comment unless it is in quotes.
fn without_comment(line: &str) -> &str {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, c) in line.char_indices() {
        match (quote, c) {
            (None, '#') => return &line[..at],
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if c == open && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    line
}

pub fn number(text: &str) -> Result<u64, String> {
    let parsed = text.replace('_', "").parse();
    parsed.map_err(|_| format!("expected a number from 0 to {}, found `{text:.40}`", u64::MAX))
}

fn conditional(text: &str) -> Option<Conditional<'_>> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let is_word = |&at: &usize| {
        text[..at].ends_with(char::is_whitespace) && !text[at + 2..].starts_with(is_in_name)
    };
    let Some(at) = text.match_indices("if").map(|found| found.0).find(is_word) else {
        return Some(Conditional { target: text, condition: None });
    };
    let condition = Some(text[at + 2..].trim()).filter(|condition| !condition.is_empty())?;
    Some(Conditional { target: text[..at].trim(), condition: Some(condition) })
}
