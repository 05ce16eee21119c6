//! Range analysis: follows an interval for each value, to remove index checks, to divide by powers
//! of two with a shift or a mask, and to remove tests that always go one way.
//!
//! A round walks the graph forwards. An operation gives its result an interval, a test or a check
//! restricts its operands, and the intervals are joined where paths meet. At the header of a loop,
//! the round assumes what holds on the way in. If a back edge then exceeds one of those bounds, the
//! bound is given up (*widening*) and another round follows. Once every assumption has held, a last
//! round rewrites the graph.
//!
//! ```text
//! before                       after
//!
//!       i = 0                        i = 0
//! test: if i >= 8 goto done    test: if i >= 8 goto done     i is 0, then widened to 0 or more
//!       %0 = i / 2                   %0 = i >> 1             i is from 0 to 7
//!       row[%0] = i                  row[%0] = i, in range   if `row` has at least 4 cells
//!       if i < 0 goto done
//!       i = i + 1                    i = i + 1
//!       goto test                    goto test
//! ```
//!
//! An edge to a block that only makes a test goes straight on if the intervals on that edge decide
//! the test (*jump threading*). That turns `found = 1` and a later `if found` into one jump.
//!
//! Nothing is known after a call, which may change any cell.

use super::interval::Interval;
use super::known_ranges::{KnownRanges, SlotRange};
use crate::fast::flow::{Block, BlockId, Graph, Op, Terminator, Value};
use crate::kernel::{BinaryOp, Layout};

/// A graph whose assumptions still fail after this many rounds is left as it is, which keeps the
/// pass linear.
const MAX_ROUNDS: usize = 12;
/// An edge is threaded past at most this many tests, for the same reason.
const MAX_THREADED_TESTS: usize = 8;

/// Runs the pass on a graph that is in reverse postorder. Some blocks may become unreachable.
pub fn apply_ranges(graph: &mut Graph, layout: Layout) {
    let mut analysis = Analysis {
        layout,
        is_header: graph.headers(),
        widenings: vec![Vec::new(); graph.blocks.len()],
    };
    let has_loops = analysis.is_header.contains(&true);
    if !has_loops || analysis.reach_fixed_point(graph) {
        analysis.round(graph, Mode::Rewrite);
    }
}

/// Whether a round changes the graph.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Analyse,
    Rewrite,
}

/// What lasts from round to round. Its vectors are indexed by block.
struct Analysis {
    layout: Layout,
    is_header: Vec<bool>,
    /// The intervals that a header joins to those that come in, to give up the bounds that failed.
    widenings: Vec<Vec<SlotRange>>,
}

impl Analysis {
    /// Widens until every assumption holds. Returns whether that happened in time.
    fn reach_fixed_point(&mut self, graph: &mut Graph) -> bool {
        for _ in 0..MAX_ROUNDS {
            if self.round(graph, Mode::Analyse) {
                return true;
            }
        }
        false
    }

    /// Walks the graph once. Returns whether every back edge kept within what its header assumed.
    fn round(&mut self, graph: &mut Graph, mode: Mode) -> bool {
        let mut on_entry: Vec<Option<KnownRanges>> = vec![None; graph.blocks.len()];
        on_entry[BlockId::ENTRY.index()] = Some(KnownRanges::new(self.layout));
        let mut is_stable = true;
        for id in graph.ids() {
            let Some(mut known) = on_entry[id.index()].take() else { continue };
            if self.is_header[id.index()] {
                for &SlotRange { slot, interval } in &self.widenings[id.index()] {
                    known.set(slot, known.of_slot(slot).join(interval));
                }
                on_entry[id.index()] = Some(known.clone());
            }

            let block = &mut graph[id];
            let original = block.terminator;
            visit_ops(block, &mut known, mode);
            let mut rewritten = original;
            let edges = visit_terminator(&mut rewritten, known, self.layout);
            let mut targets = [None; 2];
            for (position, (&target, known)) in original.targets().iter().zip(&edges).enumerate() {
                targets[position] = known.as_ref().map(|known| self.thread(graph, target, known));
            }
            if mode == Mode::Rewrite {
                // A branch that has become a jump has only the edge that is taken.
                for (old, new) in rewritten.targets_mut().iter_mut().zip(targets.iter().flatten()) {
                    *old = *new;
                }
                graph[id].terminator = rewritten;
            }

            for (target, known) in targets.into_iter().zip(edges) {
                let (Some(target), Some(known)) = (target, known) else { continue };
                let is_back_edge = target <= id;
                match &mut on_entry[target.index()] {
                    Some(assumed) if is_back_edge => {
                        is_stable &= !self.widen(target, assumed, &known);
                    }
                    // This loop was entered only in its middle, so its header has not been visited.
                    None if is_back_edge => is_stable = false,
                    Some(from_other_edges) => from_other_edges.join(&known),
                    unreached => *unreached = Some(known),
                }
            }
        }
        is_stable
    }

    /// Where an edge to `target` ends up, past the tests that what is `known` on it decides. It
    /// stops at the header of a loop, which so keeps its one entry.
    fn thread(&self, graph: &Graph, mut target: BlockId, known: &KnownRanges) -> BlockId {
        for _ in 0..MAX_THREADED_TESTS {
            let Block { ops, terminator: Terminator::Branch(condition, next), .. } = &graph[target]
            else {
                break;
            };
            if !ops.is_empty() || self.is_header[target.index()] {
                break;
            }
            match known.decides(*condition) {
                // A new way back to a header could change which blocks make up its loop.
                Some(truth) if next[usize::from(truth)] > target => {
                    target = next[usize::from(truth)]
                }
                _ => break,
            }
        }
        target
    }

    /// Gives up the bounds that `header` assumed and a back edge exceeds. Returns whether there
    /// were any.
    fn widen(&mut self, header: BlockId, assumed: &KnownRanges, back_edge: &KnownRanges) -> bool {
        let mut has_widened = false;
        for SlotRange { slot, interval } in assumed.iter() {
            let actual = back_edge.of_slot(slot);
            if !actual.is_within(interval) {
                let interval = interval.widening_for(actual);
                self.widenings[header.index()].push(SlotRange { slot, interval });
                has_widened = true;
            }
        }
        has_widened
    }
}

/// Moves `known` from the start of `block` to its terminator.
fn visit_ops(block: &mut Block, known: &mut KnownRanges, mode: Mode) {
    match mode {
        Mode::Analyse => {
            for &(mut op, _) in &block.ops {
                rewrite_op(&mut op, known);
                record_op(op, known);
            }
        }
        Mode::Rewrite => block.ops.retain_mut(|(op, _)| {
            rewrite_op(op, known);
            let is_needed = !is_redundant_check(*op, known);
            record_op(*op, known);
            is_needed
        }),
    }
}

/// Makes `op` as cheap as what is `known` before it allows.
fn rewrite_op(op: &mut Op, known: &KnownRanges) {
    for input in op.inputs_mut() {
        propagate_constant(input, known);
    }
    match op {
        // Division rounds towards 0 and a shift rounds down, so they agree only from 0 upwards.
        Op::Binary { op, x, y: Value::Const(divisor @ 1..), .. }
            if op.divides()
                && divisor.count_ones() == 1
                && known.of(*x).is_within(Interval::NON_NEGATIVE) =>
        {
            if *op == BinaryOp::Div {
                *op = BinaryOp::Shr;
                *divisor = divisor.trailing_zeros().into();
            } else {
                *op = BinaryOp::And;
                *divisor -= 1;
            }
        }
        Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
            let valid = Interval::indices(element.length.into());
            element.is_in_range |= known.of(element.index).is_within(valid);
        }
        _ => {}
    }
}

/// Replaces `input` by a constant if it can have only one value.
fn propagate_constant(input: &mut Value, known: &KnownRanges) {
    if let Some(number) = known.of(*input).as_constant() {
        *input = Value::Const(number);
    }
}

/// Whether `op` is a check that passes even with the shortest length that it can be given.
fn is_redundant_check(op: Op, known: &KnownRanges) -> bool {
    let Op::Check { index, length } = op else { return false };
    known.of(index).is_within(Interval::indices(known.of(length).low))
}

/// Moves `known` from just before `op` to just after it.
fn record_op(op: Op, known: &mut KnownRanges) {
    match op {
        Op::Move { to, from } => known.set(to, known.of(from)),
        Op::Unary { to, op, x } => known.set(to, Interval::unary(op, known.of(x))),
        Op::Binary { to, op, x, y } => {
            known.set(to, Interval::binary(op, known.of(x), known.of(y)));
        }
        Op::Check { index, length } => {
            known.restrict(index, Interval::indices(known.of(length).high));
        }
        _ => {
            if let Op::Load { from: element, .. } | Op::Store { to: element, .. } = op {
                known.restrict(element.index, Interval::indices(element.length.into()));
            }
            let written = op.written();
            known.forget(|slot| written.contains(&slot));
        }
    }
}

/// Turns a branch that always goes one way into a jump. Returns what is known on each of the edges
/// that `terminator` had, or `None` for an edge that is never taken.
fn visit_terminator(
    terminator: &mut Terminator,
    mut known: KnownRanges,
    layout: Layout,
) -> [Option<KnownRanges>; 2] {
    for input in terminator.inputs_mut() {
        propagate_constant(input, &known);
    }
    // Few temporaries outlive their block, and the others would crowd out the cells.
    let is_tested = |slot| terminator.input_slots().any(|input| input == slot);
    known.forget(|slot| slot.is_temporary(layout) && !is_tested(slot));

    match *terminator {
        Terminator::Branch(condition, [on_false, on_true]) => {
            let if_false = known.clone().assuming(condition.negated());
            let if_true = known.assuming(condition);
            if if_false.is_none() {
                *terminator = Terminator::Jump(on_true);
            } else if if_true.is_none() {
                *terminator = Terminator::Jump(on_false);
            }
            [if_false, if_true]
        }
        Terminator::Call { .. } => [Some(KnownRanges::new(layout)), Some(KnownRanges::new(layout))],
        _ => [Some(known), None],
    }
}
