//! A set of addresses, held as runs: that is what `keep` takes, and locals mostly live in runs.

use std::ops::Range;
use std::rc::Rc;

/// Beyond this many runs a set takes in its smallest gaps. Keeping a local that is not needed does
/// no harm, and so each operation and each call has a bounded cost.
const MOST_RUNS: usize = 16;

/// Cheap to clone. The runs are in order, and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AddressSet(Rc<[Range<u32>]>);

impl From<Range<u32>> for AddressSet {
    fn from(run: Range<u32>) -> Self {
        Self::of(vec![run])
    }
}

impl AddressSet {
    fn of(mut runs: Vec<Range<u32>>) -> Self {
        runs.retain(|run| !run.is_empty());
        while runs.len() > MOST_RUNS
            && let Some(at) = (1..runs.len()).min_by_key(|&at| runs[at].start - runs[at - 1].end)
        {
            runs[at - 1].end = runs.remove(at).end;
        }
        Self(runs.into())
    }

    pub fn runs(&self) -> &[Range<u32>] {
        &self.0
    }

    fn contains(&self, address: u32) -> bool {
        let after = self.0.partition_point(|run| run.start <= address);
        self.0[..after].last().is_some_and(|run| run.contains(&address))
    }

    pub fn with(&self, address: u32) -> Self {
        match self.contains(address) {
            true => self.clone(),
            false => self.union(&(address..address + 1).into()),
        }
    }

    pub fn without(&self, address: u32) -> Self {
        if !self.contains(address) {
            return self.clone();
        }
        let halves = |run: &Range<u32>| {
            [run.start..run.end.min(address), run.start.max(address + 1)..run.end]
        };
        Self::of(self.0.iter().flat_map(halves).collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        if Rc::ptr_eq(&self.0, &other.0) || other.0.is_empty() {
            return self.clone();
        }
        let mut runs = [self.runs(), other.runs()].concat();
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let joins = next.start <= run.end;
            if joins {
                run.end = run.end.max(next.end);
            }
            joins
        });
        Self::of(runs)
    }
}
