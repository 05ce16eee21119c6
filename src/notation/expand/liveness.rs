//! Which of a group's locals are still needed after each call: a backward walk that follows the
//! short circuits, and goes through loops until nothing changes.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::address_set::AddressSet;
use super::states::StateId;
use crate::kernel::{Address, Folder, Logic, Node, NodeId, Running, Tree, UnaryOp};
use crate::source::with_stack;

/// One body of a group: its `do` or `main`, or a state written inside that.
pub struct Member {
    pub state: Option<StateId>,
    pub body: NodeId,
    pub result: Option<Address>,
    pub is_callback: bool,
    /// A callback, or a loop inside one.
    pub is_in_callback: bool,
}

/// What a call does to its caller's locals.
#[derive(Clone, Copy)]
pub enum Callee {
    /// Shares them.
    Inner(StateId),
    /// May overwrite them.
    Reentrant { is_computed: bool },
    /// Leaves them alone.
    Outside,
}

/// The locals needed next, by the truth that an expression yields: false, then true.
type Needs = [AddressSet; 2];

#[derive(Clone, Default)]
struct Summary {
    before: AddressSet,
    after: Needs,
    walked_in_round: usize,
    walks: usize,
    is_being_walked: bool,
}

/// Loops, however deep, settle in a few walks. States that call each other in a tangle may not.
const MOST_WALKS: usize = 32;

/// The nodes to put a `keep` around, in order, each with what it must keep.
pub fn needed_after_calls(
    tree: &Tree,
    members: &[Member],
    callees: &FxHashMap<NodeId, Callee>,
    recursive_calls: &FxHashMap<NodeId, NodeId>,
    locals: Range<u32>,
) -> Vec<(NodeId, AddressSet)> {
    let mut walk = Liveness {
        tree,
        folder: Folder::new(tree, Running::Any),
        members,
        positions: members
            .iter()
            .enumerate()
            .filter_map(|(at, member)| Some((member.state?, at)))
            .collect(),
        callees,
        recursive_calls,
        locals,
        summaries: vec![Summary::default(); members.len()],
        read_by_callbacks: AddressSet::default(),
        is_in_callback: false,
        covered: FxHashSet::default(),
        keeps: FxHashMap::default(),
        round: 0,
        has_changed: true,
    };
    for (member, summary) in members.iter().zip(&mut walk.summaries) {
        summary.after =
            both(member.result.map(|result| summary.before.with(result.0)).unwrap_or_default());
    }
    while std::mem::take(&mut walk.has_changed) {
        walk.round += 1;
        (0..members.len()).for_each(|member| walk.member(member, false));
        if walk.summaries.iter().any(|summary| summary.walks == MOST_WALKS) {
            walk.assume_all_are_needed();
        }
    }
    let mut keeps: Vec<_> = walk.keeps.into_iter().collect();
    keeps.sort_by_key(|keep| keep.0);
    keeps
}

fn both(needed: AddressSet) -> Needs {
    [needed.clone(), needed]
}

fn either([on_false, on_true]: &Needs) -> AddressSet {
    on_false.union(on_true)
}

struct Liveness<'a> {
    tree: &'a Tree,
    folder: Folder<'a>,
    members: &'a [Member],
    positions: FxHashMap<StateId, usize>,
    callees: &'a FxHashMap<NodeId, Callee>,
    recursive_calls: &'a FxHashMap<NodeId, NodeId>,
    /// The group's own. It also touches the parameters and results of those that it calls.
    locals: Range<u32>,
    summaries: Vec<Summary>,
    /// Any call that may re-enter the group may read these.
    read_by_callbacks: AddressSet,
    is_in_callback: bool,
    /// Calls whose `keep` goes around something larger.
    covered: FxHashSet<NodeId>,
    keeps: FxHashMap<NodeId, AddressSet>,
    round: usize,
    has_changed: bool,
}

impl Liveness<'_> {
    /// Around every state that is called from within the group. The next round is then the last.
    fn assume_all_are_needed(&mut self) {
        let all = AddressSet::from(self.locals.clone());
        for callee in self.callees.values() {
            if let Callee::Inner(state) = callee {
                self.summaries[self.positions[state]].after = both(all.clone());
            }
        }
        for summary in &mut self.summaries {
            (summary.before, summary.walks) = (all.clone(), 0);
        }
        if self.members.iter().any(|member| member.is_callback) {
            self.read_by_callbacks = all;
        }
        self.has_changed = true;
    }

    fn member(&mut self, at: usize, is_stale: bool) {
        let (member, summary) = (&self.members[at], &mut self.summaries[at]);
        let is_done = summary.walked_in_round == self.round && !is_stale;
        if summary.is_being_walked || is_done || summary.walks == MOST_WALKS {
            return;
        }
        summary.walks += 1;
        (summary.is_being_walked, summary.walked_in_round) = (true, self.round);
        let after = summary.after.clone();
        let outer = std::mem::replace(&mut self.is_in_callback, member.is_in_callback);
        let before = self.before(member.body, after);
        self.is_in_callback = outer;
        if member.is_callback {
            self.read_by_callbacks = self.read_by_callbacks.union(&before);
        }
        let summary = &mut self.summaries[at];
        let before = summary.before.union(&before);
        self.has_changed |= summary.before != before;
        (summary.before, summary.is_being_walked) = (before, false);
    }

    /// The locals needed before `node`, given those needed after it.
    fn before(&mut self, node: NodeId, after: Needs) -> AddressSet {
        let after = match self.folder.value(node) {
            Some(value) => both(after[usize::from(value != 0)].clone()),
            None => after,
        };
        with_stack(|| match self.recursive_calls.get(&node) {
            // What it writes is the callee's; the caller's locals come back afterwards.
            Some(&call) => {
                self.covered.insert(call);
                let kept = self.keep(node, &after, false);
                self.by_kind(node, Needs::default()).union(&kept)
            }
            None => self.by_kind(node, after),
        })
    }

    fn by_kind(&mut self, node: NodeId, after: Needs) -> AddressSet {
        let tree = self.tree;
        match tree[node] {
            Node::Logic(logic, ref operands) => {
                let [on_false, on_true] = after;
                let last = if logic == Logic::And { on_true.clone() } else { on_false.clone() };
                operands.iter().rfold(last, |next, &operand| match logic {
                    Logic::And => self.before(operand, [on_false.clone(), next]),
                    Logic::Or => self.before(operand, [next, on_true.clone()]),
                })
            }
            Node::Unary(UnaryOp::Not, operand) => {
                let [on_false, on_true] = after;
                self.before(operand, [on_true, on_false])
            }
            Node::Read(address) if let Some(local) = self.local(address) => {
                either(&after).with(local)
            }
            Node::Write(address, value) if let Some(local) = self.local(address) => {
                self.before(value, both(either(&after).without(local)))
            }
            Node::Call(number) => {
                let needed = self.before_call(node, after);
                self.before(number, both(needed))
            }
            Node::Binary(..) => {
                let (first, links) = tree
                    .chain(node, |link| link == node || !self.recursive_calls.contains_key(&link));
                let operands = links.iter().rev().map(|link| link.right).chain([first]);
                operands.fold(either(&after), |next, operand| self.before(operand, both(next)))
            }
            ref other => other
                .operands()
                .rfold(either(&after), |next, operand| self.before(operand, both(next))),
        }
    }

    fn before_call(&mut self, call: NodeId, after: Needs) -> AddressSet {
        match self.callees[&call] {
            Callee::Reentrant { is_computed } if !self.covered.contains(&call) => {
                self.keep(call, &after, is_computed)
            }
            Callee::Reentrant { .. } | Callee::Outside => either(&after),
            Callee::Inner(state) => {
                let at = self.positions[&state];
                let known = &mut self.summaries[at].after;
                let all = [known[0].union(&after[0]), known[1].union(&after[1])];
                let has_grown = std::mem::replace(known, all) != *known;
                self.has_changed |= has_grown;
                self.member(at, has_grown);
                match &self.summaries[at] {
                    // A loop's next round. What is needed after the loop is known already; waiting
                    // to see it come round would take a walk for each level of nesting.
                    own if own.is_being_walked => own.before.union(&either(&own.after)),
                    other => other.before.clone(),
                }
            }
        }
    }

    /// Notes what to keep around `node`, and returns what is needed before it.
    fn keep(&mut self, node: NodeId, after: &Needs, is_computed: bool) -> AddressSet {
        let kept = either(after);
        let with_callbacks = kept.union(&self.read_by_callbacks);
        // A callback may be called again. Its computed calls are left out, since that is how one
        // loops, and those must stay tail calls.
        self.keeps.insert(
            node,
            if self.is_in_callback && !is_computed { with_callbacks.clone() } else { kept },
        );
        with_callbacks
    }

    fn local(&self, address: NodeId) -> Option<u32> {
        self.tree.number(address)?.try_into().ok().filter(|address| self.locals.contains(address))
    }
}
