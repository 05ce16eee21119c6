//! The bytecode as text, state by state, under the source lines that it came from.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use super::names::Symbols;
use crate::fast::flow::{Slot, StateId};
use crate::fast::vm::{Header, Instruction, Opcode, Pc};
use crate::kernel::{Address, StateNumber};

pub struct Listing<'a> {
    pub symbols: &'a Symbols,
    /// Whether to show the code of a watched run, and not the optimised code.
    pub is_plain: bool,
    /// If there are none, all are shown.
    pub states: FxHashSet<StateNumber>,
}

impl Listing<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (flow, bytecode) = (&self.symbols.image.flow, &self.symbols.image.bytecode);
        // A state's code ends where any other starts, or at the `Halt` that closes all code.
        let starts = bytecode.entries.iter().flat_map(|entry| [entry.plain, entry.optimised]);
        let mut starts: Vec<_> = starts.chain([Pc(bytecode.code.len() as u32 - 1)]).collect();
        starts.sort_unstable();

        let chosen = self.states.iter().map(|number| flow.by_number.get(number));
        let chosen: FxHashSet<_> =
            chosen.map(|id| id.copied().unwrap_or(StateId::GENERAL)).collect();
        let named = (StateId::GENERAL.0 + 1..flow.states.len() as u32).map(StateId);
        let all = [StateId::START].into_iter().chain(named).chain([StateId::GENERAL]);
        for (position, id) in all.filter(|id| chosen.is_empty() || chosen.contains(id)).enumerate()
        {
            let entry = bytecode.entries[id.index()];
            let start = if self.is_plain { entry.plain } else { entry.optimised };
            let end = starts[starts.partition_point(|&other| other <= start)];
            writeln!(out, "{}{}:", if position == 0 { "" } else { "\n" }, self.state(id))?;
            self.write_code((start.0..end.0).map(Pc), out)?;
        }
        Ok(())
    }

    fn write_code(&self, code: impl Iterator<Item = Pc>, out: &mut dyn Write) -> io::Result<()> {
        let mut last_line = None;
        for pc in code {
            if let Some(line) = self.symbols.line(self.symbols.point(pc).span)
                && last_line.replace(line.key()) != Some(line.key())
            {
                writeln!(out, "  {line} | {}", line.quote())?;
            }
            let instruction = self.symbols.image.bytecode.code[pc.index()];
            // A watched run does one instruction at a time.
            let is_fused = !self.is_plain && instruction.handled > 1;
            let (mark, opcode) = (if is_fused { '+' } else { ' ' }, instruction.opcode);
            let (name, operands) = (format!("{opcode:?}"), self.operands(instruction, pc));
            writeln!(out, "{}", format!("{:>8} {mark} {name:<13} {operands}", pc.0).trim_end())?;
        }
        Ok(())
    }

    fn operands(&self, instruction: Instruction, pc: Pc) -> String {
        let (Instruction { opcode, depth, length, .. }, Pc(target)) =
            (instruction, instruction.target(pc));
        let [a, b, c] = [instruction.a, instruction.b, instruction.c].map(|it| self.slot(it));
        let [constant_a, constant_b] = [instruction.a, instruction.b].map(|it| self.constant(it));
        let header = Header(constant_a.unwrap_or(0));
        let forcing = header.forced().map(|truth| format!(", yielding {}", u8::from(truth)));
        let forcing = forcing.unwrap_or_default();
        let callee = || match opcode {
            Opcode::Call | Opcode::Tail => self.state(StateId(constant_b.unwrap_or(0) as u32)),
            _ => c.clone(),
        };
        match opcode {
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
            Opcode::Host => format!("{a} = {}", self.host_call(constant_b.unwrap_or(0) as usize)),
            Opcode::Jump => format!("-> {target}"),
            Opcode::JumpLt
            | Opcode::JumpLe
            | Opcode::JumpEq
            | Opcode::JumpNe
            | Opcode::JumpAnyBit
            | Opcode::JumpNoBit => format!("{b}, {c} -> {target}"),
            Opcode::Call | Opcode::CallComputed => {
                let continuations = &self.symbols.image.bytecode.continuations;
                match continuations[header.site().0 as usize].then.map(|pc| pc.0) {
                    [zero, one] if zero == one => format!("{}{forcing} -> {one}", callee()),
                    [zero, one] => format!("{}{forcing} -> {one} else {zero}", callee()),
                }
            }
            Opcode::Tail | Opcode::TailComputed => format!("{}{forcing}", callee()),
            Opcode::Enter => format!("depth {depth}"),
            Opcode::Force => forcing.trim_start_matches(", ").into(),
            Opcode::Loop => format!("{a} += {b}, below {c} -> {target}"),
            Opcode::Halt => String::new(),
            _ => format!("{a} = {b}, {c}"),
        }
    }

    fn state(&self, id: StateId) -> String {
        match self.symbols.image.flow.state(id).number {
            Some(number) => format!("state {}", self.symbols.state(number)),
            None if id == StateId::START => "start".into(),
            None => "any other state".into(),
        }
    }

    fn host_call(&self, index: usize) -> String {
        let call = &self.symbols.image.flow.host_calls[index];
        format!("{}/{}", call.function.name(), call.argument_count())
    }

    fn constant(&self, slot: Slot) -> Option<i64> {
        let bytecode = &self.symbols.image.bytecode;
        bytecode.constants.get(slot.0.checked_sub(bytecode.first_constant.0)? as usize).copied()
    }

    /// Registers start with `%`, so that no cell's name is taken for one.
    fn slot(&self, slot: Slot) -> String {
        let layout = self.symbols.image.flow.layout;
        match (self.constant(slot), self.symbols.cell(Address(slot.0))) {
            (Some(constant), _) => constant.to_string(),
            (_, Some(name)) => name.to_string(),
            _ if slot == Slot::running_state(layout) => "%a".into(),
            _ if slot == Slot::callee(layout) => "%callee".into(),
            _ if slot.is_temporary(layout) => format!("%{}", slot.0 - Slot::temporary(layout, 0).0),
            _ => format!("R({})", slot.0),
        }
    }

    fn element(&self, base: Slot, length: u32, index: &str) -> String {
        let regions = &self.symbols.regions;
        let from_base = &regions[regions.partition_point(|region| region.address.0 < base.0)..];
        let mut at_base = from_base.iter().take_while(|region| region.address.0 == base.0);
        match at_base.find(|it| it.length == Some(length)).and_then(|it| it.name.as_deref()) {
            Some(array) => format!("{array}[{index}]"),
            None if (base.0, length) == (0, self.symbols.image.flow.layout.public) => {
                format!("R({index})")
            }
            None => format!("R({} + within({index}, {length}))", base.0),
        }
    }
}
