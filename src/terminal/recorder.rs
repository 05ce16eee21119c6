//! The host of a run that is being recorded.
//!
//! The recording is written ahead of the output, and before any long wait. So whatever was seen of
//! a process that is then killed can be replayed.

use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::host::TerminalHost;
use crate::host::recording::{RecordingWriter, Setup, TooLarge};
use crate::host::{Host, Question, Shutdown, Stream, Suspend};

/// A kill loses about this much of a run that shows nothing.
const MOST_AT_RISK: Duration = Duration::from_millis(100);

/// The terminal host, with each of its answers written to a file.
pub struct Recorder {
    terminal: TerminalHost,
    recording: RecordingWriter,
    file: File,
    /// The first write that failed. There is no other after it, so the file is cut short and not
    /// damaged.
    failure: Option<io::Error>,
    /// Whether the terminal host holds output that the file does not account for yet.
    has_unsaved_output: bool,
    saved_at: Instant,
}

impl Recorder {
    /// Writes the start of the recording.
    pub fn new(terminal: TerminalHost, mut file: File, setup: &Setup) -> io::Result<Self> {
        let mut recording = RecordingWriter::new(setup).map_err(io::Error::other)?;
        file.write_all(&recording.take_bytes())?;
        Ok(Self {
            terminal,
            recording,
            file,
            failure: None,
            has_unsaved_output: false,
            saved_at: Instant::now(),
        })
    }

    /// Saves if that is due. Whoever runs the machine has to call this at each pause between
    /// calls, before [`TerminalHost::attend`] shows the output.
    pub fn attend(&mut self, calls: u64) -> Result<(), Suspend> {
        // Saving at the first pause tells a program that spins from one that never started.
        let is_due = !self.recording.has_saved_a_call() || self.must_save_before(Duration::ZERO);
        if is_due { self.save(Some(calls)) } else { Ok(()) }
    }

    /// Writes down how far the run has got, with the answers on the way. The count of calls is not
    /// known in the middle of a host call.
    pub fn save(&mut self, calls: Option<u64>) -> Result<(), Suspend> {
        let saved = self.recording.save_progress(calls);
        self.copy_to_file(saved);
        self.saved_at = Instant::now();
        self.has_unsaved_output = false;
        if self.failure.is_none() { Ok(()) } else { Err(Suspend) }
    }

    /// Writes the end. The error is that of the first write that failed.
    pub fn finish(&mut self, status: Option<u8>, shutdown: Option<Shutdown>) -> io::Result<()> {
        let saved = self.recording.save_ending(status, shutdown);
        self.copy_to_file(saved);
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Copies what was just saved to the file, or keeps the reason why it cannot be.
    fn copy_to_file(&mut self, saved: Result<(), TooLarge>) {
        let bytes = self.recording.take_bytes();
        if self.failure.is_some() {
            return;
        }
        self.failure = match saved {
            Ok(()) => self.file.write_all(&bytes).err(),
            Err(too_large) => Some(io::Error::other(too_large)),
        };
    }

    /// Whether to save before the terminal host shows its output and then waits so long.
    fn must_save_before(&self, wait: Duration) -> bool {
        self.has_unsaved_output || self.saved_at.elapsed().saturating_add(wait) >= MOST_AT_RISK
    }
}

/// How long the answer to a question that waits may take.
fn longest_wait(question: Question<'_>) -> Duration {
    match question {
        Question::Key(Some(limit)) | Question::Sleep(limit) => Duration::from_millis(limit),
        _ => Duration::MAX,
    }
}

impl Host for Recorder {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.has_unsaved_output && self.terminal.may_wait_to_write(stream) {
            self.save(None)?;
        }
        self.terminal.write(stream, bytes)?;
        self.recording.note_write(bytes);
        self.has_unsaved_output = true;
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if self.terminal.may_wait(question) && self.must_save_before(longest_wait(question)) {
            self.save(None)?;
        }
        let answer = self.terminal.ask(question)?;
        self.recording.note_answer(question, answer);
        Ok(answer)
    }
}

impl AsMut<TerminalHost> for Recorder {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}
