//! A set of addresses, held as runs: that is what `keep` takes, and locals mostly live in runs.

use std::ops::Range;
use std::rc::Rc;

/// Cheap to clone. The runs are in order, and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AddressSet(Rc<[Range<u32>]>);

impl AddressSet {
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
            false => self.union(&Self(std::iter::once(address..address + 1).collect())),
        }
    }

    pub fn without(&self, address: u32) -> Self {
        if !self.contains(address) {
            return self.clone();
        }
        let halves = |run: &Range<u32>| {
            [run.start..run.end.min(address), run.start.max(address + 1)..run.end]
        };
        Self(self.0.iter().flat_map(halves).filter(|run| !run.is_empty()).collect())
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
        Self(runs.into())
    }
}
