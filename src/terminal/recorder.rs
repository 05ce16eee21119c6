//! The host of a run that is being recorded.
//!
//! The recording is written ahead of the output, and before any long wait. So whatever was seen of
//! a process that is then killed can be replayed.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use crate::host::recording::answers::Pending;
use crate::host::recording::chunks::{ChunkWriter, Kind};
use crate::host::recording::parts::{Ending, Progress, Setup, Tally};
use crate::host::recording::wire::Writer;
use crate::host::{Host, Question, Shutdown, Stream, Suspend};
use crate::terminal::host::TerminalHost;

/// A kill loses about this much of a run that shows nothing.
const MOST_AT_RISK: Duration = Duration::from_millis(100);

pub struct Recorder {
    terminal: TerminalHost,
    file: ChunkWriter<File>,
    /// Once a write has failed there is no other, so the file is cut short and not damaged.
    failure: Option<io::Error>,
    answers: Pending,
    tally: Tally,
    has_unsaved_output: bool,
    saved: Progress,
    saved_at: Instant,
}

impl Recorder {
    pub fn new(terminal: TerminalHost, file: File, setup: &Setup) -> io::Result<Self> {
        let (mut file, mut content) = (ChunkWriter::new(file), Writer::default());
        setup.write(&mut content);
        file.write(Kind::Setup, &content.0)?;
        Ok(Self {
            terminal,
            file,
            failure: None,
            answers: Pending::default(),
            tally: Tally::default(),
            has_unsaved_output: false,
            saved: Progress::NONE,
            saved_at: Instant::now(),
        })
    }

    /// To be called whenever the machine pauses between calls, before its output is shown.
    pub fn attend(&mut self, calls: u64) -> Result<(), Suspend> {
        // The first pause tells a program that spins from one that never started.
        let is_due = self.saved.calls == Some(0) || self.is_due(Duration::ZERO);
        if is_due { self.save(Some(calls)) } else { Ok(()) }
    }

    /// Writes down how far the run has got, with the answers on the way.
    pub fn save(&mut self, calls: Option<u64>) -> Result<(), Suspend> {
        let progress = Progress { host_calls: self.tally.host_calls, calls };
        if progress == self.saved {
            return Ok(());
        }
        let mut content = Writer::default();
        progress.write(&mut content);
        self.answers.drain_into(&mut content);
        (self.saved, self.saved_at, self.has_unsaved_output) = (progress, Instant::now(), false);
        self.write_chunk(Kind::Progress, &content);
        if self.failure.is_none() { Ok(()) } else { Err(Suspend) }
    }

    /// Writes the end. The error is that of the first write that failed.
    pub fn finish(&mut self, status: Option<u8>, stop: Option<Shutdown>) -> io::Result<()> {
        let mut content = Writer::default();
        Ending { status, digest: self.tally.digest(), stop }.write(&mut content);
        self.write_chunk(Kind::Ending, &content);
        self.failure.take().map_or(Ok(()), Err)
    }

    fn write_chunk(&mut self, kind: Kind, content: &Writer) {
        if self.failure.is_none() {
            self.failure = self.file.write(kind, &content.0).err();
        }
    }

    /// Whether to save before output is shown and so long a wait.
    fn is_due(&self, wait: Duration) -> bool {
        self.has_unsaved_output || self.saved_at.elapsed().saturating_add(wait) >= MOST_AT_RISK
    }
}

impl Host for Recorder {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.has_unsaved_output && self.terminal.may_wait_to_write(stream) {
            self.save(None)?;
        }
        self.terminal.write(stream, bytes)?;
        self.tally.count_write(bytes);
        self.has_unsaved_output = true;
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let longest_wait = || match question {
            Question::Key(Some(limit)) | Question::Sleep(limit) => Duration::from_millis(limit),
            _ => Duration::MAX,
        };
        if self.terminal.may_wait(question) && self.is_due(longest_wait()) {
            self.save(None)?;
        }
        let answer = self.terminal.ask(question)?;
        self.tally.host_calls += 1;
        self.answers.push(question, answer);
        Ok(answer)
    }
}

impl AsMut<TerminalHost> for Recorder {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}
