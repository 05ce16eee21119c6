//! What a step does, in the terms of C.

use super::frames::Paused;
use super::index::Index;
use super::memory::{Memory, offset_from};
use super::objects::{Object, Target};
use super::spacing::on_one_line;
use super::variables::Value;
use crate::c::debug_info::Store;
use crate::c::tree::GlobalId;
use crate::c::types::{BitField, Integer, Type, TypeId};
use crate::debug::bits::Bits;
use crate::debug::dialect::Description;
use crate::kernel::{Address, ByteAddress, Event, NodeId, StateNumber};

/// Of the preprocessed text, a step quotes about so many bytes at most.
const MAX_QUOTED_BYTES: usize = 40;

impl Index {
    fn state_name(&self, state: StateNumber) -> &str {
        let named = self.image.kernel.names.state(state);
        named.and_then(|state| state.name.as_deref()).unwrap_or_default()
    }
}

/// A write, with the node that made it and the function that has that node.
#[derive(Clone, Copy)]
struct Write {
    node: NodeId,
    function: Option<GlobalId>,
    cell: Address,
    old: i64,
    new: i64,
}

/// An integer or a pointer that has been stored in memory.
#[derive(Clone, Copy)]
struct Stored {
    address: ByteAddress,
    ty: TypeId,
    field: Option<BitField>,
}

impl Paused<'_> {
    /// The step that has just been made, unless it is a host call.
    pub fn describe_step(&self) -> Option<Description> {
        let index = self.index;
        let step = self.context.step?;
        let point = index.point_of(step.pc);
        let function = index.state_at(point).and_then(|state| index.function_of(state));
        let text = match step.event {
            Event::Call(state) => self.describe_call(state),
            Event::Tail(state) if index.info.loops.contains(&state) => {
                format!("a round of {}", index.state_name(state))
            }
            Event::Tail(state) => format!("jump to {}", index.state_name(state)),
            Event::Return(_) => self.describe_return(function?),
            Event::Write { address: cell, old, new } => {
                let write = Write { node: index.point(point).node, function, cell, old, new };
                return Some(self.describe_write(write));
            }
            Event::Host { .. } => return None,
        };
        Some(Description { text, name: None, bits: Bits::default() })
    }

    fn describe_call(&self, state: StateNumber) -> String {
        let variables = self.frames().next().map(|callee| self.variables_of(&callee, 0));
        let parameters = variables.iter().flatten().filter(|variable| variable.is_parameter);
        let mut arguments: Vec<String> = parameters.map(ToString::to_string).collect();
        let signature =
            self.index.function_of(state).and_then(|it| self.index.info.tree.signature(it));
        if signature.is_some_and(|signature| signature.is_variadic) {
            arguments.push("...".into());
        }
        format!("call {}({})", self.index.state_name(state), arguments.join(", "))
    }

    fn describe_return(&self, function: GlobalId) -> String {
        let name = self.index.name_of(function);
        match self.result_of(function) {
            Some(result) => format!("return {result} from {name}"),
            None => format!("return from {name}"),
        }
    }

    /// What the result cell holds, if `function` yields an integer or a pointer.
    fn result_of(&self, function: GlobalId) -> Option<String> {
        let info = &self.index.info;
        let ty = info.tree.signature(function)?.result;
        let result = info.tree.types.scalar(ty)?.convert(self.memory.cell(info.registers.result()));
        Some(self.number(result, ty))
    }

    fn describe_write(&self, write: Write) -> Description {
        if write.cell.0 >= self.index.image.kernel.layout.public {
            return self.describe_private_write(write);
        }
        let mut before = self.memory.clone();
        before.overlay(write.cell, write.old);
        let stored = self.scalar_stored_by(write, before.clone());
        let described = stored.and_then(|stored| self.describe_store(write, &stored, &before));
        described.unwrap_or_else(|| self.describe_piece(write))
    }

    /// The scalar that a write to memory has stored, unless it has only cleared or copied bytes.
    fn scalar_stored_by(&self, write: Write, mut before: Memory) -> Option<Stored> {
        if let Some(&Store { address, ty, bits }) = self.index.info.stores.get(&write.node) {
            return Some(Stored {
                address: ByteAddress(before.evaluate(address)?),
                ty,
                field: bits,
            });
        }
        let address = ByteAddress::of_cell(write.cell.0.into());
        Some(Stored { address, ty: self.index.target_of(write.node)?.ty, field: None })
    }

    fn describe_private_write(&self, write: Write) -> Description {
        let Write { node, function, cell, old, new } = write;
        let info = &self.index.info;
        let local = self.index.named_local_in(cell).map(|local| &info.tree.locals[local]);
        let name = local.and_then(|local| local.name.as_deref());
        let text = if self.index.is_restore(node) {
            format!("{} is restored", name.unwrap_or("a temporary"))
        } else if let Some((local, name)) = local.zip(name) {
            format!("{name} = {}", self.change(node, old, new, local.ty))
        } else if cell == info.registers.result() {
            let result = function.and_then(|function| self.result_of(function));
            format!("the result is {}", result.as_deref().unwrap_or("set"))
        } else if cell == info.registers.stack_pointer() {
            format!("the stack pointer is {}", ByteAddress(new))
        } else {
            match info.origin(node).tokens {
                Some(tokens) => format!(
                    "{new} is set aside for `{}`",
                    on_one_line(&info.tree.tokens, tokens, MAX_QUOTED_BYTES)
                ),
                None => format!("{new} is set aside"),
            }
        };
        let is_own = function.is_some_and(|function| !info.tree.globals[function].is_library);
        Description {
            text,
            name: name.filter(|_| is_own).map(String::from),
            bits: Bits::of_cell(cell),
        }
    }

    /// A store is named by the variable that it fills. If there is none, it is named as the source
    /// has it, or by its address if that is long.
    fn describe_store(
        &self,
        write: Write,
        stored: &Stored,
        before: &Memory,
    ) -> Option<Description> {
        let tree = &self.index.info.tree;
        let Stored { address, ty, field } = *stored;
        let integer = tree.types.scalar(ty)?;
        let bits = self.memory.bits(address, integer.size(), field)?;
        let [old, new] = [before, &self.memory].map(|memory| memory.integer(bits, integer));
        let change = self.change(write.node, old, new, ty);

        let is_filled = |object: &Object| {
            let size = tree.types.scalar(object.ty).map(Integer::size);
            size == Some(integer.size()) && object.address == address && object.field == field
        };
        let mut name = None;
        let surroundings = match self.target(address, 0) {
            Target::Variable(variable) => {
                let part = variable.narrow(address, &tree.types, is_filled);
                let qualified = part.qualified_name();
                if is_filled(&part) && part.ty == ty {
                    let text = format!("{qualified} = {change}");
                    return Some(Description { text, name: part.own_name(), bits });
                }
                name = part.own_name();
                format!(" over {qualified}")
            }
            Target::Heap => " on the heap".into(),
            Target::Stack => " on the stack".into(),
            Target::Literal => " in a literal".into(),
            Target::Function(_) | Target::Unused => String::new(),
        };
        let target = self.index.target_of(write.node)?.tokens;
        let target = on_one_line(&tree.tokens, target, MAX_QUOTED_BYTES);
        let text = if target.len() <= MAX_QUOTED_BYTES {
            format!("{target} = {change} at {address}{surroundings}")
        } else {
            let pointer = tree.types.spell_declaration(ty, "*");
            format!("*({pointer}){address} = {change}{surroundings}")
        };
        Some(Description { text, name, bits })
    }

    /// A write that fills the slot of a parameter, or clears or copies a piece of a larger object.
    fn describe_piece(&self, write: Write) -> Description {
        let changed_byte = (write.old ^ write.new).trailing_zeros() / 8 % 8;
        let address = offset_from(ByteAddress::of_cell(write.cell.0.into()), changed_byte.into());
        let bits = Bits::of_cell(write.cell);
        let Target::Variable(variable) = self.target(address, 0) else {
            let text = format!("the cell at {} = {:#x}", ByteAddress(address.0 & !7), write.new);
            return Description { text, name: None, bits };
        };
        let types = &self.index.info.tree.types;
        let is_record = |object: &Object| matches!(types[object.ty], Type::Record(_));
        let is_innermost_array = |object: &Object| match types[object.ty] {
            Type::Array { element, .. } => types.scalar(element).is_some(),
            _ => false,
        };
        let part = variable.narrow(address, types, |it| is_record(it) || is_innermost_array(it));
        let value = self.text_of(&self.briefly(Value::at(part.address), part.ty, 0));
        let text = format!("{} = {value}", part.qualified_name());
        Description { text, name: part.own_name(), bits }
    }

    /// `7 (was 0)`, for a write that `node` has made.
    fn change(&self, node: NodeId, old: i64, new: i64, ty: TypeId) -> String {
        let new = self.number(new, ty);
        if self.index.is_initialiser(node) || self.index.info.origin(node).is_prologue {
            return new;
        }
        format!("{new} (was {})", self.number(old, ty))
    }

    fn number(&self, number: i64, ty: TypeId) -> String {
        self.text_of(&self.briefly(Value::Number(number), ty, 0))
    }
}
