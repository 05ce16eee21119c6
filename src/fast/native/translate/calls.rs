//! Fuel, calls and returns.
//!
//! A call pushes a header on the machine's stack, just as the interpreter does. A call within the
//! group is then a jump, and so is the return to that call. For any other call or return the
//! function exits with the instruction to go on from, and its caller looks for native code there.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::{Counter, Emitter, TRUSTED};
use super::slots::Slots;
use crate::fast::flow::{CallSiteId, Callee, Slot, StateId, Targets, Terminator, Value};
use crate::fast::native::context::Context;
use crate::fast::native::group::Group;
use crate::fast::vm::{Continuation, Core, Entry, Header, Image, Pc, VmStop};

/// A return compares its header with this many of the group's recursive calls before it exits.
const MAX_DIRECT_RETURNS: usize = 16;

/// A call within a group that is not a tail call.
#[derive(Clone, Copy)]
pub struct RecursiveCall {
    site: CallSiteId,
    then: Targets,
}

/// The recursive calls of `group`.
pub fn recursive_calls(group: &Group) -> impl Iterator<Item = RecursiveCall> {
    group.graph.blocks.iter().filter_map(|block| match block.terminator {
        Terminator::Call { callee, site, then } if group.entry_of(callee).is_some() => {
            Some(RecursiveCall { site, then })
        }
        _ => None,
    })
}

/// Pays for a call that needs `depth` more frames, or exits before it.
pub fn take_fuel(emitter: &mut Emitter, depth: u8) {
    if depth > 0 {
        let depth_budget = emitter.get(Counter::DepthBudget);
        let is_too_deep =
            emitter.ins().icmp_imm_u(IntCC::UnsignedLessThan, depth_budget, i64::from(depth));
        emitter.exit_if(is_too_deep, VmStop::BeforeCall);
    }
    let fuel = emitter.get(Counter::Fuel);
    let has_no_fuel = emitter.ins().icmp_imm_s(IntCC::Equal, fuel, 0);
    emitter.exit_if(has_no_fuel, VmStop::BeforeCall);
    emitter.add(Counter::Fuel, -1);
}

/// Forces `truth` on the topmost header, unless an earlier tail call has forced one.
pub fn force(emitter: &mut Emitter, truth: bool) {
    let pointer = emitter.topmost_word();
    let header = emitter.load(pointer);
    let is_forced = emitter.ins().band_imm_u(header, Header::IS_FORCED);
    let newly_forced = emitter.ins().bor_imm_u(header, Header::forcing(Some(truth)));
    let header = emitter.ins().select(is_forced, header, newly_forced);
    emitter.store(pointer, header);
}

/// Translates the calls and returns of one group.
pub struct Calls<'a> {
    image: &'a Image,
    /// The machine's entries, as they are now.
    entries: &'a [Entry],
    group: &'a Group<'a>,
    /// The function's block for each block of the graph.
    blocks: &'a [ir::Block],
    /// The block that all returns jump to with their truth. It is made for the first of them.
    shared_return: Option<ir::Block>,
}

impl<'a> Calls<'a> {
    pub fn new(core: &'a Core, group: &'a Group<'a>, blocks: &'a [ir::Block]) -> Self {
        Self { image: &core.image, entries: &core.entries, group, blocks, shared_return: None }
    }

    /// Ends the current block with a call that pushes a frame.
    pub fn call(&self, emitter: &mut Emitter, slots: &mut Slots, callee: Callee, id: CallSiteId) {
        let site = self.image.flow.code_map[id];
        let entry = self.entry_of(emitter, slots, callee);
        let top = emitter.get(Counter::Top);
        emitter.exit_unless_room_above(top, VmStop::BeforeCall);
        take_fuel(emitter, site.depth);
        emitter.add(Counter::DepthBudget, -i64::from(site.depth));
        let header = emitter.constant(Header::new(id, site.forced).0);
        emitter.push(header);
        self.enter(emitter, callee, entry);
    }

    /// Ends the current block with a call that keeps the frame.
    pub fn tail_call(
        &self,
        emitter: &mut Emitter,
        slots: &mut Slots,
        callee: Callee,
        forced: Option<bool>,
    ) {
        let entry = self.entry_of(emitter, slots, callee);
        take_fuel(emitter, 0);
        if let Some(truth) = forced {
            force(emitter, truth);
        }
        self.enter(emitter, callee, entry);
    }

    fn enter(&self, emitter: &mut Emitter, callee: Callee, entry: ir::Value) {
        if let Some(block) = self.group.entry_of(callee) {
            emitter.ins().jump(self.blocks[block.index()], []);
        } else {
            emitter.exit(entry);
        }
    }

    /// The first instruction of the callee. A call of a cold state is left to the interpreter, which
    /// counts it.
    fn entry_of(&self, emitter: &mut Emitter, slots: &mut Slots, callee: Callee) -> ir::Value {
        let state = match callee {
            Callee::State(state) => {
                let entry = self.entries[state.index()];
                if !entry.is_cold {
                    return emitter.constant(entry.start.0.into());
                }
                emitter.constant(state.0.into())
            }
            Callee::Computed => self.computed_state(emitter, slots),
        };
        let entry = emitter.table_item::<Entry>(offset_of!(Context, entries), state);
        let is_cold = emitter.ins().uload8(I64, TRUSTED, entry, offset_of!(Entry, is_cold) as i32);
        emitter.exit_if(is_cold, VmStop::NeedsInterpreter);
        load_u32(emitter, entry, offset_of!(Entry, start))
    }

    /// The state that a computed call enters. The call is left to the interpreter if its number is
    /// past the table of small states, or has no code of its own.
    fn computed_state(&self, emitter: &mut Emitter, slots: &mut Slots) -> ir::Value {
        let small_states = &self.image.small_states;
        let number = slots.read(emitter, Value::Slot(Slot::callee(self.image.flow.layout)));
        let table_length = small_states.len() as i64;
        let is_past_table =
            emitter.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, number, table_length);
        emitter.exit_if(is_past_table, VmStop::NeedsInterpreter);

        // The image outlives the code, and this table of it never changes.
        let table = emitter.constant(small_states.as_ptr().expose_provenance() as i64);
        let state = emitter.item_address::<StateId>(table, number);
        let state = load_u32(emitter, state, 0);
        let is_general =
            emitter.ins().icmp_imm_u(IntCC::Equal, state, i64::from(StateId::GENERAL.0));
        emitter.exit_if(is_general, VmStop::NeedsInterpreter);
        state
    }

    /// Ends the current block with a return.
    pub fn return_with(&mut self, emitter: &mut Emitter, truth: bool) {
        let shared_return = *self.shared_return.get_or_insert_with(|| {
            let block = emitter.builder.create_block();
            emitter.builder.append_block_param(block, I64);
            block
        });
        let truth = emitter.constant(truth.into());
        emitter.ins().jump(shared_return, &[truth.into()]);
    }

    /// Writes the code that all returns share: it pops a header, and goes on where that says.
    pub fn finish(self, emitter: &mut Emitter) {
        let Some(block) = self.shared_return else { return };
        emitter.builder.switch_to_block(block);
        let returned = emitter.builder.block_params(block)[0];
        let header = emitter.pop();
        let site = emitter.ins().ushr_imm_u(header, Header::SITE_SHIFT);
        let frame = PoppedFrame { header, site, returned };
        for call in recursive_calls(self.group).take(MAX_DIRECT_RETURNS) {
            self.return_directly_if_to(emitter, frame, call);
        }
        self.return_through_table(emitter, frame);
    }

    /// Jumps to where `call` goes on if that call pushed `frame`, and otherwise falls through.
    fn return_directly_if_to(
        &self,
        emitter: &mut Emitter,
        frame: PoppedFrame,
        call: RecursiveCall,
    ) {
        let matched = emitter.builder.create_block();
        let onward = emitter.builder.create_block();
        let is_match = emitter.ins().icmp_imm_u(IntCC::Equal, frame.site, i64::from(call.site.0));
        emitter.ins().brif(is_match, matched, [], onward, []);

        emitter.builder.switch_to_block(matched);
        emitter.add(Counter::DepthBudget, self.image.flow.code_map[call.site].depth.into());
        let [on_false, on_true] = call.then.map(|block| self.blocks[block.index()]);
        if on_false == on_true {
            emitter.ins().jump(on_true, []);
        } else {
            let truth = frame.truth(emitter);
            emitter.ins().brif(truth, on_true, [], on_false, []);
        }
        emitter.builder.switch_to_block(onward);
    }

    /// Exits to the instruction that the table of continuations has for `frame`.
    fn return_through_table(&self, emitter: &mut Emitter, frame: PoppedFrame) {
        let continuation =
            emitter.table_item::<Continuation>(offset_of!(Context, continuations), frame.site);
        let depth = load_u32(emitter, continuation, offset_of!(Continuation, depth));
        let depth_budget = emitter.get(Counter::DepthBudget);
        let depth_budget = emitter.ins().iadd(depth_budget, depth);
        emitter.set(Counter::DepthBudget, depth_budget);
        let truth = frame.truth(emitter);
        let shifted_by_truth = emitter.item_address::<Pc>(continuation, truth);
        let pc = load_u32(emitter, shifted_by_truth, offset_of!(Continuation, then));
        emitter.exit(pc);
    }
}

/// The frame that a return has just popped.
#[derive(Clone, Copy)]
struct PoppedFrame {
    header: ir::Value,
    /// The call site in the header.
    site: ir::Value,
    /// The truth that the state returned.
    returned: ir::Value,
}

impl PoppedFrame {
    /// The truth that the caller gets: the forced one if there is one, or else the returned one.
    fn truth(self, emitter: &mut Emitter) -> ir::Value {
        let is_forced = emitter.ins().band_imm_u(self.header, Header::IS_FORCED);
        let forced = emitter.ins().band_imm_u(self.header, 1);
        emitter.ins().select(is_forced, forced, self.returned)
    }
}

/// The 32-bit field at `offset` from `address`.
fn load_u32(emitter: &mut Emitter, address: ir::Value, offset: usize) -> ir::Value {
    emitter.ins().uload32(TRUSTED, address, offset as i32)
}
