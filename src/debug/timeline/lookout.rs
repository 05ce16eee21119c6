//! The observer of every run on a timeline. It is compiled into the dispatch loop, so it only
//! counts and looks at one table; all else waits until that says that an event may matter.

use std::ops::Range;

use super::pages::PAGE_WORDS;
use crate::fast::vm::{Image, Observation, Observer, Pc};
use crate::kernel::{Address, Event, StateNumber};

/// Events to stop at.
#[derive(Clone)]
pub enum Trap {
    /// A call of one of these states, in order.
    States(Vec<StateNumber>),
    /// An event of one of these instructions, in order.
    Code(Vec<Pc>),
    /// A write that changes one of these cells.
    Cells(Range<u32>),
}

impl Trap {
    pub fn catches(&self, seen: &Observation) -> bool {
        match (self, seen.event) {
            (Self::States(states), Event::Call(state) | Event::Tail(state)) => {
                states.binary_search(&state).is_ok()
            }
            (Self::Code(code), _) => code.binary_search(&seen.pc).is_ok(),
            (Self::Cells(cells), Event::Write { address, old, new }) => {
                old != new && cells.contains(&address.0)
            }
            _ => false,
        }
    }
}

/// The page is as it was in the last snapshot that was taken or restored.
const CLEAN: u8 = 1;
const WATCHED: u8 = 2;

/// The traps, the tables that rule most events out, and the pages that have been written.
pub struct Sentry {
    traps: Vec<Trap>,
    pages: Vec<u8>,
    dirty: Vec<usize>,
    /// By the low byte of a state's number.
    states: [bool; 256],
    /// By instruction. Empty if no trap is in the code.
    code: Vec<bool>,
}

impl Sentry {
    pub fn new(slots: usize) -> Self {
        Self {
            traps: Vec::new(),
            pages: vec![CLEAN; slots.div_ceil(PAGE_WORDS)],
            dirty: Vec::new(),
            states: [false; 256],
            code: Vec::new(),
        }
    }

    pub fn set_traps(&mut self, traps: Vec<Trap>, image: &Image) {
        self.pages.iter_mut().for_each(|page| *page &= !WATCHED);
        (self.states, self.code) = ([false; 256], Vec::new());
        for trap in &traps {
            match trap {
                Trap::States(states) => {
                    states.iter().for_each(|state| self.states[state.0 as u8 as usize] = true);
                }
                Trap::Code(code) => {
                    self.code.resize(image.bytecode.origins.len(), false);
                    code.iter().for_each(|pc| self.code[pc.index()] = true);
                }
                Trap::Cells(cells) => {
                    let pages = pages_of(cells.start as usize..cells.end as usize);
                    self.pages[pages].iter_mut().for_each(|page| *page |= WATCHED);
                }
            }
        }
        self.traps = traps;
    }

    pub fn has_traps_in_code(&self) -> bool {
        !self.code.is_empty()
    }

    /// Notes that these slots may have changed.
    pub fn touch(&mut self, slots: Range<usize>) {
        for page in pages_of(slots) {
            if self.pages[page] & CLEAN != 0 {
                self.pages[page] &= !CLEAN;
                self.dirty.push(page);
            }
        }
    }

    pub fn touch_cell(&mut self, address: Address) {
        self.touch(address.index()..address.index() + 1);
    }

    pub fn dirty_pages(&self) -> usize {
        self.dirty.len()
    }

    /// The pages that have been touched. They count as clean from now on.
    pub fn take_dirty(&mut self) -> Vec<usize> {
        self.dirty.iter().for_each(|&page| self.pages[page] |= CLEAN);
        std::mem::take(&mut self.dirty)
    }
}

fn pages_of(slots: Range<usize>) -> Range<usize> {
    slots.start / PAGE_WORDS..slots.end.div_ceil(PAGE_WORDS)
}

/// One run's orders, and its findings.
pub struct Watch<'a> {
    pub sentry: &'a mut Sentry,
    /// The steps still to be made.
    pub left: u64,
    /// A return from this depth or less stops the run.
    pub floor: u64,
    /// Whether traps do.
    pub is_armed: bool,
    /// The last event that was looked at closely, with what was `left` after it.
    pub last: Option<(u64, Observation)>,
}

impl Watch<'_> {
    #[cold]
    #[inline(never)]
    fn look_closely(&mut self, seen: Observation) -> bool {
        self.last = Some((self.left, seen));
        match seen.event {
            Event::Write { address, .. } => self.sentry.touch_cell(address),
            Event::Return(_) if seen.depth <= self.floor => return false,
            _ => {}
        }
        self.left > 0 && !(self.is_armed && self.sentry.traps.iter().any(|it| it.catches(&seen)))
    }
}

/// A run without traps in the code gets a loop of its own, which does not look for them.
pub struct Lookout<'a, const IN_CODE: bool>(pub Watch<'a>);

impl<const IN_CODE: bool> Observer for Lookout<'_, IN_CODE> {
    #[inline(always)]
    fn observe(&mut self, seen: Observation) -> bool {
        let watch = &mut self.0;
        watch.left -= 1;
        let is_dull = watch.left != 0
            && match seen.event {
                Event::Write { address, .. } => {
                    watch.sentry.pages[address.index() / PAGE_WORDS] == 0
                }
                Event::Call(state) | Event::Tail(state) => {
                    !watch.sentry.states[state.0 as u8 as usize]
                }
                Event::Return(_) => seen.depth > watch.floor,
                Event::Host { .. } => false,
            }
            && !(IN_CODE && watch.sentry.code[seen.pc.index()]);
        is_dull || watch.look_closely(seen)
    }
}
