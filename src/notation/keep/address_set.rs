//! A set of addresses, held as runs. Runs are what `keep` takes, and locals mostly live in runs.

use std::ops::Range;
use std::rc::Rc;

/// A set with more runs than this takes in its smallest gaps. To keep a local that is not needed
/// does no harm, and it bounds the cost of each operation and the `keep`s of each call.
const MOST_RUNS: usize = 16;

/// A set that may hold more addresses than were put into it. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AddressSet {
    /// They are in order, and neither overlap nor touch.
    runs: Rc<[Range<u32>]>,
}

impl From<Range<u32>> for AddressSet {
    fn from(run: Range<u32>) -> Self {
        Self::from_ordered(vec![run])
    }
}

impl AddressSet {
    /// The set of `runs`, which are in order and neither overlap nor touch. Some may be empty.
    fn from_ordered(mut runs: Vec<Range<u32>>) -> Self {
        runs.retain(|run| !run.is_empty());
        while runs.len() > MOST_RUNS
            && let Some(at) = (1..runs.len()).min_by_key(|&at| runs[at].start - runs[at - 1].end)
        {
            runs[at - 1].end = runs[at].end;
            runs.remove(at);
        }
        Self { runs: runs.into() }
    }

    /// Its runs, from low addresses to high ones.
    pub fn runs(&self) -> &[Range<u32>] {
        &self.runs
    }

    /// What is left of its runs without the addresses in `holes`. Unlike a set, this is exact.
    pub fn runs_outside(&self, holes: &[Range<u32>]) -> Vec<Range<u32>> {
        let mut runs = self.runs.to_vec();
        for hole in holes.iter().filter(|hole| !hole.is_empty()) {
            runs = runs.iter().flat_map(|run| around(run, hole)).collect();
            runs.retain(|run| !run.is_empty());
        }
        runs
    }

    /// Whether it has no address.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether it has `address`.
    pub fn contains(&self, address: u32) -> bool {
        let after = self.runs.partition_point(|run| run.start <= address);
        self.runs[..after].last().is_some_and(|run| run.contains(&address))
    }

    /// This set and `address`.
    pub fn with(&self, address: u32) -> Self {
        if self.contains(address) {
            return self.clone();
        }
        self.union(&Self::from(address..address + 1))
    }

    /// This set less `address`.
    pub fn without(&self, address: u32) -> Self {
        if !self.contains(address) {
            return self.clone();
        }
        let hole = address..address + 1;
        Self::from_ordered(self.runs.iter().flat_map(|run| around(run, &hole)).collect())
    }

    /// This set and `other`.
    pub fn union(&self, other: &Self) -> Self {
        if other.is_empty() || self == other {
            return self.clone();
        }
        if self.is_empty() {
            return other.clone();
        }
        let mut all = [self.runs(), other.runs()].concat();
        all.sort_by_key(|run| run.start);
        let mut joined: Vec<Range<u32>> = Vec::with_capacity(all.len());
        for run in all {
            match joined.last_mut() {
                Some(last) if run.start <= last.end => last.end = last.end.max(run.end),
                _ => joined.push(run),
            }
        }
        Self::from_ordered(joined)
    }
}

/// The parts of `run` below and above `hole`. Either may be empty.
fn around(run: &Range<u32>, hole: &Range<u32>) -> [Range<u32>; 2] {
    [run.start..run.end.min(hole.start), run.start.max(hole.end)..run.end]
}
