//! The host of every machine in a case: a `MemoryHost` behind pipes that are sometimes not ready.
//!
//! Input comes, and room for output is made, in portions of random size. Native code may work on
//! the current portion without calling the host. Every other call *waits*: it rolls the dice, and
//! may be suspended. All engines must make the same waiting calls, and must by then have taken and
//! given the same bytes, or a prompt would come after the wait for its answer.

use mass::{Host, MemoryHost, Question, Stream, Suspend};

use crate::dice::Dice;

/// Its clones suspend the same calls.
#[derive(Clone)]
pub struct FickleHost {
    pub memory: MemoryHost,
    /// A hash of the waiting calls, and of how many bytes had been taken and given before each.
    pub history: u64,
    /// The bytes that were taken with no call of their own. Engines differ in this.
    pub bytes_lent: usize,
    dice: Dice,
    percent_suspended: usize,
    /// A portion is shorter than this. With 1, every call waits.
    portion_limit: usize,
    /// What is left of the current portions.
    input_ready: usize,
    output_room: usize,
    bytes_taken: usize,
}

impl FickleHost {
    pub fn new(memory: MemoryHost, mut dice: Dice, percent_suspended: usize) -> Self {
        Self {
            memory,
            history: 0,
            bytes_lent: 0,
            portion_limit: dice.pick(&[1, 4, 30, 30, 20_000]),
            dice,
            percent_suspended,
            input_ready: 0,
            output_room: 0,
            bytes_taken: 0,
        }
    }

    /// Notes a waiting call, whose time limit is `milliseconds` if it has one.
    fn wait(&mut self, milliseconds: Option<u64>) -> Result<(), Suspend> {
        let (taken, given) = (self.bytes_taken as u64, self.memory.output().len() as u64);
        for fact in [taken, given, milliseconds.unwrap_or(u64::MAX)] {
            self.history = Dice(self.history ^ fact).bits();
        }
        if self.dice.percent(self.percent_suspended) { Err(Suspend) } else { Ok(()) }
    }

    fn wait_for_portion(&mut self) -> Result<usize, Suspend> {
        self.wait(None)?;
        Ok(self.dice.below(self.portion_limit))
    }
}

impl Host for FickleHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        match (stream, self.output_room.checked_sub(bytes.len())) {
            (Stream::Output, Some(room)) => self.output_room = room,
            (Stream::Output, None) => self.output_room = self.wait_for_portion()?,
            (Stream::Error, _) => self.wait(None)?,
        }
        self.memory.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        match question {
            Question::Get | Question::Read => {
                self.input_ready = match self.input_ready.checked_sub(1) {
                    Some(ready) => ready,
                    None => self.wait_for_portion()?,
                };
                self.bytes_taken += 1;
            }
            Question::Key(limit) => self.wait(limit)?,
            _ => self.wait(None)?,
        }
        self.memory.ask(question)
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        let bytes = self.memory.input_at_hand(question);
        &bytes[..bytes.len().min(self.input_ready)]
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        self.input_ready -= count;
        self.bytes_taken += count;
        self.bytes_lent += count;
        self.memory.skip_input(question, count);
    }

    fn output_room(&mut self) -> usize {
        self.output_room
    }
}
