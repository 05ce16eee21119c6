//! Finds which of a group's locals are still needed after each call.
//!
//! A local is needed at a point if it may be read from there on before it is written. The analysis
//! walks each body backwards: a read makes a local needed, and a write ends that. What follows an
//! operand of `&&` or `||` depends on its truth, so the walk carries one set for each truth.
//!
//! ```text
//! code        f(g) && W(x, R(y))  ||  put(R(x) + R(z))
//! needed    ↑ x y z  ↑ y z          ↑ x z               ↑ nothing
//! ```
//!
//! If `f(g)` is true then `y` and `z` are needed, and if it is false `x` and `z`. So it keeps all
//! three.
//!
//! A loop is a state that shares the group's locals. Each body has a summary of what is needed
//! before it and after it. A call of such a state adds to the second and takes the first, and the
//! bodies are walked in rounds until no summary grows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::address_set::AddressSet;
use super::groups::{Callee, GroupCode};
use crate::kernel::{Folder, Logic, Node, NodeId, Running, Tree, UnaryOp};
use crate::notation::draft::StateKind;
use crate::source::with_stack;

/// Loops, however deep, settle in a few walks. States that call each other in a tangle may not, and
/// after this many walks of one body every local is taken to be needed.
const MOST_WALKS: usize = 32;

/// The nodes of `group` to put a `keep` around, each with what it must keep.
pub fn needed_after_calls(tree: &Tree, group: &GroupCode) -> FxHashMap<NodeId, AddressSet> {
    let mut liveness = Liveness::new(tree, group);
    while liveness.has_grown {
        liveness.has_grown = false;
        liveness.round += 1;
        for body in 0..group.bodies.len() {
            liveness.walk_once_a_round(body);
        }
        if liveness.summaries.iter().any(|summary| summary.walks == MOST_WALKS) {
            liveness.assume_all_are_needed();
        }
    }
    liveness.keeps
}

/// What is needed after an expression, by the truth that it yields.
#[derive(Clone, Default, PartialEq)]
struct After {
    if_false: AddressSet,
    if_true: AddressSet,
}

impl After {
    fn always(needed: AddressSet) -> Self {
        Self { if_false: needed.clone(), if_true: needed }
    }

    fn either(&self) -> AddressSet {
        self.if_false.union(&self.if_true)
    }

    fn union(&self, other: &Self) -> Self {
        Self {
            if_false: self.if_false.union(&other.if_false),
            if_true: self.if_true.union(&other.if_true),
        }
    }
}

/// What is known so far of one body.
#[derive(Default)]
struct Summary {
    before: AddressSet,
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
    /// One for each of the group's bodies.
    summaries: Vec<Summary>,
    /// What the group's callbacks need. Any call that may re-enter the group may run one.
    read_by_callbacks: AddressSet,
    /// Whether the body that is being walked is a callback, or is written inside one.
    is_in_callback: bool,
    /// The `f`s whose `keep` goes around the whole of a recursive call.
    covered: FxHashSet<NodeId>,
    keeps: FxHashMap<NodeId, AddressSet>,
    round: usize,
    /// Whether any summary has grown in this round.
    has_grown: bool,
}

impl<'a> Liveness<'a> {
    fn new(tree: &'a Tree, group: &'a GroupCode) -> Self {
        let summaries = group.bodies.iter().map(|body| {
            // The caller reads the result once the state has returned.
            let result = body.result.map(|result| AddressSet::from(result..result + 1));
            Summary { after: After::always(result.unwrap_or_default()), ..Summary::default() }
        });
        Self {
            tree,
            folder: Folder::new(tree, Running::Any),
            group,
            summaries: summaries.collect(),
            read_by_callbacks: AddressSet::default(),
            is_in_callback: false,
            covered: FxHashSet::default(),
            keeps: FxHashMap::default(),
            round: 0,
            has_grown: true,
        }
    }

    /// Makes every summary as large as it can be, so that the next round is the last.
    fn assume_all_are_needed(&mut self) {
        let all = AddressSet::from(self.group.locals.clone());
        for callee in self.group.callees.values() {
            if let Callee::Inner(body) = *callee {
                self.summaries[body].after = After::always(all.clone());
            }
        }
        for summary in &mut self.summaries {
            summary.before = all.clone();
            summary.walks = 0;
        }
        if self.group.bodies.iter().any(|body| body.kind == StateKind::Callback) {
            self.read_by_callbacks = all;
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
        let after = summary.after.clone();

        let was_in_callback = self.is_in_callback;
        self.is_in_callback = body.is_in_callback;
        let before = self.before(body.root, after);
        self.is_in_callback = was_in_callback;

        if body.kind == StateKind::Callback {
            self.read_by_callbacks = self.read_by_callbacks.union(&before);
        }
        let summary = &mut self.summaries[position];
        let before = summary.before.union(&before);
        self.has_grown |= before != summary.before;
        summary.before = before;
        summary.is_being_walked = false;
    }

    /// What is needed before `node`.
    fn before(&mut self, node: NodeId, after: After) -> AddressSet {
        let after = match self.folder.value(node) {
            Some(0) => After::always(after.if_false),
            Some(_) => After::always(after.if_true),
            None => after,
        };
        with_stack(|| match self.group.recursive_calls.get(&node) {
            // The parameters that it writes are the callee's. The caller's come back afterwards.
            Some(&call) => {
                self.covered.insert(call);
                let kept = self.keep(node, &after, Callee::Reentrant);
                self.before_operation(node, After::default()).union(&kept)
            }
            None => self.before_operation(node, after),
        })
    }

    fn before_operation(&mut self, node: NodeId, after: After) -> AddressSet {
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
                after.either().with(local)
            }
            Node::Write(address, value) if let Some(local) = self.local(address) => {
                self.before(value, After::always(after.either().without(local)))
            }
            Node::Call(number) => {
                let needed = self.before_call(node, after);
                self.before(number, After::always(needed))
            }
            // A chain may be too long to recurse over.
            Node::Binary(..) => {
                let is_link =
                    |link| link == node || !self.group.recursive_calls.contains_key(&link);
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
        after: AddressSet,
    ) -> AddressSet {
        operands.rfold(after, |next, operand| self.before(operand, After::always(next)))
    }

    /// What is needed when the state of the `f` that is `call` is entered.
    fn before_call(&mut self, call: NodeId, after: After) -> AddressSet {
        match self.group.callees[&call] {
            Callee::Inner(body) => self.before_inner_state(body, &after),
            Callee::Outside => after.either(),
            _ if self.covered.contains(&call) => after.either(),
            callee => self.keep(call, &after, callee),
        }
    }

    fn before_inner_state(&mut self, body: usize, after: &After) -> AddressSet {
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

    /// Notes what to keep around `node`, which may re-enter the group, and gives what is needed
    /// before it.
    fn keep(&mut self, node: NodeId, after: &After, callee: Callee) -> AddressSet {
        let needed = after.either();
        let with_callbacks = needed.union(&self.read_by_callbacks);
        // A callback may be called again. Its computed calls are left out, since that is how a
        // callback loops, and those must stay tail calls.
        let keeps_for_next_time = self.is_in_callback && callee != Callee::Computed;
        self.keeps.insert(node, if keeps_for_next_time { with_callbacks.clone() } else { needed });
        with_callbacks
    }

    /// The address that the node `address` is written as, if that is one of the group's locals. A
    /// body also touches the parameters and the results of the states that it calls.
    fn local(&self, address: NodeId) -> Option<u32> {
        let address = u32::try_from(self.tree.number(address)?).ok()?;
        self.group.locals.contains(&address).then_some(address)
    }
}
