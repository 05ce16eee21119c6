//! The host of the machine that the user sees. It repeats the log as far as that goes, and beyond
//! it turns upstream. So the real host gets each question and each piece of output once.

use super::emulator::Emulator;
use super::host_log::{HostLog, LogPosition, LoggedHost, OpenFile};
use crate::host::recording::Player;
use crate::host::{Host, Question, Stream, Suspend};

/// Where answers come from when the log has none, and where new output goes.
pub struct Upstream<H> {
    pub host: H,
    /// While a recording is debugged, it answers in place of the host.
    pub recording: Option<Player>,
    /// Whether the recording has counted a write that the host then suspended. The program makes
    /// that write again, and it must not count twice.
    is_write_counted: bool,
    /// The file that the real host has open.
    host_file: Option<OpenFile>,
}

impl<H: Host> Upstream<H> {
    pub fn new(host: H, recording: Option<Player>) -> Self {
        Self { host, recording, is_write_counted: false, host_file: None }
    }

    /// Brings the real host to the place in a file where the program is. After a `set` they can
    /// differ, since the dropped future may have read on or opened another file.
    fn seek_file(&mut self, wanted: &Option<OpenFile>) -> Result<(), Suspend> {
        if self.host_file == *wanted {
            return Ok(());
        }
        // No file has an empty name, so opening that closes whatever is open.
        let target = wanted.clone().unwrap_or(OpenFile { name: [].into(), reads: 0 });
        let is_behind = |file: &OpenFile| file.name == target.name && file.reads < target.reads;
        if !self.host_file.as_ref().is_some_and(is_behind) {
            self.ask_host(Question::Open(&target.name))?;
        }
        // Standard input cannot be read again, so it goes on from where it is.
        while *target.name != *b"-" && self.host_file.as_ref().is_some_and(is_behind) {
            self.ask_host(Question::Read)?;
        }
        self.host_file = wanted.clone();
        Ok(())
    }

    fn ask_host(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = self.host.ask(question)?;
        OpenFile::track(&mut self.host_file, question, answer);
        Ok(answer)
    }
}

/// The host for one stretch of the run.
pub struct LiveHost<'a, H> {
    pub upstream: &'a mut Upstream<H>,
    pub log: &'a mut HostLog,
    pub position: &'a mut LogPosition,
    /// This gets all output, whether it is new or repeated.
    pub emulator: Option<&'a mut Emulator>,
    /// Whether it was the end of the recording, and not the host, that suspended the machine.
    pub has_recording_ended: bool,
}

impl<H: Host> LiveHost<'_, H> {
    /// Passes on a write that the log does not have yet.
    fn write_anew(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if let Some(recording) = &mut self.upstream.recording
            && !self.upstream.is_write_counted
        {
            let counted = recording.write(stream, bytes);
            self.has_recording_ended = counted.is_err();
            counted?;
            self.upstream.is_write_counted = true;
        }
        self.upstream.host.write(stream, bytes)?;
        self.upstream.is_write_counted = false;
        Ok(())
    }

    /// Gets an answer that the log does not have yet.
    fn ask_anew(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if let Some(recording) = &mut self.upstream.recording {
            let answer = recording.ask(question);
            self.has_recording_ended = answer.is_err();
            return answer;
        }
        if question == Question::Read {
            self.upstream.seek_file(&self.position.file)?;
        }
        self.upstream.ask_host(question)
    }

    fn logged(&mut self) -> LoggedHost<'_> {
        LoggedHost { log: self.log, position: self.position }
    }
}

impl<H: Host> Host for LiveHost<'_, H> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if !self.log.has_write_at(self.position) {
            self.write_anew(stream, bytes)?;
            self.log.push_write();
        }
        if let Some(emulator) = &mut self.emulator {
            emulator.write(bytes);
        }
        self.logged().write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        if !self.log.has_answer_at(self.position) {
            let answer = self.ask_anew(question)?;
            self.log.push_answer(answer);
        }
        self.logged().ask(question)
    }
}
