//! Instruction selection: which instruction each part of a flow graph becomes.

use crate::fast::flow::{
    Block, BlockId, Condition, Element, Op, Origin, Slot, Terminator, Test, Value,
};
use crate::fast::vm::instruction::Opcode;
use crate::fast::vm::stack::Header;
use crate::kernel::{BinaryOp, UnaryOp};

/// An instruction whose constants have no slots yet, and which has no target yet.
#[derive(Clone, Copy)]
pub struct Template {
    pub opcode: Opcode,
    pub depth: u8,
    pub a: Value,
    pub b: Value,
    pub c: Value,
    pub length: u32,
}

impl Template {
    /// An instruction with every operand 0. The other methods set those that `opcode` uses.
    pub fn new(opcode: Opcode) -> Self {
        let unused = Value::Const(0);
        Self { opcode, depth: 0, a: unused, b: unused, c: unused, length: 0 }
    }

    pub fn a(self, a: Value) -> Self {
        Self { a, ..self }
    }

    pub fn b(self, b: Value) -> Self {
        Self { b, ..self }
    }

    pub fn c(self, c: Value) -> Self {
        Self { c, ..self }
    }

    pub fn depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Puts the result in `slot`.
    fn result(self, slot: Slot) -> Self {
        self.a(Value::Slot(slot))
    }

    /// Works on the `length` cells from `first`.
    fn cells(self, first: Slot, length: u32) -> Self {
        Self { b: Value::Slot(first), length, ..self }
    }

    /// Works on one element of an array.
    fn element(self, element: Element) -> Self {
        self.cells(Slot(element.base), element.length).c(element.index)
    }
}

/// The instruction that does `op`.
pub fn operation(op: Op) -> Template {
    match op {
        Op::Move { to, from } => Template::new(Opcode::Move).result(to).b(from),
        Op::Unary { to, op, x } => Template::new(unary_opcode(op)).result(to).b(x),
        Op::Binary { to, op, x, y } => binary(op, x, y).result(to),
        Op::Check { index, length } => Template::new(Opcode::Check).b(length).c(index),
        Op::Load { to, from } => Template::new(Opcode::Load).result(to).element(from),
        Op::Store { to, from } => Template::new(Opcode::Store).a(from).element(to),
        Op::Save(value) => Template::new(Opcode::Save).b(value),
        Op::Restore(to) => Template::new(Opcode::Restore).result(to),
        Op::SaveCells { from, count } => Template::new(Opcode::SaveCells).cells(from, count),
        Op::RestoreCells { from, count } => Template::new(Opcode::RestoreCells).cells(from, count),
        Op::Host { to, call } => {
            Template::new(Opcode::Host).result(to).b(Value::Const(call.0.into()))
        }
        Op::Enter { depth } => Template::new(Opcode::Enter).depth(depth),
        Op::Force(truth) => {
            Template::new(Opcode::Force).a(Value::Const(Header::forcing(Some(truth))))
        }
    }
}

/// The instruction that jumps if `condition` holds.
pub fn jump_if(condition: Condition) -> Template {
    let opcode = match condition.test {
        Test::Lt => Opcode::JumpLt,
        Test::Le => Opcode::JumpLe,
        Test::Eq => Opcode::JumpEq,
        Test::Ne => Opcode::JumpNe,
        Test::AnyBit => Opcode::JumpAnyBit,
        Test::NoBit => Opcode::JumpNoBit,
    };
    Template::new(opcode).b(condition.x).c(condition.y)
}

fn unary_opcode(op: UnaryOp) -> Opcode {
    match op {
        UnaryOp::Not => Opcode::Not,
        UnaryOp::Complement => Opcode::Complement,
        UnaryOp::Negate => Opcode::Negate,
        UnaryOp::Popcount => Opcode::Popcount,
        UnaryOp::Ctz => Opcode::Ctz,
        UnaryOp::Clz => Opcode::Clz,
    }
}

fn binary(op: BinaryOp, x: Value, y: Value) -> Template {
    let is_power_of_two = matches!(y, Value::Const(divisor @ 1..) if divisor.count_ones() == 1);
    let opcode = match op {
        BinaryOp::Gt => return binary(BinaryOp::Lt, y, x),
        BinaryOp::Ge => return binary(BinaryOp::Le, y, x),
        BinaryOp::Div if is_power_of_two => Opcode::DivPower,
        BinaryOp::Rem if is_power_of_two => Opcode::RemPower,
        BinaryOp::Mul => Opcode::Mul,
        BinaryOp::Div => Opcode::Div,
        BinaryOp::Rem => Opcode::Rem,
        BinaryOp::Add => Opcode::Add,
        BinaryOp::Sub => Opcode::Sub,
        BinaryOp::Shl => Opcode::Shl,
        BinaryOp::Shr => Opcode::Shr,
        BinaryOp::Ushr => Opcode::Ushr,
        BinaryOp::Lt => Opcode::Lt,
        BinaryOp::Le => Opcode::Le,
        BinaryOp::Eq => Opcode::Eq,
        BinaryOp::Ne => Opcode::Ne,
        BinaryOp::And => Opcode::And,
        BinaryOp::Xor => Opcode::Xor,
        BinaryOp::Or => Opcode::Or,
    };
    Template::new(opcode).b(x).c(y)
}

/// The end of a block that one `Loop` instruction can do: `counter += step`, an inlined tail call,
/// and a branch on `counter < end`.
pub struct CountingLoop {
    /// The `Loop` instruction.
    pub instruction: Template,
    /// The origin of the inlined call, which is the only part that can stop the run.
    pub origin: Origin,
    /// Where the next round starts.
    pub repeat: BlockId,
    /// Where to go when the loop is over.
    pub exit: BlockId,
}

impl CountingLoop {
    /// How many of the block's operations the instruction does, besides its terminator.
    pub const OPERATIONS: usize = 2;

    /// The counting loop that ends `block`, if one does.
    pub fn ending(block: &Block) -> Option<Self> {
        let [(addition, _), (call, origin)] = *block.ops.last_chunk::<{ Self::OPERATIONS }>()?;
        let Op::Binary { to, op: BinaryOp::Add, x: counter, y: step } = addition else {
            return None;
        };
        let Terminator::Branch(condition, [exit, repeat]) = block.terminator else {
            return None;
        };
        let counts = counter == Value::Slot(to) && counter == condition.x;
        if !counts || call != (Op::Enter { depth: 0 }) {
            return None;
        }
        let end = match (condition.test, condition.y) {
            (Test::Lt, end) => end,
            (Test::Le, Value::Const(last)) => Value::Const(last.checked_add(1)?),
            _ => return None,
        };
        let instruction = Template::new(Opcode::Loop).a(counter).b(step).c(end);
        Some(Self { instruction, origin, repeat, exit })
    }
}
