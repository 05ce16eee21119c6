//! Turns a run into the bytes of a recording, while it goes on or afterwards.

use super::answers::Pending;
use super::chunks::{ChunkWriter, Kind, TooLarge};
use super::parts::{Ending, Progress, Setup, Tally};
use super::wire::Writer;
use crate::host::{Question, Shutdown};

/// Makes a recording in memory. Whoever has a file copies [`Self::take_bytes`] to it.
///
/// Note every host call that completes, in order. Then [`Self::save_progress`] and
/// [`Self::save_ending`] make the recording whole. Progress may also be saved on the way: the bytes
/// up to there are a recording that is cut short, and that replays as far as it goes.
pub struct RecordingWriter {
    chunks: ChunkWriter<Vec<u8>>,
    /// The answers that were noted since progress was last saved.
    answers: Pending,
    tally: Tally,
    saved: Progress,
}

impl RecordingWriter {
    /// Starts the recording of a run that has made no call yet.
    pub fn new(setup: &Setup) -> Result<Self, TooLarge> {
        let mut content = Writer::default();
        setup.write(&mut content);
        let mut chunks = ChunkWriter::new(Vec::new());
        chunks.append(Kind::Setup, &content.0)?;
        Ok(Self {
            chunks,
            answers: Pending::default(),
            tally: Tally::default(),
            saved: Progress::NONE,
        })
    }

    /// Notes that the host took one piece of output, for either stream.
    pub fn note_write(&mut self, bytes: &[u8]) {
        self.tally.count_write(bytes);
    }

    /// Notes that the host answered a question. `sleep` is a question too.
    pub fn note_answer(&mut self, question: Question<'_>, answer: i64) {
        self.tally.host_calls += 1;
        self.answers.push(question, answer);
    }

    /// Whether the saved part of the recording goes beyond the start of the run.
    pub fn has_saved_a_call(&self) -> bool {
        self.saved.calls != Some(0)
    }

    /// Adds all that was noted to the bytes, unless the run has not moved since the last time.
    /// `calls` counts the calls of `f` so far; it is `None` in the middle of a host call.
    pub fn save_progress(&mut self, calls: Option<u64>) -> Result<(), TooLarge> {
        let progress = Progress { host_calls: self.tally.host_calls, calls };
        if progress == self.saved {
            return Ok(());
        }
        let mut content = Writer::default();
        progress.write(&mut content);
        self.answers.drain_into(&mut content);
        self.chunks.append(Kind::Progress, &content.0)?;
        self.saved = progress;
        Ok(())
    }

    /// Ends the recording, after the last progress was saved. `status` is the program's, if it
    /// exited or faulted; `stop` is what stopped the run or its last output from outside.
    pub fn save_ending(
        &mut self,
        status: Option<u8>,
        stop: Option<Shutdown>,
    ) -> Result<(), TooLarge> {
        let mut content = Writer::default();
        Ending { status, digest: self.tally.digest(), stop }.write(&mut content);
        self.chunks.append(Kind::Ending, &content.0)
    }

    /// Takes the bytes that were saved since the last time. They always end with a whole chunk.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.chunks.take_bytes()
    }
}
