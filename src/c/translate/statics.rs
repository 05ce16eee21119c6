//! The map of C's memory, and what is in it when a run starts.
//!
//! ```text
//! 0 ... 4095 │ margin │ data │ zeroed objects │ the stack, growing down ◀─ │ margin │ ... │ functions
//! no cells   │◀──────────────────── the public cells ─────────────────────────────▶│     │ no cells
//! ```
//!
//! As a native linker does, it puts the objects without a first value last, where running off the
//! end of one harms no string.
//!
//! Each object starts on a cell of its own. A scalar whose address is never taken fills that cell,
//! extended by its sign, so using it costs no more than using a local.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::analysis::Analysis;
use crate::c::tree::{Definition, GlobalId, Object, Tree};
use crate::c::types::from_little_endian;
use crate::kernel::{Address, ByteAddress, Data, Shape};
use crate::source::{Diagnostic, Span};

/// The size of the stack, which is what Linux gives.
pub const STACK_BYTES: i64 = 8 << 20;
/// A function's address is this plus its state number. All of memory lies below.
pub const FUNCTION_BASE: ByteAddress = ByteAddress(0x7000_0000);
/// Old programs read a little beyond their arrays and get away with it, so both ends have room.
const MARGIN_CELLS: u64 = 64;

/// Where everything is that lasts for the whole run.
pub struct Statics {
    pub addresses: FxHashMap<GlobalId, ByteAddress>,
    pub stack: Range<ByteAddress>,
    /// The number of cells that hold bytes.
    pub cells: u32,
    pub data: Vec<Data>,
}

impl Statics {
    pub fn lay_out(tree: &Tree, analysis: &Analysis, max_memory: u64) -> Result<Self, Diagnostic> {
        let mut addresses = FxHashMap::default();
        for &function in &analysis.functions[..analysis.pointer_targets] {
            addresses
                .insert(function, ByteAddress(FUNCTION_BASE.0 + analysis.state_of(function).0));
        }

        let mut next = MARGIN_CELLS;
        let mut extents = Vec::new();
        let mut objects = analysis.objects.clone();
        // The library's come before the program's, whose arrays are the ones that may be overrun.
        objects.sort_by_key(|&global| (is_zeroed(tree, global), !tree.globals[global].is_library));
        for global in objects {
            let cells = tree.size_of_global(global).div_ceil(8).max(1);
            addresses.insert(global, ByteAddress::of_cell(next as i64));
            extents.push((global, Address(next as u32), cells as u32));
            next = next.saturating_add(cells);
        }
        let cells = next.saturating_add(STACK_BYTES as u64 / 8 + MARGIN_CELLS);
        check_size(cells, max_memory).map_err(|error| blame_largest(error, tree, analysis))?;

        let bottom = ByteAddress::of_cell(next as i64);
        let stack = bottom..ByteAddress(bottom.0 + STACK_BYTES);
        let mut statics = Self { addresses, stack, cells: cells as u32, data: Vec::new() };
        // Of two cells with one name the first is found, and that should be the program's own.
        extents.sort_by_key(|&(global, ..)| tree.globals[global].is_library);
        for (global, address, cells) in extents {
            statics.data.push(statics.declare(tree, analysis, global, address, cells));
        }
        Ok(statics)
    }

    /// The kernel's declaration of the object `id`, which takes so many `cells` from `address` on.
    fn declare(
        &self,
        tree: &Tree,
        analysis: &Analysis,
        id: GlobalId,
        address: Address,
        cells: u32,
    ) -> Data {
        let global = &tree.globals[id];
        let mut first_values = match &global.definition {
            Definition::Object(object) => self.first_values(tree, object),
            _ => Vec::new(),
        };
        let scalar = tree.types.scalar(global.ty);
        if let (Some(integer), [value]) = (scalar, &mut first_values[..])
            && analysis.fills_a_cell(tree, id)
        {
            *value = integer.convert(*value);
        }
        let length = if scalar.is_some() { None } else { Some(cells) };
        Data {
            name: global.name.as_deref().map(String::from),
            address,
            length,
            shape: Shape { length, record: None },
            first_values,
            span: global.declared_at.written_at(&tree.tokens),
        }
    }

    /// The bytes of `object` as cells, with the addresses filled in.
    fn first_values(&self, tree: &Tree, object: &Object) -> Vec<i64> {
        let mut bytes = object.bytes.clone();
        for relocation in &object.relocations {
            let field = relocation.offset as usize..(relocation.offset + relocation.size) as usize;
            let target = self.addresses[&tree.resolve(relocation.target)];
            let sum = from_little_endian(&bytes[field.clone()]).wrapping_add(target.0);
            bytes[field.clone()].copy_from_slice(&sum.to_le_bytes()[..field.len()]);
        }
        bytes.chunks(8).map(from_little_endian).collect()
    }
}

/// Refuses a MASS of `cells` if it is over the user's limit, or if C's addresses cannot reach it all.
pub fn check_size(cells: u64, max_memory: u64) -> Result<(), Diagnostic> {
    let addressable = (FUNCTION_BASE.0 - ByteAddress::FIRST.0) as u64 / 8;
    let limit = max_memory.min(addressable);
    if cells <= limit {
        return Ok(());
    }
    let message = format!(
        "the program's memory needs {cells} cells of 8 bytes, which is over the limit of {limit}"
    );
    let hint = (cells <= addressable).then_some("`--max-memory` moves the limit");
    Err(Diagnostic::error(Span::NOWHERE, message).maybe_hint(hint))
}

/// Points `error` at the largest object, if that is large enough to be the likely cause.
fn blame_largest(mut error: Diagnostic, tree: &Tree, analysis: &Analysis) -> Diagnostic {
    if let Some(&largest) =
        analysis.objects.iter().max_by_key(|&&global| tree.size_of_global(global))
        && tree.size_of_global(largest) > STACK_BYTES as u64
    {
        error.span = tree.globals[largest].declared_at.written_at(&tree.tokens);
    }
    error
}

fn is_zeroed(tree: &Tree, id: GlobalId) -> bool {
    matches!(&tree.globals[id].definition, Definition::Object(object) if object.bytes.is_empty())
}
