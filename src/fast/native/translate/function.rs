//! The function as a whole: its entry points, and what each of its blocks becomes.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, InstBuilder};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::cache_plan::CachePlan;
use super::calls::Calls;
use super::choice::{Choice, Join};
use super::edges::Edges;
use super::emitter::{Counter, Emitter};
use super::operations::Operations;
use super::returns::{Returns, recursive_calls};
use super::slots::Slots;
use super::unrolling::CountedLoop;
use crate::fast::flow::{BlockId, Switch, Terminator, Value};
use crate::fast::native::context::ExitCode;
use crate::fast::native::effort::Effort;
use crate::fast::native::group::Group;
use crate::fast::vm::{Core, Pc, VmStop};

/// Fills `function` with the translation of `group`, for `core`. The function takes a context and
/// the number of an entry point. The result has, for each such number, the instruction that the
/// entry point stands for.
pub fn translate(
    core: &Core,
    group: &Group,
    effort: Effort,
    function: &mut ir::Function,
    target: TargetFrontendConfig,
) -> Vec<Pc> {
    let flow = &core.image.flow;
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

    let mut emitter = Emitter::new(builder, target, context, counters_in_registers(group));
    let plan = CachePlan::new(group, flow.layout, effort);
    let slots = Slots::new(&mut emitter, graph, flow.layout, plan);
    let mut translator = Translator {
        core,
        group,
        effort,
        is_header: graph.headers(),
        emitter,
        slots,
        edges: Edges::new(graph, flow),
        returns: Returns::new(flow, group),
    };

    let entry_points = entry_points(group);
    translator.dispatch(entry_number, &entry_points);
    translator.finish();
    entry_points.into_iter().map(|block| group.pc(block, 0)).collect()
}

/// A counter gets a register only if the function uses it often.
fn counters_in_registers(group: &Group) -> &'static [Counter] {
    if recursive_calls(group).next().is_some() {
        &[Counter::Fuel, Counter::Frame, Counter::DepthBudget]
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
    core: &'a Core,
    group: &'a Group<'a>,
    effort: Effort,
    is_header: Vec<bool>,
    emitter: Emitter<'a>,
    slots: Slots,
    edges: Edges,
    returns: Returns<'a>,
}

impl<'a> Translator<'a> {
    /// Ends the prologue with a jump to the entry point that has `number`.
    fn dispatch(&mut self, number: ir::Value, entry_points: &[BlockId]) {
        let landings: Vec<_> =
            entry_points.iter().map(|_| self.emitter.builder.create_block()).collect();
        let mut switch = cranelift_frontend::Switch::new();
        for (&landing, case) in landings.iter().zip(0..).skip(1) {
            switch.set_entry(case, landing);
        }
        switch.emit(&mut self.emitter.builder, number, landings[0]);
        for (landing, &block) in landings.into_iter().zip(entry_points) {
            self.emitter.start_sealed(landing);
            self.emitter.move_frame(-self.edges.height_of(block));
            self.edges.jump(&mut self.emitter, &mut self.slots, block);
        }
    }

    /// Translates all that the entry points lead to, which completes the function.
    fn finish(mut self) {
        while let Some(id) = self.edges.start_next_block(&mut self.emitter, &mut self.slots) {
            self.block(id);
        }
        self.returns.finish(&mut self.emitter, &mut self.slots, &mut self.edges);
        self.emitter.finish();
    }

    fn block(&mut self, id: BlockId) {
        let group = self.group;
        let graph = &group.graph;
        if self.effort.optimises
            && let Some(counted) = CountedLoop::at(graph, id)
        {
            let (edges, mut code) = self.parts();
            counted.unroll(group, edges, &mut code);
        }
        self.operations_from(id, 0);
        if let Some(switch) = graph.switch_at(id, &self.is_header) {
            self.jump_through_table(&switch);
        } else if self.effort.optimises
            && let Some(choice) = Choice::at(graph, id, &self.is_header)
        {
            self.choose(&choice);
        } else {
            self.terminator(graph[id].terminator);
        }
    }

    /// Translates the operations of `block` from `first` on, and moves to its terminator.
    fn operations_from(&mut self, block: BlockId, first: usize) {
        let ops = &self.group.graph[block].ops;
        for (position, &(op, _)) in ops.iter().enumerate().skip(first) {
            self.emitter.pc = self.group.pc(block, position);
            self.operations().translate(op);
        }
        self.emitter.pc = self.group.pc(block, ops.len());
    }

    fn choose(&mut self, choice: &Choice) {
        self.operations().choose(&choice.way);
        match choice.join {
            Join::Block(block) => self.terminator(Terminator::Jump(block)),
            Join::Copies { block, position } => {
                self.operations_from(block, position);
                self.terminator(self.group.graph[block].terminator);
            }
        }
    }

    fn jump_through_table(&mut self, switch: &Switch) {
        let value = self.slots.read(&mut self.emitter, Value::Slot(switch.subject));
        let index = self.emitter.ins().iadd_imm_s(value, switch.least.wrapping_neg());
        let targets = [&[switch.otherwise][..], &switch.targets].concat();
        self.edges.fork(&mut self.emitter, &mut self.slots, &targets, |emitter, blocks| {
            let mut table = cranelift_frontend::Switch::new();
            for (&block, case) in blocks[1..].iter().zip(0..) {
                table.set_entry(case, block);
            }
            table.emit(&mut emitter.builder, index, blocks[0]);
        });
    }

    fn terminator(&mut self, terminator: Terminator) {
        match terminator {
            Terminator::Jump(target) => self.edges.jump(&mut self.emitter, &mut self.slots, target),
            Terminator::Branch(condition, targets) => {
                let holds = self.operations().condition(condition);
                self.edges.branch(&mut self.emitter, &mut self.slots, holds, targets);
            }
            Terminator::Call { callee, site, then } => self.calls().call(callee, site, then),
            Terminator::Tail { callee, forced } => self.calls().tail_call(callee, forced),
            Terminator::Return(truth) => {
                self.returns.return_with(
                    &mut self.emitter,
                    &mut self.slots,
                    &mut self.edges,
                    truth,
                );
            }
            Terminator::Halt => {
                self.emitter.exit_with(ExitCode::new(self.emitter.pc, VmStop::Halt))
            }
        }
    }

    fn calls(&mut self) -> Calls<'_, 'a> {
        let Self { core, group, effort, .. } = *self;
        let (edges, code) = self.parts();
        Calls { core, group, edges, code, copies_base_cases: effort.optimises }
    }

    fn operations(&mut self) -> Operations<'_, 'a> {
        self.parts().1
    }

    fn parts(&mut self) -> (&mut Edges, Operations<'_, 'a>) {
        let Self { core, edges, emitter, slots, .. } = self;
        (edges, Operations { flow: &core.image.flow, emitter, slots })
    }
}
