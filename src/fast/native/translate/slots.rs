//! Reads and writes of cells and temporaries.
//!
//! A temporary lives in a register only. A cached cell has a write-through copy in one: a write
//! goes to both the register and the MASS. So a side exit has nothing to put back, and a computed
//! read needs no care. A computed write makes the copies of its array's cells stale, and they are
//! loaded again when they are next read.
//!
//! Which copies are fresh is tracked along the blocks in order. A block starts with those that are
//! fresh on all of its edges, a loop with those that it carries, and an entry point with none.

use std::ops::Range;

use cranelift_codegen::ir;
use cranelift_codegen::ir::types::I64;
use cranelift_frontend::Variable;

use super::cache_plan::CachePlan;
use super::cell_set::CellSet;
use super::emitter::{Emitter, Spill};
use crate::fast::flow::{BlockId, Graph, Op, Slot, Value};
use crate::kernel::Layout;

/// Where the value of a temporary is.
#[derive(Clone, Copy)]
enum Temporary {
    /// Only the block that writes it reads it, so its latest value is enough. A Cranelift variable
    /// would cost memory for every block.
    Local(Option<ir::Value>),
    /// It crosses blocks, and Cranelift joins its values.
    Shared(Variable),
}

/// Where the slots' values are at the point that the translation has reached.
pub struct Slots {
    layout: Layout,
    plan: CachePlan,
    /// The copy of each cached cell, by its position.
    copies: Vec<Variable>,
    /// The cached cells whose copies are right.
    fresh: CellSet,
    /// The same at the start of each block, once an edge to it has been translated.
    fresh_on_entry: Vec<Option<CellSet>>,
    /// Indexed by the temporary's number.
    temporaries: Vec<Temporary>,
    /// A large `keep` may have to stop for the stack to grow. The interpreter then goes on from the
    /// middle of the state, and needs the temporaries in their slots.
    stores_temporaries: bool,
}

impl Slots {
    /// Declares the variables that `graph` needs.
    pub fn new(emitter: &mut Emitter, graph: &Graph, layout: Layout, plan: CachePlan) -> Self {
        let copies = plan.cells().iter().map(|_| emitter.builder.declare_var(I64)).collect();
        let mut temporaries = Vec::new();
        for crosses_blocks in graph.temporaries_that_cross_blocks(layout) {
            temporaries.push(if crosses_blocks {
                Temporary::Shared(emitter.builder.declare_var(I64))
            } else {
                Temporary::Local(None)
            });
        }
        Self {
            layout,
            plan,
            copies,
            fresh: CellSet::EMPTY,
            fresh_on_entry: vec![None; graph.blocks.len()],
            temporaries,
            stores_temporaries: graph.ops().any(|op| matches!(op, Op::SaveCells { .. })),
        }
    }

    /// Notes that `block` can be entered from outside the function, when no copy is fresh.
    pub fn mark_entry_point(&mut self, block: BlockId) {
        self.fresh_on_entry[block.index()] = Some(CellSet::EMPTY);
    }

    /// Moves to the start of `block`.
    pub fn start_block(&mut self, block: BlockId) {
        self.fresh = *self.fresh_on_entry[block.index()].get_or_insert_default();
    }

    /// Agrees with the block `to` on which copies are fresh, and loads those that it needs.
    pub fn prepare_edge(&mut self, emitter: &mut Emitter, from: BlockId, to: BlockId) {
        let agreed = self.fresh_on_entry[to.index()];
        let needed = match (agreed, self.plan.carried_into(to)) {
            // The block has been translated already, so what it expects cannot change.
            (Some(agreed), _) if to <= from => agreed,
            (_, Some(carried)) => agreed.unwrap_or(carried),
            (_, None) => agreed.unwrap_or(self.fresh) & self.fresh,
        };
        self.fresh_on_entry[to.index()] = Some(needed);
        for position in needed.without(self.fresh).positions() {
            self.read_cell(emitter, self.plan.cells()[position]);
        }
    }

    /// The current value of an operand.
    pub fn read(&mut self, emitter: &mut Emitter, operand: Value) -> ir::Value {
        let slot = match operand {
            Value::Const(number) => return emitter.constant(number),
            Value::Slot(slot) => slot,
        };
        match slot.temporary_number(self.layout).map(|number| self.temporaries[number]) {
            Some(Temporary::Local(latest)) => latest.expect("its block writes it before any read"),
            Some(Temporary::Shared(variable)) => emitter.builder.use_var(variable),
            None => self.read_cell(emitter, slot),
        }
    }

    fn read_cell(&mut self, emitter: &mut Emitter, cell: Slot) -> ir::Value {
        if let Some(position) = self.plan.position(cell)
            && self.fresh.contains(position)
        {
            return emitter.builder.use_var(self.copies[position]);
        }
        let value = emitter.load_slot(cell);
        self.update_copy(emitter, cell, value);
        value
    }

    pub fn write(&mut self, emitter: &mut Emitter, slot: Slot, value: ir::Value) {
        let Some(number) = slot.temporary_number(self.layout) else {
            emitter.store_slot(slot, value);
            return self.update_copy(emitter, slot, value);
        };
        if self.stores_temporaries {
            emitter.store_slot(slot, value);
        }
        match &mut self.temporaries[number] {
            Temporary::Local(latest) => *latest = Some(value),
            Temporary::Shared(variable) => emitter.builder.def_var(*variable, value),
        }
    }

    fn update_copy(&mut self, emitter: &mut Emitter, cell: Slot, value: ir::Value) {
        if let Some(position) = self.plan.position(cell) {
            emitter.builder.def_var(self.copies[position], value);
            self.fresh.insert(position);
        }
    }

    /// Notes that any of `cells` may have been written in memory alone.
    pub fn invalidate(&mut self, cells: Range<Slot>) {
        self.fresh = self.fresh.without(self.plan.among(cells));
    }

    /// What a side exit must store for the machine to find `value` in `operand`. Cells and
    /// constants are in memory already.
    pub fn spill(&self, operand: Value, value: ir::Value) -> Option<Spill> {
        let slot = operand.slot().filter(|slot| slot.is_temporary(self.layout))?;
        Some(Spill { slot, value })
    }
}
