//! What every call does first, inlined or not.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::emitter::{Counter, Emitter};
use crate::fast::vm::VmStop;

/// Pays for a call that needs `depth` more frames, or exits before it.
///
/// The fuel is taken before it is tested, so that its old value needs no register. A call that finds
/// none leaves it at -1.
pub fn take_fuel(emitter: &mut Emitter, depth: u8) {
    if depth > 0 {
        let depth_budget = emitter.get(Counter::DepthBudget);
        let is_too_deep =
            emitter.ins().icmp_imm_u(IntCC::UnsignedLessThan, depth_budget, i64::from(depth));
        emitter.exit_if(is_too_deep, VmStop::BeforeCall);
    }
    let fuel = emitter.add(Counter::Fuel, -1);
    let had_none = emitter.ins().icmp_imm_s(IntCC::SignedLessThan, fuel, 0);
    emitter.exit_if(had_none, VmStop::BeforeCall);
}
