//! Loads and stores of one to eight bytes, which are packed in cells.
//!
//! The bytes at `p` are in cell `p >> 3`, less the cells of the null page, from bit `p << 3`. The
//! kernel takes a shift's count modulo 64, so that count needs no mask. As on x86, they may run
//! over into the next cell, unless the [`Pointer`] shows that they cannot.
//!
//! ```text
//! load    R(first) >>> shift | R(last) << -shift          `last` is the cell of the last byte
//! store   first - last && W(last, merged) || W(first, merged)
//! ```
//!
//! If `first` and `last` are one cell the load is a rotation, which leaves the same low bytes.
//!
//! These functions evaluate a pointer's term, and a stored value, more than once. The one exception
//! is a whole cell. So in all other cases both must be free of effects.

use super::builder::{Builder, low_mask};
use super::pointer::{LOG_CELL_BYTES, Pointer};
use crate::kernel::BinaryOp::{Add, And, Or, Shl, Shr, Sub, Ushr, Xor};
use crate::kernel::{ByteAddress, Logic, NodeId, UnaryOp};

/// A byte has two to this power of bits.
const LOG_BYTE_BITS: u32 = 3;

impl Builder<'_> {
    /// A value whose low bytes are the `size` bytes at `pointer`.
    pub fn load(&mut self, pointer: Pointer, size: u64) -> NodeId {
        let first = self.cell_of(pointer);
        let shift = self.shift_of(pointer);
        let first = self.read(first);
        let low = self.binary(first, Ushr, shift);
        if pointer.is_within_a_cell(size) {
            return low;
        }
        let last = self.cell_of(pointer.offset_by(size as i64 - 1));
        let last = self.read(last);
        let back = self.unary(UnaryOp::Negate, shift);
        let high = self.binary(last, Shl, back);
        self.binary(low, Or, high)
    }

    /// The effect of storing the low `size` bytes of `value` at `pointer`.
    pub fn store(&mut self, pointer: Pointer, size: u64, value: NodeId) -> NodeId {
        let first = self.cell_of(pointer);
        if size == 8 && pointer.is_a_cell() {
            return self.write(first, value);
        }
        let mask = low_mask(8 * size as u32);
        let shift = self.shift_of(pointer);
        let low = self.binary(value, Shl, shift);
        let low_mask = self.binary(mask, Shl, shift);
        let store_low = self.store_bits(first, low, low_mask);
        if pointer.is_within_a_cell(size) {
            return store_low;
        }
        let last = self.cell_of(pointer.offset_by(size as i64 - 1));
        let back = self.unary(UnaryOp::Negate, shift);
        let high = self.binary(value, Ushr, back);
        let high_mask = self.binary(mask, Ushr, back);
        let store_high = self.store_bits(last, high, high_mask);
        let runs_over = self.binary(first, Sub, last);
        if size == 8 {
            let both = self.sequence([store_low, store_high]);
            let whole = self.write(first, value);
            return self.choose(&[(runs_over, both)], Some(whole));
        }
        // The test comes before any write, since a pointer may point to its own bytes.
        let store_high = self.chain(Logic::And, [runs_over, store_high]);
        self.sequence([store_high, store_low])
    }

    fn store_bits(&mut self, cell: NodeId, bits: NodeId, mask: NodeId) -> NodeId {
        let old = self.read(cell);
        let merged = self.merge(old, bits, mask);
        self.write(cell, merged)
    }

    /// The bits of `new` where `mask` has ones, and those of `old` elsewhere.
    pub fn merge(&mut self, old: NodeId, new: NodeId, mask: NodeId) -> NodeId {
        let difference = self.binary(old, Xor, new);
        let change = self.binary(difference, And, mask);
        self.binary(old, Xor, change)
    }

    /// The cell that holds the byte at `pointer`.
    fn cell_of(&mut self, pointer: Pointer) -> NodeId {
        let offset = pointer.offset.wrapping_sub(ByteAddress::FIRST.0);
        let Some(term) = pointer.term else { return self.number(offset >> LOG_CELL_BYTES) };
        // The part of the offset that is below the term's unit cannot carry into the next cell.
        let units = self.binary(term, Add, offset >> pointer.scale);
        self.binary(units, Shr, i64::from(LOG_CELL_BYTES - pointer.scale))
    }

    /// The position in its cell of the lowest bit of the byte at `pointer`, modulo 64.
    fn shift_of(&mut self, pointer: Pointer) -> NodeId {
        let of_offset = pointer.offset.rem_euclid(8) * 8;
        match pointer.term {
            Some(term) if pointer.alignment < LOG_CELL_BYTES => {
                let of_term = self.binary(term, Shl, i64::from(pointer.scale + LOG_BYTE_BITS));
                self.binary(of_term, Add, of_offset)
            }
            _ => self.number(of_offset),
        }
    }
}
