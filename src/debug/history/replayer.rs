//! A machine that knows which step it is at, and that can be saved and restored by the page.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::meter::MemoryMeter;
use super::observer::{Checks, Goal, Specialised, StretchObserver};
use super::page_table::PageTable;
use super::paged_copy::{PagedCopy, WORDS_PER_PAGE};
use super::triggers::Triggers;
use crate::debug::dialect::Context;
use crate::debug::step::{HostCallDetails, Status};
use crate::fast::flow::PointId;
use crate::fast::vm::{Checkpoint, Core, Observation, Until};
use crate::host::{Host, MemoryHost};
use crate::kernel::{Address, Event, FaultCause, HostFunction, OptionKind, Outcome};
use crate::{Config, Engine, Machine, Program, SetupError};

/// A snapshot is put off if it would copy more words than this for each step since the last one.
const WORDS_PER_STEP: u64 = 4;
/// That limit leaves out this many dirty pages, which cost too little to count.
const FREE_PAGES: usize = 16;

/// What steers a run besides its program and its host. Every replayer of a run gets the same.
pub struct Rules {
    /// The cells that were set by hand, under the step after which that was done.
    pub edits: BTreeMap<u64, BTreeMap<Address, i64>>,
    /// The number of calls after which the run faults.
    pub fuel: u64,
    /// The number of calls after which the recording that is being debugged ends.
    pub recorded_calls: u64,
    /// A stretch ends at each multiple of this, so that a snapshot can be taken there.
    pub snapshot_interval: u64,
    /// The steps in a slice, which take some milliseconds at most. No stretch has more.
    pub slice: u64,
}

impl Rules {
    /// The furthest step that a stretch which starts at `step` may reach.
    fn end_of_stretch(&self, step: u64) -> u64 {
        let next_edit = self.edits.range(step + 1..).next().map_or(u64::MAX, |(&step, _)| step);
        let rest_of_interval = self.snapshot_interval - step % self.snapshot_interval;
        next_edit.min(step + rest_of_interval.min(self.slice))
    }
}

/// What was found on one stretch of a run.
pub struct Stretch {
    /// The least depth that the stack had, at its start included.
    pub least_depth: u64,
    /// The last step that matched the goal's sought call.
    pub last_sought_call: Option<u64>,
}

/// An interpreter with a count of its steps, and a note of what has changed since its last
/// snapshot.
pub struct Replayer {
    pub core: Core,
    /// The number of steps that it has made.
    pub step: u64,
    pub status: Status,
    /// The event of `step`. There is none at the start, at a fault that is no event, or once the
    /// machine has gone on to a host call or a call that it cannot make.
    pub observation: Option<Observation>,
    /// What that event was given, if it is a host call.
    pub host_call: Option<Rc<HostCallDetails>>,
    pub pages: PageTable,
    /// The memory as it was when the machine was last saved or restored. The slots differ from it
    /// only in their dirty pages.
    base: Memory,
    /// The step at which that was.
    base_step: u64,
}

/// A copy of a [`Replayer`] that is paused.
pub struct SavedMachine {
    pub step: u64,
    observation: Option<Observation>,
    host_call: Option<Rc<HostCallDetails>>,
    checkpoint: Checkpoint,
    memory: Memory,
}

/// The two large arrays of a machine.
#[derive(Clone, Default)]
struct Memory {
    slots: PagedCopy,
    stack: PagedCopy,
}

impl SavedMachine {
    /// The memory that it would take if it shared no page.
    pub fn unshared_bytes(&self) -> usize {
        self.memory.slots.bytes() + self.memory.stack.bytes()
    }
}

impl Replayer {
    /// A machine at step 0.
    pub fn new(program: &Program, config: &Config) -> Result<Self, SetupError> {
        let config = Config { engine: Engine::Interpreter, ..config.clone() };
        let core = Machine::observable(program, MemoryHost::default(), &config)?.core;
        Ok(Self {
            pages: initial_pages(&core),
            core,
            step: 0,
            status: Status::Paused,
            observation: None,
            host_call: None,
            base: Memory::default(),
            base_step: 0,
        })
    }

    pub fn mass(&self) -> &[i64] {
        &self.core.slots[..self.core.image.kernel.layout.total as usize]
    }

    /// The machine, to be looked at in a dialect from frame number `frame`.
    pub fn context(&self, frame: u64) -> Context<'_> {
        Context { core: &self.core, step: self.observation, frame }
    }

    /// The number of frames.
    pub fn depth(&self) -> u64 {
        self.core.stack.depth
    }

    /// What the machine has just done, or else what it is blocked at. After a return, that is the
    /// call which has returned.
    pub fn point(&self) -> PointId {
        let image = &self.core.image;
        match self.observation {
            Some(Observation { returns_to: Some(site), depth: 2.., .. }) => {
                image.flow.code_map[site].point
            }
            Some(observation) => image.bytecode().origins[observation.pc.index()].point,
            None => self.core.origin().point,
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.status, Status::Ended(_))
    }

    /// Whether the machine has run on from its last step, and cannot make the next.
    pub fn is_blocked(&self) -> bool {
        matches!(self.status, Status::Waiting | Status::EndOfRecording)
    }

    /// Whether running on from here reaches `target` no later than restoring `saved` would.
    pub fn can_run_to(&self, target: u64, saved: &SavedMachine) -> bool {
        (saved.step..target).contains(&self.step) || self.step == target && !self.is_blocked()
    }

    /// Runs for one stretch: until it reaches the goal, an event in `triggers`, or a step where the
    /// rules end a stretch. The run must not have ended, and the goal's step must lie ahead. The
    /// caller then applies the edits.
    pub fn run(
        &mut self,
        goal: Goal,
        triggers: &Triggers,
        rules: &Rules,
        host: &mut dyn Host,
    ) -> Stretch {
        let goal = Goal { step: goal.step.min(rules.end_of_stretch(self.step)), ..goal };
        let fuel = rules.fuel.min(rules.recorded_calls).saturating_sub(self.core.calls);
        let depth = self.depth();
        let observer = StretchObserver::new(goal, triggers, &mut self.pages, self.step, depth);
        let run = match observer.checks() {
            Checks::Events => run_observed::<{ Checks::Events as u8 }>,
            Checks::Lines => run_observed::<{ Checks::Lines as u8 }>,
            Checks::Everything => run_observed::<{ Checks::Everything as u8 }>,
        };
        let (outcome, observer) = run(&mut self.core, observer, fuel, host);

        let stretch = Stretch {
            least_depth: observer.least_depth,
            last_sought_call: observer.last_sought_call,
        };
        self.step = observer.step();
        self.observation = observer
            .last_observation()
            .filter(|last| outcome.is_none() || ends_the_run(last.event));
        self.host_call = match self.observation {
            Some(Observation { event: Event::Host { .. }, .. }) => {
                Some(Rc::new(observer.host_call))
            }
            _ => None,
        };
        self.status = self.status_after(outcome, rules);
        // A fault that is no event counts as a step of its own, so that one can go back from it.
        if self.has_ended() && self.observation.is_none() {
            self.step += 1;
        }
        stretch
    }

    /// `outcome` is `None` if it was the observer that stopped the run.
    fn status_after(&self, outcome: Option<Outcome>, rules: &Rules) -> Status {
        match outcome {
            None => match self.observation {
                Some(Observation { event: Event::Return(_), depth: 1, .. }) => {
                    Status::Ended(Outcome::Exited(0))
                }
                _ => Status::Paused,
            },
            Some(Outcome::OutOfFuel) if self.core.calls >= rules.fuel => {
                let cause = FaultCause::OutOfFuel { calls: self.core.calls };
                Status::Ended(Outcome::Faulted(self.core.fault(&cause)))
            }
            Some(Outcome::OutOfFuel) => Status::EndOfRecording,
            Some(Outcome::Suspended) => Status::Waiting,
            Some(outcome) => Status::Ended(outcome),
        }
    }

    /// Sets the cells that were set by hand at this step.
    pub fn apply_edits(&mut self, rules: &Rules) {
        if self.is_blocked() {
            return;
        }
        for (&address, &value) in rules.edits.get(&self.step).into_iter().flatten() {
            self.core.slots[address.index()] = value;
            self.pages.mark_cell_dirty(address);
        }
    }

    /// Whether the run has made enough steps since its last snapshot to pay for another. This keeps
    /// a huge stack, or a program that writes all over a huge MASS, from being copied all the time.
    pub fn is_worth_saving(&self) -> bool {
        let pages = self.pages.dirty_page_count().saturating_sub(FREE_PAGES);
        let words = pages * WORDS_PER_PAGE + self.core.stack.in_use().len();
        words as u64 <= (self.step - self.base_step).saturating_mul(WORDS_PER_STEP)
    }

    /// A copy for a snapshot. It shares every unchanged page with the last one.
    pub fn save(&mut self, meter: &MemoryMeter) -> SavedMachine {
        self.pages.mark_dirty(self.core.registers());
        for page in self.pages.take_dirty_pages() {
            self.base.slots.store(page, &self.core.slots, meter);
        }
        let stack = self.core.stack.in_use();
        self.base.stack.truncate(stack.len());
        for page in 0..stack.len().div_ceil(WORDS_PER_PAGE) {
            self.base.stack.store(page, stack, meter);
        }
        self.base_step = self.step;
        SavedMachine {
            step: self.step,
            observation: self.observation,
            host_call: self.host_call.clone(),
            checkpoint: self.core.checkpoint(),
            memory: self.base.clone(),
        }
    }

    /// Notes that the machine now equals `saved`, so that it has no dirty page.
    pub fn take_as_base(&mut self, saved: &SavedMachine) {
        self.pages.take_dirty_pages();
        self.base = saved.memory.clone();
        self.base_step = saved.step;
    }

    /// Becomes `saved`, copying only the pages that may differ. The stack must have the room that
    /// it had then. The caller then applies the edits.
    pub fn restore(&mut self, saved: &SavedMachine) {
        let Memory { slots, stack } = &saved.memory;
        self.pages.mark_dirty(self.core.registers());
        for page in slots.unshared_pages(&self.base.slots).chain(self.pages.take_dirty_pages()) {
            slots.load(page, &mut self.core.slots);
        }
        let words = self.core.restore(&saved.checkpoint);
        for page in 0..words.len().div_ceil(WORDS_PER_PAGE) {
            stack.load(page, words);
        }
        self.step = saved.step;
        self.status = Status::Paused;
        self.observation = saved.observation;
        self.host_call = saved.host_call.clone();
        self.take_as_base(saved);
    }
}

/// The outcome is `None` if the observer stopped the run.
fn run_observed<'a, const CHECKS: u8>(
    core: &mut Core,
    observer: StretchObserver<'a>,
    fuel: u64,
    host: &mut dyn Host,
) -> (Option<Outcome>, StretchObserver<'a>) {
    let mut observer = Specialised::<CHECKS>(observer);
    let outcome = core
        .run(fuel, &mut observer, |core, observer| core.interpret(host, observer, Until::Stopped));
    (outcome, observer.0)
}

/// The table of a new machine. Only what it was given counts as dirty, so that the first snapshot
/// does not have to look at the rest of a large MASS.
fn initial_pages(core: &Core) -> PageTable {
    let kernel = &core.image.kernel;
    let mut pages = PageTable::new(core.slots.len());
    for data in &kernel.data {
        pages.mark_dirty(data.address.index()..data.address.index() + data.first_values.len());
    }
    for option in &kernel.options {
        let length = match option.kind {
            OptionKind::Text { capacity, .. } => capacity as usize,
            _ => 1,
        };
        pages.mark_dirty(option.address.index()..option.address.index() + length);
    }
    pages.mark_dirty(kernel.layout.total as usize..core.slots.len());
    pages
}

/// Whether this is `exit`, `fail` or `trap`, whose event comes together with the run's outcome.
fn ends_the_run(event: Event) -> bool {
    let Event::Host { name, .. } = event else { return false };
    HostFunction::all().any(|function| function.name() == name && function.ends_the_run())
}
