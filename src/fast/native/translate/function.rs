//! The function as a whole: its entry points, its blocks and the edges between them.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::cache_plan::CachePlan;
use super::calls::{Calls, recursive_calls};
use super::emitter::{Counter, Emitter};
use super::operations::Operations;
use super::slots::Slots;
use crate::fast::flow::{BlockId, Switch, Terminator, Value};
use crate::fast::native::context::ExitCode;
use crate::fast::native::group::Group;
use crate::fast::vm::{Core, Image, Pc, VmStop};

/// Fills `function` with the translation of `group`, for `core`. The function takes a context and
/// the number of an entry point. The result has, for each such number, the instruction that the
/// entry point stands for.
pub fn translate(
    core: &Core,
    group: &Group,
    cached_cells: usize,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) -> Vec<Pc> {
    let image = &*core.image;
    let graph = &group.graph;
    function.signature.params = vec![AbiParam::new(I64); 2];
    function.signature.returns = vec![AbiParam::new(I64)];
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(function, &mut scratch);
    let prologue = builder.create_block();
    builder.append_block_params_for_function_params(prologue);
    builder.switch_to_block(prologue);
    let context = builder.block_params(prologue)[0];
    let entry_number = builder.block_params(prologue)[1];
    let blocks: Vec<_> = graph.ids().map(|_| builder.create_block()).collect();

    let layout = image.flow.layout;
    let mut emitter = Emitter::new(builder, target, context, counters_in_registers(group));
    let plan = CachePlan::new(graph, layout, cached_cells);
    let slots = Slots::new(&mut emitter, graph, layout, plan);
    let calls = Calls::new(core, group, &blocks);
    let is_reached = vec![false; blocks.len()];
    let mut translator = Translator {
        image,
        group,
        blocks: &blocks,
        is_reached,
        is_header: graph.headers(),
        emitter,
        slots,
        calls,
    };

    let entry_points = entry_points(group);
    translator.dispatch(entry_number, &entry_points);
    for id in graph.ids() {
        if translator.is_reached[id.index()] {
            translator.block(id);
        }
    }
    translator.calls.finish(&mut translator.emitter);
    translator.emitter.finish();
    entry_points.into_iter().map(|block| group.pc(block, 0)).collect()
}

/// Only recursion moves the stack often enough to be worth two more registers.
fn counters_in_registers(group: &Group) -> &'static [Counter] {
    if recursive_calls(group).next().is_some() {
        &[Counter::Fuel, Counter::Top, Counter::DepthBudget]
    } else {
        &[Counter::Fuel]
    }
}

/// The blocks at which the function can be entered: the first of each state, and those that calls
/// return to.
fn entry_points(group: &Group) -> Vec<BlockId> {
    let mut blocks: Vec<_> = group.entries().collect();
    for block in &group.graph.blocks {
        if let Terminator::Call { then, .. } = block.terminator {
            blocks.extend(then);
        }
    }
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

struct Translator<'a> {
    image: &'a Image,
    group: &'a Group<'a>,
    /// The function's block for each block of the graph.
    blocks: &'a [ir::Block],
    /// For each block, whether the code so far leads to it. A jump table passes some by.
    is_reached: Vec<bool>,
    is_header: Vec<bool>,
    emitter: Emitter<'a>,
    slots: Slots,
    calls: Calls<'a>,
}

impl<'a> Translator<'a> {
    /// Ends the prologue with a jump to the entry point that has `number`.
    fn dispatch(&mut self, number: ir::Value, entry_points: &[BlockId]) {
        let mut switch = cranelift_frontend::Switch::new();
        for (&block, case) in entry_points.iter().zip(0..) {
            self.slots.mark_entry_point(block);
            self.is_reached[block.index()] = true;
            if block != BlockId::ENTRY {
                switch.set_entry(case, self.blocks[block.index()]);
            }
        }
        switch.emit(&mut self.emitter.builder, number, self.blocks[BlockId::ENTRY.index()]);
    }

    fn block(&mut self, id: BlockId) {
        let block = &self.group.graph[id];
        self.emitter.builder.switch_to_block(self.blocks[id.index()]);
        self.slots.start_block(id);
        for (position, &(op, _)) in block.ops.iter().enumerate() {
            self.emitter.pc = self.group.pc(id, position);
            self.operations().translate(op);
        }
        self.emitter.pc = self.group.pc(id, block.ops.len());
        match self.group.graph.switch_at(id, &self.is_header) {
            Some(switch) => self.jump_through_table(id, &switch),
            None => self.terminator(id, block.terminator),
        }
    }

    fn jump_through_table(&mut self, from: BlockId, switch: &Switch) {
        let value = self.slots.read(&mut self.emitter, Value::Slot(switch.subject));
        let index = self.emitter.ins().iadd_imm_s(value, switch.least.wrapping_neg());
        let mut table = cranelift_frontend::Switch::new();
        for (&target, case) in switch.targets.iter().zip(0..) {
            table.set_entry(case, self.edge(from, target));
        }
        let otherwise = self.edge(from, switch.otherwise);
        table.emit(&mut self.emitter.builder, index, otherwise);
    }

    fn terminator(&mut self, from: BlockId, terminator: Terminator) {
        match terminator {
            Terminator::Jump(target) => {
                let target = self.edge(from, target);
                self.emitter.ins().jump(target, []);
            }
            Terminator::Branch(condition, targets) => {
                let holds = self.operations().condition(condition);
                let [on_false, on_true] = targets.map(|target| self.edge(from, target));
                self.emitter.ins().brif(holds, on_true, [], on_false, []);
            }
            Terminator::Call { callee, site, .. } => {
                self.calls.call(&mut self.emitter, &mut self.slots, callee, site);
            }
            Terminator::Tail { callee, forced } => {
                self.calls.tail_call(&mut self.emitter, &mut self.slots, callee, forced);
            }
            Terminator::Return(truth) => self.calls.return_with(&mut self.emitter, truth),
            Terminator::Halt => {
                self.emitter.exit_with(ExitCode::new(self.emitter.pc, VmStop::Halt))
            }
        }
    }

    /// Prepares the cached cells for a jump to `to`, and returns the block to jump to.
    fn edge(&mut self, from: BlockId, to: BlockId) -> ir::Block {
        self.is_reached[to.index()] = true;
        self.slots.prepare_edge(&mut self.emitter, from, to);
        self.blocks[to.index()]
    }

    fn operations(&mut self) -> Operations<'_, 'a> {
        Operations { flow: &self.image.flow, emitter: &mut self.emitter, slots: &mut self.slots }
    }
}
