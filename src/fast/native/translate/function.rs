//! The function as a whole: its entry points, its blocks and the edges between them.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Switch};

use super::cache_plan::CachePlan;
use super::calls::{Calls, recursive_calls};
use super::emitter::{Counter, Emitter};
use super::operations::Operations;
use super::slots::Slots;
use crate::fast::flow::{BlockId, Graph, StateId, Terminator};
use crate::fast::native::context::ExitCode;
use crate::fast::vm::{Core, Image, OptimisedMap, Pc, VmStop};

/// Fills `function` with the translation of the optimised graph of `state`, which `map` relates to
/// the bytecode of `core`. The function takes a context and the number of an entry point. The
/// result has, for each such number, the instruction that the entry point stands for.
pub fn translate(
    core: &Core,
    state: StateId,
    map: &OptimisedMap,
    cached_cells: usize,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) -> Vec<Pc> {
    let image = &*core.image;
    let graph = image.optimised_graph(state);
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
    let mut emitter = Emitter::new(builder, target, context, counters_in_registers(graph, state));
    let plan = CachePlan::new(graph, layout, cached_cells);
    let slots = Slots::new(&mut emitter, graph, layout, plan);
    let calls = Calls::new(core, state, &blocks);
    let mut translator = Translator { image, map, graph, blocks: &blocks, emitter, slots, calls };

    let entry_points = entry_points(graph);
    translator.dispatch(entry_number, &entry_points);
    for id in graph.ids() {
        translator.block(id);
    }
    translator.calls.finish(&mut translator.emitter, graph);
    translator.emitter.finish();
    entry_points.into_iter().map(|block| map.pc(block, 0)).collect()
}

/// Only recursion moves the stack often enough to be worth two more registers.
fn counters_in_registers(graph: &Graph, state: StateId) -> &'static [Counter] {
    if recursive_calls(graph, state).next().is_some() {
        &[Counter::Fuel, Counter::Top, Counter::DepthBudget]
    } else {
        &[Counter::Fuel]
    }
}

/// The blocks at which the function can be entered: the first, and those that calls return to.
fn entry_points(graph: &Graph) -> Vec<BlockId> {
    let mut blocks = vec![BlockId::ENTRY];
    for block in &graph.blocks {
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
    map: &'a OptimisedMap,
    graph: &'a Graph,
    /// The function's block for each block of the graph.
    blocks: &'a [ir::Block],
    emitter: Emitter<'a>,
    slots: Slots,
    calls: Calls<'a>,
}

impl<'a> Translator<'a> {
    /// Ends the prologue with a jump to the entry point that has `number`.
    fn dispatch(&mut self, number: ir::Value, entry_points: &[BlockId]) {
        let mut switch = Switch::new();
        for (&block, case) in entry_points.iter().zip(0..) {
            self.slots.mark_entry_point(block);
            if block != BlockId::ENTRY {
                switch.set_entry(case, self.blocks[block.index()]);
            }
        }
        switch.emit(&mut self.emitter.builder, number, self.blocks[BlockId::ENTRY.index()]);
    }

    fn block(&mut self, id: BlockId) {
        let block = &self.graph[id];
        self.emitter.builder.switch_to_block(self.blocks[id.index()]);
        self.slots.start_block(id);
        for (position, &(op, _)) in block.ops.iter().enumerate() {
            self.emitter.pc = self.map.pc(id, position);
            self.operations().translate(op);
        }
        self.emitter.pc = self.map.pc(id, block.ops.len());
        self.terminator(id, block.terminator);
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
        self.slots.prepare_edge(&mut self.emitter, from, to);
        self.blocks[to.index()]
    }

    fn operations(&mut self) -> Operations<'_, 'a> {
        Operations { flow: &self.image.flow, emitter: &mut self.emitter, slots: &mut self.slots }
    }
}
