//! The host of a replay.

use std::sync::Arc;

use super::answers::{Cursors, Tracks};
use super::parts::Tally;
use crate::host::{Host, Question, Stream, Suspend};

/// Gives the recorded answers and shows no output. Clones are cheap, and go on independently.
#[derive(Clone)]
pub struct Player {
    tracks: Arc<Tracks>,
    cursors: Cursors,
    recorded_host_calls: u64,
    tally: Tally,
}

impl Player {
    pub(super) fn new(tracks: Arc<Tracks>, recorded_host_calls: u64) -> Self {
        Self { tracks, cursors: Cursors::default(), recorded_host_calls, tally: Tally::default() }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    fn check_is_recorded(&self) -> Result<(), Suspend> {
        if self.tally.host_calls < self.recorded_host_calls { Ok(()) } else { Err(Suspend) }
    }
}

impl Host for Player {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.check_is_recorded().map(|()| self.tally.count_write(bytes))
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.check_is_recorded()?;
        let answer = self.cursors.next(&self.tracks, question).ok_or(Suspend)?;
        self.tally.host_calls += 1;
        Ok(answer)
    }
}
