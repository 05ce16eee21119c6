//! Program slicing: drops from a model all that no claim depends on.
//!
//! A slot is relevant if it is the index of a claim, or if a relevant slot is computed from it or
//! compared with it. Most slots are not, and leaving them out keeps the solver's facts few.
//!
//! ```text
//! before                    after
//!
//! if i < n                  if i < n
//! sum = sum + i
//! claim i < 8               claim i < 8
//! if sum < 100
//! ```
//!
//! The facts stay true, because an irrelevant slot is then never mentioned and so never has any.

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Model, Step};
use crate::fast::flow::{Slot, Value};

/// `model` without the assignments, checks and guards that are about irrelevant slots.
pub fn relevant_part(model: &Model) -> Model {
    let relevant = relevant_slots(model);
    let mut slice = model.clone();
    let is_kept = |value: Value| value.slot().is_none_or(|slot| relevant.contains(&slot));
    for node in &mut slice.nodes {
        node.steps.retain(|step| match *step {
            Step::Assign { to, .. } => relevant.contains(&to),
            Step::Check { index, .. } => is_kept(index),
            Step::Forget(_) | Step::Claim { .. } => true,
        });
        for edge in &mut node.edges {
            edge.guard = edge.guard.filter(|guard| is_kept(guard.x) && is_kept(guard.y));
        }
    }
    slice
}

fn relevant_slots(model: &Model) -> FxHashSet<Slot> {
    let mut worklist = Vec::new();
    let mut dependencies: FxHashMap<Slot, Vec<Slot>> = FxHashMap::default();
    let mut add_dependency = |of: Value, on: Value| {
        if let (Value::Slot(of), Value::Slot(on)) = (of, on) {
            dependencies.entry(of).or_default().push(on);
        }
    };
    for node in &model.nodes {
        for step in &node.steps {
            match *step {
                Step::Assign { to, formula } => {
                    for operand in formula.slots() {
                        add_dependency(Value::Slot(to), Value::Slot(operand));
                    }
                }
                Step::Check { index, length } => add_dependency(index, length),
                Step::Claim { index, .. } => worklist.extend(index.slot()),
                Step::Forget(_) => {}
            }
        }
        for guard in node.edges.iter().filter_map(|edge| edge.guard) {
            add_dependency(guard.x, guard.y);
            add_dependency(guard.y, guard.x);
        }
    }

    let mut relevant = FxHashSet::default();
    while let Some(slot) = worklist.pop() {
        relevant.insert(slot);
        worklist.extend(dependencies.remove(&slot).unwrap_or_default());
    }
    relevant
}
