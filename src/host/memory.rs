//! A host that touches nothing outside the process.

use std::collections::{HashMap, VecDeque};

use super::interface::{Host, Question, Stream, Suspend};
use super::keys::{END, first_key};

/// A host that keeps input and output in memory. It has no terminal, and its clock moves only
/// when the program sleeps.
///
/// If memory for more output cannot be had, it suspends the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryHost {
    input: VecDeque<u8>,
    files: HashMap<Vec<u8>, Vec<u8>>,
    open: OpenFile,
    output: Vec<u8>,
    errors: Vec<u8>,
    /// The milliseconds that the program has slept.
    clock: i64,
}

/// What `read()` reads from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum OpenFile {
    #[default]
    Nothing,
    Input,
    File(VecDeque<u8>),
}

impl MemoryHost {
    /// A host whose standard input holds `input`.
    pub fn new(input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into().into(), ..Self::default() }
    }

    /// Adds a file, which the program can open if an argument names it.
    pub fn with_file(mut self, name: impl Into<Vec<u8>>, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(name.into(), content.into());
        self
    }

    /// What the program has written to standard output.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// What the program has written to standard error.
    pub fn errors(&self) -> &[u8] {
        &self.errors
    }

    /// The bytes from which `question`, which is `Get` or `Read`, is answered.
    fn source_of(&mut self, question: Question<'_>) -> Option<&mut VecDeque<u8>> {
        match (question, &mut self.open) {
            (Question::Get, _) | (_, OpenFile::Input) => Some(&mut self.input),
            (_, OpenFile::File(content)) => Some(content),
            (_, OpenFile::Nothing) => None,
        }
    }
}

impl Host for MemoryHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        let sink = match stream {
            Stream::Output => &mut self.output,
            Stream::Error => &mut self.errors,
        };
        sink.try_reserve(bytes.len()).map_err(|_| Suspend)?;
        sink.extend_from_slice(bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        Ok(match question {
            Question::Get | Question::Read => {
                self.source_of(question).and_then(VecDeque::pop_front).map_or(END, i64::from)
            }
            Question::Key(_) => {
                let (key, length) = first_key(self.input.make_contiguous());
                self.input.drain(..length);
                key
            }
            Question::Open(name) => {
                self.open = match self.files.get(name) {
                    _ if name == b"-" => OpenFile::Input,
                    Some(content) => OpenFile::File(content.clone().into()),
                    None => OpenFile::Nothing,
                };
                (self.open != OpenFile::Nothing).into()
            }
            Question::Time => self.clock,
            Question::Sleep(milliseconds) => {
                self.clock = self.clock.saturating_add_unsigned(milliseconds);
                0
            }
            Question::Tty(_) | Question::Color => 0,
            Question::Columns => 80,
            Question::Rows => 24,
        })
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        self.source_of(question).map_or(&[], |bytes| bytes.as_slices().0)
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        if let Some(bytes) = self.source_of(question) {
            bytes.drain(..count);
        }
    }

    fn output_room(&mut self) -> usize {
        self.output.capacity() - self.output.len()
    }
}
