//! Follows the range of each value, to drop index checks, sign fixes and settled tests.

use super::interval::Interval;
use crate::fast::flow::{Condition, Element, Graph, Op, Slot, Terminator, Test, Value};
use crate::kernel::{BinaryOp, Layout};

/// Older ranges are forgotten, and a graph that has not settled is left alone: both keep the pass
/// linear.
const MOST_RANGES: usize = 32;
const MOST_ROUNDS: usize = 12;

/// The graph must be in order.
pub fn use_ranges(graph: &mut Graph, layout: Layout) {
    let is_header = graph.headers();
    let has_loops = is_header.contains(&true);
    let mut pass = Pass { layout, is_header, loosened: vec![Vec::new(); graph.blocks.len()] };
    if !has_loops || (0..MOST_ROUNDS).any(|_| pass.round(graph, false)) {
        pass.round(graph, true);
    }
}

struct Pass {
    layout: Layout,
    is_header: Vec<bool>,
    /// By loop header: the bounds that a back edge has broken, which are given up.
    loosened: Vec<Vec<(Slot, Interval)>>,
}

impl Pass {
    /// Goes through the graph once, assuming at each loop what holds on the way in, less what has been
    /// given up. Returns whether the back edges bear that out.
    fn round(&mut self, graph: &mut Graph, rewrites: bool) -> bool {
        let mut on_entry: Vec<Option<Ranges>> = vec![None; graph.blocks.len()];
        on_entry[0] = Some(Ranges { known: Vec::new(), layout: self.layout });
        let mut has_settled = true;
        for id in graph.ids() {
            let Some(mut ranges) = on_entry[id.index()].take() else { continue };
            for &(slot, bounds) in &self.loosened[id.index()] {
                ranges.set(slot, ranges.of(Value::Slot(slot)).join(bounds));
            }
            on_entry[id.index()] = self.is_header[id.index()].then(|| ranges.clone());
            let block = &mut graph[id];
            let (original, mut terminator) = (block.terminator, block.terminator);
            if rewrites {
                block.ops.retain_mut(|(op, _)| ranges.rewrite_op(op));
            } else {
                block.ops.iter().for_each(|&(mut op, _)| _ = ranges.rewrite_op(&mut op));
            }
            let edges = ranges.rewrite_terminator(if rewrites {
                &mut block.terminator
            } else {
                &mut terminator
            });
            for (&target, after) in original.targets().iter().zip(edges) {
                let Some(after) = after else { continue };
                match &mut on_entry[target.index()] {
                    Some(assumed) if target <= id => {
                        let broken = assumed.broken_by(&after);
                        has_settled &= broken.is_empty();
                        self.loosened[target.index()].extend(broken);
                    }
                    // A loop that is entered only in its middle has no assumption to check.
                    None if target <= id => has_settled = false,
                    Some(others) => others.join(&after),
                    unreached => *unreached = Some(after),
                }
            }
        }
        has_settled
    }
}

#[derive(Clone)]
struct Ranges {
    known: Vec<(Slot, Interval)>,
    layout: Layout,
}

impl Ranges {
    fn of(&self, value: Value) -> Interval {
        match value {
            Value::Const(number) => Interval::new(number, number),
            Value::Slot(slot) => self
                .known
                .iter()
                .find(|range| range.0 == slot)
                .map_or(Interval::ANY, |range| range.1),
        }
    }

    fn set(&mut self, slot: Slot, interval: Interval) {
        if let Some(old) = self.known.iter().position(|range| range.0 == slot) {
            self.known.remove(old);
        }
        if interval == Interval::ANY || interval.is_empty() {
            return;
        }
        if self.known.len() == MOST_RANGES {
            self.known.remove(
                self.known.iter().position(|range| range.0.is_temporary(self.layout)).unwrap_or(0),
            );
        }
        self.known.push((slot, interval));
    }

    /// Learns that `value` is within `bounds`. Returns whether that is possible.
    fn narrow(&mut self, value: Value, bounds: Interval) -> bool {
        let narrowed = self.of(value).meet(bounds);
        value.slot().into_iter().for_each(|slot| self.set(slot, narrowed));
        !narrowed.is_empty()
    }

    fn join(&mut self, other: &Self) {
        self.known.retain_mut(|(slot, interval)| {
            *interval = interval.join(other.of(Value::Slot(*slot)));
            *interval != Interval::ANY
        });
    }

    /// For each bound that `actual` breaks, an interval to join with that removes it.
    fn broken_by(&self, actual: &Self) -> Vec<(Slot, Interval)> {
        let broken = self.known.iter().filter_map(|&(slot, assumed)| {
            let actual =
                Some(actual.of(Value::Slot(slot))).filter(|actual| !actual.is_within(assumed))?;
            let low = match actual.low {
                low if low >= assumed.low => i64::MAX,
                0.. => 0,
                _ => i64::MIN,
            };
            Some((
                slot,
                Interval::new(low, if actual.high > assumed.high { i64::MAX } else { i64::MIN }),
            ))
        });
        broken.collect()
    }

    /// Returns the ranges on each of the block's edges, or `None` for an edge that is never taken.
    fn rewrite_terminator(mut self, terminator: &mut Terminator) -> [Option<Self>; 2] {
        terminator.inputs_mut().for_each(|input| self.make_constant(input));
        let layout = self.layout;
        self.known.retain(|range| {
            !range.0.is_temporary(layout) || terminator.input_slots().any(|it| it == range.0)
        });
        match *terminator {
            Terminator::Branch(condition, [on_false, on_true]) => {
                let edges = [self.clone().assuming(condition.negated()), self.assuming(condition)];
                match edges {
                    [None, _] => *terminator = Terminator::Jump(on_true),
                    [_, None] => *terminator = Terminator::Jump(on_false),
                    _ => {}
                }
                edges
            }
            Terminator::Call { .. } => [(); 2].map(|()| Some(Self { known: Vec::new(), layout })),
            _ => [Some(self), None],
        }
    }

    fn make_constant(&self, input: &mut Value) {
        *input = self.of(*input).only_value().map_or(*input, Value::Const);
    }

    /// Returns whether `op` is still needed.
    fn rewrite_op(&mut self, op: &mut Op) -> bool {
        op.inputs_mut().for_each(|input| self.make_constant(input));
        let result = match op {
            Op::Move { from, .. } => self.of(*from),
            Op::Unary { op, x, .. } => Interval::unary(*op, self.of(*x)),
            Op::Binary { op, x, y, .. } => {
                if let Value::Const(power @ 1..) = *y
                    && power.count_ones() == 1
                    && self.of(*x).is_within(Interval::NATURAL)
                {
                    (*op, *y) = match *op {
                        BinaryOp::Div => {
                            (BinaryOp::Shr, Value::Const(power.trailing_zeros().into()))
                        }
                        BinaryOp::Rem => (BinaryOp::And, Value::Const(power - 1)),
                        other => (other, *y),
                    };
                }
                Interval::binary(*op, self.of(*x), self.of(*y))
            }
            Op::Check { index, length } => return !self.check(*index, self.of(*length)),
            Op::Load { from: element, .. } | Op::Store { to: element, .. } => {
                let Element { index, length, .. } = *element;
                element.is_in_range |=
                    self.check(index, Interval::new(length.into(), length.into()));
                Interval::ANY
            }
            _ => Interval::ANY,
        };
        match (op.output(), op.written()) {
            (Some(to), _) => self.set(to, result),
            (None, written) => self.known.retain(|range| !written.contains(&range.0)),
        }
        true
    }

    /// Learns that `0 <= index < length`. Returns whether that was known.
    fn check(&mut self, index: Value, length: Interval) -> bool {
        let was_known = self.of(index).is_within(Interval::new(0, length.low.saturating_sub(1)));
        self.narrow(index, Interval::new(0, length.high.saturating_sub(1)));
        was_known
    }

    fn assuming(mut self, Condition { test, x, y }: Condition) -> Option<Self> {
        let (left, right) = (self.of(x), self.of(y));
        let (for_x, for_y) = match test {
            Test::Lt => (
                Interval::new(i64::MIN, right.high.checked_sub(1)?),
                Interval::new(left.low.checked_add(1)?, i64::MAX),
            ),
            Test::Le => (Interval::new(i64::MIN, right.high), Interval::new(left.low, i64::MAX)),
            Test::Eq => (right, left),
            Test::Ne if right.only_value() == Some(left.low) => {
                (Interval::new(left.low.checked_add(1)?, i64::MAX), right)
            }
            Test::Ne if right.only_value() == Some(left.high) => {
                (Interval::new(i64::MIN, left.high.checked_sub(1)?), right)
            }
            _ => return Some(self),
        };
        (self.narrow(x, for_x) && self.narrow(y, for_y)).then_some(self)
    }
}
