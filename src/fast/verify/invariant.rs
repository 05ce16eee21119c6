//! The search for what holds at the header of a loop.
//!
//! The guess for a header is what holds on the way in, loosened for the slots that the loop
//! changes. Nothing here has to be right: the solver accepts a guess only if every back edge bears
//! it out.
//!
//! *Widening* loosens a guess that has failed, in ever larger steps so that it soon holds. That
//! overshoots, so *narrowing* then tightens it to what really comes round. For a loop that starts
//! with `i = 0` and ends in `i = i + 2; if i < 100`:
//!
//! | step | guess for `i` | what comes round |
//! |---|---|---|
//! | on the way in | 0 | 2 |
//! | widening | 0 to 2 | 2 to 4 |
//! | widening | 0 to 4 | 2 to 6 |
//! | widening | 0 to 2³¹ | 2 to 99 |
//! | narrowing | 0 to 99 | 2 to 99 |

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::facts::Facts;
use crate::fast::flow::Slot;

/// Where widening stops on its way to every value. A counter within the inner ones does not wrap
/// when it is stepped, so its other bound survives.
const THRESHOLDS: [i128; 7] = [
    Bounds::ALL.min,
    Bounds::ALL.min + 1,
    -(1 << 31),
    0,
    1 << 31,
    Bounds::ALL.max - 1,
    Bounds::ALL.max,
];

/// How the guess for one header differs from what holds on the way in.
#[derive(Default)]
pub struct Invariant {
    changing: BTreeMap<Slot, Changing>,
}

/// A slot that the loop changes.
struct Changing {
    /// The values that it may have besides those that it comes in with.
    bounds: Bounds,
    /// The sides of `bounds` that narrowing has found. The others are those of [`Bounds::NONE`].
    narrowed: Bounds,
    widenings: u32,
}

impl Invariant {
    /// Turns what holds on the way in into the guess.
    pub fn apply(&self, facts: &mut Facts) {
        for (&slot, changing) in &self.changing {
            facts.loosen(slot, changing.bounds);
        }
    }

    /// Gives up each fact of `guess` that does not hold on the back edges. Returns whether there
    /// were any. A slot's bounds grow only as far as they must `delay` times, and then jump to
    /// thresholds.
    pub fn widen(&mut self, guess: &Facts, back_edges: &Facts, delay: u32) -> bool {
        let mut has_widened = false;
        for &fact in guess.all().iter().filter(|&&fact| !back_edges.imply(fact)) {
            let changing = self.changing.entry(fact.slot).or_insert(Changing {
                bounds: Bounds::NONE,
                narrowed: Bounds::NONE,
                widenings: 0,
            });
            let actual = back_edges.about(fact.slot).bounds;
            let is_exact = changing.widenings < delay;
            let needed = if is_exact { actual } else { out_to_thresholds(actual) };
            if actual.min < fact.bounds.min {
                changing.bounds.min = needed.min;
            }
            if actual.max > fact.bounds.max {
                changing.bounds.max = needed.max;
            }
            changing.widenings += 1;
            has_widened = true;
        }
        has_widened
    }

    /// Tightens each bound to what holds on the back edges. The bounds that this has never helped
    /// are searched for again, as they may have grown only because another had overshot.
    pub fn narrow(&mut self, back_edges: &Facts) {
        for (&slot, changing) in &mut self.changing {
            let actual = back_edges.about(slot).bounds;
            if actual.min > changing.bounds.min {
                changing.narrowed.min = actual.min;
            }
            if actual.max < changing.bounds.max {
                changing.narrowed.max = actual.max;
            }
            changing.bounds = changing.narrowed;
            changing.widenings = 0;
        }
    }
}

/// The tightest bounds around `bounds` whose ends are thresholds.
fn out_to_thresholds(bounds: Bounds) -> Bounds {
    let first_not_below = THRESHOLDS.partition_point(|&threshold| threshold < bounds.max);
    let first_above = THRESHOLDS.partition_point(|&threshold| threshold <= bounds.min);
    Bounds::between(THRESHOLDS[first_above - 1], THRESHOLDS[first_not_below])
}
