//! The simulated world in which a test runs: its input, its clock, its terminal and its output.

use super::input::Input;
use super::output::{Output, SIDES};
use super::request::{NO, Request, YES};
use crate::host::keys::{END, arrow};
use crate::{Question, StateNumber, Stream};

/// A test that prints more than this, or leaves more bytes and keys unread, is taken to be endless.
const MAX_BYTES: usize = 16 << 20;

/// All that one test sees outside its machine.
pub struct World {
    input: Input,
    pub output: Output,
    has_terminal: bool,
    /// The value of the next `rows()`, if that is to carry a reply.
    reply: Option<i64>,
    /// How the test has said that it will end.
    pub expected: Ending,
    /// The two sides of the check of the output that failed, if one did.
    pub mismatch: Option<Mismatch>,
}

/// A way for a test to end.
pub enum Ending {
    Return,
    Exit(i64),
    /// By a fault or by `fail`, with this in its message.
    Failure(String),
}

/// A text that is not the one that a test wanted.
pub struct Mismatch {
    pub expected: Vec<u8>,
    pub found: Vec<u8>,
}

/// A test has filled the room for its input or its output.
#[derive(Debug, thiserror::Error)]
pub enum Overflow {
    #[error("the test has printed more than the limit of {} MiB", MAX_BYTES >> 20)]
    Output,
    #[error("the test's unread input is over the limit of {} MiB", MAX_BYTES >> 20)]
    Input,
}

impl World {
    /// The world of the test that is this `state`. A program that is compiled for its tests starts
    /// in the state that its first reply names, so that one compilation serves them all.
    pub fn new(state: StateNumber) -> Self {
        Self {
            input: Input::default(),
            output: Output::new(),
            has_terminal: false,
            reply: Some(state.0),
            expected: Ending::Return,
            mismatch: None,
        }
    }

    /// Takes the output of one host call. Returns whether that was output, and not a request.
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<bool, Overflow> {
        if stream == Stream::Error
            && let Some(request) = Request::parse(bytes)
        {
            if self.input.unread() + bytes.len() > MAX_BYTES {
                return Err(Overflow::Input);
            }
            self.reply = Some(if self.grant(request) { YES } else { NO });
            return Ok(false);
        }
        if self.output.transcript().len() + bytes.len() > MAX_BYTES {
            return Err(Overflow::Output);
        }
        self.output.write(stream, bytes);
        Ok(true)
    }

    /// Answers one question, at once.
    pub fn answer(&mut self, question: Question<'_>) -> i64 {
        match question {
            Question::Get | Question::Read => self.input.byte(),
            Question::Key(limit) => self.input.key(limit),
            Question::Open(_) => 0,
            Question::Time => self.input.now(),
            Question::Sleep(milliseconds) => {
                self.input.sleep(milliseconds);
                0
            }
            Question::Tty(_) | Question::Color => self.has_terminal.into(),
            Question::Columns => self.output.columns.into(),
            Question::Rows => self.reply.take().unwrap_or(self.output.rows.into()),
        }
    }

    /// Acts on a request, and returns its reply.
    fn grant(&mut self, request: Request<'_>) -> bool {
        match request {
            Request::GiveInput(text) => self.input.give_text(text),
            Request::GiveKey { key, .. } if !(END..=arrow(b'D')).contains(&key) => return false,
            Request::GiveKey { key, time } => self.input.give_key(key, time),
            Request::GiveTerminal { columns, rows } => {
                let (Some(columns), Some(rows)) = (side(columns), side(rows)) else { return false };
                self.has_terminal = true;
                self.output.resize(columns, rows);
            }
            Request::AssertPrinted(expected) => {
                let found = self.output.unchecked().to_vec();
                self.output.forget();
                return self.compare(expected, found);
            }
            Request::HasPrinted([]) => {}
            Request::HasPrinted(part) => {
                return self.output.unchecked().windows(part.len()).any(|window| window == part);
            }
            Request::ForgetPrinted => self.output.forget(),
            Request::AssertScreenRow { row, text } => {
                return self.output.row(row).is_some_and(|found| self.compare(text, found.into()));
            }
            Request::ExpectFailure(part) => {
                self.expected = Ending::Failure(String::from_utf8_lossy(part).into_owned());
            }
            Request::ExpectExit(status) => self.expected = Ending::Exit(status),
        }
        true
    }

    /// Whether the two are equal. If not, they are kept for the report.
    fn compare(&mut self, expected: &[u8], found: Vec<u8>) -> bool {
        let is_equal = expected == found;
        if !is_equal {
            self.mismatch = Some(Mismatch { expected: expected.to_vec(), found });
        }
        is_equal
    }
}

/// The width or height of a terminal, if `length` can be one.
fn side(length: i64) -> Option<u16> {
    u16::try_from(length).ok().filter(|length| SIDES.contains(length))
}
