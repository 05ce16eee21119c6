//! What can be known of an expression's value before it runs, given what is known of `a`.

use rustc_hash::FxHashMap;

use super::{BinaryOp, Logic, Node, NodeId, StateNumber, Tree};
use crate::source::with_stack;

/// What is known of `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Running {
    State(StateNumber),
    /// None of the numbers that the program compares it with.
    Unmentioned,
    Any,
}

/// The number in `a - n`, `a != n` or `a == n`, and the truth of that test for every other `a`.
pub fn compared_with_state(tree: &Tree, id: NodeId) -> Option<(StateNumber, bool)> {
    let Node::Binary(op @ (BinaryOp::Sub | BinaryOp::Ne | BinaryOp::Eq), x, y) = tree[id] else {
        return None;
    };
    match (&tree[x], &tree[y]) {
        (Node::State, &Node::Number(n)) | (&Node::Number(n), Node::State) => {
            Some((StateNumber(n), op != BinaryOp::Eq))
        }
        _ => None,
    }
}

/// The operands of a long `&&` or `||`, as positions, by the one state in which each matters.
#[derive(Default)]
struct GuardIndex {
    unguarded: Vec<usize>,
    guarded: FxHashMap<StateNumber, Vec<usize>>,
}

/// Fewer operands than this are not worth an index.
const INDEXED_FROM: usize = 8;

pub struct Folder<'a> {
    tree: &'a Tree,
    running: Running,
    known: FxHashMap<NodeId, Option<i64>>,
    indexes: FxHashMap<NodeId, GuardIndex>,
    /// How many times it has been asked about a node: a measure of its client's work too.
    pub work: usize,
}

impl<'a> Folder<'a> {
    pub fn new(tree: &'a Tree, running: Running) -> Self {
        Self { tree, running, known: FxHashMap::default(), indexes: FxHashMap::default(), work: 0 }
    }

    pub fn assume(&mut self, running: Running) {
        self.running = running;
        // Clearing would cost the size of the largest state for each small one after it.
        self.known = FxHashMap::default();
    }

    /// The value that `id` yields if it yields at all. It may have effects besides.
    pub fn value(&mut self, id: NodeId) -> Option<i64> {
        self.work += 1;
        match (&self.tree[id], self.running) {
            (&Node::Number(number), _) | (Node::State, Running::State(StateNumber(number))) => {
                Some(number)
            }
            (Node::State | Node::Read(_) | Node::Call(_), _) => None,
            (Node::Write(..), _) => Some(0),
            (Node::Host(call, _), _) => call.function.yields_zero().then_some(0),
            _ => self.known.get(&id).copied().unwrap_or_else(|| {
                let value = with_stack(|| self.fold(id));
                self.known.insert(id, value);
                value
            }),
        }
    }

    fn fold(&mut self, id: NodeId) -> Option<i64> {
        match self.tree[id] {
            Node::Keep { body, .. } => self.value(body),
            Node::Unary(op, x) => self.value(x).map(|x| op.apply(x)),
            Node::Within(index, length) => {
                let (index, length) = (self.value(index)?, self.value(length)?);
                (0..length).contains(&index).then_some(index)
            }
            Node::Logic(logic, _) => {
                let mut all_known = true;
                for operand in self.operands(id) {
                    match self.value(operand).map(|value| value != 0) {
                        Some(truth) if truth == logic.deciding_truth() => {
                            return Some(truth.into());
                        }
                        truth => all_known &= truth.is_some(),
                    }
                }
                all_known.then_some((!logic.deciding_truth()).into())
            }
            _ => self.fold_chain(id),
        }
    }

    fn fold_chain(&mut self, id: NodeId) -> Option<i64> {
        let (first, links) = self.tree.chain(id, |link| !self.known.contains_key(&link));
        let mut value = self.value(first);
        for link in links {
            value = match (value, self.value(link.right)) {
                (Some(x), Some(y)) => link.op.apply(x, y),
                (Some(0), _) | (_, Some(0)) if link.op == BinaryOp::And => Some(0),
                _ => None,
            };
            self.known.insert(link.node, value);
        }
        value
    }

    /// The operands of a `&&` or `||`, less those that a guard on `a` makes irrelevant. A long list
    /// is indexed by guard, so that a state costs what its own conjuncts cost.
    pub fn operands(&mut self, id: NodeId) -> Vec<NodeId> {
        let tree = self.tree;
        let Node::Logic(logic, ref all) = tree[id] else { return Vec::new() };
        let state = match self.running {
            Running::State(number) => Some(number),
            Running::Unmentioned => None,
            Running::Any => return all.to_vec(),
        };
        if all.len() < INDEXED_FROM {
            let matters =
                |&operand: &NodeId| guard(tree, logic, operand).is_none_or(|n| Some(n) == state);
            return all.iter().copied().filter(matters).collect();
        }
        let index = self.indexes.entry(id).or_insert_with(|| {
            let mut index = GuardIndex::default();
            for (position, &operand) in all.iter().enumerate() {
                match guard(tree, logic, operand) {
                    Some(number) => index.guarded.entry(number).or_default().push(position),
                    None => index.unguarded.push(position),
                }
            }
            index
        });
        let mut positions = index.unguarded.clone();
        positions.extend(state.and_then(|number| index.guarded.get(&number)).into_iter().flatten());
        positions.sort_unstable();
        self.work += positions.len();
        positions.into_iter().map(|position| all[position]).collect()
    }
}

/// The only state in which `operand` can do anything or decide `logic`: 13 for `a - 13 || …` among
/// conjuncts, and for `a == 13 && …` among disjuncts.
fn guard(tree: &Tree, logic: Logic, operand: NodeId) -> Option<StateNumber> {
    let test = match &tree[operand] {
        Node::Logic(inner, operands) if *inner != logic => operands[0],
        _ => operand,
    };
    let (number, truth_elsewhere) = compared_with_state(tree, test)?;
    (truth_elsewhere != logic.deciding_truth()).then_some(number)
}
