//! The bytecode as text, state by state, under the source lines that it came from.

use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::debug::names::Symbols;
use crate::fast::flow::{Slot, StateId};
use crate::fast::vm::{Header, Instruction, Opcode, OptimisedCode, Pc};
use crate::kernel::{Address, StateNumber};

/// Which of a state's two codes to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// What a trace and the debugger run.
    Plain,
    /// What any other run does once the state is warm.
    Optimised,
}

/// A part of a program's bytecode to show.
pub struct Listing<'a> {
    pub symbols: &'a Symbols,
    pub variant: Variant,
    /// If there are none, all are shown.
    pub states: FxHashSet<StateNumber>,
}

impl Listing<'_> {
    /// Writes the code of each chosen state under a heading.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let image = &self.symbols.image;
        let optimised = match self.variant {
            Variant::Plain => OptimisedCode::new(image.bytecode()),
            Variant::Optimised => OptimisedCode::of_all_states(image, image.bytecode()),
        };
        let printer = Printer { symbols: self.symbols, variant: self.variant, optimised };
        for (position, id) in self.chosen_states().into_iter().enumerate() {
            if position > 0 {
                writeln!(out)?;
            }
            writeln!(out, "{}:", printer.state(id))?;
            printer.write_code(printer.extent(id), out)?;
        }
        Ok(())
    }

    /// The start comes first and the general copy last.
    fn chosen_states(&self) -> Vec<StateId> {
        let flow = &self.symbols.image.flow;
        let mut ids = vec![StateId::START];
        ids.extend(flow.state_ids().filter(|&id| flow.state(id).number.is_some()));
        ids.push(StateId::GENERAL);
        if !self.states.is_empty() {
            let id_of = |number| flow.by_number.get(number).copied().unwrap_or(StateId::GENERAL);
            let chosen: FxHashSet<StateId> = self.states.iter().map(id_of).collect();
            ids.retain(|id| chosen.contains(id));
        }
        ids
    }
}

/// Writes instructions as text.
struct Printer<'a> {
    symbols: &'a Symbols,
    variant: Variant,
    /// A state that has no code in this is shown as plain code.
    optimised: OptimisedCode,
}

impl Printer<'_> {
    /// Where the code of `state` is.
    fn extent(&self, state: StateId) -> Range<Pc> {
        self.optimised.extent(state).unwrap_or_else(|| {
            let plain = self.symbols.image.bytecode();
            let closing_halt = Pc(plain.code.len() as u32 - 1);
            let next = plain.entries.get(state.index() + 1).copied();
            plain.entries[state.index()]..next.unwrap_or(closing_halt)
        })
    }

    fn write_code(&self, code: Range<Pc>, out: &mut dyn Write) -> io::Result<()> {
        let image = &self.symbols.image;
        let mut last_line = None;
        for pc in (code.start.0..code.end.0).map(Pc) {
            let point = self.optimised.origin(image.bytecode(), pc).point;
            if let Some(line) = self.symbols.line(image.flow.code_map[point].span)
                && last_line != Some(line.key())
            {
                writeln!(out, "  {line} | {}", line.quote())?;
                last_line = Some(line.key());
            }
            let instruction = self.optimised.instruction(image.bytecode(), pc);
            // A watched run does one instruction at a time, so plain code is shown unfused.
            let is_fused = self.variant == Variant::Optimised
                && self.optimised.starts_superinstruction(image.bytecode(), pc);
            let mark = if is_fused { '+' } else { ' ' };
            let name = format!("{:?}", instruction.opcode);
            let text = format!("{:>8} {mark} {name:<13} {}", pc.0, self.operands(instruction, pc));
            writeln!(out, "{}", text.trim_end())?;
        }
        Ok(())
    }

    /// [`Opcode`] says what `a`, `b` and `c` mean to each instruction.
    fn operands(&self, instruction: Instruction, pc: Pc) -> String {
        let a = self.slot(instruction.a);
        let b = self.slot(instruction.b);
        let c = self.slot(instruction.c);
        let length = instruction.length;
        let target = instruction.target(pc).0;
        match instruction.opcode {
            Opcode::Move
            | Opcode::Not
            | Opcode::Complement
            | Opcode::Negate
            | Opcode::Popcount
            | Opcode::Ctz
            | Opcode::Clz => format!("{a} = {b}"),
            Opcode::Check => format!("0 <= {c} < {b}"),
            Opcode::Load => format!("{a} = {}", self.element(instruction.b, length, &c)),
            Opcode::Store => format!("{} = {a}", self.element(instruction.b, length, &c)),
            Opcode::Save => b,
            Opcode::Restore | Opcode::Return => a,
            Opcode::SaveCells | Opcode::RestoreCells => format!("{length} from {b}"),
            Opcode::Host => format!("{a} = {}", self.host_call(instruction)),
            Opcode::Jump => format!("-> {target}"),
            Opcode::JumpLt
            | Opcode::JumpLe
            | Opcode::JumpEq
            | Opcode::JumpNe
            | Opcode::JumpAnyBit
            | Opcode::JumpNoBit => format!("{b}, {c} -> {target}"),
            Opcode::Call | Opcode::CallComputed => {
                format!("{} -> {}", self.call(instruction), self.continuations(instruction))
            }
            Opcode::Tail | Opcode::TailComputed => self.call(instruction),
            Opcode::Enter => format!("depth {}", instruction.depth),
            Opcode::Force => self.forced_truth(instruction).unwrap_or_default(),
            Opcode::Loop => format!("{a} += {b}, below {c} -> {target}"),
            Opcode::Halt => String::new(),
            // The binary operators.
            _ => format!("{a} = {b}, {c}"),
        }
    }

    /// The callee, and any truth that the call forces.
    fn call(&self, instruction: Instruction) -> String {
        let callee = match instruction.opcode {
            Opcode::Call | Opcode::Tail => {
                self.state(StateId(self.immediate(instruction.b) as u32))
            }
            _ => self.slot(instruction.c),
        };
        match self.forced_truth(instruction) {
            Some(truth) => format!("{callee}, {truth}"),
            None => callee,
        }
    }

    fn forced_truth(&self, instruction: Instruction) -> Option<String> {
        let truth = self.header(instruction).forced()?;
        Some(format!("yielding {}", u8::from(truth)))
    }

    /// Where a call goes on: `12`, or `12 else 15` if that depends on its truth.
    fn continuations(&self, instruction: Instruction) -> String {
        let site = self.header(instruction).site();
        let [if_false, if_true] = self.optimised.continuations[site.0 as usize].then;
        if if_true == if_false {
            if_true.0.to_string()
        } else {
            format!("{} else {}", if_true.0, if_false.0)
        }
    }

    fn header(&self, instruction: Instruction) -> Header {
        Header(self.immediate(instruction.a))
    }

    fn state(&self, id: StateId) -> String {
        match self.symbols.image.flow.state(id).number {
            Some(number) => format!("state {}", self.symbols.state(number)),
            None if id == StateId::START => "start".into(),
            None => "any other state".into(),
        }
    }

    /// The function, and how many arguments it pops: `print/2`.
    fn host_call(&self, instruction: Instruction) -> String {
        let call = &self.symbols.image.flow.host_calls[self.immediate(instruction.b) as usize];
        format!("{}/{}", call.function.name(), call.argument_count())
    }

    /// The value of an operand that the encoder always makes a constant.
    fn immediate(&self, slot: Slot) -> i64 {
        self.constant(slot).unwrap_or_default()
    }

    fn constant(&self, slot: Slot) -> Option<i64> {
        let plain = self.symbols.image.bytecode();
        let index = slot.0.checked_sub(plain.constants.first.0)?;
        let mut constants = plain.constants.values.iter().chain(&self.optimised.constants.values);
        constants.nth(index as usize).copied()
    }

    /// A constant, a cell or a register. Registers start with `%`, which no cell's name does.
    fn slot(&self, slot: Slot) -> String {
        let layout = self.symbols.image.flow.layout;
        if let Some(constant) = self.constant(slot) {
            constant.to_string()
        } else if let Some(name) = self.symbols.cell(Address(slot.0)) {
            name.to_string()
        } else if slot == Slot::running_state(layout) {
            "%a".into()
        } else if slot == Slot::callee(layout) {
            "%callee".into()
        } else if slot.is_temporary(layout) {
            format!("%{}", slot.0 - Slot::temporary(layout, 0).0)
        } else {
            format!("R({})", slot.0)
        }
    }

    /// Element `index` of the `length` cells from `base`, as the source would write it.
    fn element(&self, base: Slot, length: u32, index: &str) -> String {
        let is_whole_mass = base.0 == 0 && length == self.symbols.image.flow.layout.public;
        match self.array_name(Address(base.0), length) {
            Some(array) => format!("{array}[{index}]"),
            None if is_whole_mass => format!("R({index})"),
            None => format!("R({} + within({index}, {length}))", base.0),
        }
    }

    fn array_name(&self, base: Address, length: u32) -> Option<&str> {
        let regions = &self.symbols.regions;
        let first = regions.partition_point(|region| region.address < base);
        let mut at_base = regions[first..].iter().take_while(|region| region.address == base);
        at_base
            .find(|region| region.length == Some(length) && region.shape.record.is_none())?
            .name
            .as_deref()
    }
}
