//! Recordings: all that a run depends on, so that it can be run again. `docs/recordings.md` is the
//! format. Every release must read every earlier version.

pub mod answers;
pub mod chunks;
pub mod parts;
mod player;
mod sources;
pub mod wire;
mod writer;

use std::sync::Arc;

use self::answers::Tracks;
use self::chunks::{Chunks, Kind, VERSION};
use self::parts::Progress;
use self::wire::{Malformed, Reader};

pub use self::chunks::{SIGNATURE_LENGTH, TooLarge, check_signature};
pub use self::parts::{Ending, Setup, Tally};
pub use self::player::Player;
pub use self::sources::{NotingLoader, Sources};
pub use self::writer::RecordingWriter;

/// Why bytes are no recording that can be opened. Each completes a sentence about the file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is empty")]
    Empty,
    #[error("is not a MASS recording, or its first bytes are damaged")]
    Foreign,
    #[error("is a recording of version {0}, from a newer mass; this one reads up to {VERSION}")]
    Newer(u64),
    #[error("is damaged: the part at byte {at} {fault}")]
    Damaged { at: usize, fault: &'static str },
    #[error("is cut short before the end of its program, so there is nothing to replay")]
    CutShort,
}

/// A recorded run, as far as it goes.
pub struct Recording {
    pub setup: Setup,
    tracks: Arc<Tracks>,
    progress: Progress,
    ending: Option<Ending>,
}

impl Recording {
    /// What this allocates is in proportion to `bytes`, whatever lengths they claim.
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let mut chunks = Chunks::new(bytes)?;
        let (mut setup, mut ending) = (None, None);
        let (mut tracks, mut progress) = (Tracks::default(), Progress::NONE);
        while let Some(chunk) = chunks.next()? {
            let mut reader = Reader::new(chunk.content);
            let read = match (chunk.kind, &setup) {
                (Kind::Setup, None) => Setup::read(&mut reader).map(|it| setup = Some(it)),
                (Kind::Progress, Some(_)) => Progress::read(&mut reader)
                    .map(|it| progress = it)
                    .and_then(|()| tracks.extend(&mut reader)),
                (Kind::Ending, Some(_)) => Ending::read(&mut reader).map(|it| ending = Some(it)),
                _ => Err(Malformed),
            };
            if read.is_err() || !reader.is_empty() {
                return Err(Unreadable::Damaged { at: chunk.at, fault: "makes no sense" });
            }
            if ending.is_some() {
                chunks.expect_no_more()?;
            }
        }
        let setup = setup.ok_or(Unreadable::CutShort)?;
        Ok(Self { setup, tracks: Arc::new(tracks), progress, ending })
    }

    /// A host that answers as the recorded one did, and suspends the machine where the record ends.
    pub fn player(&self) -> Player {
        Player::new(self.tracks.clone(), self.progress.host_calls)
    }

    /// The most fuel to give a replay. The player or the program may end it sooner.
    pub fn last_call(&self) -> u64 {
        // The call that finds no stack is not counted, but without fuel it would not look for any.
        let has_ended = self.ending().is_some_and(|ending| ending.status.is_some());
        self.progress.calls.map_or(u64::MAX, |calls| calls.saturating_add(has_ended.into()))
    }

    /// How the run ended. A recording that was cut short does not say.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Whether a replay that has gone as far as it can did what the recorded run did.
    pub fn is_matched_by(&self, calls: u64, tally: &Tally, status: Option<u8>) -> bool {
        let ends_alike = |end: &Ending| (end.status, end.digest) == (status, tally.digest());
        tally.host_calls == self.progress.host_calls
            && self.progress.calls.is_none_or(|recorded| recorded == calls)
            && self.ending().is_none_or(ends_alike)
    }
}
