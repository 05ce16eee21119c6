//! What a debugger needs in order to show a run as C.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::token::TokenRange;
use super::tree::{GlobalId, LocalId, Tree};
use super::types::{BitField, TypeId};
use crate::kernel::{Address, ByteAddress, NodeId, StateNumber};

/// The typed tree of a program, and where its parts went in the kernel.
#[derive(Debug)]
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger reads it all"))]
pub struct DebugInfo {
    pub tree: Tree,
    /// The address of each object that the program uses, and of each function that it points to.
    pub globals: FxHashMap<GlobalId, ByteAddress>,
    pub locals: FxHashMap<LocalId, Storage>,
    /// The function that each state is a part of.
    pub functions: FxHashMap<StateNumber, GlobalId>,
    /// For each function that has a frame on the C stack, the cell that holds the frame's address.
    pub frame_pointers: FxHashMap<GlobalId, Address>,
    /// The states that are the head of a loop.
    pub loops: FxHashSet<StateNumber>,
    pub registers: Registers,
    /// The bytes that the C stack may take.
    pub stack: Range<ByteAddress>,
    /// For each `W` that stores less than a whole cell, the scalar that it stores.
    pub stores: FxHashMap<NodeId, Store>,
    /// The origin of each node of the kernel, by its index.
    pub origins: Vec<Origin>,
}

/// The private cells through which all calls work. With the same cells for every function, a call
/// through a pointer of the wrong type works as it does with a processor's registers.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub(super) first: Address,
}

impl Registers {
    /// The lowest address of the stack that is in use.
    pub fn stack_pointer(self) -> Address {
        self.first
    }

    /// The value that a function returns. A record is returned, and passed, as its address.
    pub fn result(self) -> Address {
        Address(self.first.0 + 1)
    }

    pub fn argument(self, position: usize) -> Address {
        Address(self.first.0 + 2 + position as u32)
    }
}

/// The scalar that a `W` stores a part of.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger reads it all"))]
pub struct Store {
    /// Its byte address. This node only reads, and is in no state.
    pub address: NodeId,
    pub ty: TypeId,
    pub bits: Option<BitField>,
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
#[cfg_attr(not(feature = "debug"), expect(dead_code, reason = "only the debugger reads it all"))]
pub struct Origin {
    /// The expression or statement. The guards of states have none.
    pub tokens: Option<TokenRange>,
    /// Whether the node is an `&&` or `||` of the source, with the same operands. All other chains
    /// only put things in order or choose a branch.
    pub is_short_circuit: bool,
    /// Whether the node is part of making a frame or of taking the arguments.
    pub is_prologue: bool,
}

#[cfg(feature = "debug")]
impl DebugInfo {
    pub fn origin(&self, node: NodeId) -> Origin {
        self.origins[node.index()]
    }
}
