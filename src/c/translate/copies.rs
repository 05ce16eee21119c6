//! Copying and clearing whole objects: in line if they are small, and else by the library.

use super::pointer::Pointer;
use super::translator::Translator;
use crate::c::tree::{ExpressionId, GlobalId};
use crate::kernel::NodeId;

/// Copying or clearing more bytes than this is left to the library.
const MAX_INLINE_BYTES: u64 = 64;

impl Translator<'_, '_> {
    /// Adds the effects that copy the record `source` to `target`, and returns the target's address.
    pub fn assign_record(
        &mut self,
        target: ExpressionId,
        source: ExpressionId,
        effects: &mut Vec<NodeId>,
    ) -> NodeId {
        let from = self.address_of(source);
        let from = self.stable_pointer(from, effects);
        let to = self.address_of(target);
        let to = self.stable_pointer(to, effects);
        self.copy(to, from, self.size_of(self.tree.expressions[target].ty), effects);
        to.value(self.builder())
    }

    /// The same address, evaluated by `effects` if need be, so that no store to memory can move it.
    /// In `node = *node.next`, the copy overwrites the very pointer that it reads through.
    fn stable_pointer(&mut self, pointer: Pointer, effects: &mut Vec<NodeId>) -> Pointer {
        let term = pointer.term.map(|term| match self.builder().cell_read_by(term) {
            Some(cell) if cell >= self.statics.cells.into() => term,
            _ => self.save(term, effects),
        });
        Pointer { term, ..pointer }
    }

    /// Adds the effects that copy `size` bytes. Both pointers must be stable.
    pub fn copy(&mut self, to: Pointer, from: Pointer, size: u64, effects: &mut Vec<NodeId>) {
        if size > MAX_INLINE_BYTES {
            return self.call_helper(self.analysis.runtime.copy, &[to, from], size, effects);
        }
        let piece = self.temporary();
        let builder = self.builder();
        for (offset, size) in pieces(size) {
            let bytes = builder.load(from.offset_by(offset), size);
            effects.push(builder.write(piece, bytes));
            let bytes = builder.read(piece);
            effects.push(builder.store(to.offset_by(offset), size, bytes));
        }
    }

    /// Adds the effects that set `size` bytes to 0.
    pub fn clear(&mut self, object: Pointer, size: u64, effects: &mut Vec<NodeId>) {
        if size > MAX_INLINE_BYTES {
            return self.call_helper(self.analysis.runtime.clear, &[object], size, effects);
        }
        let builder = self.builder();
        for (offset, size) in pieces(size) {
            let zero = builder.number(0);
            effects.push(builder.store(object.offset_by(offset), size, zero));
        }
    }

    /// The helpers call nothing, so they cannot lead back here, and nothing need be kept.
    fn call_helper(
        &mut self,
        helper: GlobalId,
        pointers: &[Pointer],
        size: u64,
        effects: &mut Vec<NodeId>,
    ) {
        let Self { registers, analysis, .. } = *self;
        let builder = self.builder();
        for (position, pointer) in pointers.iter().enumerate() {
            let address = pointer.value(builder);
            effects.push(builder.write(registers.argument(position), address));
        }
        effects.push(builder.write(registers.argument(pointers.len()), size as i64));
        effects.push(self.call_state(analysis.state_of(helper)));
    }
}

/// The offset and the size of each piece of up to eight bytes.
fn pieces(size: u64) -> impl Iterator<Item = (i64, u64)> {
    (0..size).step_by(8).map(move |offset| (offset as i64, (size - offset).min(8)))
}
