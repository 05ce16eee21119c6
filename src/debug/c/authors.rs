//! Whose doing a step is: the program's, the library's or the translator's.

use super::index::Index;
use crate::debug::dialect::Author;
use crate::fast::flow::PointId;
use crate::fast::vm::Observation;
use crate::kernel::{Address, Event, Node, NodeId, StateNumber};

impl Index {
    pub fn author(&self, step: &Observation) -> Author {
        let point = self.point_of(step.pc);
        let node = self.point(point).node;
        let here = self.state_at(point);
        match step.event {
            Event::Call(callee) => self.author_of_call(point, Some(callee)),
            Event::Return(_) => match step.returns_to.filter(|_| step.depth > 1) {
                Some(site) => self.author_of_call(self.image.flow.code_map[site].point, here),
                None => Author::Library,
            },
            Event::Tail(state) if !self.info.loops.contains(&state) => Author::Translator,
            Event::Write { address, .. } if self.is_bookkeeping(node, address) => {
                Author::Translator
            }
            _ if self.is_own(here) => Author::Program,
            _ => Author::Library,
        }
    }

    /// A call and its return are the program's if either end is. `callee` is any of its states.
    fn author_of_call(&self, call: PointId, callee: Option<StateNumber>) -> Author {
        let tree = &self.image.kernel.tree;
        let node = self.point(call).node;
        let is_of_statements = matches!(tree[node], Node::Call(state)
            if tree.number(state).is_some_and(|state| !self.is_entry(StateNumber(state))));
        if is_of_statements || self.info.origin(node).is_prologue {
            Author::Translator
        } else if self.is_own(self.state_at(call)) || self.is_own(callee) {
            Author::Program
        } else {
            Author::Library
        }
    }

    fn is_own(&self, state: Option<StateNumber>) -> bool {
        state.is_some_and(|state| !self.is_library(state))
    }

    /// Whether the write that `node` has made to `cell` is none that the source spells out.
    fn is_bookkeeping(&self, node: NodeId, cell: Address) -> bool {
        let kernel = &self.image.kernel;
        if self.is_restore(node) || self.info.origin(node).is_prologue {
            return true;
        }
        if cell != self.info.registers.result() {
            return cell.0 >= kernel.layout.public && self.named_local_in(cell).is_none();
        }
        // A function without a result may end by copying that cell to itself.
        let Node::Write(_, value) = kernel.tree[node] else { return false };
        matches!(kernel.tree[value], Node::Read(read) if kernel.tree.number(read) == Some(cell.0.into()))
    }

    /// Whether `node` writes a cell back after a call that may have recursed.
    pub fn is_restore(&self, node: NodeId) -> bool {
        matches!(self.image.kernel.tree[node], Node::Keep { .. })
    }
}
