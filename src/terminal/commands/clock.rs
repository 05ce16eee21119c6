//! The clock of a program that is being debugged. It stands still while the program does.

use crate::host::{Host, Question, Stream, Suspend};

/// A host whose `time()` leaves out the time that it has spent paused.
///
/// It starts paused, and any host call resumes it. All times are those of the inner host's clock.
pub struct PausableClock<H> {
    /// The host that answers.
    pub inner: H,
    /// How far the program's clock is behind the inner one.
    lag: i64,
    paused_at: Option<i64>,
    /// When a wait began that the inner host has suspended and not yet finished.
    waiting_since: Option<i64>,
}

impl<H: Host> PausableClock<H> {
    /// A clock that stands at 0.
    pub fn new(inner: H) -> Self {
        Self { inner, lag: 0, paused_at: Some(0), waiting_since: None }
    }

    /// Stops the clock. A wait that was cut short will start again, so it does not count either.
    pub fn pause(&mut self) {
        if self.paused_at.is_none() {
            self.paused_at = self.waiting_since.take().or_else(|| self.inner_time());
        }
    }

    /// Lets the clock go on from where it stopped.
    pub fn resume(&mut self) {
        if let Some(paused_at) = self.paused_at
            && let Some(now) = self.inner_time()
        {
            self.lag = self.lag.saturating_add(now.saturating_sub(paused_at));
            self.paused_at = None;
        }
    }

    /// Sets a paused clock to `time`.
    pub fn set(&mut self, time: i64) {
        if let Some(paused_at) = self.paused_at {
            self.lag = paused_at.saturating_sub(time);
        }
    }

    fn inner_time(&mut self) -> Option<i64> {
        self.inner.ask(Question::Time).ok()
    }
}

impl<H: Host> Host for PausableClock<H> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.resume();
        self.inner.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.resume();
        match question {
            Question::Time => Ok(self.inner.ask(question)?.saturating_sub(self.lag)),
            Question::Sleep(_) | Question::Key(_) => {
                self.waiting_since = self.waiting_since.or_else(|| self.inner_time());
                let answer = self.inner.ask(question)?;
                self.waiting_since = None;
                Ok(answer)
            }
            _ => self.inner.ask(question),
        }
    }
}
