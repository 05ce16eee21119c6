//! What a debugger needs in order to show a run as C.

use rustc_hash::FxHashMap;

use super::token::TokenRange;
use super::tree::{GlobalId, LocalId, Tree};
use crate::kernel::{Address, ByteAddress, NodeId, StateNumber};

/// The typed tree of a program, and where its parts went in the kernel.
#[derive(Debug)]
pub struct DebugInfo {
    pub tree: Tree,
    /// The address of each object that the program uses, and of each function that it points to.
    pub globals: FxHashMap<GlobalId, ByteAddress>,
    pub locals: FxHashMap<LocalId, Storage>,
    /// The function that each state is a part of.
    pub functions: FxHashMap<StateNumber, GlobalId>,
    /// For each function that has a frame on the C stack, the cell that holds the frame's address.
    pub frame_pointers: FxHashMap<GlobalId, Address>,
    /// There is one for each node of the kernel.
    pub origins: Vec<Origin>,
}

/// Where a local is. A call that may recurse keeps all of its function's cells, so no outer call
/// loses the value of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// A private cell, which holds the value extended to 64 bits.
    Cell(Address),
    /// The bytes at this offset from its function's frame pointer.
    Frame(u64),
}

/// What a node of the kernel was made for.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// The expression or statement. The guards of states have none.
    pub tokens: Option<TokenRange>,
    /// Whether the node is an `&&` or `||` of the source, with the same operands. All other chains
    /// only put things in order or choose a branch.
    pub is_short_circuit: bool,
}

impl DebugInfo {
    pub fn origin(&self, node: NodeId) -> Origin {
        self.origins[node.index()]
    }
}
