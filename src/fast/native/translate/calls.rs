//! Calls.
//!
//! A call pushes a header on the machine's stack, just as the interpreter does. A call within the
//! group is then a jump. For any other call the function exits with the instruction to go on from,
//! and its caller looks for native code there.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::base_case::BaseCase;
use super::edges::Edges;
use super::emitter::{Counter, TRUSTED};
use super::fuel::take_fuel;
use super::operations::Operations;
use crate::fast::flow::{BlockId, CallSiteId, Callee, Slot, StateId, Targets, Value};
use crate::fast::native::context::Context;
use crate::fast::native::group::Group;
use crate::fast::vm::{Core, Entry, Header, VmStop};

/// Where a call goes.
#[derive(Clone, Copy)]
enum Destination {
    Inside(BlockId),
    /// The value is the callee's first instruction.
    Outside(ir::Value),
}

/// Translates a call at the end of the emitter's current block.
pub struct Calls<'a, 'f> {
    pub core: &'a Core,
    pub group: &'a Group<'a>,
    pub edges: &'a mut Edges,
    pub code: Operations<'a, 'f>,
    /// Whether a call within the group does its callee's base case itself.
    pub copies_base_cases: bool,
}

impl Calls<'_, '_> {
    /// Ends the current block with a call that pushes a frame.
    pub fn call(&mut self, callee: Callee, id: CallSiteId, then: Targets) {
        let site = self.code.flow.code_map[id];
        let mut destination = self.destination_of(callee);
        self.code.emitter.exit_unless_room_after(0, VmStop::BeforeCall);
        take_fuel(self.code.emitter, site.depth);
        if let Destination::Inside(entry) = destination
            && self.copies_base_cases
            && let Some(base_case) = BaseCase::of(&self.group.graph, entry)
        {
            let truth = site.forced.unwrap_or(base_case.truth);
            self.finish_if_base_case(&base_case, then[usize::from(truth)]);
            destination = Destination::Inside(base_case.otherwise);
        }
        let emitter = &mut *self.code.emitter;
        emitter.add(Counter::DepthBudget, -i64::from(site.depth));
        let header = emitter.constant(Header::new(id, site.forced).0);
        emitter.push(header);
        self.enter(destination);
    }

    /// Ends the current block with a call that keeps the frame.
    pub fn tail_call(&mut self, callee: Callee, forced: Option<bool>) {
        let destination = self.destination_of(callee);
        take_fuel(self.code.emitter, 0);
        if let Some(truth) = forced {
            self.code.force(truth);
        }
        self.enter(destination);
    }

    /// Does the callee's first test. In its base case, that does the rest of it too and goes to `then`.
    /// Otherwise it falls through.
    fn finish_if_base_case(&mut self, base_case: &BaseCase, then: BlockId) {
        let code = &mut self.code;
        for &(op, _) in base_case.before {
            code.translate(op);
        }
        let applies = code.condition(base_case.applies);
        let [base, onward] = [(); 2].map(|()| code.emitter.builder.create_block());
        code.emitter.ins().brif(applies, base, [], onward, []);

        let copies = code.slots.copies_now();
        code.emitter.start_sealed(base);
        for &(op, _) in base_case.ops {
            code.translate(op);
        }
        self.edges.jump(code.emitter, code.slots, then);

        code.emitter.start_sealed(onward);
        code.slots.go_back_to(code.emitter, copies);
    }

    fn enter(&mut self, destination: Destination) {
        let emitter = &mut *self.code.emitter;
        match destination {
            Destination::Inside(block) => {
                emitter.move_frame(emitter.height);
                self.edges.jump(emitter, self.code.slots, block);
            }
            Destination::Outside(pc) => emitter.exit(pc),
        }
    }

    /// Finds the callee. A call of a cold state is left to the interpreter, which counts it.
    fn destination_of(&mut self, callee: Callee) -> Destination {
        if let Some(block) = self.group.entry_of(callee) {
            return Destination::Inside(block);
        }
        let state = match callee {
            Callee::State(state) => {
                let entry = self.core.entries[state.index()];
                if !entry.is_cold {
                    return Destination::Outside(self.code.emitter.constant(entry.start.0.into()));
                }
                self.code.emitter.constant(state.0.into())
            }
            Callee::Computed => self.computed_state(),
        };
        let emitter = &mut *self.code.emitter;
        let entry = emitter.table_item::<Entry>(offset_of!(Context, entries), state);
        let is_cold = emitter.ins().uload8(I64, TRUSTED, entry, offset_of!(Entry, is_cold) as i32);
        emitter.exit_if(is_cold, VmStop::NeedsInterpreter);
        Destination::Outside(emitter.load_u32(entry, offset_of!(Entry, start)))
    }

    /// The state that a computed call enters. The call is left to the interpreter if its number is
    /// past the table of small states, or has no code of its own.
    fn computed_state(&mut self) -> ir::Value {
        let small_states = &self.core.image.small_states;
        let number = self.code.read(Value::Slot(Slot::callee(self.code.flow.layout)));
        let emitter = &mut *self.code.emitter;
        let table_length = small_states.len() as i64;
        let is_past_table =
            emitter.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, number, table_length);
        emitter.exit_if(is_past_table, VmStop::NeedsInterpreter);

        // The image outlives the code, and this table of it never changes.
        let table = emitter.constant(small_states.as_ptr().expose_provenance() as i64);
        let state = emitter.item_address::<StateId>(table, number);
        let state = emitter.load_u32(state, 0);
        let is_general =
            emitter.ins().icmp_imm_u(IntCC::Equal, state, i64::from(StateId::GENERAL.0));
        emitter.exit_if(is_general, VmStop::NeedsInterpreter);
        state
    }
}
