//! The moments from which a run can be played again, in bounded memory.

use std::mem;

use super::Step;
use super::lookout::Sentry;
use super::pages::{Charge, Ledger, PAGE_WORDS, Pages};
use super::tape::{Bookmark, Tape};
use crate::fast::vm::Core;
use crate::host::Host;

/// How often snapshots are taken, and how many are kept.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub interval: u64,
    pub count: usize,
    pub bytes: usize,
}

impl Default for Budget {
    /// An interval is replayed in a millisecond or two.
    fn default() -> Self {
        Self { interval: 1 << 18, count: 1024, bytes: 128 << 20 }
    }
}

/// A snapshot is put off until the run has made one step for so many words to copy.
const WORDS_FOR_A_STEP: u64 = 4;

pub struct Snapshot {
    pub step: u64,
    pub last: Option<Step>,
    /// Without its slots and with an empty stack.
    core: Core,
    memory: Memory,
    bookmark: Bookmark,
    _charge: Charge,
}

#[derive(Clone, Default)]
struct Memory {
    slots: Pages,
    stack: Pages,
    stack_words: usize,
}

pub struct Snapshots {
    pub budget: Budget,
    pub ledger: Ledger,
    /// In order, from step 0.
    all: Vec<Snapshot>,
    /// What the machine's memory was when its pages were last all clean, and at which step.
    base: (u64, Memory),
}

impl Snapshots {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ledger: Ledger::default(), all: Vec::new(), base: Default::default() }
    }

    /// The step of the last one that is not after `step`.
    pub fn latest(&self, step: u64) -> u64 {
        self.all[self.count_up_to(step) - 1].step
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.all.partition_point(|snapshot| snapshot.step <= step)
    }

    pub fn drop_after(&mut self, step: u64) {
        self.all.truncate(self.count_up_to(step));
    }

    /// Takes one at `step`, unless there is one or it would cost too much.
    pub fn offer(
        &mut self,
        (step, last): (u64, Option<Step>),
        core: &mut Core,
        tape: &mut Tape<impl Host>,
        sentry: &mut Sentry,
    ) {
        let place = self.count_up_to(step);
        if let Some(known) = self.all[..place].last().filter(|known| known.step == step) {
            sentry.take_dirty();
            self.base = (step, known.memory.clone());
            return;
        }
        let words = (sentry.dirty_pages().saturating_sub(16) * PAGE_WORDS + core.stack.top) as u64;
        if step > 0 && words > (step - self.base.0).saturating_mul(WORDS_FOR_A_STEP) {
            return;
        }
        let stack_words = mem::take(&mut core.stack.top);
        let bare = core.clone_with(Box::default());
        core.stack.top = stack_words;
        let Ok(bare) = bare else { return };

        let memory = &mut self.base.1;
        touch_registers(core, sentry);
        for page in sentry.take_dirty() {
            memory.slots.store(page, &core.slots, &self.ledger);
        }
        memory.stack_words = stack_words;
        memory.stack.truncate(stack_words);
        for page in 0..stack_words.div_ceil(PAGE_WORDS) {
            memory.stack.store(page, core.stack.in_use(), &self.ledger);
        }
        self.base.0 = step;
        let _charge = self.ledger.charge(size_of::<Snapshot>() + size_of_val(&*bare.stack.words));
        let (memory, bookmark) = (memory.clone(), tape.bookmark(&self.ledger));
        self.all.insert(place, Snapshot { step, last, core: bare, memory, bookmark, _charge });
        self.thin(step);
    }

    /// Puts the machine back, or forward, to the last snapshot that is not after `step`.
    pub fn restore(
        &mut self,
        step: u64,
        core: &mut Core,
        tape: &mut Tape<impl Host>,
        sentry: &mut Sentry,
    ) -> &Snapshot {
        let snapshot = &self.all[self.count_up_to(step) - 1];
        let Memory { slots, stack, stack_words } = &snapshot.memory;
        touch_registers(core, sentry);
        for page in slots.differences(&self.base.1.slots).chain(sentry.take_dirty()) {
            slots.load(page, &mut core.slots);
        }
        // The stack never gives up room, so it has as much as it had then.
        let mut words = mem::take(&mut core.stack.words);
        for page in 0..stack_words.div_ceil(PAGE_WORDS) {
            stack.load(page, &mut words[..*stack_words]);
        }
        *core = snapshot.core.clone_with(mem::take(&mut core.slots)).expect("a few kilobytes");
        (core.stack.words, core.stack.top) = (words, *stack_words);
        tape.wind_to(&snapshot.bookmark);
        self.base = (snapshot.step, snapshot.memory.clone());
        snapshot
    }

    /// Drops snapshots until they fit. The gaps grow with the root of their distance from `now`,
    /// so that a short way back stays quick and no way is very slow.
    fn thin(&mut self, now: u64) {
        let mut limit = self.budget.bytes;
        if self.ledger.bytes() > limit {
            // One copy of a large machine must not crowd out all the others.
            limit += self.base.1.slots.bytes() + self.base.1.stack.bytes();
        }
        while self.all.len() > self.budget.count || self.ledger.bytes() > limit {
            let loss = |index: &usize| {
                let [before, own, after] = [index - 1, *index, index + 1].map(|n| self.all[n].step);
                u128::from(after - before).pow(2).checked_div(own.abs_diff(now).into())
            };
            let inner = (1..self.all.len() - 1).filter(|index| loss(index).is_some());
            let Some(cheapest) = inner.min_by_key(loss) else { return };
            self.all.remove(cheapest);
        }
    }
}

/// The slots beyond the MASS change without an event.
fn touch_registers(core: &Core, sentry: &mut Sentry) {
    let image = &core.image;
    sentry.touch(image.flow.layout.total as usize..image.bytecode.first_constant.0 as usize);
}
