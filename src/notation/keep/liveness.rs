//! Finds which of a group's locals are still needed after each call.
//!
//! A local is needed at a point if it may be read from there on before it is written. The analysis
//! walks each body backwards: a read makes a local needed, and a write ends that. What follows an
//! operand of `&&` or `||` depends on its truth, so the walk carries one set for each truth.
//!
//! ```text
//! before:  f(g) && W(x, R(y)) || put(R(z))
//! needed:  y z     y z           z
//! after:   keep(y, 2, f(g)) && W(x, R(y)) || put(R(z))
//! ```
//!
//! After `f(g)`, `y` and `z` are needed if it is true, and `z` if it is false. `x` is never read.
//!
//! A loop is a state that shares the group's locals. Each body has a summary of what is needed
//! before it and after it. A call of such a state adds to the second and takes the first, and the
//! bodies are walked in rounds until no summary grows.
//!
//! A call that may re-enter the group may also run its callbacks, so it reads what they need.

use rustc_hash::FxHashMap;

use super::address_set::AddressSet;
use super::groups::{Callee, GroupCode};
use super::needed::{After, Needed};
use crate::kernel::{Folder, Logic, Node, NodeId, Running, StateNumber, Tree, UnaryOp};
use crate::notation::draft::StateKind;
use crate::source::with_stack;

/// Loops, however deep, settle in a few walks. States that call each other in a tangle may not, and
/// after this many walks of one body every local is taken to be needed.
const MOST_WALKS: usize = 32;

/// What one group needs.
#[derive(Default)]
pub struct Needs {
    /// After each `f` that may re-enter the group.
    pub after_calls: FxHashMap<NodeId, Needed>,
    /// After `main`, for each state that falls through to it.
    pub after_main: Vec<(StateNumber, Needed)>,
    /// What the states that escape need when they are called.
    pub read_by_callbacks: AddressSet,
}

/// Analyses the group at `position`.
pub fn analyse(tree: &Tree, group: &GroupCode, position: usize) -> Needs {
    let may_be_reentered = group.calls.values().any(|call| call.callee.may_reenter())
        || group.bodies.iter().any(|body| body.falls_through);
    if !may_be_reentered {
        return Needs::default();
    }
    let mut liveness = Liveness::new(tree, group, position);
    liveness.settle();
    let mut needs = liveness.needs;
    for (body, summary) in group.bodies.iter().zip(liveness.summaries) {
        // All that is needed after a `do` is its result.
        let needs_nothing = body.kind == StateKind::Do && !body.is_result_used;
        if let Some(number) = body.number
            && body.falls_through
            && !needs_nothing
        {
            needs.after_main.push((number, summary.after.if_true));
        }
    }
    needs
}

/// What is known so far of one body.
#[derive(Default)]
struct Summary {
    before: Needed,
    /// What the callers need once it has returned.
    after: After,
    /// The round in which it was last walked.
    round: usize,
    walks: usize,
    is_being_walked: bool,
}

struct Liveness<'a> {
    tree: &'a Tree,
    folder: Folder<'a>,
    group: &'a GroupCode,
    /// For each call of the group's `do` by its own name, from the whole call to the `f` in it.
    recursive_calls: FxHashMap<NodeId, NodeId>,
    /// One for each of the group's bodies.
    summaries: Vec<Summary>,
    needs: Needs,
    round: usize,
    /// Whether any summary has grown in this round.
    has_grown: bool,
}

impl<'a> Liveness<'a> {
    fn new(tree: &'a Tree, group: &'a GroupCode, position: usize) -> Self {
        let recursive_calls = group
            .calls
            .iter()
            .filter(|&(&node, call)| call.callee == Callee::Entry(position) && call.whole != node)
            .map(|(&node, call)| (call.whole, node));
        let summaries = group.bodies.iter().map(|body| {
            // The caller reads the result once the state has returned.
            let result = body.result.map(|result| Needed::default().before_read(result));
            Summary { after: After::always(result.unwrap_or_default()), ..Summary::default() }
        });
        Self {
            tree,
            folder: Folder::new(tree, Running::Any),
            group,
            recursive_calls: recursive_calls.collect(),
            summaries: summaries.collect(),
            needs: Needs::default(),
            round: 0,
            has_grown: true,
        }
    }

    /// Walks the bodies until no summary grows.
    fn settle(&mut self) {
        while self.has_grown {
            self.has_grown = false;
            self.round += 1;
            for body in 0..self.summaries.len() {
                self.walk_once_a_round(body);
            }
            if self.summaries.iter().any(|summary| summary.walks == MOST_WALKS) {
                self.assume_all_are_needed();
            }
        }
    }

    /// Makes every summary as large as it can be, so that the next round is the last.
    fn assume_all_are_needed(&mut self) {
        let all = Needed { locals: self.group.locals.clone().into(), runs_callbacks: true };
        for call in self.group.calls.values() {
            if let Callee::Inner(body) = call.callee {
                self.summaries[body].after = After::always(all.clone());
            }
        }
        for summary in &mut self.summaries {
            summary.before = all.clone();
            summary.walks = 0;
        }
        if self.group.bodies.iter().any(|body| body.escapes) {
            self.needs.read_by_callbacks = all.locals;
        }
        self.has_grown = true;
    }

    fn walk_once_a_round(&mut self, body: usize) {
        if self.summaries[body].round != self.round {
            self.walk(body);
        }
    }

    /// Brings the summary of the body at `position` up to date.
    fn walk(&mut self, position: usize) {
        let body = &self.group.bodies[position];
        let summary = &mut self.summaries[position];
        if summary.is_being_walked || summary.walks == MOST_WALKS {
            return;
        }
        summary.is_being_walked = true;
        summary.round = self.round;
        summary.walks += 1;
        let mut after = summary.after.clone();
        if body.falls_through {
            after.if_true = after.if_true.before_callbacks(&self.needs.read_by_callbacks);
        }

        let before = self.before(body.root, after);

        if body.escapes {
            self.needs.read_by_callbacks = self.needs.read_by_callbacks.union(&before.locals);
        }
        let summary = &mut self.summaries[position];
        let before = summary.before.union(&before);
        self.has_grown |= before != summary.before;
        summary.before = before;
        summary.is_being_walked = false;
    }

    /// What is needed before `node`.
    fn before(&mut self, node: NodeId, mut after: After) -> Needed {
        if after.if_false != after.if_true
            && let Some(value) = self.folder.value(node)
        {
            after = After::always(if value == 0 { after.if_false } else { after.if_true });
        }
        with_stack(|| match self.recursive_calls.get(&node) {
            // The parameters that it writes are the callee's. The caller's come back afterwards.
            Some(&call) => {
                let arguments = self.before_operation(node, After::default());
                arguments.union(&self.before_reentry(call, &after))
            }
            None => self.before_operation(node, after),
        })
    }

    fn before_operation(&mut self, node: NodeId, after: After) -> Needed {
        let tree = self.tree;
        match tree[node] {
            Node::Logic(Logic::And, ref operands) => {
                operands.iter().rfold(after.if_true, |next, &operand| {
                    self.before(operand, After { if_false: after.if_false.clone(), if_true: next })
                })
            }
            Node::Logic(Logic::Or, ref operands) => {
                operands.iter().rfold(after.if_false, |next, &operand| {
                    self.before(operand, After { if_false: next, if_true: after.if_true.clone() })
                })
            }
            Node::Unary(UnaryOp::Not, operand) => {
                self.before(operand, After { if_false: after.if_true, if_true: after.if_false })
            }
            Node::Read(address) if let Some(local) = self.local(address) => {
                after.either().before_read(local)
            }
            Node::Write(address, value) if let Some(local) = self.local(address) => {
                self.before(value, After::always(after.either().before_write(local)))
            }
            Node::Call(number) => {
                let needed = self.before_call(node, after);
                self.before(number, After::always(needed))
            }
            // A chain may be too long to recurse over.
            Node::Binary(..) => {
                let is_link = |link| link == node || !self.recursive_calls.contains_key(&link);
                let (first, links) = tree.chain(node, is_link);
                let rest = links.iter().map(|link| link.right);
                self.before_each(std::iter::once(first).chain(rest), after.either())
            }
            ref other => self.before_each(other.operands(), after.either()),
        }
    }

    /// What is needed before `operands`, all of which are evaluated in turn.
    fn before_each(
        &mut self,
        operands: impl DoubleEndedIterator<Item = NodeId>,
        after: Needed,
    ) -> Needed {
        operands.rfold(after, |next, operand| match self.tree[operand] {
            Node::Number(_) => next,
            _ => self.before(operand, After::always(next)),
        })
    }

    /// What is needed when the state of the `f` that is `node` is entered.
    fn before_call(&mut self, node: NodeId, after: After) -> Needed {
        let call = self.group.calls[&node];
        match call.callee {
            Callee::Inner(body) => self.before_inner_state(body, &after),
            Callee::Outside => after.either(),
            // `before` sees to the whole of such a call.
            _ if self.recursive_calls.contains_key(&call.whole) => after.either(),
            _ => self.before_reentry(node, &after),
        }
    }

    fn before_inner_state(&mut self, body: usize, after: &After) -> Needed {
        let known = &mut self.summaries[body].after;
        let all = known.union(after);
        if all == *known {
            self.walk_once_a_round(body);
        } else {
            *known = all;
            self.has_grown = true;
            self.walk(body);
        }
        let summary = &self.summaries[body];
        if summary.is_being_walked {
            // This is a loop's next round. What is needed after the loop is known already, and to
            // wait until that has come round would take a walk for each level of nesting.
            return summary.before.union(&summary.after.either());
        }
        summary.before.clone()
    }

    /// Notes what is needed after the `f` that is `node`, which may re-enter the group, and gives
    /// what is needed before it.
    fn before_reentry(&mut self, node: NodeId, after: &After) -> Needed {
        let call = self.group.calls[&node];
        let mut needed = after.either();
        let before = needed.before_callbacks(&self.needs.read_by_callbacks);
        // A callback may be called again, and its callers do not keep the locals that it assigns.
        // Its computed calls are left out: that is how a callback loops, so they stay tail calls.
        if self.group.bodies[call.body].is_in_callback && call.callee != Callee::Computed {
            needed.locals = before.locals.clone();
        }
        self.needs.after_calls.insert(node, needed);
        before
    }

    /// The address that the node `address` is written as, if that is one of the group's locals. A
    /// body also touches the parameters and the results of the states that it calls.
    fn local(&self, address: NodeId) -> Option<u32> {
        let address = u32::try_from(self.tree.number(address)?).ok()?;
        self.group.locals.contains(&address).then_some(address)
    }
}
