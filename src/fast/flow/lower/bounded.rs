//! Recognises an address that its `within`s keep inside a known range of cells, as that of a field
//! in an array of records is.
//!
//! `4096 + 1 + within(i, 100) * 5` lies among the 496 cells from 4097. A write there leaves alone
//! all that the optimiser and native code know of other cells.

use crate::kernel::{BinaryOp, Kernel, Node, NodeId, Tree};

/// Records seldom nest deeper, and the search must not follow a long sum.
const MAX_DEPTH: usize = 8;

/// An address `base + index`, whose index is always below `length`.
pub struct Bounded {
    pub base: u32,
    pub length: u32,
    pub index: NodeId,
}

impl Bounded {
    /// The parts of `address`, if it has that form and all of its range is public.
    pub fn find(kernel: &Kernel, address: NodeId) -> Option<Self> {
        let tree = &kernel.tree;
        let Node::Binary(BinaryOp::Add, base, index) = tree[address] else { return None };
        let base = sum_of_numbers(tree, base, MAX_DEPTH)?;
        let length = greatest_value(tree, index, MAX_DEPTH)?.checked_add(1)?;
        let is_public = base.checked_add(length)? <= kernel.layout.public;
        is_public.then_some(Self { base, length, index })
    }
}

fn number(tree: &Tree, id: NodeId) -> Option<u32> {
    u32::try_from(tree.number(id)?).ok()
}

fn sum_of_numbers(tree: &Tree, id: NodeId, depth: usize) -> Option<u32> {
    let Node::Binary(BinaryOp::Add, left, right) = tree[id] else { return number(tree, id) };
    let depth = depth.checked_sub(1)?;
    sum_of_numbers(tree, left, depth)?.checked_add(sum_of_numbers(tree, right, depth)?)
}

/// The greatest value of an expression that is never negative.
fn greatest_value(tree: &Tree, id: NodeId, depth: usize) -> Option<u32> {
    let depth = depth.checked_sub(1)?;
    match tree[id] {
        Node::Within(_, length) => number(tree, length)?.checked_sub(1),
        Node::Binary(BinaryOp::Mul, index, size) => {
            greatest_value(tree, index, depth)?.checked_mul(number(tree, size)?)
        }
        Node::Binary(BinaryOp::Add, left, right) => {
            greatest_value(tree, left, depth)?.checked_add(greatest_value(tree, right, depth)?)
        }
        _ => None,
    }
}
