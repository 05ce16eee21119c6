//! The commands that move. Each is done a few milliseconds at a time, so that it can be watched
//! and interrupted.

use super::{Progress, Session};
use crate::debug::timeline::{Alert, Phase};
use crate::host::Host;
use crate::kernel::Event;

/// A stop for a condition costs about as much as so many steps.
const STOP: u64 = 30;

pub enum Motion {
    /// To this step whatever lies between, with the reason to give there.
    Seek(u64, Option<String>),
    /// To a breakpoint, or a return from this depth.
    Run(u64),
    /// To this step, and if it is a call on to its return.
    Next(u64),
    Search(Search),
}

/// Going back to a breakpoint is playing one stretch after another, each earlier than the last.
pub struct Search {
    /// The stretch is the steps after its start, up to its end.
    start: u64,
    end: u64,
    /// The latest hit in it.
    found: Option<(u64, String)>,
}

impl<H: Host> Session<H> {
    pub(super) fn seek(&mut self, step: u64, reason: Option<String>) -> Motion {
        self.timeline.approach(step);
        Motion::Seek(step, reason)
    }

    /// Looks for the last hit up to step `end`.
    pub(super) fn search(&mut self, end: u64) -> Motion {
        if end == 0 || self.breakpoints.is_empty() {
            return self.seek(0, None);
        }
        self.timeline.rewind(end - 1);
        Motion::Search(Search { start: self.timeline.step(), end, found: None })
    }

    /// Goes on with the command that is under way.
    pub fn proceed(&mut self) -> Progress {
        self.work.set(0);
        while let Some(motion) = self.motion.take() {
            let before = self.timeline.step();
            match self.leg(motion) {
                Ok(onward) => self.motion = Some(onward),
                Err(reason) => return self.arrive(reason),
            }
            self.work.set(self.work.get() + STOP + self.timeline.step().saturating_sub(before));
            if matches!(self.timeline.phase(), Phase::Waiting) {
                return Progress::Waiting;
            }
            if self.work.get() >= self.timeline.slice() {
                return Progress::Running;
            }
        }
        Progress::Done(String::new())
    }

    /// Stops the command that is under way where it has got to, and says where that is.
    pub fn interrupt(&mut self) -> String {
        self.motion = None;
        self.report(Some("interrupted"))
    }

    pub fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    fn arrive(&mut self, reason: Option<String>) -> Progress {
        Progress::Done(self.report(reason.as_deref()))
    }

    /// Runs for a while. The error is the end of the motion, with its reason if it has one.
    fn leg(&mut self, motion: Motion) -> Result<Motion, Option<String>> {
        let (until, alert) = match motion {
            Motion::Seek(step, _) => (step, Alert::default()),
            Motion::Run(floor) => (u64::MAX, Alert { at_traps: true, floor }),
            Motion::Next(step) => (step, Alert::default()),
            Motion::Search(Search { end, .. }) => (end, Alert { at_traps: true, floor: 0 }),
        };
        let before = self.timeline.step();
        self.timeline.advance(until, alert);
        let step = self.timeline.step();
        let is_over =
            step >= until || matches!(self.timeline.phase(), Phase::Ended(_) | Phase::Cut);
        let hit = match motion {
            Motion::Seek(..) => None,
            _ => (step > before).then(|| self.hit()).flatten(),
        };
        let last = self.timeline.last().map(|last| (last.seen.event, last.seen.depth));
        match (motion, last) {
            (Motion::Search(mut search), _) => {
                search.found = hit.map(|title| (step, title)).or(search.found);
                Ok(match search.found {
                    _ if !is_over => Motion::Search(search),
                    Some((step, title)) => self.seek(step, Some(title)),
                    None => self.search(search.start),
                })
            }
            _ if hit.is_some() => Err(hit),
            // The first call is the whole run.
            (Motion::Next(_), Some((Event::Call(_), depth @ 2..))) if is_over => {
                Ok(Motion::Run(depth))
            }
            (Motion::Run(floor), Some((Event::Return(_), depth))) if depth <= floor => Err(None),
            (Motion::Seek(_, reason), _) if is_over => Err(reason),
            _ if is_over => Err(None),
            (motion, _) => Ok(motion),
        }
    }
}
