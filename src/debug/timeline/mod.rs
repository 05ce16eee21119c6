//! A run in which every step can be visited again: from a snapshot, with the host's old answers.

mod display;
mod lookout;
mod pages;
mod snapshots;
mod tape;

use std::collections::BTreeMap;

pub use display::Display;
pub use lookout::Trap;
pub use snapshots::Budget;
pub use tape::Past;

use self::lookout::{Lookout, Sentry, Watch};
use self::snapshots::Snapshots;
use self::tape::Tape;
use crate::fast::flow::PointId;
use crate::fast::vm::{Core, Header, Observation};
use crate::kernel::{Address, Event, HostFunction, OptionKind, Outcome};
use crate::{Config, Host, Machine, Program, SetupError};

/// What a timeline needs besides a program and its host.
#[derive(Default)]
pub struct Settings {
    /// The calls after which the run faults.
    pub fuel: Option<u64>,
    pub past: Option<Past>,
    /// Where to follow the program's output, if anyone wants to look at it.
    pub display: Option<Display>,
    pub budget: Budget,
}

/// An event, and where it happened.
#[derive(Clone, Copy)]
pub struct Step {
    pub seen: Observation,
    /// For a return, the call that it ends.
    pub point: PointId,
}

/// Where the machine is, at its step.
pub enum Phase {
    /// Just after that step.
    Exact,
    /// On from there, at a host call that has no answer yet.
    Waiting,
    /// On from there, where the past ends.
    Cut,
    Ended(Outcome),
}

/// What ends a run besides its steps running out.
#[derive(Clone, Copy, Default)]
pub struct Alert {
    pub at_traps: bool,
    /// A return from this depth or less.
    pub floor: u64,
}

/// A fault that is no event counts as a step of its own, the last, so that one can go back from it.
pub struct Timeline<H> {
    machine: Machine<Tape<H>>,
    step: u64,
    /// The event of that step, unless the machine has gone on from it.
    last: Option<Step>,
    phase: Phase,
    /// The furthest step that has been reached.
    frontier: u64,
    /// The cells that were set by hand, by the step after which that was.
    edits: BTreeMap<u64, Vec<(Address, i64)>>,
    snapshots: Snapshots,
    sentry: Sentry,
    fuel: u64,
    /// No more steps than this are made at a time.
    slice: u64,
}

impl<H: Host> Timeline<H> {
    pub fn new(
        program: &Program,
        host: H,
        config: &Config,
        settings: Settings,
    ) -> Result<Self, SetupError> {
        let Settings { fuel, past, display, budget } = settings;
        let machine = Machine::new(program, Tape::new(host, past, display), config)?;
        let mut timeline = Self {
            sentry: first_sentry(&machine.core),
            machine,
            step: 0,
            last: None,
            phase: Phase::Exact,
            frontier: 0,
            edits: BTreeMap::new(),
            snapshots: Snapshots::new(budget),
            fuel: fuel.unwrap_or(u64::MAX),
            slice: program.slice(),
        };
        timeline.offer_snapshot();
        Ok(timeline)
    }

    pub fn core(&self) -> &Core {
        &self.machine.core
    }

    pub fn mass(&self) -> &[i64] {
        self.machine.mass()
    }

    pub fn host(&mut self) -> &mut H {
        &mut self.machine.host_mut().host
    }

    pub fn into_machine(self) -> Machine<Tape<H>> {
        self.machine
    }

    pub fn screen(&self) -> Option<&vt100::Screen> {
        self.machine.host().display.as_ref().map(Display::screen)
    }

    pub fn past(&self) -> Option<&Past> {
        self.machine.host().past.as_ref()
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    pub fn slice(&self) -> u64 {
        self.slice
    }

    pub fn last(&self) -> Option<&Step> {
        self.last.as_ref()
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// What the machine has just done, or else what it is stuck at.
    pub fn point(&self) -> PointId {
        self.last.map_or(self.core().origin().point, |last| last.point)
    }

    #[cfg(test)]
    pub fn snapshot_bytes(&self) -> usize {
        self.snapshots.ledger.bytes()
    }

    pub fn set_traps(&mut self, traps: Vec<Trap>) {
        self.sentry.set_traps(traps, &self.machine.core.image);
    }

    /// Gets as near to `target` as it can without passing it or running.
    pub fn approach(&mut self, target: u64) {
        let is_near = (self.snapshots.latest(target)..=target).contains(&self.step);
        if is_near && (self.step < target || matches!(self.phase, Phase::Exact | Phase::Ended(_))) {
            return;
        }
        self.rewind(target);
    }

    /// Goes to the last snapshot that is not after `target`.
    pub fn rewind(&mut self, target: u64) {
        let (core, tape) = self.machine.parts_mut();
        let snapshot = self.snapshots.restore(target, core, tape, &mut self.sentry);
        (self.step, self.last, self.phase) = (snapshot.step, snapshot.last, Phase::Exact);
        self.apply_edits();
    }

    /// Runs towards step `until` for a few milliseconds at most, and not past what `alert` names.
    pub fn advance(&mut self, until: u64, alert: Alert) {
        if self.step >= until || matches!(self.phase, Phase::Ended(_)) {
            return;
        }
        let interval = self.snapshots.budget.interval;
        let next_edit = self.edits.range(self.step + 1..).next().map_or(until, |(&step, _)| step);
        let steps =
            (until.min(next_edit) - self.step).min(interval - self.step % interval).min(self.slice);
        let (outcome, left, seen) = self.run(steps, alert);
        self.step += steps - left;
        self.last = seen.filter(|seen| outcome.is_none() || ends_the_run(seen)).map(|seen| {
            let Core { image, stack, .. } = self.core();
            let point = match seen.event {
                // The frame has been popped, but nothing has been pushed in its place.
                Event::Return(_) if seen.depth > 1 => {
                    image.flow.code_map[Header(stack.words[stack.top]).site()].point
                }
                _ => image.bytecode.origins[seen.pc.index()].point,
            };
            Step { seen, point }
        });
        self.phase = self.phase_after(outcome);
        if self.last.is_none() && matches!(self.phase, Phase::Ended(_)) {
            self.step += 1;
        }
        self.frontier = self.frontier.max(self.step);
        if matches!(self.phase, Phase::Exact | Phase::Ended(_)) {
            self.apply_edits();
        }
        if matches!(self.phase, Phase::Exact) && self.step.is_multiple_of(interval) {
            self.offer_snapshot();
        }
    }

    /// Sets a cell for good: whenever the run comes to this step, it is set again. Returns how many
    /// later steps are forgotten.
    pub fn set(&mut self, address: Address, value: i64) -> u64 {
        // A replay will set it just after the step, so this must too.
        let step = self.step;
        self.approach(step);
        while self.step < step && matches!(self.phase, Phase::Exact) {
            self.advance(step, Alert::default());
        }
        self.edits.split_off(&(step + 1));
        self.edits.entry(step).or_default().push((address, value));
        self.apply_edits();
        self.snapshots.drop_after(step);
        self.machine.host_mut().drop_future();
        std::mem::replace(&mut self.frontier, step) - step
    }

    /// The outcome, the steps not made, and the last event if it is known.
    fn run(&mut self, steps: u64, alert: Alert) -> (Option<Outcome>, u64, Option<Observation>) {
        let cut = self.past().map_or(u64::MAX, |past| past.calls);
        let fuel = cut.min(self.fuel).saturating_sub(self.machine.calls());
        let (floor, is_armed) = (alert.floor.max(1), alert.at_traps);
        let watch = Watch { sentry: &mut self.sentry, left: steps, floor, is_armed, last: None };
        let (outcome, Watch { left, last, .. }) = if is_armed && watch.sentry.has_traps_in_code() {
            let mut lookout = Lookout::<true>(watch);
            (self.machine.run_observed(fuel, &mut lookout), lookout.0)
        } else {
            let mut lookout = Lookout::<false>(watch);
            (self.machine.run_observed(fuel, &mut lookout), lookout.0)
        };
        (outcome, left, last.filter(|last| last.0 == left).map(|last| last.1))
    }

    fn phase_after(&mut self, outcome: Option<Outcome>) -> Phase {
        let has_run_out = std::mem::take(&mut self.machine.host_mut().has_run_out);
        match (outcome, self.last.map(|last| last.seen)) {
            (None, Some(Observation { event: Event::Return(_), depth: 1, .. })) => {
                Phase::Ended(Outcome::Exited(0))
            }
            (None, _) => Phase::Exact,
            (Some(Outcome::OutOfFuel), _) if self.machine.calls() >= self.fuel => {
                Phase::Ended(Outcome::Faulted(self.machine.out_of_fuel()))
            }
            (Some(Outcome::Suspended), _) if !has_run_out => Phase::Waiting,
            (Some(Outcome::OutOfFuel | Outcome::Suspended), _) => Phase::Cut,
            (Some(outcome), _) => Phase::Ended(outcome),
        }
    }

    fn apply_edits(&mut self) {
        for &(address, value) in self.edits.get(&self.step).into_iter().flatten() {
            self.machine.mass_mut()[address.index()] = value;
            self.sentry.touch_cell(address);
        }
    }

    fn offer_snapshot(&mut self) {
        let (core, tape) = self.machine.parts_mut();
        self.snapshots.offer((self.step, self.last), core, tape, &mut self.sentry);
    }
}

/// One that counts all that a new machine has been given as written, so that nothing has to
/// look at the rest of a large MASS.
fn first_sentry(core: &Core) -> Sentry {
    let (kernel, mut sentry) = (&core.image.kernel, Sentry::new(core.slots.len()));
    let data = kernel.data.iter().map(|data| (data.address, data.first_values.len()));
    let options = kernel.options.iter().map(|option| match option.kind {
        OptionKind::Text { capacity, .. } => (option.address, capacity as usize),
        _ => (option.address, 1),
    });
    data.chain(options).for_each(|(at, length)| sentry.touch(at.index()..at.index() + length));
    sentry.touch(kernel.layout.total as usize..core.slots.len());
    sentry
}

fn ends_the_run(seen: &Observation) -> bool {
    let Event::Host { name, .. } = seen.event else { return false };
    HostFunction::all().any(|function| function.name() == name && function.ends_the_run())
}
