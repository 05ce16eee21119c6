//! The host of a machine that may live through a moment many times. The real host is asked each
//! question once, and given each piece of output once.

use std::rc::Rc;

use super::display::{Display, Picture};
use super::pages::Ledger;
use crate::host::{Host, Question, Stream, Suspend};

/// An earlier run, to live through before anything is asked of the real host.
pub struct Past {
    /// Gives that run's answers, and suspends the machine when it has no more.
    pub answers: Box<dyn Host>,
    /// The most calls that it made.
    pub calls: u64,
    /// Why there is no more of it, if the program has not ended by then.
    pub ending: String,
}

pub struct Tape<H> {
    pub host: H,
    pub past: Option<Past>,
    /// Whether the past ran out of answers. Whoever asks resets it.
    pub has_run_out: bool,
    pub display: Option<Display>,
    /// Each answer, seven bits to a byte.
    answers: Vec<u8>,
    /// The writes that the host has taken, and the past.
    writes: u64,
    past_writes: u64,
    now: Position,
    /// Where the real host is in the file that it has open.
    host_file: Option<OpenFile>,
}

#[derive(Clone, Default)]
struct Position {
    answer: usize,
    writes: u64,
    file: Option<OpenFile>,
}

#[derive(Clone, PartialEq, Eq)]
struct OpenFile {
    name: Rc<[u8]>,
    reads: u64,
}

/// A place on the tape.
pub struct Bookmark(Position, Option<Rc<Picture>>);

impl<H: Host> Tape<H> {
    pub fn new(host: H, past: Option<Past>, display: Option<Display>) -> Self {
        let (answers, now) = (Vec::new(), Position::default());
        Self {
            host,
            past,
            has_run_out: false,
            display,
            answers,
            writes: 0,
            past_writes: 0,
            now,
            host_file: None,
        }
    }

    pub fn bookmark(&mut self, ledger: &Ledger) -> Bookmark {
        Bookmark(self.now.clone(), self.display.as_mut().map(|display| display.save(ledger)))
    }

    pub fn wind_to(&mut self, Bookmark(position, picture): &Bookmark) {
        self.now = position.clone();
        if let (Some(display), Some(picture)) = (&mut self.display, picture) {
            display.restore(picture);
        }
    }

    pub fn drop_future(&mut self) {
        self.answers.truncate(self.now.answer);
        (self.writes, self.past) = (self.now.writes, None);
    }

    fn record(&mut self, answer: i64) {
        // Small negative answers are common, so the sign goes to the bottom.
        let mut bits = (answer << 1 ^ answer >> 63) as u64;
        while bits >= 0x80 {
            self.answers.push(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.answers.push(bits as u8);
    }

    fn play(&mut self) -> i64 {
        let mut bits = 0;
        for (&byte, shift) in self.answers[self.now.answer..].iter().zip((0..).step_by(7)) {
            bits |= u64::from(byte & 0x7f) << shift;
            self.now.answer += 1;
            if byte < 0x80 {
                break;
            }
        }
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    }

    fn ask_anew(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if let Some(past) = &mut self.past {
            return past.answers.ask(question).inspect_err(|_| self.has_run_out = true);
        }
        if question == Question::Read {
            self.rewind_file()?;
        }
        self.ask_host(question)
    }

    fn ask_host(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = self.host.ask(question)?;
        follow(&mut self.host_file, question, answer);
        Ok(answer)
    }

    /// A future that was dropped may have read on in the file, or opened another.
    fn rewind_file(&mut self) -> Result<(), Suspend> {
        if self.host_file == self.now.file {
            return Ok(());
        }
        let wanted = self.now.file.clone().unwrap_or(OpenFile { name: [].into(), reads: 0 });
        let is_behind = |file: &OpenFile| file.name == wanted.name && file.reads < wanted.reads;
        if !self.host_file.as_ref().is_some_and(is_behind) {
            self.ask_host(Question::Open(&wanted.name))?;
        }
        // What standard input has given is gone.
        while *wanted.name != *b"-" && self.host_file.as_ref().is_some_and(is_behind) {
            self.ask_host(Question::Read)?;
        }
        self.host_file = self.now.file.clone();
        Ok(())
    }
}

fn follow(file: &mut Option<OpenFile>, question: Question<'_>, answer: i64) {
    match (question, &mut *file) {
        (Question::Open(name), _) => {
            *file = (answer != 0).then(|| OpenFile { name: name.into(), reads: 0 });
        }
        (Question::Read, Some(file)) => file.reads += 1,
        _ => {}
    }
}

impl<T, H: AsMut<T>> AsMut<T> for Tape<H> {
    fn as_mut(&mut self) -> &mut T {
        self.host.as_mut()
    }
}

impl<H: Host> Host for Tape<H> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.now.writes == self.writes {
            // The real host may suspend this write, and the past must not count it twice.
            if let Some(past) = self.past.as_mut().filter(|_| self.past_writes == self.writes) {
                past.answers.write(stream, bytes).inspect_err(|_| self.has_run_out = true)?;
                self.past_writes += 1;
            }
            self.host.write(stream, bytes)?;
            self.writes += 1;
        }
        self.now.writes += 1;
        if let Some(display) = &mut self.display {
            display.write(bytes);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if self.now.answer == self.answers.len() {
            let answer = self.ask_anew(question)?;
            self.record(answer);
        }
        let answer = self.play();
        follow(&mut self.now.file, question, answer);
        Ok(answer)
    }
}
