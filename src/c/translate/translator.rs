//! The state of translating one function, and the allocation of its temporaries.
//!
//! Temporaries are the private cells that follow the function's locals. They are allocated as a
//! stack: each expression frees those that it took, so its node must both write and read them.
//!
//! ```text
//! *p++ = x + y        W(t0, R(x) + R(y)) || W(t1, the value of p++) || store R(t0) at R(t1)
//! ```
//!
//! The node of `p++` is built once `t0` is taken, so it leaves `t0` alone. It may use `t1`, but is
//! done with that before the assignment writes it. Hence the one rule: a node must not be
//! evaluated while a temporary is live that was taken after the node was built.

use super::analysis::Analysis;
use super::builder::Builder;
use super::frame::Frame;
use super::output::Output;
use super::statics::Statics;
use crate::c::debug_info::{Registers, Storage};
use crate::c::token::TokenRange;
use crate::c::tree::{Function, GlobalId, Tree};
use crate::c::types::{Integer, TypeId};
use crate::kernel::{Address, LocalName, NodeId, Owner};
use crate::source::{Diagnostic, with_stack};

pub struct Translator<'a, 't> {
    pub tree: &'t Tree,
    pub analysis: &'t Analysis,
    pub statics: &'a Statics,
    pub output: &'a mut Output<'t>,
    pub registers: Registers,
    /// The function that is being translated.
    pub id: GlobalId,
    pub function: &'t Function,
    pub frame: Frame,
    /// How many of the function's cells are in use: those of its locals, then the temporaries.
    pub cells_in_use: u32,
    /// The most that have been in use at once.
    max_cells: u32,
    /// The first thing that could not be translated.
    pub error: Option<Diagnostic>,
}

impl<'a, 't> Translator<'a, 't> {
    pub fn new(
        tree: &'t Tree,
        analysis: &'t Analysis,
        statics: &'a Statics,
        output: &'a mut Output<'t>,
        id: GlobalId,
    ) -> Self {
        let function = tree.function(id).expect("the analysis has found its definition");
        let frame = Frame::lay_out(tree, analysis, id, function, output.next_cell);
        Self {
            tree,
            analysis,
            statics,
            registers: output.info.registers,
            output,
            id,
            function,
            cells_in_use: frame.cells,
            max_cells: frame.cells,
            frame,
            error: None,
        }
    }

    /// Adds the function's states and names to the output.
    pub fn translate(mut self) -> Result<(), Diagnostic> {
        self.builder().is_in_prologue = true;
        let prologue = self.at(self.tree.globals[self.id].declared_at, Self::prologue);
        self.builder().is_in_prologue = false;
        self.translate_body(prologue);
        self.name_locals();
        self.output.next_cell.0 += self.max_cells;
        let info = &mut self.output.info;
        info.frame_pointers.extend(self.frame.pointer.map(|pointer| (self.id, pointer)));
        info.locals.extend(self.frame.storage);
        self.error.map_or(Ok(()), Err)
    }

    pub fn builder(&mut self) -> &mut Builder<'t> {
        &mut self.output.builder
    }

    /// The owner of the function's states and locals in the kernel's table of names.
    pub fn owner(&self) -> Owner {
        Owner::Do(self.analysis.state_of(self.id))
    }

    /// The type that holds the values of `ty`. A record's value is its address.
    pub fn integer(&self, ty: TypeId) -> Integer {
        self.tree.types.scalar(ty).unwrap_or(Integer::Long)
    }

    /// The size of a type that the parser has found to be complete.
    pub fn size_of(&self, ty: TypeId) -> u64 {
        self.tree.types.size(ty).unwrap_or(0)
    }

    /// Lets `make` build nodes for the source at `tokens`, and then frees the temporaries it took.
    pub fn at<T>(&mut self, tokens: TokenRange, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.builder().at.replace(tokens);
        let in_use = self.cells_in_use;
        let made = with_stack(|| make(self));
        self.cells_in_use = in_use;
        self.builder().at = outer;
        made
    }

    /// A cell that is reserved until the innermost [`Self::at`] ends.
    pub fn temporary(&mut self) -> Address {
        let cell = self.scratch();
        self.cells_in_use += 1;
        cell
    }

    /// A cell for a value that is read as soon as it is written, and so need not be reserved.
    pub fn scratch(&mut self) -> Address {
        self.max_cells = self.max_cells.max(self.cells_in_use + 1);
        Address(self.frame.first_cell.0 + self.cells_in_use)
    }

    /// Adds to `effects` a write of `value` to a temporary, and returns a read of that temporary.
    pub fn save(&mut self, value: NodeId, effects: &mut Vec<NodeId>) -> NodeId {
        let temporary = self.temporary();
        effects.push(self.builder().write(temporary, value));
        self.builder().read(temporary)
    }

    /// Makes `value` fit to be used more than once. A variable already is, and is read at each use.
    pub fn reusable(&mut self, value: NodeId, effects: &mut Vec<NodeId>) -> NodeId {
        if self.builder().is_simple(value) { value } else { self.save(value, effects) }
    }

    /// Names the locals that are cells.
    fn name_locals(&mut self) {
        let owner = self.owner();
        let names = &mut self.output.names;
        let first = names.locals.len();
        let parameters = self.function.parameters.iter().map(|&local| (local, true));
        let others = self.function.locals.iter().map(|&local| (local, false));
        for (id, is_parameter) in parameters.chain(others) {
            let Storage::Cell(address) = self.frame.storage[&id] else { continue };
            let local = &self.tree.locals[id];
            let name = local.name.as_deref().map(String::from);
            let scope = local.scope.written_at(&self.tree.tokens);
            names.locals.push(LocalName {
                name,
                address,
                owner,
                is_parameter,
                layout: None,
                scope,
            });
        }
        names.locals_by_owner.insert(owner, first..names.locals.len());
    }
}
