//! A state's optimised graph as one Cranelift function.

mod cache;
mod calls;
mod operations;

use std::mem::offset_of;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, MemFlagsData};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Switch, Variable};

use super::context::{Context, Departure};
use crate::fast::flow::{BlockId, Callee, Graph, Op, Slot, StateId, Terminator, Value};
use crate::fast::vm::{Image, Pc, Stop};
use cache::{Cache, Cells};

/// Aligned, and always there.
const TRUSTED: MemFlagsData = MemFlagsData::trusted();
const WORD: i64 = size_of::<i64>() as i64;

/// Fills `function`, and returns the instructions that its entrances stand for, by number.
pub fn translate(
    image: &Image,
    state: StateId,
    graph: &Graph,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) -> Vec<Pc> {
    function.signature.params = vec![AbiParam::new(I64); 2];
    function.signature.returns = vec![AbiParam::new(I64)];
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut scratch);

    let start = builder.create_block();
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let (context, entrance) = (builder.block_params(start)[0], builder.block_params(start)[1]);
    let slots = builder.ins().load(I64, TRUSTED, context, offset_of!(Context, slots) as i32);
    let cache = Cache::plan(graph, image.flow.layout);
    let cached = cache.cells.iter().map(|_| builder.declare_var(I64)).collect();
    let temporary = |crosses| {
        if crosses {
            Temporary::Shared(builder.declare_var(I64))
        } else {
            Temporary::Local(context)
        }
    };
    let temporaries =
        graph.temporaries_that_cross_blocks(image.flow.layout).into_iter().map(temporary).collect();

    // Only recursion moves the stack often enough to be worth two registers.
    let recurses = graph.blocks.iter().any(
        |block| matches!(block.terminator, Terminator::Call { callee, .. } if callee == Callee::State(state)),
    );
    let mut counter = |offset: usize, in_register: bool| Counter {
        offset: offset as i32,
        register: in_register.then(|| builder.declare_var(I64)),
    };
    let mut translator = Translator {
        fuel: counter(offset_of!(Context, fuel), true),
        top: counter(offset_of!(Context, top), recurses),
        headroom: counter(offset_of!(Context, headroom), recurses),
        blocks: graph.ids().map(|_| builder.create_block()).collect(),
        departure: builder.create_block(),
        returning: None,
        stores_temporaries: graph.ops().any(|op| matches!(op, Op::SaveCells { .. })),
        on_entry: vec![None; graph.blocks.len()],
        in_registers: Cells::default(),
        stops: Vec::new(),
        pc: Pc(0),
        image,
        state,
        graph,
        target,
        builder,
        context,
        slots,
        cache,
        cached,
        temporaries,
    };
    let entrances = translator.function(entrance);
    translator.builder.seal_all_blocks();
    translator.builder.finalize(target);
    entrances
}

/// A field of the context, which may live in a register while the function runs.
#[derive(Clone, Copy)]
struct Counter {
    offset: i32,
    register: Option<Variable>,
}

#[derive(Clone, Copy)]
enum Temporary {
    /// Its latest value, which is set before it is read. A variable would cost memory for every block.
    Local(ir::Value),
    Shared(Variable),
}

/// A way out that is written at the end, away from the hot code.
struct ColdStop {
    block: ir::Block,
    departure: Departure,
    /// The operands that a fault's message quotes.
    quoted: Vec<(Slot, ir::Value)>,
}

struct Translator<'a> {
    image: &'a Image,
    state: StateId,
    graph: &'a Graph,
    target: TargetFrontendConfig,
    builder: FunctionBuilder<'a>,
    context: ir::Value,
    slots: ir::Value,
    fuel: Counter,
    top: Counter,
    headroom: Counter,

    cache: Cache,
    /// By position in the cache, and by number.
    cached: Vec<Variable>,
    temporaries: Vec<Temporary>,
    /// The interpreter may have to go on from the middle of this state.
    stores_temporaries: bool,
    /// The cached cells whose variables are right: here, and by block on entry.
    in_registers: Cells,
    on_entry: Vec<Option<Cells>>,

    blocks: Vec<ir::Block>,
    /// Takes a `Departure` and returns it.
    departure: ir::Block,
    /// Takes a truth and pops a frame.
    returning: Option<ir::Block>,
    stops: Vec<ColdStop>,
    /// The instruction that does what is being translated.
    pc: Pc,
}

impl Translator<'_> {
    fn function(&mut self, entrance: ir::Value) -> Vec<Pc> {
        let (graph, bytecode) = (self.graph, &self.image.bytecode);
        for counter in self.counters() {
            if let Some(register) = counter.register {
                let value = self.builder.ins().load(I64, TRUSTED, self.context, counter.offset);
                self.builder.def_var(register, value);
            }
        }

        let calls =
            graph.blocks.iter().filter(|block| matches!(block.terminator, Terminator::Call { .. }));
        let mut entered: Vec<_> = calls
            .flat_map(|block| block.terminator.targets())
            .copied()
            .chain([BlockId::ENTRY])
            .collect();
        entered.sort_unstable();
        entered.dedup();
        let mut switch = Switch::new();
        for (&block, number) in entered.iter().zip(0..) {
            self.on_entry[block.index()] = Some(Cells::default());
            if number > 0 {
                switch.set_entry(number, self.blocks[block.index()]);
            }
        }
        switch.emit(&mut self.builder, entrance, self.blocks[0]);

        graph.ids().for_each(|id| self.block(id));
        self.finish_returning();
        self.finish_stops();
        entered.into_iter().map(|block| bytecode.optimised_pc(self.state, block, 0)).collect()
    }

    fn block(&mut self, id: BlockId) {
        let (block, bytecode) = (&self.graph[id], &self.image.bytecode);
        self.builder.switch_to_block(self.blocks[id.index()]);
        self.in_registers = *self.on_entry[id.index()].get_or_insert_default();
        for (position, &(op, _)) in block.ops.iter().enumerate() {
            self.pc = bytecode.optimised_pc(self.state, id, position);
            self.operation(op);
        }
        self.pc = bytecode.optimised_pc(self.state, id, block.ops.len());
        match block.terminator {
            Terminator::Jump(target) => {
                let target = self.edge(id, target);
                self.builder.ins().jump(target, []);
            }
            Terminator::Branch(condition, targets) => {
                let holds = self.condition(condition);
                let [on_false, on_true] = targets.map(|target| self.edge(id, target));
                self.builder.ins().brif(holds, on_true, [], on_false, []);
            }
            Terminator::Call { callee, site, .. } => self.call(callee, site),
            Terminator::Tail { callee, forced } => self.tail_call(callee, forced),
            Terminator::Return(truth) => self.return_with(truth),
            Terminator::Halt => self.depart_at(self.pc, Stop::Halt),
        }
    }

    /// Agrees with `to` on which cells are in registers, and returns its block.
    fn edge(&mut self, from: BlockId, to: BlockId) -> ir::Block {
        let entry = &mut self.on_entry[to.index()];
        let expected = match (*entry, self.cache.loaded_before(to)) {
            (Some(fixed), _) if to <= from => fixed,
            (known, Some(for_loop)) => known.unwrap_or(for_loop),
            (known, None) => known.unwrap_or(self.in_registers) & self.in_registers,
        };
        *entry = Some(expected);
        for position in expected.without(self.in_registers).positions() {
            self.read(Value::Slot(self.cache.cells[position]));
        }
        self.blocks[to.index()]
    }

    fn read(&mut self, value: Value) -> ir::Value {
        let slot = match value {
            Value::Const(number) => return self.constant(number),
            Value::Slot(slot) => slot,
        };
        match (
            self.temporary(slot).map(|number| self.temporaries[number]),
            self.cache.position(slot),
        ) {
            (Some(Temporary::Local(value)), _) => return value,
            (Some(Temporary::Shared(variable)), _) => return self.builder.use_var(variable),
            (_, Some(at)) if self.in_registers.has(at) => {
                return self.builder.use_var(self.cached[at]);
            }
            _ => {}
        }
        let (base, offset) = self.address(self.slots, slot);
        let value = self.builder.ins().load(I64, TRUSTED, base, offset);
        self.remember(slot, value);
        value
    }

    /// A cell is written to the MASS as well as to its register, so that a stop has nothing to put back.
    fn write(&mut self, slot: Slot, value: ir::Value) {
        let temporary = self.temporary(slot);
        if temporary.is_none() || self.stores_temporaries {
            self.store(slot, value);
        }
        match temporary.map(|number| &mut self.temporaries[number]) {
            Some(Temporary::Local(latest)) => *latest = value,
            Some(Temporary::Shared(variable)) => self.builder.def_var(*variable, value),
            None => self.remember(slot, value),
        }
    }

    fn store(&mut self, slot: Slot, value: ir::Value) {
        let (base, offset) = self.address(self.slots, slot);
        self.builder.ins().store(TRUSTED, value, base, offset);
    }

    fn remember(&mut self, cell: Slot, value: ir::Value) {
        if let Some(position) = self.cache.position(cell) {
            self.builder.def_var(self.cached[position], value);
            self.in_registers.insert(position);
        }
    }

    fn temporary(&self, slot: Slot) -> Option<usize> {
        slot.temporary_number(self.image.flow.layout)
    }

    /// The address `slot` words after `base`, as a base and an offset.
    fn address(&mut self, base: ir::Value, slot: Slot) -> (ir::Value, i32) {
        let bytes = i64::from(slot.0) * WORD;
        bytes.try_into().map_or_else(
            |_| (self.builder.ins().iadd_imm_s(base, bytes), 0),
            |offset| (base, offset),
        )
    }

    fn constant(&mut self, number: i64) -> ir::Value {
        self.builder.ins().iconst(I64, number)
    }

    fn counters(&self) -> [Counter; 3] {
        [self.fuel, self.top, self.headroom]
    }

    fn field(&mut self, offset: usize) -> ir::Value {
        self.builder.ins().load(I64, TRUSTED, self.context, offset as i32)
    }

    fn get(&mut self, counter: Counter) -> ir::Value {
        match counter.register {
            Some(register) => self.builder.use_var(register),
            None => self.field(counter.offset as usize),
        }
    }

    fn set(&mut self, counter: Counter, value: ir::Value) {
        match counter.register {
            Some(register) => self.builder.def_var(register, value),
            None => _ = self.builder.ins().store(TRUSTED, value, self.context, counter.offset),
        }
    }

    fn add(&mut self, counter: Counter, amount: i64) -> ir::Value {
        let before = self.get(counter);
        let after = self.builder.ins().iadd_imm_s(before, amount);
        self.set(counter, after);
        after
    }

    /// Brings the context up to date.
    fn publish(&mut self, counter: Counter) {
        if counter.register.is_some() {
            let value = self.get(counter);
            self.set(Counter { register: None, ..counter }, value);
        }
    }

    /// Stops at the current instruction if `condition` holds.
    fn stop_if(&mut self, condition: ir::Value, stop: Stop, quoted: &[(Value, ir::Value)]) {
        let (block, onward) = (self.builder.create_block(), self.builder.create_block());
        self.builder.ins().brif(condition, block, [], onward, []);
        self.builder.seal_block(onward);
        self.builder.switch_to_block(onward);
        let quoted = quoted.iter().filter_map(|&(operand, value)| Some((operand.slot()?, value)));
        let quoted = quoted.filter(|&(slot, _)| self.temporary(slot).is_some()).collect();
        self.stops.push(ColdStop { block, departure: Departure::new(self.pc, stop), quoted });
    }

    fn depart_at(&mut self, pc: Pc, stop: Stop) {
        let departure = self.constant(Departure::new(pc, stop).0 as i64);
        self.depart(departure);
    }

    fn depart(&mut self, departure: ir::Value) {
        self.builder.ins().jump(self.departure, &[departure.into()]);
    }

    fn finish_stops(&mut self) {
        let departure = self.builder.append_block_param(self.departure, I64);
        for ColdStop { block, departure, quoted } in std::mem::take(&mut self.stops) {
            self.builder.set_cold_block(block);
            self.builder.switch_to_block(block);
            quoted.into_iter().for_each(|(slot, value)| self.store(slot, value));
            self.depart_at(departure.pc(), departure.stop());
        }
        self.builder.switch_to_block(self.departure);
        self.counters().into_iter().for_each(|counter| self.publish(counter));
        self.builder.ins().return_(&[departure]);
    }
}
