//! From an address to the variable that is there, and to the part of it: `pieces[3].at.x`.

use super::frames::Paused;
use super::index::Index;
use super::memory::offset_from;
use crate::c::debug_info::Storage;
use crate::c::tree::{Definition, GlobalId};
use crate::c::types::{BitField, Member, Type, TypeId, Types};
use crate::kernel::ByteAddress;

/// A variable, or an element or a member of one.
pub struct Object {
    /// The function that it is a local of, unless it belongs to the frame being viewed.
    pub function: Option<String>,
    pub name: String,
    pub is_library: bool,
    pub ty: TypeId,
    pub address: ByteAddress,
    pub field: Option<BitField>,
}

impl Object {
    /// `board[3]`, or `main::board[3]` for a local of another call.
    pub fn qualified_name(&self) -> String {
        match &self.function {
            Some(function) => format!("{function}::{}", self.name),
            None => self.name.clone(),
        }
    }

    /// Its name, unless it is the library's. The program may use that name for something else.
    pub fn own_name(self) -> Option<String> {
        (!self.is_library).then_some(self.name)
    }

    /// Narrows it to the part that has the byte at `address`, until `is_wanted` or there is none.
    /// Where a byte has several members, as in a union or among bit-fields, a wanted one is taken.
    pub fn narrow(
        mut self,
        address: ByteAddress,
        types: &Types,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Self {
        while !is_wanted(&self) {
            let mut parts = self.parts_at(address, types);
            if parts.is_empty() {
                break;
            }
            self = parts.swap_remove(parts.iter().position(&is_wanted).unwrap_or(0));
        }
        self
    }

    /// The element or the members that have the byte at `address`.
    fn parts_at(&self, address: ByteAddress, types: &Types) -> Vec<Self> {
        let offset = address.0.abs_diff(self.address.0);
        match types[self.ty] {
            Type::Array { element, .. } => {
                let Some(size @ 1..) = types.size(element) else { return Vec::new() };
                let index = offset / size;
                vec![self.part(&format!("[{index}]"), element, index * size, None)]
            }
            Type::Record(record) => {
                let members = types[record].layout.iter().flat_map(|layout| &layout.members);
                let has_byte = |member: &&Member| {
                    let size = types.size(member.ty).unwrap_or(u64::MAX);
                    offset.checked_sub(member.offset).is_some_and(|inside| inside < size)
                };
                let part = |member: &Member| {
                    let step = member.name.as_ref().map(|name| format!(".{name}"));
                    self.part(&step.unwrap_or_default(), member.ty, member.offset, member.bits)
                };
                members.filter(has_byte).map(part).collect()
            }
            _ => Vec::new(),
        }
    }

    fn part(&self, step: &str, ty: TypeId, offset: u64, field: Option<BitField>) -> Self {
        Self {
            function: self.function.clone(),
            name: format!("{}{step}", self.name),
            is_library: self.is_library,
            ty,
            address: offset_from(self.address, offset),
            field,
        }
    }
}

/// What is at an address.
pub enum Target {
    Variable(Object),
    Function(GlobalId),
    /// A string literal, or a compound literal.
    Literal,
    Heap,
    /// A part of the stack that no variable of a live call has.
    Stack,
    /// Memory that belongs to nothing.
    Unused,
}

impl Index {
    /// What is at `address`, if the stack is not searched.
    pub fn static_target(&self, address: ByteAddress) -> Target {
        if self.info.stack.contains(&address) {
            return Target::Stack;
        }
        let Some((start, id)) = self.global_from(address) else { return Target::Unused };
        let global = &self.info.tree.globals[id];
        match (&global.definition, &global.name) {
            _ if address >= offset_from(start, self.info.tree.size_of_global(id)) => Target::Unused,
            _ if Some(id) == self.heap => Target::Heap,
            (Definition::Function(_), _) => Target::Function(id),
            (_, None) => Target::Literal,
            (_, Some(name)) => Target::Variable(Object {
                function: None,
                is_library: global.is_library,
                name: name.to_string(),
                ty: global.ty,
                address: start,
                field: None,
            }),
        }
    }
}

impl Paused<'_> {
    /// What is at `address`, as it is seen from the frame with the number `viewer`.
    pub fn target(&self, address: ByteAddress, viewer: u64) -> Target {
        match self.index.static_target(address) {
            Target::Stack => self.local_at(address, viewer).map_or(Target::Stack, Target::Variable),
            target => target,
        }
    }

    fn local_at(&self, address: ByteAddress, viewer: u64) -> Option<Object> {
        let info = &self.index.info;
        let frame = self.frame_from(address)?;
        self.index.locals_of(frame.function).find_map(|id| {
            let Storage::Frame(offset) = *info.locals.get(&id)? else { return None };
            let local = &info.tree.locals[id];
            let start = offset_from(frame.address, offset);
            let end = offset_from(start, info.tree.types.size(local.ty)?);
            let name = local.name.as_ref().filter(|_| (start..end).contains(&address))?;
            let function = self.index.name_of(frame.function);
            Some(Object {
                function: (frame.number != viewer).then(|| function.into()),
                name: name.to_string(),
                is_library: info.tree.globals[frame.function].is_library,
                ty: local.ty,
                address: start,
                field: None,
            })
        })
    }
}
