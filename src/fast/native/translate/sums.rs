//! Takes the constant out of an index, so that it becomes part of the instruction's address.
//!
//! `(k + 1) * 200 + j` is `k * 200 + j` and 200 more. The neighbours of an element, and the rounds
//! of an unrolled loop, then share the rest of the sum. Arithmetic wraps, so this is exact.

use cranelift_codegen::ir::{self, InstBuilder, InstructionData, Opcode};
use cranelift_frontend::FunctionBuilder;

/// How many operations deep the search for constants goes.
const MAX_DEPTH: u32 = 6;

/// A value and a constant whose sum is `value`.
pub fn split_off_constant(builder: &mut FunctionBuilder, value: ir::Value) -> (ir::Value, i64) {
    split(builder, value, MAX_DEPTH)
}

/// The number that `value` always is, if it is a constant.
pub fn as_constant(builder: &FunctionBuilder, value: ir::Value) -> Option<i64> {
    match definition(builder, value)? {
        InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
        _ => None,
    }
}

/// Whether `value` is another one with a constant added or subtracted.
pub fn adds_a_constant(builder: &FunctionBuilder, value: ir::Value) -> bool {
    match definition(builder, value) {
        Some(InstructionData::Binary { opcode: Opcode::Iadd | Opcode::Isub, args: [_, y] }) => {
            as_constant(builder, y).is_some()
        }
        _ => false,
    }
}

fn split(builder: &mut FunctionBuilder, value: ir::Value, depth: u32) -> (ir::Value, i64) {
    let unsplit = (value, 0);
    let Some(InstructionData::Binary { opcode, args: [x, y] }) = definition(builder, value) else {
        return unsplit;
    };
    if depth == 0 || !matches!(opcode, Opcode::Iadd | Opcode::Isub | Opcode::Imul) {
        return unsplit;
    }
    let (x, x_offset) = split(builder, x, depth - 1);
    match (opcode, as_constant(builder, y)) {
        (Opcode::Iadd, Some(number)) => (x, x_offset.wrapping_add(number)),
        (Opcode::Isub, Some(number)) => (x, x_offset.wrapping_sub(number)),
        (Opcode::Imul, Some(number)) if x_offset != 0 => {
            (builder.ins().imul(x, y), x_offset.wrapping_mul(number))
        }
        (Opcode::Iadd, None) => match split(builder, y, depth - 1) {
            (_, 0) if x_offset == 0 => unsplit,
            (y, y_offset) => (builder.ins().iadd(x, y), x_offset.wrapping_add(y_offset)),
        },
        _ => unsplit,
    }
}

fn definition(builder: &FunctionBuilder, value: ir::Value) -> Option<InstructionData> {
    let graph = &builder.func.dfg;
    Some(graph.insts[graph.value_def(value).inst()?])
}
