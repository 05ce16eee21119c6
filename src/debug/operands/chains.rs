//! The operands of `&&` and `||`, as they are written.
//!
//! A *chain* is a run of one of the two operators. `a - 1 || W(0, 3) || f(2)` is one chain of three
//! operands, even if the tree has it as an `||` inside an `||`, since it reads and runs as one. An
//! operand may contain chains of its own.
//!
//! In a C program, only the `&&` and `||` of its own source count, each with the operands that it
//! has there. The kernel has many more, which put things in order.

use rustc_hash::FxHashMap;

use crate::Program;
use crate::debug::dialect::Dialect;
use crate::kernel::{Logic, Node, NodeId, StateNumber, Tree, compared_with_state};

/// An operand that has been evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestedOperand {
    pub node: NodeId,
    pub value: i64,
    /// How many later operands of its chain it cut off.
    pub skips: usize,
}

/// What has become of an operand in one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandMark {
    /// It was evaluated, and was not 0.
    True,
    /// It was evaluated, and was 0.
    False,
    /// A short circuit cut it off.
    Skipped,
    /// The call is inside it, so it has no value yet.
    Evaluating,
    /// The call has not come to it yet.
    ToCome,
}

/// Where an operand stands in the expression.
#[derive(Clone, Copy, Debug)]
pub struct ChainLink {
    pub node: NodeId,
    /// The outermost `&&` or `||` node of its chain.
    pub chain: NodeId,
    pub logic: Logic,
    /// How many operands of the chain come before it.
    pub index: usize,
    /// How many come after it.
    pub later: usize,
    /// The innermost operand that contains its chain.
    pub parent: Option<NodeId>,
    /// If it is a guard, such as `a - 13`, the state that it lets in.
    pub guard_of: Option<StateNumber>,
}

/// All the operands of a program.
pub struct Chains {
    /// Those of `start`, and then those of the one expression. Each comes after the operand that
    /// contains it, and after the earlier ones of its chain.
    links: Vec<ChainLink>,
    /// The index in `links` at which those of the one expression begin.
    first_of_root: usize,
    /// For each node, the index in `links` of the innermost operand that it is, or is part of.
    enclosing: Vec<Option<u32>>,
}

impl Chains {
    pub fn new(program: &Program, dialect: Option<&dyn Dialect>) -> Self {
        let kernel = program.kernel();
        let enclosing = vec![None; kernel.tree.size()];
        let mut chains = Self { links: Vec::new(), first_of_root: 0, enclosing };
        chains.add_operands_in(&kernel.tree, kernel.start, dialect);
        chains.first_of_root = chains.links.len();
        chains.add_operands_in(&kernel.tree, kernel.root, dialect);
        chains
    }

    /// Where `node` stands, if it is an operand of a chain.
    pub fn link(&self, node: NodeId) -> Option<&ChainLink> {
        self.enclosing_link(node).filter(|link| link.node == node)
    }

    /// The innermost operand that `node` is, or is part of.
    pub fn enclosing_link(&self, node: NodeId) -> Option<&ChainLink> {
        Some(&self.links[self.enclosing[node.index()]? as usize])
    }

    /// What it means that an `&&` or `||` found `value` in `node`. It means nothing if `node` is
    /// only a piece of a longer chain.
    pub fn tested(&self, node: NodeId, value: i64) -> Option<TestedOperand> {
        let link = self.link(node)?;
        let decides = (value != 0) == link.logic.deciding_truth();
        Some(TestedOperand { node, value, skips: if decides { link.later } else { 0 } })
    }

    /// The mark of every operand of the one expression in one call, outer ones before inner ones.
    /// The call has `evaluated` these so far, and is `at` this node unless it has only just begun.
    pub fn marks(
        &self,
        evaluated: &[TestedOperand],
        at: Option<NodeId>,
    ) -> Vec<(NodeId, OperandMark)> {
        self.marks_of(&self.links[self.first_of_root..], evaluated, at)
    }

    /// The same for the operands of `start`, before the first call.
    pub fn marks_of_start(
        &self,
        evaluated: &[TestedOperand],
        at: Option<NodeId>,
    ) -> Vec<(NodeId, OperandMark)> {
        self.marks_of(&self.links[..self.first_of_root], evaluated, at)
    }

    /// Leaves out each outermost chain that the call has not come to, with all that is inside it.
    pub fn retain_begun(&self, marks: &mut Vec<(NodeId, OperandMark)>) {
        let mut has_begun = false;
        marks.retain(|&(node, mark)| {
            if self.link(node).is_some_and(|link| link.parent.is_none() && link.index == 0) {
                has_begun = mark != OperandMark::ToCome;
            }
            has_begun
        });
    }

    fn marks_of(
        &self,
        links: &[ChainLink],
        evaluated: &[TestedOperand],
        at: Option<NodeId>,
    ) -> Vec<(NodeId, OperandMark)> {
        let mut marks: FxHashMap<NodeId, OperandMark> = FxHashMap::default();
        let mut around = at.and_then(|node| self.enclosing_link(node)).map(|link| link.node);
        while let Some(operand) = around {
            marks.insert(operand, OperandMark::Evaluating);
            around = self.link(operand).and_then(|link| link.parent);
        }
        // For each chain that was cut short, the index of the operand that decided it.
        let mut decided: FxHashMap<NodeId, usize> = FxHashMap::default();
        for operand in evaluated {
            let mark = if operand.value != 0 { OperandMark::True } else { OperandMark::False };
            marks.insert(operand.node, mark);
            if let Some(link) = self.link(operand.node).filter(|_| operand.skips > 0) {
                decided.insert(link.chain, link.index);
            }
        }
        let mut all = Vec::with_capacity(links.len());
        for link in links {
            let is_cut_off = decided.get(&link.chain).is_some_and(|&index| index < link.index);
            let parent_mark = link.parent.and_then(|parent| marks.get(&parent));
            if is_cut_off || parent_mark == Some(&OperandMark::Skipped) {
                marks.insert(link.node, OperandMark::Skipped);
            }
            all.push((link.node, marks.get(&link.node).copied().unwrap_or(OperandMark::ToCome)));
        }
        all
    }

    /// Walks the tree without recursion, since it may be very deep.
    fn add_operands_in(&mut self, tree: &Tree, top: NodeId, dialect: Option<&dyn Dialect>) {
        enum Visit {
            Operand(ChainLink),
            /// A node, with the index of the innermost operand that it is part of.
            Node(NodeId, Option<u32>),
        }
        let mut unvisited = vec![Visit::Node(top, None)];
        while let Some(visit) = unvisited.pop() {
            let (node, enclosing) = match visit {
                Visit::Node(node, enclosing) => (node, enclosing),
                // The address in `x[i && j] += 1` is one node that is used twice.
                Visit::Operand(link) if self.link(link.node).is_some() => continue,
                Visit::Operand(link) => {
                    self.links.push(link);
                    (link.node, Some(self.links.len() as u32 - 1))
                }
            };
            self.enclosing[node.index()] = enclosing;
            let Some((logic, operands)) = as_chain(tree, node, dialect) else {
                let operands = tree[node].operands().rev();
                unvisited.extend(operands.map(|operand| Visit::Node(operand, enclosing)));
                continue;
            };
            let parent = enclosing.map(|index| self.links[index as usize].node);
            for (index, &operand) in operands.iter().enumerate().rev() {
                let later = operands.len() - index - 1;
                let guard_of = guarded_state(tree, logic, operand).filter(|_| index == 0);
                let link =
                    ChainLink { node: operand, chain: node, logic, index, later, parent, guard_of };
                unvisited.push(Visit::Operand(link));
            }
        }
    }
}

/// The operator and the operands of `node`, if it is a chain.
fn as_chain(
    tree: &Tree,
    node: NodeId,
    dialect: Option<&dyn Dialect>,
) -> Option<(Logic, Vec<NodeId>)> {
    let Node::Logic(logic, ref operands) = tree[node] else { return None };
    match dialect {
        Some(dialect) => dialect.is_short_circuit(node).then(|| (logic, operands.to_vec())),
        None => Some((logic, chain_operands(tree, node, logic))),
    }
}

/// The operands of `chain` in order, with those of the same operator directly inside it.
fn chain_operands(tree: &Tree, chain: NodeId, logic: Logic) -> Vec<NodeId> {
    let mut operands = Vec::new();
    let mut unvisited = vec![chain];
    while let Some(node) = unvisited.pop() {
        match &tree[node] {
            Node::Logic(same, inner) if *same == logic => unvisited.extend(inner.iter().rev()),
            _ => operands.push(node),
        }
    }
    operands
}

/// The one state in which `test` lets the rest of its chain run.
fn guarded_state(tree: &Tree, logic: Logic, test: NodeId) -> Option<StateNumber> {
    let test = compared_with_state(tree, test)?;
    (test.truth_elsewhere == logic.deciding_truth()).then_some(test.state)
}
