//! Host calls, and the buffers that let `get`, `read` and `put` do without one.
//!
//! No cell or counter stays in a register over a call of the host. The processor keeps only a few
//! registers over a call, and a loop with a rare one would have to make do with those throughout.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::{Emitter, TRUSTED};
use super::slots::Slots;
use crate::fast::flow::{Flow, HostCallId};
use crate::fast::native::context::{Context, Window};
use crate::fast::vm::VmStop;
use crate::kernel::HostFunction;

/// Makes a host call, pops its arguments and returns its answer. If there is none, it exits with the
/// arguments still on the stack.
pub fn host_call(
    emitter: &mut Emitter,
    slots: &mut Slots,
    flow: &Flow,
    id: HostCallId,
) -> ir::Value {
    let call = &flow.host_calls[id.0 as usize];
    let answer = match call.function {
        HostFunction::Get => {
            through_window(emitter, slots, id, offset_of!(Context, windows.get), take_byte)
        }
        HostFunction::Read => {
            through_window(emitter, slots, id, offset_of!(Context, windows.read), take_byte)
        }
        HostFunction::Put => {
            through_window(emitter, slots, id, offset_of!(Context, windows.put), fill_byte)
        }
        _ => {
            slots.forget_all(emitter);
            let answer = emitter.call_host(id);
            exit_if_unanswered(emitter);
            answer
        }
    };
    emitter.height -= call.argument_count() as i64;
    answer
}

/// Makes a host call through the context's window at `offset`. If that has a byte left, `use_byte`
/// is given its address and yields the answer. Otherwise the host is called.
fn through_window(
    emitter: &mut Emitter,
    slots: &Slots,
    call: HostCallId,
    offset: usize,
    use_byte: fn(&mut Emitter, ir::Value) -> ir::Value,
) -> ir::Value {
    let [buffered, unbuffered, done] = [(); 3].map(|()| emitter.builder.create_block());
    let next_field = emitter.field(offset + offset_of!(Window, next));
    let next = emitter.load(next_field);
    let end = emitter.load(emitter.field(offset + offset_of!(Window, end)));
    let is_used_up = emitter.ins().icmp(IntCC::Equal, next, end);
    emitter.ins().brif(is_used_up, unbuffered, [], buffered, []);

    emitter.builder.set_cold_block(unbuffered);
    emitter.start_sealed(unbuffered);
    emitter.store_dirty_cells();
    let answer = emitter.call_host(call);
    slots.reload_copies(emitter);
    exit_if_unanswered(emitter);
    let answered = emitter.builder.current_block().expect("a block is being filled");
    emitter.builder.set_cold_block(answered);
    emitter.ins().jump(done, &[answer.into()]);

    emitter.start_sealed(buffered);
    let after = emitter.ins().iadd_imm_s(next, 1);
    emitter.store(next_field, after);
    let answer = use_byte(emitter, next);
    emitter.ins().jump(done, &[answer.into()]);

    let answer = emitter.builder.append_block_param(done, I64);
    emitter.start_sealed(done);
    answer
}

fn exit_if_unanswered(emitter: &mut Emitter) {
    let has_stopped = emitter.load(emitter.field(offset_of!(Context, host_has_stopped)));
    emitter.exit_if(has_stopped, VmStop::Host);
}

/// Does a `get` or a `read` whose byte is at `address`.
fn take_byte(emitter: &mut Emitter, address: ir::Value) -> ir::Value {
    emitter.ins().uload8(I64, TRUSTED, address, 0)
}

/// Does a `put` whose byte is to go to `address`.
fn fill_byte(emitter: &mut Emitter, address: ir::Value) -> ir::Value {
    let argument = emitter.topmost_word();
    let byte = emitter.load(argument);
    emitter.ins().istore8(TRUSTED, byte, address, 0);
    emitter.constant(0)
}
