//! Turns the bytes of a recording into a run that can be replayed.

use std::sync::Arc;

use super::answers::Answers;
use super::chunks::{Chunk, ChunkReader, Kind, Unreadable, Version};
use super::ending::Ending;
use super::player::Player;
use super::progress::Progress;
#[cfg(feature = "cli")]
use super::progress::Tally;
use super::setup::Setup;
use super::wire::{Malformed, Reader};

/// A recorded run, as far as its recording goes.
pub struct Recording {
    pub setup: Setup,
    answers: Arc<Answers>,
    /// The last point that was saved.
    progress: Progress,
    ending: Option<Ending>,
}

impl Recording {
    /// Checks and reads a whole recording, or one that was cut short after its setup. The memory
    /// that this takes is in proportion to `bytes`, whatever lengths they claim.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut chunks = ChunkReader::new(bytes)?;
        let first = chunks.next_chunk()?.ok_or(Unreadable::CutShort)?;
        let setup =
            read_content(&first, Kind::Setup, |reader| Setup::read(reader, chunks.version))?;

        let mut answers = Answers::default();
        let mut progress = Progress::START;
        let mut ending = None;
        while let Some(chunk) = chunks.next_chunk()? {
            if chunk.kind == Kind::Ending {
                ending = Some(read_content(&chunk, Kind::Ending, Ending::read)?);
                chunks.expect_end()?;
            } else {
                read_content(&chunk, Kind::Progress, |reader| {
                    progress = Progress::read(reader)?;
                    answers.extend(reader)
                })?;
            }
        }
        let has_status = ending.as_ref().is_some_and(|ending| ending.status.is_some());
        if has_status && chunks.version != Version::Notation {
            // How many calls a C program makes is up to the release that translates it. A run that
            // came to its own end does so again, and needs no count to stop it.
            progress.calls = None;
        }
        Ok(Self { setup, answers: Arc::new(answers), progress, ending })
    }

    /// A host that answers as the recorded one did, from the start of the run.
    pub fn player(&self) -> Player {
        Player::new(self.answers.clone(), self.progress.host_calls)
    }

    /// The most fuel to give a replay. The player or the program may end it sooner.
    pub fn last_call(&self) -> u64 {
        let Some(calls) = self.progress.calls else { return u64::MAX };
        // A call that faults for want of stack is not counted, but it needs fuel to get that far.
        let has_status = self.ending().is_some_and(|ending| ending.status.is_some());
        if has_status { calls.saturating_add(1) } else { calls }
    }

    /// How the run ended. A recording that was cut short does not say.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether a replay that has gone as far as it can did what the recorded run did.
    #[cfg(feature = "cli")]
    pub fn is_matched_by(&self, calls: u64, tally: &Tally, status: Option<u8>) -> bool {
        let ends_alike =
            |ending: &Ending| ending.status == status && ending.digest == tally.digest();
        tally.host_calls() == self.progress.host_calls
            && self.progress.calls.is_none_or(|recorded| recorded == calls)
            && self.ending().is_none_or(ends_alike)
    }
}

/// Reads a chunk that must be of the `expected` kind, and whose content `read` must use up.
fn read_content<T>(
    chunk: &Chunk,
    expected: Kind,
    read: impl FnOnce(&mut Reader) -> Result<T, Malformed>,
) -> Result<T, Unreadable> {
    let nonsense = Unreadable::Damaged { at: chunk.at, fault: "makes no sense" };
    if chunk.kind != expected {
        return Err(nonsense);
    }
    let mut reader = Reader::new(chunk.content);
    match read(&mut reader) {
        Ok(content) if reader.is_empty() => Ok(content),
        _ => Err(nonsense),
    }
}
