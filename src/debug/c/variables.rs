//! The variables of a paused machine, with their types and values.

use super::frames::{Frame, Paused};
use super::memory::offset_from;
use super::values::{BRIEF, Printer};
use crate::c::debug_info::Storage;
use crate::c::tree::{Definition, GlobalId, LocalId, Tree};
use crate::c::types::{BitField, Type, TypeId};
use crate::debug::bits::Bits;
use crate::debug::variable::Variable;
use crate::kernel::{Address, ByteAddress};

/// What an expression stands for.
#[derive(Clone, Copy)]
pub enum Value {
    /// An integer or a pointer that is stored nowhere.
    Number(i64),
    /// A local in a private cell. It is `kept` if a deeper call is using that cell.
    Cell { address: Address, kept: Option<i64> },
    /// An object in memory, or a bit-field of one.
    Bytes { address: ByteAddress, field: Option<BitField> },
}

impl Value {
    pub fn at(address: ByteAddress) -> Self {
        Self::Bytes { address, field: None }
    }
}

/// A value with its type, and how it is to be shown.
pub struct Shown<'a> {
    pub value: Value,
    pub ty: TypeId,
    /// The tree that has that type.
    pub tree: &'a Tree,
    /// The number of the frame from which it is seen.
    pub viewer: u64,
    /// The call that knows the lengths of any variable-length arrays in that type.
    pub frame: Option<&'a Frame>,
    pub room: usize,
}

impl Paused<'_> {
    /// The variables in scope in `frame`, which has this `number`.
    pub fn variables_of(&self, frame: &Frame, number: u64) -> Vec<Variable> {
        let definition =
            frame.function.and_then(|function| self.index.info.tree.function(function));
        let parameters = definition.map_or(&[][..], |definition| &definition.parameters);
        let mut variables = Vec::new();
        for local in self.locals_in_scope(frame) {
            let Some(mut variable) = self.local(local, frame, number) else { continue };
            variable.is_parameter = parameters.contains(&local);
            variables.push(variable);
        }
        variables
    }

    /// The program's own objects that last for the whole run, its `static` locals included. They
    /// are in the order of their declarations.
    pub fn globals(&self) -> Vec<Variable> {
        let tree = &self.index.info.tree;
        let variable = |id: GlobalId| {
            let address = *self.index.info.globals.get(&id)?;
            let global = &tree.globals[id];
            let is_object = matches!(global.definition, Definition::Object(_));
            let name = global.name.as_ref().filter(|_| is_object && !global.is_library)?;
            Some(self.variable(name, &self.briefly(Value::at(address), global.ty, 0)))
        };
        tree.globals.ids().filter_map(variable).collect()
    }

    /// Where a local is in the call `frame`. One that no code uses may be nowhere.
    pub fn place_of(&self, local: LocalId, frame: &Frame) -> Option<Value> {
        Some(match *self.index.info.locals.get(&local)? {
            Storage::Cell(address) => Value::Cell { address, kept: frame.kept(address) },
            Storage::Frame(offset) => Value::at(offset_from(self.frame_address(frame)?, offset)),
        })
    }

    /// The size of a type. That of a variable-length array is what it is now in the call `frame`.
    pub fn size_of(&self, ty: TypeId, tree: &Tree, frame: Option<&Frame>) -> Option<u64> {
        let Some(&size) = tree.array_sizes.get(&ty) else { return tree.types.size(ty) };
        // Until the declaration has run, the cell may hold anything.
        u32::try_from(self.value_of_cell(size, frame?)?).ok().map(u64::from)
    }

    /// The value of a local that is in a private cell.
    fn value_of_cell(&self, local: LocalId, frame: &Frame) -> Option<i64> {
        let Value::Cell { address, kept } = self.place_of(local, frame)? else { return None };
        Some(kept.unwrap_or_else(|| self.memory.cell(address)))
    }

    /// The bits of the MASS that hold a value, if any do.
    fn bits_of(&self, &Shown { value, ty, tree, frame, .. }: &Shown) -> Option<Bits> {
        match value {
            Value::Number(_) | Value::Cell { kept: Some(_), .. } => None,
            Value::Cell { address, kept: None } => Some(Bits::of_cell(address)),
            Value::Bytes { .. } if matches!(tree.types[ty], Type::Function(_)) => None,
            Value::Bytes { address, field } => {
                self.memory.bits(address, self.size_of(ty, tree, frame)?, field)
            }
        }
    }

    pub fn variable(&self, name: &str, shown: &Shown) -> Variable {
        let bits = self.bits_of(shown).unwrap_or_default();
        Variable {
            name: name.into(),
            type_name: shown.tree.types.spell(shown.ty),
            value: self.text_of(shown),
            is_parameter: false,
            cells: bits.cells(),
            bits,
        }
    }

    pub fn text_of(&self, shown: &Shown) -> String {
        let Shown { value, ty, tree, viewer, frame, room } = *shown;
        let target = &|address| self.target(address, viewer);
        let size_of = &|ty| self.size_of(ty, tree, frame);
        let printer = Printer { tree, memory: &self.memory, target, size_of, room };
        match value {
            Value::Number(number) | Value::Cell { kept: Some(number), .. } => {
                printer.scalar(number, ty)
            }
            Value::Cell { address, kept: None } => printer.scalar(self.memory.cell(address), ty),
            Value::Bytes { address, field } => printer.object(address, ty, field),
        }
    }

    /// A value of one of the program's types, to be shown among others.
    pub fn briefly(&self, value: Value, ty: TypeId, viewer: u64) -> Shown<'_> {
        Shown { value, ty, tree: &self.index.info.tree, viewer, frame: None, room: BRIEF }
    }

    fn local(&self, id: LocalId, frame: &Frame, number: u64) -> Option<Variable> {
        let tree = &self.index.info.tree;
        let local = &tree.locals[id];
        let (value, ty) = match tree.types[local.ty] {
            Type::Pointer(array) if self.index.variable_arrays.contains(&id) => {
                (Value::at(ByteAddress(self.value_of_cell(id, frame)?)), array)
            }
            _ => (self.place_of(id, frame)?, local.ty),
        };
        let shown = Shown { frame: Some(frame), ..self.briefly(value, ty, number) };
        Some(self.variable(local.name.as_ref()?, &shown))
    }
}
