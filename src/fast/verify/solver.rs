//! Proves the claims of a model by forward dataflow.
//!
//! A round walks the blocks in order, with a guess at the header of each loop. The proof is one
//! round in which every back edge bears its guess out and every claim follows from the facts before
//! it. By induction over the steps of a run, those facts are then always true. The other rounds
//! only look for the guesses.
//!
//! A round takes time in proportion to the model, since the facts at a point are limited.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::facts::{Facts, Unreachable};
use super::invariant::Invariant;
use super::model::{Model, Step};
use super::slice;
use super::violation::{Cause, Violation};
use crate::fast::flow::{BlockId, Slot, Value};

/// Past this many facts, old ones are forgotten. It is more than twice what the optimiser keeps.
const MAX_FACTS: usize = 128;
/// A claim that is still unproved after the guesses have been narrowed this often is a violation.
const MAX_NARROWINGS: usize = 8;
/// How often a bound grows exactly before it is widened, in the first attempt and in the second.
const SHORT_DELAY: u32 = 2;
const LONG_DELAY: u32 = 256;

/// Proves every claim of `model`, or names one that it cannot prove.
pub fn prove(model: Model) -> Result<(), Violation> {
    let mut steps = model.nodes.iter().flat_map(|node| &node.steps);
    if !steps.any(|step| matches!(step, Step::Claim { .. })) {
        return Ok(());
    }
    // The first attempt is much quicker, and nearly always enough. It falls short if a claim holds
    // only because a test of some other slot never lets an edge be taken, or if two slots that
    // bound each other have both overshot.
    solve(&slice::relevant_part(&model), SHORT_DELAY).or_else(|_| solve(&model, LONG_DELAY))
}

fn solve(model: &Model, widening_delay: u32) -> Result<(), Violation> {
    let mut solver = Solver { last_uses: last_uses(model), model, headers: headers(model) };
    let mut narrowings = 0;
    loop {
        let round = solver.round();
        if solver.widen(&round, widening_delay) {
            continue;
        }
        match round.first_unproved {
            None => return Ok(()),
            Some(violation) if narrowings == MAX_NARROWINGS => return Err(violation),
            Some(_) => solver.narrow(&round),
        }
        narrowings += 1;
    }
}

/// Where a step is. A block's guards come after its last step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StepPosition {
    block: BlockId,
    step: usize,
}

/// The last place, in the order of the blocks, where each slot is read.
fn last_uses(model: &Model) -> FxHashMap<Slot, StepPosition> {
    let mut last_uses = FxHashMap::default();
    for (block, node) in model.blocks() {
        for (position, step) in node.steps.iter().enumerate() {
            let here = StepPosition { block, step: position };
            last_uses.extend(step.inputs().into_iter().map(|slot| (slot, here)));
        }
        let end = StepPosition { block, step: node.steps.len() };
        let guards = node.edges.iter().filter_map(|edge| edge.guard);
        let tested = guards.flat_map(|guard| [guard.x, guard.y]).filter_map(Value::slot);
        last_uses.extend(tested.map(|slot| (slot, end)));
    }
    last_uses
}

/// What one walk over the model has found.
#[derive(Default)]
struct Round {
    /// What was assumed at each header that a forward edge reached.
    guesses: BTreeMap<BlockId, Facts>,
    /// What holds on all the back edges to each header.
    back_edges: BTreeMap<BlockId, Facts>,
    first_unproved: Option<Violation>,
}

struct Solver<'a> {
    model: &'a Model,
    last_uses: FxHashMap<Slot, StepPosition>,
    headers: BTreeMap<BlockId, LoopHeader>,
}

/// The header of a loop.
#[derive(Default)]
struct LoopHeader {
    invariant: Invariant,
    /// The loop has been entered in its middle only, so there is no way in to base a guess on.
    assumes_nothing: bool,
}

/// The blocks that a back edge points to.
fn headers(model: &Model) -> BTreeMap<BlockId, LoopHeader> {
    let mut headers = BTreeMap::new();
    for (block, node) in model.blocks() {
        for edge in node.edges.iter().filter(|edge| edge.target <= block) {
            headers.insert(edge.target, LoopHeader::default());
        }
    }
    headers
}

impl Solver<'_> {
    fn round(&self) -> Round {
        let mut round = Round::default();
        let mut forward_edges = BTreeMap::from([(BlockId::ENTRY, Facts::default())]);
        for (&block, header) in &self.headers {
            if header.assumes_nothing {
                forward_edges.insert(block, Facts::default());
            }
        }
        while let Some((block, mut facts)) = forward_edges.pop_first() {
            if let Some(header) = self.headers.get(&block) {
                header.invariant.apply(&mut facts);
                round.guesses.insert(block, facts.clone());
            }
            if self.visit_steps(block, &mut facts, &mut round.first_unproved).is_err() {
                continue;
            }
            for edge in &self.model.nodes[block.index()].edges {
                let mut facts = facts.clone();
                if let Some(guard) = edge.guard
                    && facts.assume(guard).is_err()
                {
                    continue;
                }
                let start = StepPosition { block: edge.target, step: 0 };
                facts.forget(|slot| self.is_spent_temporary(slot, start));
                let edges =
                    if edge.target > block { &mut forward_edges } else { &mut round.back_edges };
                edges.entry(edge.target).and_modify(|all| all.merge(&facts)).or_insert(facts);
            }
        }
        round
    }

    /// Moves `facts` from the start of `block` to its end.
    fn visit_steps(
        &self,
        block: BlockId,
        facts: &mut Facts,
        first_unproved: &mut Option<Violation>,
    ) -> Result<(), Unreachable> {
        for (number, step) in self.model.nodes[block.index()].steps.iter().enumerate() {
            self.make_room(facts, StepPosition { block, step: number });
            match *step {
                Step::Assign { to, formula } => facts.assign(to, formula),
                Step::Forget(ref slots) => facts.forget(|slot| slots.contains(&slot)),
                Step::Check { index, length } => facts.assume_index(index, length)?,
                Step::Claim { index, length, position } => {
                    let valid = Bounds::between(0, i128::from(length) - 1);
                    if !valid.includes(facts.bounds(index)) {
                        let cause = Cause::UnprovedIndex { position };
                        first_unproved.get_or_insert(Violation { block, cause });
                    }
                    // In a round that proves the claim, this adds nothing. In the others it keeps
                    // the guesses from growing further than they need to.
                    facts.assume_index(index, Value::Const(length.into()))?;
                }
            }
        }
        Ok(())
    }

    /// Forgets the oldest spent temporaries, and then the oldest cells, while there are too many
    /// facts. An index that waits for its store, in a temporary or on the stack, is never
    /// forgotten.
    fn make_room(&self, facts: &mut Facts, here: StepPosition) {
        while facts.all().len() > MAX_FACTS {
            let mut slots = facts.all().iter().map(|fact| fact.slot);
            let spent = slots.clone().find(|&slot| self.is_spent_temporary(slot, here));
            let oldest_cell = slots.find(|&slot| slot < self.model.temporaries.start);
            let Some(victim) = spent.or(oldest_cell) else { return };
            facts.forget(|slot| slot == victim);
        }
    }

    /// Whether `slot` is a temporary that nothing reads from `here` on.
    fn is_spent_temporary(&self, slot: Slot, here: StepPosition) -> bool {
        self.model.temporaries.contains(&slot)
            && self.last_uses.get(&slot).is_none_or(|&last_use| last_use < here)
    }

    /// Loosens the guesses that `round` has not borne out. Returns whether there were any.
    fn widen(&mut self, round: &Round, delay: u32) -> bool {
        let mut has_widened = false;
        for (block, header) in &mut self.headers {
            let Some(back_edges) = round.back_edges.get(block) else { continue };
            if let Some(guess) = round.guesses.get(block) {
                has_widened |= header.invariant.widen(guess, back_edges, delay);
            } else {
                header.assumes_nothing = true;
                has_widened = true;
            }
        }
        has_widened
    }

    fn narrow(&mut self, round: &Round) {
        for (block, header) in &mut self.headers {
            if let Some(back_edges) = round.back_edges.get(block) {
                header.invariant.narrow(back_edges);
            }
        }
    }
}
