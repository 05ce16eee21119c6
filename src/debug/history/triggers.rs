//! From an event to the breakpoints that it triggers, in a time that does not grow with their
//! number.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::fast::vm::{Observation, Pc};
use crate::kernel::{Address, Event, StateNumber};

/// The events that trigger one breakpoint.
#[derive(Clone)]
pub enum EventPattern {
    /// A call or a tail call of one of these states.
    States(Vec<StateNumber>),
    /// An event that one of these instructions makes.
    Instructions(Vec<Pc>),
    /// The host call with this name.
    HostCall(&'static str),
    /// A write that changes one of these cells, of which there is one at least.
    Change(Range<u32>),
}

/// The patterns of all breakpoints, indexed. Each table leads to the numbers of breakpoints.
pub struct Triggers {
    by_state: FxHashMap<StateNumber, Vec<u64>>,
    /// Whether any state of `by_state` has this low byte. The dispatch loop can afford to ask this.
    state_filter: [bool; 256],
    by_instruction: FxHashMap<usize, Vec<u64>>,
    pub instructions: InstructionSet,
    by_host_call: FxHashMap<&'static str, Vec<u64>>,
    by_cell: RangeIndex,
}

impl Default for Triggers {
    fn default() -> Self {
        Self {
            by_state: FxHashMap::default(),
            state_filter: [false; 256],
            by_instruction: FxHashMap::default(),
            instructions: InstructionSet::default(),
            by_host_call: FxHashMap::default(),
            by_cell: RangeIndex::default(),
        }
    }
}

impl Triggers {
    pub fn add(&mut self, breakpoint: u64, pattern: &EventPattern) {
        match pattern {
            EventPattern::States(states) => {
                for &state in states {
                    self.by_state.entry(state).or_default().push(breakpoint);
                    self.state_filter[low_byte(state)] = true;
                }
            }
            EventPattern::Instructions(instructions) => {
                for &pc in instructions {
                    self.by_instruction.entry(pc.index()).or_default().push(breakpoint);
                    self.instructions.insert(pc);
                }
            }
            EventPattern::HostCall(name) => {
                self.by_host_call.entry(name).or_default().push(breakpoint);
            }
            EventPattern::Change(cells) => self.by_cell.insert(cells.clone(), breakpoint),
        }
    }

    /// Whether a call of `state` may trigger a breakpoint.
    #[inline(always)]
    pub fn may_have_state(&self, state: StateNumber) -> bool {
        self.state_filter[low_byte(state)]
    }

    /// The breakpoints that an event triggers, in no particular order.
    pub fn triggered_by(&self, observation: &Observation) -> impl Iterator<Item = u64> {
        let by_name = match observation.event {
            Event::Call(state) | Event::Tail(state) => self.by_state.get(&state),
            Event::Host { name, .. } => self.by_host_call.get(name),
            Event::Return(_) | Event::Write { .. } => None,
        };
        let changed_cell = match observation.event {
            Event::Write { address, old, new } if old != new => Some(address),
            _ => None,
        };
        let by_instruction = self.by_instruction.get(&observation.pc.index());
        let by_cell = changed_cell.into_iter().flat_map(|cell| self.by_cell.containing(cell));
        by_name.into_iter().chain(by_instruction).flatten().copied().chain(by_cell)
    }
}

fn low_byte(state: StateNumber) -> usize {
    usize::from(state.0 as u8)
}

/// A set of instructions that the dispatch loop can afford to look into.
#[derive(Default)]
pub struct InstructionSet {
    is_member: Vec<bool>,
}

impl InstructionSet {
    pub fn insert(&mut self, pc: Pc) {
        if self.is_member.len() <= pc.index() {
            self.is_member.resize(pc.index() + 1, false);
        }
        self.is_member[pc.index()] = true;
    }

    #[inline(always)]
    pub fn contains(&self, pc: Pc) -> bool {
        self.is_member.get(pc.index()) == Some(&true)
    }

    pub fn is_empty(&self) -> bool {
        self.is_member.is_empty()
    }
}

impl FromIterator<Pc> for InstructionSet {
    fn from_iter<I: IntoIterator<Item = Pc>>(instructions: I) -> Self {
        let mut set = Self::default();
        for pc in instructions {
            set.insert(pc);
        }
        set
    }
}

/// Finds the watched ranges that contain a cell.
///
/// A range of up to 2ⁿ cells lies in one or two aligned blocks of 2ⁿ cells, and is filed under
/// those. A look-up tries the one block of each size that the cell is in. It meets few ranges in
/// vain, since each range is more than half as long as its blocks.
#[derive(Default)]
struct RangeIndex {
    /// Each value of n that some range has.
    levels: Vec<u32>,
    blocks: FxHashMap<AlignedBlock, Vec<WatchedRange>>,
}

/// The 2^`level` cells from `number` × 2^`level` on.
#[derive(PartialEq, Eq, Hash)]
struct AlignedBlock {
    level: u32,
    number: u64,
}

struct WatchedRange {
    cells: Range<u32>,
    breakpoint: u64,
}

impl RangeIndex {
    fn insert(&mut self, cells: Range<u32>, breakpoint: u64) {
        let level = u64::from(cells.end - cells.start).next_power_of_two().ilog2();
        if !self.levels.contains(&level) {
            self.levels.push(level);
        }
        for number in u64::from(cells.start) >> level..=u64::from(cells.end - 1) >> level {
            let range = WatchedRange { cells: cells.clone(), breakpoint };
            self.blocks.entry(AlignedBlock { level, number }).or_default().push(range);
        }
    }

    fn containing(&self, Address(cell): Address) -> impl Iterator<Item = u64> {
        self.levels
            .iter()
            .map(move |&level| AlignedBlock { level, number: u64::from(cell) >> level })
            .filter_map(|block| self.blocks.get(&block))
            .flatten()
            .filter(move |range| range.cells.contains(&cell))
            .map(|range| range.breakpoint)
    }
}
