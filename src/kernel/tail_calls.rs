//! Which calls are tail calls. That is part of what a program means, since it decides whether a
//! loop can run for ever, so it is decided from the text and no optimiser changes it.
//!
//! A call is a tail call if all that is left after it is to return its truth, or a constant truth.
//! The analysis walks each state backwards from its end, and carries what is left to do for either
//! truth of the node in hand. With `a` = 1 in `(a - 1 || f(2) && f(3) & 0) && (a - 2 || …)`:
//!
//! | after | if it is false | if it is true | so it is |
//! |---|---|---|---|
//! | `f(3)` | return false | return false | a tail call that forces false |
//! | `f(2)` | return false | work | an ordinary call |
//!
//! The compiler in `fast/flow` finds the same calls by looking at its flow graphs, and
//! `tests/agreement` holds the two to the same events.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fixed_states::FixedStates;
use super::fold::{Folder, Running};
use super::numbers::StateNumber;
use super::operators::{BinaryOp, Logic, UnaryOp};
use super::program::Kernel;
use super::tree::{Effects, Node, NodeId};
use crate::source::with_stack;

/// A call that takes the place of its caller.
#[derive(Clone, Copy)]
pub struct TailCall {
    /// What the caller would have returned whatever the call yields, as `{ f(a); }` yields 0.
    /// `None` if it would have returned the call's own truth.
    pub forced_truth: Option<bool>,
}

/// The tail calls of a program.
pub struct TailCalls {
    /// The states that were analysed one at a time.
    fixed: FxHashSet<StateNumber>,
    /// Each tail call, by its state and its node. `None` stands for all states that are not fixed.
    calls: FxHashMap<(Option<StateNumber>, NodeId), TailCall>,
}

impl TailCalls {
    /// Finds the tail calls in each of `states`, and in the other states taken as one.
    pub fn new(kernel: &Kernel, states: &FixedStates) -> Self {
        let folder = Folder::new(&kernel.tree, Running::Any);
        let mut analysis = Analysis { kernel, folder, state: None, calls: FxHashMap::default() };
        let at_the_end = [Remainder::Returns(false), Remainder::Returns(true)];
        for state in states.numbers.iter().copied().map(Some).chain([None]) {
            analysis.state = state;
            analysis.folder.assume(state.map_or(states.others, Running::State));
            analysis.before_test(kernel.root, at_the_end);
        }
        Self { fixed: states.numbers.iter().copied().collect(), calls: analysis.calls }
    }

    /// What kind of tail call the `f` at `call` is in the state `caller`, if it is one.
    pub fn get(&self, caller: StateNumber, call: NodeId) -> Option<TailCall> {
        let state = self.fixed.get(&caller).copied();
        self.calls.get(&(state, call)).copied()
    }
}

/// What a state has left to do at some point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Remainder {
    /// It only has to return this truth.
    Returns(bool),
    /// It has more to do than that.
    Work,
}

/// Each `before_…` method is told what is left after a node. It notes the tail calls in that node,
/// and says what is left before it.
struct Analysis<'a> {
    kernel: &'a Kernel,
    folder: Folder<'a>,
    state: Option<StateNumber>,
    calls: FxHashMap<(Option<StateNumber>, NodeId), TailCall>,
}

impl Analysis<'_> {
    /// The truth of `node` chooses what comes next: `after[0]` if it is false, else `after[1]`.
    fn before_test(&mut self, node: NodeId, mut after: [Remainder; 2]) -> Remainder {
        let known = self.folder.value(node);
        if let Some(value) = known {
            after = [after[usize::from(value != 0)]; 2];
        }
        let [if_false, if_true] = after;
        with_stack(|| match self.kernel.tree[node] {
            _ if after == [Remainder::Work; 2] => Remainder::Work,
            Node::Logic(logic, _) => self.before_chain(node, logic, after),
            Node::Unary(UnaryOp::Not, operand) => self.before_test(operand, [if_true, if_false]),
            Node::Call(_) => self.before_call(node, after),
            _ if known.is_some() => self.before_effects(node, if_true),
            _ if if_false != if_true => Remainder::Work,
            // The test chooses nothing, so it is no work unless its operands are.
            Node::Binary(op, left, right) if op.is_a_test() => {
                self.before_values(left, right, if_true)
            }
            _ => self.before_value(node, if_true),
        })
    }

    /// Each operand of an `&&` or `||` either decides the whole, or is followed by the next one.
    fn before_chain(&mut self, chain: NodeId, logic: Logic, after: [Remainder; 2]) -> Remainder {
        let deciding = usize::from(logic.deciding_truth());
        let mut remainder = after[1 - deciding];
        for operand in self.folder.reachable_operands(chain).into_iter().rev() {
            let mut after_operand = [remainder; 2];
            after_operand[deciding] = after[deciding];
            remainder = self.before_test(operand, after_operand);
        }
        remainder
    }

    /// Notes `call` as a tail call if only a return follows it. The call itself is always work.
    fn before_call(&mut self, call: NodeId, after: [Remainder; 2]) -> Remainder {
        let forced_truth = match after {
            [Remainder::Returns(false), Remainder::Returns(true)] => None,
            [Remainder::Returns(one), Remainder::Returns(other)] if one == other => Some(one),
            _ => return Remainder::Work,
        };
        self.calls.insert((self.state, call), TailCall { forced_truth });
        Remainder::Work
    }

    /// The value of `node` is not needed, as in `node & 0`. Only what acts or can fault is work.
    fn before_effects(&mut self, mut node: NodeId, mut after: Remainder) -> Remainder {
        // This loops over left operands, since a chain of operators can be very long.
        while after != Remainder::Work {
            node = match self.kernel.tree[node] {
                Node::Number(_) | Node::State => return after,
                Node::Logic(..) | Node::Call(_) => return self.before_test(node, [after; 2]),
                Node::Unary(_, operand) | Node::Keep { count: 0, body: operand, .. } => operand,
                Node::Read(address) if self.is_fixed_cell(address) => address,
                Node::Binary(op, left, right) if !self.folder.may_divide_by_zero(op, right) => {
                    after = with_stack(|| self.before_effects(right, after));
                    left
                }
                _ => break,
            };
        }
        Remainder::Work
    }

    /// The value of `node` is needed. Taking it from a cell or from `a` is no work. Nor is adding
    /// a 0 to it, as in `(f(2) & 0) + R(5)`, which is how a block or a call yields a number.
    fn before_value(&mut self, node: NodeId, after: Remainder) -> Remainder {
        if self.folder.value(node).is_some() {
            return self.before_effects(node, after);
        }
        match self.kernel.tree[node] {
            Node::State | Node::Read(_) => self.before_effects(node, after),
            Node::Binary(BinaryOp::Add | BinaryOp::Or, left, right)
                if self.folder.value(left) == Some(0) || self.folder.value(right) == Some(0) =>
            {
                with_stack(|| self.before_values(left, right, after))
            }
            _ => Remainder::Work,
        }
    }

    /// The values of `left` and then `right` are needed.
    fn before_values(&mut self, left: NodeId, right: NodeId, after: Remainder) -> Remainder {
        let left_must_wait =
            self.folder.value(left).is_none() && self.kernel.tree.has(right, Effects::ACTS);
        if left_must_wait {
            return Remainder::Work;
        }
        let between = self.before_value(right, after);
        self.before_value(left, between)
    }

    /// Whether `address` is known, and in range.
    fn is_fixed_cell(&mut self, address: NodeId) -> bool {
        let value = self.folder.value(address);
        value.is_some_and(|value| self.kernel.checked_address(address, value).is_ok())
    }
}
