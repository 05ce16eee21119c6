//! A whole program in the kernel's terms, and the rules for its addresses.

use std::ops::Range;

use super::declarations::{Data, ProgramOption};
use super::fault::{FaultCause, Position};
use super::names::Names;
use super::numbers::{Address, Layout, StateNumber};
use super::operators::BinaryOp;
use super::tree::{Node, NodeId, Tree};

/// A program once all notation is gone.
///
/// Nodes may be shared, but a node that writes, calls or uses the host has only one parent. So
/// such a node says where in the expression a run is.
#[derive(Debug)]
pub struct Kernel {
    /// The nodes of both `root` and `start`.
    pub tree: Tree,
    /// The one expression.
    pub root: NodeId,
    /// The expression that yields the first state. It uses neither `a` nor `f`.
    pub start: NodeId,
    pub layout: Layout,
    /// Named cells, arrays and strings, with their first values. Where they overlap, the last wins.
    pub data: Vec<Data>,
    pub options: Vec<ProgramOption>,
    /// These are for messages and the debugger. They change nothing that a run does.
    pub names: Names,
}

/// An address of the form `base + within(index, length)`, whose whole array is public.
#[derive(Clone, Copy)]
pub struct ArrayAccess {
    pub base: Address,
    pub length: u32,
    pub index: NodeId,
    /// The `within` node.
    pub check: NodeId,
}

impl Kernel {
    /// The cell that `R` or `W` means when its first `operand` has yielded `address`. Only an
    /// address that is written as a number reaches the private range.
    pub fn checked_address(&self, operand: NodeId, address: i64) -> Result<Address, FaultCause> {
        let layout = self.layout;
        let reach = if self.tree.number(operand).is_some() { layout.total } else { layout.public };
        match u32::try_from(address) {
            Ok(cell) if cell < reach => Ok(Address(cell)),
            _ => Err(FaultCause::BadAddress { address, layout }),
        }
    }

    /// The cells that `keep(from, count, …)` means.
    pub fn checked_range(&self, from: i64, count: i64) -> Result<Range<u32>, FaultCause> {
        if count == 0 {
            return Ok(0..0);
        }
        match self.first_missing_cell(from, count) {
            Some(address) => Err(FaultCause::BadAddress { address, layout: self.layout }),
            None => Ok(from as u32..(from + count) as u32),
        }
    }

    /// The first of the `count` cells from `from` that lies outside the MASS, if one does.
    pub fn first_missing_cell(&self, from: i64, count: i64) -> Option<i64> {
        let total = i64::from(self.layout.total);
        if count == 0 {
            None
        } else if from < 0 {
            Some(from)
        } else if from > total - count {
            Some(from.max(total))
        } else {
            None
        }
    }

    /// The parts of `address`, if it is that of an element of an array.
    pub fn array_access(&self, address: NodeId) -> Option<ArrayAccess> {
        let tree = &self.tree;
        let Node::Binary(BinaryOp::Add, base, check) = tree[address] else { return None };
        let Node::Within(index, length) = tree[check] else { return None };
        let base = u32::try_from(tree.number(base)?).ok()?;
        let length = u32::try_from(tree.number(length)?).ok()?;
        let is_public = base.checked_add(length)? <= self.layout.public;
        is_public.then_some(ArrayAccess { base: Address(base), length, index, check })
    }

    /// The node, with the source text that it stands for.
    pub fn position(&self, node: NodeId) -> Position {
        Position { node, span: self.tree.span(node) }
    }

    /// Where a call of `state` returns: at the end of the state's text if it has one, and else at
    /// the end of the whole expression.
    pub fn end_of(&self, state: Option<StateNumber>) -> Position {
        let named = state.and_then(|state| self.names.state(state));
        let whole = named.map_or(self.tree.span(self.root), |state| state.span);
        Position { node: self.root, span: whole.last() }
    }
}
