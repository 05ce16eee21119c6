//! Collecting instructions, with their origins and their constants.

use rustc_hash::FxHashMap;

use super::select::Template;
use crate::fast::flow::{Origin, Slot, Value};
use crate::fast::vm::instruction::{Instruction, Opcode, Pc};
use crate::fast::vm::interpreter::{LinkedCode, UnlinkedCode, choose_handler};

/// Constants, each in a slot of its own.
#[derive(Clone, Default)]
pub struct Constants {
    pub first: Slot,
    /// The values of the slots from `first` on. The first is 0, which every unused operand names.
    pub values: Vec<i64>,
    /// The slot of each constant but 0.
    slots: FxHashMap<i64, Slot>,
}

impl Constants {
    pub fn new(first: Slot) -> Self {
        Self { first, values: vec![0], slots: FxHashMap::default() }
    }

    /// The slot after the last constant.
    pub fn end(&self) -> Slot {
        Slot(self.first.0 + self.values.len() as u32)
    }

    /// The slot that holds `value`. A constant gets one when it is first used.
    fn slot_of(&mut self, value: Value) -> Slot {
        let end = self.end();
        match value {
            Value::Slot(slot) => slot,
            Value::Const(0) => self.first,
            Value::Const(constant) => *self.slots.entry(constant).or_insert_with(|| {
                self.values.push(constant);
                end
            }),
        }
    }
}

/// The code so far.
pub struct Assembler<'a> {
    code: UnlinkedCode,
    origins: Vec<Origin>,
    /// Where the first instruction will be when the code is in its place.
    start: Pc,
    constants: &'a mut Constants,
}

/// Instructions that are ready to run, and where each comes from.
pub struct Assembled {
    /// It ends with a `Halt`.
    pub code: LinkedCode,
    /// That `Halt` has none.
    pub origins: Vec<Origin>,
}

impl<'a> Assembler<'a> {
    /// An assembler with room for `capacity` instructions.
    pub fn new(capacity: usize, start: Pc, constants: &'a mut Constants) -> Self {
        let code = UnlinkedCode::with_capacity(capacity + 1);
        Self { code, origins: Vec::with_capacity(capacity), start, constants }
    }

    /// Where the next instruction will be.
    pub fn next_pc(&self) -> Pc {
        Pc(self.start.0 + self.origins.len() as u32)
    }

    /// Appends an instruction, and returns where it is.
    pub fn emit(&mut self, template: Template, origin: Origin) -> Pc {
        let pc = self.next_pc();
        self.push(template);
        self.origins.push(origin);
        pc
    }

    /// Makes the instruction at `pc` jump to `target`.
    pub fn set_target(&mut self, pc: Pc, target: Pc) {
        self.code.set_target(Pc(pc.0 - self.start.0), Pc(target.0 - self.start.0));
    }

    /// Closes the code with a `Halt`, which nothing reaches, and checks it.
    pub fn finish(mut self) -> Assembled {
        self.push(Template::new(Opcode::Halt));
        let slot_count = self.constants.end().0 as usize;
        let code = LinkedCode::new(self.code, slot_count, choose_handler);
        Assembled { code, origins: self.origins }
    }

    fn push(&mut self, template: Template) {
        self.code.push(Instruction {
            arm: 0,
            opcode: template.opcode,
            depth: template.depth,
            a: self.constants.slot_of(template.a),
            b: self.constants.slot_of(template.b),
            c: self.constants.slot_of(template.c),
            length: template.length,
            jump: 0,
        });
    }
}
