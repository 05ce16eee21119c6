//! Looking at earlier steps without going there.

use super::Debugger;
use crate::debug::error::Error;
use crate::host::Host;
use crate::kernel::Event;

/// Looking back.
impl<H: Host> Debugger<H> {
    /// The events of the last `count` steps up to this one, in order, each with its step.
    ///
    /// This replays them on a second machine, and neither the host nor the screen can notice it.
    pub fn recent_events(&mut self, count: u64) -> Result<Vec<(u64, Event)>, Error> {
        let last = self.run.step();
        let mut scout = self.run.timeline.scout()?;
        let mut events = Vec::new();
        for step in last.saturating_sub(count) + 1..=last {
            scout.go_to(step)?;
            events.extend(scout.machine().observation.map(|observed| (step, observed.event)));
        }
        Ok(events)
    }
}
