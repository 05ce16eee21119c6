//! What lies where in a program's memory.

use super::index::Index;
use super::memory::Memory;
use super::values::{BRIEF, Printer};
use crate::c::debug_info::Storage;
use crate::c::tree::{Definition, GlobalId, LocalId};
use crate::debug::dialect::{MapRow, MemoryMap};
use crate::kernel::{ByteAddress, Kernel};
use crate::source::Span;

impl Index {
    /// The library's own objects are left out, and so are the locals of its functions.
    pub fn map(&self) -> MemoryMap {
        let mass = first_values(&self.image.kernel);
        let memory = &Memory::new(&self.image.kernel, &mass);
        let target = &|address| self.static_target(address);
        let size_of = &|ty| self.info.tree.types.size(ty);
        let printer = Printer { tree: &self.info.tree, memory, target, size_of, room: BRIEF / 2 };

        let mut globals = Vec::new();
        for &(address, global) in &self.globals {
            globals.extend(self.global_row(global, address, &printer).map(|row| (address, row)));
        }
        let stack = &self.info.stack;
        globals.push(area("(stack)", stack.start, stack.end.0.abs_diff(stack.start.0)));
        if let Some(heap) = self.heap {
            globals.push(area(
                "(heap)",
                self.info.globals[&heap],
                self.info.tree.size_of_global(heap),
            ));
        }
        globals.sort_by_key(|&(address, _)| address);

        let mut locals = Vec::new();
        for function in self.own_functions() {
            locals.extend(self.locals_of(function).filter_map(|it| self.local_row(it, function)));
        }
        MemoryMap { globals: globals.into_iter().map(|(_, row)| row).collect(), locals }
    }

    fn global_row(&self, id: GlobalId, address: ByteAddress, printer: &Printer) -> Option<MapRow> {
        let global = &self.info.tree.globals[id];
        if global.is_library || !matches!(global.definition, Definition::Object(_)) {
            return None;
        }
        let declaration = match &global.name {
            Some(name) => self.info.tree.types.spell_declaration(global.ty, name),
            None => "(literal)".into(),
        };
        Some(MapRow {
            address: address.to_string(),
            bytes: self.info.tree.size_of_global(id),
            declaration,
            detail: printer.object(address, global.ty, None),
            span: self.span_of(global.declared_at),
        })
    }

    fn local_row(&self, id: LocalId, function: GlobalId) -> Option<MapRow> {
        let tree = &self.info.tree;
        let local = &tree.locals[id];
        let address = match self.info.locals.get(&id)? {
            Storage::Cell(cell) => format!("cell {cell}"),
            Storage::Frame(offset) => format!("frame + {offset}"),
        };
        Some(MapRow {
            address,
            bytes: tree.types.size(local.ty)?,
            declaration: tree.types.spell_declaration(local.ty, local.name.as_ref()?),
            detail: self.name_of(function).into(),
            span: tree.tokens[local.scope.first as usize].written_at,
        })
    }
}

fn area(name: &str, start: ByteAddress, bytes: u64) -> (ByteAddress, MapRow) {
    let row = MapRow {
        address: start.to_string(),
        bytes,
        declaration: name.into(),
        detail: String::new(),
        span: Span::NOWHERE,
    };
    (start, row)
}

/// The MASS at the start of a run, as far as it has first values.
fn first_values(kernel: &Kernel) -> Vec<i64> {
    let ends = kernel.data.iter().map(|data| data.address.index() + data.first_values.len());
    let mut mass = vec![0; ends.max().unwrap_or(0)];
    for data in &kernel.data {
        mass[data.address.index()..][..data.first_values.len()].copy_from_slice(&data.first_values);
    }
    mass
}
