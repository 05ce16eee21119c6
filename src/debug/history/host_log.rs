//! All that the host has done so far, and a host that does it again.

use std::rc::Rc;

use crate::host::recording::{Reader, Writer};
use crate::host::{Host, Question, Stream, Suspend};

/// The host's answers, and the number of writes that it has taken.
#[derive(Default)]
pub struct HostLog {
    /// The answers are numbers of variable length, since most of them are keys or bytes.
    answers: Writer,
    writes: u64,
}

/// How much of a [`HostLog`] a machine has used.
#[derive(Clone, Default)]
pub struct LogPosition {
    answer_bytes: usize,
    writes: u64,
    /// The file that the program has open at this point.
    pub file: Option<OpenFile>,
    /// The last answer to `time()` before this point.
    pub last_time: Option<i64>,
}

/// A file that `open` has opened, and how far it has been read.
#[derive(Clone, PartialEq, Eq)]
pub struct OpenFile {
    pub name: Rc<[u8]>,
    pub reads: u64,
}

impl OpenFile {
    /// Updates `file` for a question that has been answered.
    pub fn track(file: &mut Option<Self>, question: Question<'_>, answer: i64) {
        match (question, &mut *file) {
            (Question::Open(_), _) if answer == 0 => *file = None,
            (Question::Open(name), _) => *file = Some(Self { name: name.into(), reads: 0 }),
            (Question::Read, Some(file)) => file.reads += 1,
            _ => {}
        }
    }
}

impl HostLog {
    pub fn has_write_at(&self, position: &LogPosition) -> bool {
        position.writes < self.writes
    }

    pub fn has_answer_at(&self, position: &LogPosition) -> bool {
        position.answer_bytes < self.answers.buffer.len()
    }

    pub fn push_write(&mut self) {
        self.writes += 1;
    }

    pub fn push_answer(&mut self, answer: i64) {
        self.answers.signed(answer);
    }

    /// Forgets all that lies beyond `position`.
    pub fn truncate(&mut self, position: &LogPosition) {
        self.answers.buffer.truncate(position.answer_bytes);
        self.writes = position.writes;
    }
}

/// A host that repeats the log and shows no output. It suspends the machine where the log ends.
pub struct LoggedHost<'a> {
    pub log: &'a HostLog,
    pub position: &'a mut LogPosition,
}

impl Host for LoggedHost<'_> {
    fn write(&mut self, _: Stream, _: &[u8]) -> Result<(), Suspend> {
        if !self.log.has_write_at(self.position) {
            return Err(Suspend);
        }
        self.position.writes += 1;
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answers = &self.log.answers.buffer;
        let mut reader = Reader::new(&answers[self.position.answer_bytes..]);
        let answer = reader.signed().map_err(|_| Suspend)?;
        self.position.answer_bytes = answers.len() - reader.left();
        OpenFile::track(&mut self.position.file, question, answer);
        if question == Question::Time {
            self.position.last_time = Some(answer);
        }
        Ok(answer)
    }
}
