//! From a line of text to a command. Expressions and names stay text, for the debugger to resolve.

use std::num::{IntErrorKind, ParseIntError};

use super::verbs::{Usage, Verb};
use crate::debug::Move;
use crate::debug::report::text::comment_start;

/// A longer line is no command.
pub const MAX_LINE_BYTES: usize = 1 << 16;
/// How many frames `stack` shows unless it is given a number.
const DEFAULT_FRAMES: u64 = 30;

/// A command with its arguments. `docs/debugging.md` says what each does.
#[derive(Clone, Debug, PartialEq)]
pub enum Command<'a> {
    Move(Move),
    /// The target is a step, a mark, `start` or `end`.
    Goto(&'a str),
    Break {
        target: BreakTarget<'a>,
        condition: Option<&'a str>,
    },
    Watch {
        cells: &'a str,
        condition: Option<&'a str>,
    },
    /// Without a number, all breakpoints are deleted.
    Delete(Option<u64>),
    Print(Printed),
    /// Without an expression, the displays are shown.
    Display(Option<Printed>),
    /// Without a number, all displays are removed.
    Undisplay(Option<u64>),
    Type(&'a str),
    Variables,
    Set(&'a str),
    Grid {
        array: &'a str,
        width: Option<u64>,
    },
    Operands,
    Stack {
        max_frames: u64,
    },
    Up(u64),
    Down(u64),
    Mark(&'a str),
    Info(Option<Topic>),
    Help(Option<&'static Usage>),
    Quit,
}

/// Where a breakpoint is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreakTarget<'a> {
    /// An empty name means the main file.
    Line {
        file: &'a str,
        number: usize,
    },
    HostCall(&'a str),
    /// A state, or a host call if no state has the name.
    Named(&'a str),
}

/// An expression, and how to show its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    pub expression: String,
    pub format: Format,
}

/// How a value is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Decimal,
    Hexadecimal,
    Character,
    /// The value is the address of a string.
    String,
}

/// A part of what `info` lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Breakpoints,
    Displays,
    Marks,
}

const TOPICS: [(&str, Topic); 4] = [
    ("breakpoints", Topic::Breakpoints),
    ("watchpoints", Topic::Breakpoints),
    ("displays", Topic::Displays),
    ("marks", Topic::Marks),
];

impl<'a> Command<'a> {
    /// Gives `None` for a blank line or a comment. The error is a message for the user.
    pub fn parse(line: &'a str) -> Result<Option<Self>, String> {
        if line.len() > MAX_LINE_BYTES {
            return Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes"));
        }
        let line = line[..comment_start(line).unwrap_or(line.len())].trim();
        if line.is_empty() {
            return Ok(None);
        }
        // A format such as `/x` is the first argument, although no space comes before it.
        let ends_word = |&(at, c): &(usize, char)| at > 0 && (c.is_whitespace() || c == '/');
        let word_end = line.char_indices().find(ends_word).map_or(line.len(), |(at, _)| at);
        let usage = Usage::find(&line[..word_end])?;
        let argument = Some(line[word_end..].trim()).filter(|rest| !rest.is_empty());
        Self::with_argument(usage, argument).map(Some)
    }

    fn with_argument(usage: &Usage, argument: Option<&'a str>) -> Result<Self, String> {
        let misuse = || format!("usage: {}", usage.syntax);
        let optional_number = || argument.map(number).transpose();
        let count = || optional_number().map(|count| count.unwrap_or(1));
        Ok(match (usage.verb, argument) {
            (Verb::Step, _) => Self::Move(Move::Step(count()?)),
            (Verb::Back, _) => Self::Move(Move::Back(count()?)),
            (Verb::Operand, _) => Self::Move(Move::Operand(count()?)),
            (Verb::ReverseOperand, _) => Self::Move(Move::OperandBack(count()?)),
            (Verb::Continue, _) => Self::Move(Move::Continue(count()?)),
            (Verb::ReverseContinue, _) => Self::Move(Move::ReverseContinue(count()?)),
            (Verb::Next, None) => Self::Move(Move::Next),
            (Verb::ReverseNext, None) => Self::Move(Move::ReverseNext),
            (Verb::Finish, None) => Self::Move(Move::Finish),
            (Verb::ReverseFinish, None) => Self::Move(Move::ReverseFinish),
            (Verb::Until, None) => Self::Move(Move::Until),
            (Verb::Until, Some(text)) => {
                let (file, line) = text.rsplit_once(':').unwrap_or(("", text));
                Self::Move(Move::UntilLine { file: file.into(), line: line_number(line)? })
            }
            (Verb::Goto, Some(target)) => Self::Goto(target),
            (Verb::Break, Some(text)) => {
                let Conditional { target, condition } = split_condition(text).ok_or_else(misuse)?;
                Self::Break { target: break_target(target)?, condition }
            }
            (Verb::Watch, Some(text)) => {
                let Conditional { target, condition } = split_condition(text).ok_or_else(misuse)?;
                Self::Watch { cells: target, condition }
            }
            (Verb::Delete, _) => Self::Delete(optional_number()?),
            (Verb::Print, Some(text)) => Self::Print(printed(usage, text)?),
            (Verb::Display, None) => Self::Display(None),
            (Verb::Display, Some(text)) => Self::Display(Some(printed(usage, text)?)),
            (Verb::Undisplay, _) => Self::Undisplay(optional_number()?),
            (Verb::Type, Some(expression)) => Self::Type(expression),
            (Verb::Variables, None) => Self::Variables,
            (Verb::Set, Some(assignment)) => Self::Set(assignment),
            (Verb::Grid, Some(text)) => match text.rsplit_once(' ') {
                Some((array, width)) if let Ok(width) = number(width) => {
                    Self::Grid { array: array.trim(), width: Some(width) }
                }
                _ => Self::Grid { array: text, width: None },
            },
            (Verb::Operands, None) => Self::Operands,
            (Verb::Stack, _) => {
                Self::Stack { max_frames: optional_number()?.unwrap_or(DEFAULT_FRAMES) }
            }
            (Verb::Up, _) => Self::Up(count()?),
            (Verb::Down, _) => Self::Down(count()?),
            (Verb::Mark, Some(name)) => Self::Mark(name),
            (Verb::Info, _) => Self::Info(argument.map(topic).transpose()?),
            (Verb::Help, _) => Self::Help(argument.map(Usage::find).transpose()?),
            (Verb::Quit, None) => Self::Quit,
            _ => return Err(misuse()),
        })
    }
}

/// A whole number, in which `_` may group the digits.
pub fn number(text: &str) -> Result<u64, String> {
    text.replace('_', "").parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!("`{text:.40}` is more than the limit of {}", u64::MAX),
        _ => format!("expected a number, 0 or more, found `{text:.40}`"),
    })
}

fn line_number(text: &str) -> Result<usize, String> {
    let text = text.trim();
    let line = number(text).map_err(|_| format!("expected a line number, found `{text:.40}`"))?;
    Ok(usize::try_from(line).unwrap_or(usize::MAX))
}

fn break_target(text: &str) -> Result<BreakTarget<'_>, String> {
    if let Some((file, line)) = text.rsplit_once(':') {
        return Ok(BreakTarget::Line { file, number: line_number(line)? });
    }
    Ok(match text.split_once(char::is_whitespace) {
        Some(("host", function)) => BreakTarget::HostCall(function.trim()),
        _ => BreakTarget::Named(text),
    })
}

fn printed(usage: &Usage, text: &str) -> Result<Printed, String> {
    let (format, expression) = match text.split_once(char::is_whitespace) {
        Some(("/x", rest)) => (Format::Hexadecimal, rest),
        Some(("/c", rest)) => (Format::Character, rest),
        Some(("/s", rest)) => (Format::String, rest),
        _ if text.starts_with('/') => {
            return Err(format!("usage: {}/x, /c or /s EXPR", usage.name()));
        }
        _ => (Format::Decimal, text),
    };
    Ok(Printed { expression: expression.trim().into(), format })
}

fn topic(word: &str) -> Result<Topic, String> {
    match TOPICS.iter().find(|(name, _)| name.starts_with(word)) {
        Some(&(_, topic)) => Ok(topic),
        None => Err(format!("`info` lists `breakpoints`, `displays` or `marks`, not `{word:.40}`")),
    }
}

/// `TARGET` or `TARGET if CONDITION`.
struct Conditional<'a> {
    target: &'a str,
    condition: Option<&'a str>,
}

/// Splits `text` at the first word `if`. Gives `None` if nothing follows that word.
fn split_condition(text: &str) -> Option<Conditional<'_>> {
    let continues_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    for (at, keyword) in text.match_indices("if") {
        let before = &text[..at];
        let after = &text[at + keyword.len()..];
        if before.ends_with(char::is_whitespace) && !after.starts_with(continues_name) {
            let condition = Some(after.trim()).filter(|condition| !condition.is_empty())?;
            return Some(Conditional { target: before.trim(), condition: Some(condition) });
        }
    }
    Some(Conditional { target: text, condition: None })
}
