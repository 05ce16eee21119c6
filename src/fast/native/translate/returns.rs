//! Returns.
//!
//! A return compares its header with the group's own calls, and jumps to where the right one goes
//! on. For any other header the function exits with the instruction that the machine's table of
//! continuations has for it.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::edges::Edges;
use super::emitter::{Counter, Emitter};
use super::slots::Slots;
use crate::fast::flow::{CallSiteId, Flow, Targets, Terminator};
use crate::fast::native::context::Context;
use crate::fast::native::group::Group;
use crate::fast::vm::{Continuation, Header, Pc};

/// A return compares its header with this many of the group's recursive calls before it exits.
const MAX_DIRECT_RETURNS: usize = 16;
/// Each return makes those comparisons itself, unless all the returns together would make more
/// than this many. They are then made once, in the block that the returns share.
const MAX_COPIED_COMPARISONS: usize = 16;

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

/// Translates the returns of one group.
pub struct Returns<'a> {
    flow: &'a Flow,
    /// The calls that a return looks for.
    calls: Vec<RecursiveCall>,
    /// Whether each return does that itself, and leaves only the other headers to the shared block.
    is_copied: bool,
    /// The block that all returns end in, with their truth. It is made for the first of them.
    shared: Option<ir::Block>,
}

impl<'a> Returns<'a> {
    pub fn new(flow: &'a Flow, group: &Group) -> Self {
        let calls: Vec<_> = recursive_calls(group).take(MAX_DIRECT_RETURNS).collect();
        let terminators = group.graph.blocks.iter().map(|block| block.terminator);
        let returns = terminators.filter(|last| matches!(last, Terminator::Return(_))).count();
        let is_copied = returns * calls.len() <= MAX_COPIED_COMPARISONS;
        Self { flow, calls, is_copied, shared: None }
    }

    /// Ends the current block with a return.
    pub fn return_with(
        &mut self,
        emitter: &mut Emitter,
        slots: &mut Slots,
        edges: &mut Edges,
        truth: bool,
    ) {
        let shared = *self.shared.get_or_insert_with(|| {
            let block = emitter.builder.create_block();
            emitter.builder.append_block_param(block, I64);
            block
        });
        let returned = emitter.constant(truth.into());
        if self.is_copied {
            self.return_directly(emitter, slots, edges, returned);
        }
        slots.transfer(emitter, slots.transfer_to_return());
        emitter.ins().jump(shared, &[returned.into()]);
    }

    /// Writes the block that all returns share. The blocks that it leads to must have been
    /// translated.
    pub fn finish(self, emitter: &mut Emitter, slots: &mut Slots, edges: &mut Edges) {
        let Some(block) = self.shared else { return };
        emitter.builder.switch_to_block(block);
        emitter.height = 0;
        slots.start_return(emitter);
        let returned = emitter.builder.block_params(block)[0];
        if !self.is_copied {
            self.return_directly(emitter, slots, edges, returned);
        }
        return_through_table(emitter, returned);
    }

    /// Jumps to where a recursive call goes on if that call pushed the frame, and otherwise falls
    /// through.
    fn return_directly(
        &self,
        emitter: &mut Emitter,
        slots: &mut Slots,
        edges: &mut Edges,
        returned: ir::Value,
    ) {
        if self.calls.is_empty() {
            return;
        }
        let frame = EndingFrame::new(emitter, returned);
        for call in &self.calls {
            let [matched, onward] = [(); 2].map(|()| emitter.builder.create_block());
            let site = i64::from(call.site.0);
            let is_other = emitter.ins().icmp_imm_u(IntCC::NotEqual, frame.site, site);
            emitter.ins().brif(is_other, onward, [], matched, []);

            emitter.start_sealed(matched);
            emitter.add(Counter::DepthBudget, self.flow.code_map[call.site].depth.into());
            let [on_false, on_true] = call.then;
            emitter.move_frame(-1 - edges.height_of(on_true));
            if on_false == on_true {
                edges.jump(emitter, slots, on_true);
            } else {
                let truth = frame.truth(emitter);
                edges.branch(emitter, slots, truth, call.then);
            }
            emitter.start_sealed(onward);
        }
    }
}

/// Pops the header, and exits to the instruction that the table of continuations has for it.
fn return_through_table(emitter: &mut Emitter, returned: ir::Value) {
    let frame = EndingFrame::new(emitter, returned);
    let continuation =
        emitter.table_item::<Continuation>(offset_of!(Context, continuations), frame.site);
    let depth = emitter.load_u32(continuation, offset_of!(Continuation, depth));
    let depth_budget = emitter.get(Counter::DepthBudget);
    let depth_budget = emitter.ins().iadd(depth_budget, depth);
    emitter.set(Counter::DepthBudget, depth_budget);
    let truth = frame.truth(emitter);
    let shifted_by_truth = emitter.item_address::<Pc>(continuation, truth);
    let pc = emitter.load_u32(shifted_by_truth, offset_of!(Continuation, then));
    emitter.height -= 1;
    emitter.exit(pc);
}

/// The frame of the state that is returning.
#[derive(Clone, Copy)]
struct EndingFrame {
    header: ir::Value,
    /// The call site in the header.
    site: ir::Value,
    /// The truth that the state returned.
    returned: ir::Value,
}

impl EndingFrame {
    fn new(emitter: &mut Emitter, returned: ir::Value) -> Self {
        let pointer = emitter.topmost_word();
        let header = emitter.load(pointer);
        Self { header, site: emitter.ins().ushr_imm_u(header, Header::SITE_SHIFT), returned }
    }

    /// The truth that the caller gets: the forced one if there is one, or else the returned one.
    fn truth(self, emitter: &mut Emitter) -> ir::Value {
        let is_forced = emitter.ins().band_imm_u(self.header, Header::IS_FORCED);
        let forced = emitter.ins().band_imm_u(self.header, 1);
        emitter.ins().select(is_forced, forced, self.returned)
    }
}
