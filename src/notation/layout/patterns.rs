//! Evaluates the patterns of each `match`, and warns of those that can never be the first to fit.

use std::collections::BTreeMap;

use super::constants::Evaluator;
use crate::notation::draft::Pattern;
use crate::notation::report::Attempt;
use crate::source::{Diagnostic, Span};

/// Looks at the arms of one `match`.
pub fn check_arms(arms: &[Vec<Pattern>], evaluator: &mut Evaluator) -> Attempt {
    let mut taken = Ranges::default();
    for patterns in arms {
        let mut useless: Vec<(Span, &str)> = Vec::new();
        for pattern in patterns {
            let low = evaluator.value(pattern.low, "a pattern")?;
            let high = evaluator.value(pattern.high, "a pattern")?;
            match low.zip(high) {
                Some((low, high)) if low > high => {
                    useless.push((pattern.span, "a range is empty unless its lower end is first"));
                }
                Some((low, high)) if taken.covers(low, high) => {
                    useless.push((pattern.span, "earlier patterns take all of its values"));
                }
                Some((low, high)) => taken.add(low, high),
                None => {}
            }
        }
        let message = if useless.len() == patterns.len() {
            useless.truncate(1);
            "this arm can never run"
        } else {
            "this pattern can never be the one that fits"
        };
        for (span, hint) in useless {
            evaluator.reporter.warn(Diagnostic::warning(span, message).hint(hint));
        }
    }
    Ok(())
}

/// A set of numbers, as ranges that neither overlap nor touch.
#[derive(Default)]
struct Ranges {
    /// The last number of each range, by its first.
    ends: BTreeMap<i64, i64>,
}

impl Ranges {
    fn covers(&self, low: i64, high: i64) -> bool {
        self.ends.range(..=low).next_back().is_some_and(|(_, &end)| end >= high)
    }

    fn add(&mut self, mut low: i64, mut high: i64) {
        while let Some((&start, &end)) = self.ends.range(..=high.saturating_add(1)).next_back()
            && end >= low.saturating_sub(1)
        {
            self.ends.remove(&start);
            low = low.min(start);
            high = high.max(end);
        }
        self.ends.insert(low, high);
    }
}
