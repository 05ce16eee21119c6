//! `--message-format`: errors, warnings and faults for people, for editors, or as JSON.
//!
//! Like colour, the format is a property of the whole process, since an error can arise anywhere.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};

use clap::{Arg, ArgMatches, ValueEnum, value_parser};
use serde_json::{Value, json};

use crate::source::{Diagnostics, Message, Severity, SourceMap, Span, printable};
use crate::terminal::host::color_allowed;
use crate::{Fault, Program};

/// The flag's name, which is also its id.
const FLAG: &str = "message-format";

static FORMAT: Mutex<MessageFormat> = Mutex::new(MessageFormat::Human);

// The values of the flag have plain comments, since clap would make a long help of doc comments.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    // With the source line, the hint and the stack.
    Human,
    // `file:line:column: severity: message`
    Short,
    // An object a line.
    Json,
}

/// The flag, which every subcommand has.
pub fn flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .global(true)
        .value_name("FORMAT")
        .value_parser(value_parser!(MessageFormat))
        .help("How to print errors, warnings and faults [default: human]")
}

/// The format that is in force.
pub fn format() -> MessageFormat {
    *FORMAT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn set_format(format: MessageFormat) {
    *FORMAT.lock().unwrap_or_else(PoisonError::into_inner) = format;
}

/// Puts the format of a parsed command line in force, if it names one.
pub fn choose(matches: &ArgMatches) {
    if let Some(&format) = matches.get_one(FLAG) {
        set_format(format);
    }
}

/// Does the same for the `words` after a PROGRAM that did not compile, which cannot be parsed.
pub fn choose_from_words(words: &[OsString]) {
    let mut words = words.iter().map(|word| word.to_string_lossy()).take_while(|word| word != "--");
    while let Some(word) = words.next() {
        let value = match word.strip_prefix("--").and_then(|rest| rest.strip_prefix(FLAG)) {
            Some("") => words.next(),
            Some(rest) => rest.strip_prefix('=').map(Into::into),
            None => None,
        };
        if let Some(format) = value.and_then(|value| MessageFormat::from_str(&value, false).ok()) {
            set_format(format);
        }
    }
}

/// Whether messages on standard error may have colour.
pub fn color() -> bool {
    format() == MessageFormat::Human && io::stderr().is_terminal() && color_allowed()
}

/// The warnings of a program that has compiled.
pub fn warnings(program: &Program) -> String {
    diagnostics(&program.warnings, &program.image.sources)
}

/// All that a compilation has to say.
pub fn diagnostics(diagnostics: &Diagnostics, sources: &SourceMap) -> String {
    let as_line = match format() {
        MessageFormat::Human => return diagnostics.render(sources, color()),
        MessageFormat::Short => as_short_line,
        MessageFormat::Json => {
            |message: &_, sources: &_| format!("{}\n", as_json(message, sources))
        }
    };
    diagnostics.messages(sources).iter().map(|message| as_line(message, sources)).collect()
}

/// The report of a fault.
pub fn fault(fault: &Fault, color: bool) -> String {
    match format() {
        MessageFormat::Human => fault.render(color),
        MessageFormat::Short => {
            let headline = fault.headline();
            let message =
                Message { span: fault.span_outside_library(), ..Message::from(&headline) };
            as_short_line(&message, fault.sources())
        }
        MessageFormat::Json => format!("{}\n", fault_as_json(fault)),
    }
}

/// An error that is about no place in a source. Its control characters are escaped.
pub fn error(text: &str, hint: Option<&str>) -> String {
    let message = Message {
        severity: Severity::Error,
        span: Span::NOWHERE,
        text: printable(text),
        hint: hint.map(printable),
        related: None,
    };
    match format() {
        MessageFormat::Human => {
            let label = if color() { "\x1b[1;91merror\x1b[0m" } else { "error" };
            let hint = message.hint.map(|hint| format!("  hint: {hint}\n")).unwrap_or_default();
            format!("{label}: {}\n{hint}", message.text)
        }
        MessageFormat::Short => as_short_line(&message, &SourceMap::default()),
        MessageFormat::Json => format!("{}\n", as_json(&message, &SourceMap::default())),
    }
}

fn as_short_line(message: &Message, sources: &SourceMap) -> String {
    let place = sources.locate(message.span).map(|it| format!("{it}: ")).unwrap_or_default();
    format!("{place}{}: {}\n", severity(message), message.text)
}

fn as_json(message: &Message, sources: &SourceMap) -> Value {
    let related = message.related.map(|(span, text)| at(span, sources, json!({ "message": text })));
    let object = json!({
        "type": "diagnostic",
        "severity": severity(message),
        "message": message.text,
        "hint": message.hint,
        "related": Vec::from_iter(related),
    });
    at(message.span, sources, object)
}

/// A fault is an error with a stack.
pub fn fault_as_json(fault: &Fault) -> Value {
    let sources = fault.sources();
    let frames = fault
        .frames()
        .map(|(state, name, span)| at(span, sources, json!({ "state": state.0, "name": name })));
    let mut object = as_json(&Message::from(&fault.headline()), sources);
    object["type"] = "fault".into();
    object["stack"] = frames.collect();
    object
}

/// `object`, with the position of `span`. Its fields are null if that is nowhere.
fn at(span: Span, sources: &SourceMap, mut object: Value) -> Value {
    let start = sources.locate(span);
    let end = sources.locate(Span::empty_at(span.end));
    object["file"] = start.as_ref().map(|start| start.file.as_str()).into();
    object["line"] = start.as_ref().map(|start| start.line).into();
    object["column"] = start.as_ref().map(|start| start.column).into();
    object["end_line"] = end.as_ref().map(|end| end.line).into();
    object["end_column"] = end.as_ref().map(|end| end.column).into();
    object
}

fn severity(message: &Message) -> &'static str {
    match message.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}
