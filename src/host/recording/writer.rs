//! Turns a run into the bytes of a recording, while it goes on or afterwards.

use super::answers::AnswerWriter;
use super::chunks::{ChunkWriter, Kind, TooLarge};
use super::ending::Ending;
use super::progress::{Progress, Tally};
use super::setup::Setup;
use super::wire::Writer;
use crate::host::Question;
use crate::host::shutdown::Shutdown;

/// Makes a recording in memory. Whoever has a file copies [`Self::take_bytes`] to it.
///
/// Note every host call that completes, in order. Then [`Self::save_progress`] and
/// [`Self::save_ending`] make the recording whole. Progress may also be saved on the way: the bytes
/// up to there are a recording that is cut short, and that replays as far as it goes.
#[derive(Clone)]
pub struct RecordingWriter {
    chunks: ChunkWriter,
    /// The answers that were noted since progress was last saved.
    answers: AnswerWriter,
    tally: Tally,
    /// The point that the bytes so far reach.
    saved: Progress,
}

impl RecordingWriter {
    /// Starts the recording of a run that has made no call yet.
    pub fn new(setup: &Setup) -> Result<Self, TooLarge> {
        let mut content = Writer::default();
        setup.write(&mut content);
        let mut chunks = ChunkWriter::new(setup.sources.version());
        chunks.write(Kind::Setup, &content.buffer)?;
        Ok(Self {
            chunks,
            answers: AnswerWriter::default(),
            tally: Tally::default(),
            saved: Progress::START,
        })
    }

    /// Notes that the host took one piece of output, for either stream.
    pub fn note_write(&mut self, bytes: &[u8]) {
        self.tally.count_write(bytes);
    }

    /// Notes that the host answered a question. `sleep` is a question too.
    pub fn note_answer(&mut self, question: Question<'_>, answer: i64) {
        self.tally.count_answer();
        self.answers.push(question, answer);
    }

    /// Whether the saved part of the recording goes beyond the start of the run.
    #[cfg(feature = "cli")]
    pub fn has_saved_a_call(&self) -> bool {
        self.saved.calls != Some(0)
    }

    /// Adds all that was noted to the bytes, unless the run has not moved since the last time.
    /// `calls` counts the calls of `f` so far; it is `None` in the middle of a host call.
    pub fn save_progress(&mut self, calls: Option<u64>) -> Result<(), TooLarge> {
        let progress = Progress { host_calls: self.tally.host_calls(), calls };
        if progress == self.saved {
            return Ok(());
        }
        let mut content = Writer::default();
        progress.write(&mut content);
        self.answers.drain_into(&mut content);
        self.chunks.write(Kind::Progress, &content.buffer)?;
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
        self.chunks.write(Kind::Ending, &content.buffer)
    }

    /// Takes the bytes that were saved since the last time. They always end with a whole chunk.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.chunks.take_bytes()
    }
}
