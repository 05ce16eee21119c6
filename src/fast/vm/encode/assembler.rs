//! Collecting instructions, with their origins and their constants.

use rustc_hash::FxHashMap;

use super::select::Template;
use crate::fast::flow::{Origin, Slot, Value};
use crate::fast::vm::instruction::{Instruction, Pc};
use crate::fast::vm::interpreter::UnlinkedCode;

/// The code so far. The fields are those that `Bytecode` will have.
pub struct Assembler {
    pub code: UnlinkedCode,
    pub origins: Vec<Origin>,
    /// The first is 0, which every unused operand names.
    pub constants: Vec<i64>,
    pub first_constant: Slot,
    /// The slot of each constant but 0.
    constant_slots: FxHashMap<i64, Slot>,
}

impl Assembler {
    /// An assembler with room for `capacity` instructions.
    pub fn new(capacity: usize, first_constant: Slot) -> Self {
        Self {
            code: UnlinkedCode::with_capacity(capacity),
            origins: Vec::with_capacity(capacity),
            constants: vec![0],
            first_constant,
            constant_slots: FxHashMap::default(),
        }
    }

    /// Where the next instruction will be.
    pub fn next_pc(&self) -> Pc {
        Pc(self.origins.len() as u32)
    }

    /// Appends an instruction, and returns where it is.
    pub fn emit(&mut self, template: Template, origin: Origin) -> Pc {
        let pc = self.next_pc();
        let instruction = Instruction {
            opcode: template.opcode,
            depth: template.depth,
            a: self.slot_of(template.a),
            b: self.slot_of(template.b),
            c: self.slot_of(template.c),
            length: template.length,
            jump: 0,
        };
        self.code.push(instruction);
        self.origins.push(origin);
        pc
    }

    /// The slot that holds `value`. A constant gets one when it is first used.
    fn slot_of(&mut self, value: Value) -> Slot {
        match value {
            Value::Slot(slot) => slot,
            Value::Const(0) => self.first_constant,
            Value::Const(constant) => *self.constant_slots.entry(constant).or_insert_with(|| {
                let slot = Slot(self.first_constant.0 + self.constants.len() as u32);
                self.constants.push(constant);
                slot
            }),
        }
    }
}
