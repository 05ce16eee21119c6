//! Constant folding: what is known of an expression's value before it runs.
//!
//! With `a` = 2, `a - 1 || f(7)` is known to be 1, and `W(0, R(1)) & 0` to be 0. A known value says
//! nothing about effects: the second expression still has to write its cell.

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::numbers::StateNumber;
use super::operators::{BinaryOp, Logic};
use super::tree::{Node, NodeId, Tree};
use crate::source::with_stack;

/// An `&&` or `||` with fewer operands than this is searched rather than indexed.
const FEWEST_INDEXED_OPERANDS: usize = 8;

/// The folder makes room for this many answers at once, which is enough for most states.
const USUAL_ANSWERS: usize = 56;

/// Some operands of an `&&` or `||`.
pub type Operands = SmallVec<[NodeId; FEWEST_INDEXED_OPERANDS]>;

/// What is known of `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Running {
    /// It is this number.
    State(StateNumber),
    /// It is none of the numbers that the program compares it with.
    Unmentioned,
    /// Nothing is known of it.
    Any,
}

/// A test that tells one state from all the others: `a - n`, `a != n` or `a == n`.
#[derive(Clone, Copy)]
pub struct StateTest {
    /// The `n` that `a` is compared with.
    pub state: StateNumber,
    /// The truth of the test in every other state.
    pub truth_elsewhere: bool,
}

/// The node `id` as a test of `a`, if it is one. Its operands may be either way round.
#[inline]
pub fn compared_with_state(tree: &Tree, id: NodeId) -> Option<StateTest> {
    let Node::Binary(op @ (BinaryOp::Sub | BinaryOp::Ne | BinaryOp::Eq), x, y) = tree[id] else {
        return None;
    };
    match (&tree[x], &tree[y]) {
        (Node::State, &Node::Number(n)) | (&Node::Number(n), Node::State) => {
            Some(StateTest { state: StateNumber(n), truth_elsewhere: op != BinaryOp::Eq })
        }
        _ => None,
    }
}

/// Folds the nodes of one tree, and remembers its answers.
pub struct Folder<'a> {
    tree: &'a Tree,
    running: Running,
    /// The answers so far, which hold only for this `running`.
    known: FxHashMap<NodeId, Option<i64>>,
    /// These hold for any state, so another folder of the same tree may take them over.
    pub guard_indexes: GuardIndexes,
    /// How many nodes it has looked at. Lowering keeps to a budget by this count.
    pub work: usize,
}

impl<'a> Folder<'a> {
    pub fn new(tree: &'a Tree, running: Running) -> Self {
        let known = FxHashMap::default();
        Self { tree, running, known, guard_indexes: GuardIndexes::default(), work: 0 }
    }

    /// Starts again with other knowledge of `a`.
    pub fn assume(&mut self, running: Running) {
        self.running = running;
        // Clearing the map would cost as much as the largest state for each small one after it.
        self.known = FxHashMap::with_capacity_and_hasher(USUAL_ANSWERS, FxBuildHasher);
    }

    /// The value that `id` yields if it yields at all. It may have effects besides.
    #[inline]
    pub fn value(&mut self, id: NodeId) -> Option<i64> {
        self.work += 1;
        match (&self.tree[id], self.running) {
            (&Node::Number(number), _) => Some(number),
            (Node::State, Running::State(state)) => Some(state.0),
            (Node::State | Node::Read(_) | Node::Call(_), _) => None,
            (Node::Write(..), _) => Some(0),
            (Node::Host(call, _), _) => call.function.yields_zero().then_some(0),
            _ => self.remembered_value(id),
        }
    }

    fn remembered_value(&mut self, id: NodeId) -> Option<i64> {
        if let Some(&value) = self.known.get(&id) {
            return value;
        }
        let value = with_stack(|| self.fold(id));
        self.known.insert(id, value);
        value
    }

    /// Whether `op` can fault with `right` as its right operand.
    pub fn may_divide_by_zero(&mut self, op: BinaryOp, right: NodeId) -> bool {
        op.divides() && matches!(self.value(right), None | Some(0))
    }

    /// Whether `operand` is known to decide its `&&` or `||`, so that the rest are always skipped.
    pub fn always_decides(&mut self, logic: Logic, operand: NodeId) -> bool {
        self.value(operand).is_some_and(|value| (value != 0) == logic.deciding_truth())
    }

    /// The operands of an `&&` or `||`, without those that a guard on `a` makes irrelevant.
    pub fn operands(&mut self, id: NodeId) -> Operands {
        let tree = self.tree;
        let Node::Logic(logic, ref all) = tree[id] else { return Operands::new() };
        let state = match self.running {
            Running::State(number) => Some(number),
            Running::Unmentioned => None,
            Running::Any => return Operands::from_slice(all),
        };
        if all.len() < FEWEST_INDEXED_OPERANDS {
            let mut operands = Operands::new();
            for &operand in all {
                if guarded_state(tree, logic, operand).is_none_or(|guarded| Some(guarded) == state)
                {
                    operands.push(operand);
                }
            }
            return operands;
        }
        let index = self.guard_indexes.by_node.entry(id);
        let positions = index.or_insert_with(|| GuardIndex::new(tree, logic, all)).positions(state);
        self.work += positions.len();
        positions.into_iter().map(|position| all[position]).collect()
    }

    /// Those of [`Self::operands`] that can be reached: none after one that always decides.
    pub fn reachable_operands(&mut self, id: NodeId) -> Operands {
        let mut operands = self.operands(id);
        if let Node::Logic(logic, _) = self.tree[id]
            && let Some(last) = operands.iter().position(|&one| self.always_decides(logic, one))
        {
            operands.truncate(last + 1);
        }
        operands
    }

    fn fold(&mut self, id: NodeId) -> Option<i64> {
        match self.tree[id] {
            Node::Keep { body, .. } => self.value(body),
            Node::Unary(op, x) => self.value(x).map(|x| op.apply(x)),
            Node::Within(index, length) => {
                let index = self.value(index)?;
                let length = self.value(length)?;
                (0..length).contains(&index).then_some(index)
            }
            Node::Logic(logic, _) => self.fold_logic(id, logic).map(i64::from),
            _ => self.fold_binary(id),
        }
    }

    fn fold_logic(&mut self, id: NodeId, logic: Logic) -> Option<bool> {
        let deciding = logic.deciding_truth();
        let mut are_all_known = true;
        for operand in self.operands(id) {
            match self.value(operand) {
                // An earlier operand can only decide it the same way.
                Some(value) if (value != 0) == deciding => return Some(deciding),
                Some(_) => {}
                None => are_all_known = false,
            }
        }
        are_all_known.then_some(!deciding)
    }

    /// This loops over a chain such as `x + y + z`, which may be too long to recurse over.
    fn fold_binary(&mut self, id: NodeId) -> Option<i64> {
        let (first, links) =
            self.tree.chain(id, |link| link == id || !self.known.contains_key(&link));
        let mut value = self.value(first);
        for link in links {
            value = match (value, self.value(link.right)) {
                (Some(x), Some(y)) => link.op.apply(x, y),
                (Some(0), _) | (_, Some(0)) if link.op == BinaryOp::And => Some(0),
                _ => None,
            };
            if link.node != id {
                self.known.insert(link.node, value);
            }
        }
        value
    }
}

/// The index of each long `&&` or `||` that a folder has met.
#[derive(Default)]
pub struct GuardIndexes {
    by_node: FxHashMap<NodeId, GuardIndex>,
}

/// The positions of the operands of a long `&&` or `||`, by the one state in which each matters.
/// With it, folding a state costs what that state's own code costs, however many others there are.
#[derive(Default)]
struct GuardIndex {
    unguarded: Vec<usize>,
    guarded: FxHashMap<StateNumber, Vec<usize>>,
}

impl GuardIndex {
    fn new(tree: &Tree, logic: Logic, operands: &[NodeId]) -> Self {
        let mut index = Self::default();
        for (position, &operand) in operands.iter().enumerate() {
            match guarded_state(tree, logic, operand) {
                Some(state) => index.guarded.entry(state).or_default().push(position),
                None => index.unguarded.push(position),
            }
        }
        index
    }

    /// The positions that matter in `state`, in order. `None` is a state that no guard mentions.
    fn positions(&self, state: Option<StateNumber>) -> Vec<usize> {
        let mut positions = self.unguarded.clone();
        if let Some(own) = state.and_then(|state| self.guarded.get(&state)) {
            positions.extend(own);
            positions.sort_unstable();
        }
        positions
    }
}

/// The only state in which `operand` can do anything or decide its `logic`. That is 13 for
/// `a - 13 || …` among the operands of an `&&`, and for `a == 13 && …` among those of an `||`.
pub fn guarded_state(tree: &Tree, logic: Logic, operand: NodeId) -> Option<StateNumber> {
    let guard = match &tree[operand] {
        Node::Logic(inner, operands) if *inner != logic => operands[0],
        _ => operand,
    };
    let test = compared_with_state(tree, guard)?;
    (test.truth_elsewhere != logic.deciding_truth()).then_some(test.state)
}
