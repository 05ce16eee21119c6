//! Reads and writes of cells and temporaries.
//!
//! A temporary lives in a register only. A cached cell has a copy in one, and a write goes to both
//! the register and the MASS. A computed write makes the copies of its array's cells stale, and they
//! are loaded again when they are next read.
//!
//! A write to a *resident* cell goes to the register alone, and makes the cell *dirty*. It is stored
//! when something could see it: on every way out of the function, before a call of the host, before
//! a computed read or write of its array, and on an edge to a block where it is not resident.
//!
//! Which copies are fresh is tracked along the blocks in order. A block starts with those that the
//! plan expects there, or else with those that are fresh on all of its edges. Its resident cells are
//! always among them, and count as dirty.

use std::collections::BTreeMap;
use std::ops::Range;

use cranelift_codegen::ir;
use cranelift_codegen::ir::types::I64;
use cranelift_frontend::Variable;

use super::cache_plan::CachePlan;
use super::cell_set::CellSet;
use super::emitter::{DirtyCell, Emitter, Spill};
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

/// The latest value that has been written to each of some slots.
pub type Writes = BTreeMap<Slot, ir::Value>;

/// How the copies of the cached cells stand at some point.
#[derive(Clone, Copy, Default)]
pub struct Copies {
    /// Those that are right.
    fresh: CellSet,
    /// Those of them that the MASS may lack.
    dirty: CellSet,
    /// Those that a write makes dirty.
    resident: CellSet,
}

/// What an edge has to do for its target to find the cells as it expects them.
#[derive(Clone, Copy)]
pub struct Transfer {
    stores: CellSet,
    loads: CellSet,
}

impl Transfer {
    pub fn is_empty(self) -> bool {
        (self.stores | self.loads) == CellSet::EMPTY
    }
}

/// Where the slots' values are at the point that the translation has reached.
pub struct Slots {
    layout: Layout,
    plan: CachePlan,
    /// The copy of each cached cell, by its position.
    variables: Vec<Variable>,
    copies: Copies,
    /// The fresh copies at the start of each block, once an edge to it has been translated.
    fresh_on_entry: Vec<Option<CellSet>>,
    /// For each block, whether it has been started, so that what it expects cannot change.
    is_started: Vec<bool>,
    /// The writes on a way that may not be taken, which reads see first.
    pub speculated: Writes,
    /// Indexed by the temporary's number.
    temporaries: Vec<Temporary>,
    /// A large `keep` may have to stop for the stack to grow. The interpreter then goes on from the
    /// middle of the state, and needs the temporaries in their slots.
    stores_temporaries: bool,
}

impl Slots {
    /// Declares the variables that `graph` needs.
    pub fn new(emitter: &mut Emitter, graph: &Graph, layout: Layout, plan: CachePlan) -> Self {
        let variables = plan.cells().iter().map(|_| emitter.builder.declare_var(I64)).collect();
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
            variables,
            copies: Copies::default(),
            is_started: vec![false; graph.blocks.len()],
            speculated: Writes::new(),
            fresh_on_entry: vec![None; graph.blocks.len()],
            temporaries,
            stores_temporaries: graph.ops().any(|op| matches!(op, Op::SaveCells { .. })),
        }
    }

    /// Moves to the start of `block`.
    pub fn start_block(&mut self, emitter: &mut Emitter, block: BlockId) {
        self.is_started[block.index()] = true;
        let fresh = self.fresh_on_entry[block.index()].expect("an edge leads to the block");
        let resident = self.plan.resident_in(block);
        self.go_back_to(emitter, Copies { fresh, dirty: resident, resident });
    }

    /// Moves to the start of the code that all returns share.
    pub fn start_return(&mut self, emitter: &mut Emitter) {
        let passed = self.plan.passed();
        self.go_back_to(emitter, Copies { fresh: passed, dirty: passed, resident: passed });
    }

    pub fn copies_now(&self) -> Copies {
        self.copies
    }

    /// Moves to a point where the copies stand as `copies` says.
    pub fn go_back_to(&mut self, emitter: &mut Emitter, copies: Copies) {
        self.copies = copies;
        self.set_dirty(emitter, copies.dirty);
    }

    /// Agrees with the block `to` on which copies are fresh there.
    pub fn agree_with(&mut self, to: BlockId) -> Transfer {
        let resident = self.plan.resident_in(to);
        let fresh = self.copies.fresh;
        let needed = match (self.fresh_on_entry[to.index()], self.plan.expected_at(to)) {
            (Some(agreed), _) if self.is_started[to.index()] => agreed,
            (_, Some(expected)) => expected | resident,
            (agreed, None) => (agreed.unwrap_or(fresh) & fresh) | resident,
        };
        self.fresh_on_entry[to.index()] = Some(needed);
        Transfer { stores: self.copies.dirty.without(resident), loads: needed.without(fresh) }
    }

    /// What an edge to the code that all returns share has to do.
    pub fn transfer_to_return(&self) -> Transfer {
        let Copies { fresh, dirty, .. } = self.copies;
        let passed = self.plan.passed();
        Transfer { stores: dirty.without(passed), loads: passed.without(fresh) }
    }

    /// Does `transfer` on an edge. The other edges from this point are not affected.
    pub fn transfer(&self, emitter: &mut Emitter, transfer: Transfer) {
        for position in transfer.stores.positions() {
            let value = emitter.builder.use_var(self.variables[position]);
            emitter.store_slot(self.plan.cells()[position], value);
        }
        for position in transfer.loads.positions() {
            let value = emitter.load_slot(self.plan.cells()[position]);
            emitter.builder.def_var(self.variables[position], value);
        }
    }

    /// The current value of an operand.
    pub fn read(&mut self, emitter: &mut Emitter, operand: Value) -> ir::Value {
        let slot = match operand {
            Value::Const(number) => return emitter.constant(number),
            Value::Slot(slot) => slot,
        };
        if let Some(&value) = self.speculated.get(&slot) {
            return value;
        }
        match slot.temporary_number(self.layout).map(|number| self.temporaries[number]) {
            Some(Temporary::Local(latest)) => latest.expect("its block writes it before any read"),
            Some(Temporary::Shared(variable)) => emitter.builder.use_var(variable),
            None => self.read_cell(emitter, slot),
        }
    }

    fn read_cell(&mut self, emitter: &mut Emitter, cell: Slot) -> ir::Value {
        if let Some(position) = self.plan.position(cell)
            && self.copies.fresh.contains(position)
        {
            return emitter.builder.use_var(self.variables[position]);
        }
        let value = emitter.load_slot(cell);
        self.update_copy(emitter, cell, value);
        value
    }

    pub fn write(&mut self, emitter: &mut Emitter, slot: Slot, value: ir::Value) {
        let Some(number) = slot.temporary_number(self.layout) else {
            return self.write_cell(emitter, slot, value);
        };
        if self.stores_temporaries {
            emitter.store_slot(slot, value);
        }
        match &mut self.temporaries[number] {
            Temporary::Local(latest) => *latest = Some(value),
            Temporary::Shared(variable) => emitter.builder.def_var(*variable, value),
        }
    }

    fn write_cell(&mut self, emitter: &mut Emitter, cell: Slot, value: ir::Value) {
        match self.plan.position(cell) {
            Some(position) if self.copies.resident.contains(position) => {
                emitter.update(self.variables[position], value);
                self.copies.fresh.insert(position);
                self.copies.dirty.insert(position);
                self.set_dirty(emitter, self.copies.dirty);
            }
            _ => {
                emitter.store_slot(cell, value);
                self.update_copy(emitter, cell, value);
            }
        }
    }

    fn update_copy(&mut self, emitter: &mut Emitter, cell: Slot, value: ir::Value) {
        if let Some(position) = self.plan.position(cell) {
            emitter.builder.def_var(self.variables[position], value);
            self.copies.fresh.insert(position);
        }
    }

    fn set_dirty(&mut self, emitter: &mut Emitter, dirty: CellSet) {
        self.copies.dirty = dirty;
        let cell_at = |position: usize| DirtyCell {
            cell: self.plan.cells()[position],
            copy: self.variables[position],
        };
        emitter.dirty_cells = dirty.positions().map(cell_at).collect();
    }

    /// Stores those of `cells` that are dirty, before they are used in memory.
    pub fn store_back(&mut self, emitter: &mut Emitter, cells: Range<Slot>) {
        let stores = self.copies.dirty & self.plan.among(cells);
        self.transfer(emitter, Transfer { stores, loads: CellSet::EMPTY });
        self.set_dirty(emitter, self.copies.dirty.without(stores));
    }

    /// Notes that any of `cells`, none of which is dirty, may have been written in memory alone.
    pub fn invalidate(&mut self, cells: Range<Slot>) {
        self.copies.fresh = self.copies.fresh.without(self.plan.among(cells));
    }

    /// Stores the dirty cells, and gives up every copy.
    pub fn forget_all(&mut self, emitter: &mut Emitter) {
        emitter.store_dirty_cells();
        self.go_back_to(emitter, Copies { resident: self.copies.resident, ..Copies::default() });
    }

    /// Loads the fresh copies anew, from a MASS that is up to date.
    pub fn reload_copies(&self, emitter: &mut Emitter) {
        self.transfer(emitter, Transfer { stores: CellSet::EMPTY, loads: self.copies.fresh });
    }

    /// Whether `slot` is a temporary that no block reads without having written it.
    pub fn ends_with_its_block(&self, slot: Slot) -> bool {
        let number = slot.temporary_number(self.layout);
        number.is_some_and(|number| matches!(self.temporaries[number], Temporary::Local(_)))
    }

    /// What a side exit must store for the machine to find `value` in `operand`. It stores
    /// the dirty cells anyway, and constants are in memory already.
    pub fn spill(&self, operand: Value, value: ir::Value) -> Option<Spill> {
        let slot = operand.slot().filter(|slot| slot.is_temporary(self.layout))?;
        Some(Spill { slot, value })
    }
}
