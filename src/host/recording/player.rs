//! The host of a replay.

use std::sync::Arc;

use super::answers::{AnswerCursor, Answers};
use super::progress::Tally;
use crate::host::{Host, Question, Stream, Suspend};

/// Gives the recorded answers, shows no output, and suspends the machine where the recording ends.
/// Clones are cheap, and go on independently.
#[derive(Clone)]
pub struct Player {
    answers: Arc<Answers>,
    cursor: AnswerCursor,
    recorded_host_calls: u64,
    tally: Tally,
}

impl Player {
    pub(super) fn new(answers: Arc<Answers>, recorded_host_calls: u64) -> Self {
        let cursor = AnswerCursor::default();
        Self { answers, cursor, recorded_host_calls, tally: Tally::default() }
    }

    /// What the replay has done so far, to compare with the recorded run.
    #[cfg(feature = "cli")]
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Refuses a host call that the recorded run did not complete.
    fn check_is_recorded(&self) -> Result<(), Suspend> {
        if self.tally.host_calls() < self.recorded_host_calls { Ok(()) } else { Err(Suspend) }
    }
}

impl Host for Player {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.check_is_recorded()?;
        self.tally.count_write(bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.check_is_recorded()?;
        let answer = self.cursor.next(&self.answers, question).ok_or(Suspend)?;
        self.tally.count_answer();
        Ok(answer)
    }
}
