//! An address, with what is known of it before the run.
//!
//! For `row[i]` in a global `long row[9]`, the address is `(i << 3) + 4608`. Kept in those parts, it
//! shows that the element is the whole of cell `i + 64`, which needs no shift and no mask.

use super::builder::Builder;
use crate::kernel::{BinaryOp, ByteAddress, NodeId};

/// A cell has two to this power of bytes.
pub const LOG_CELL_BYTES: u32 = 3;

/// The address `(term << scale) + offset`.
#[derive(Clone, Copy)]
pub struct Pointer {
    /// The part that only the run knows. A constant address has none.
    pub term: Option<NodeId>,
    pub scale: u32,
    /// `term << scale` is a multiple of two to this power, which is at least `scale` and at most
    /// [`LOG_CELL_BYTES`].
    pub alignment: u32,
    pub offset: i64,
}

impl Pointer {
    pub fn constant(address: ByteAddress) -> Self {
        Self { term: None, scale: LOG_CELL_BYTES, alignment: LOG_CELL_BYTES, offset: address.0 }
    }

    /// An address of which nothing is known.
    pub fn computed(address: NodeId) -> Self {
        Self { term: Some(address), scale: 0, alignment: 0, offset: 0 }
    }

    /// An address that is known to be that of a cell's first byte.
    pub fn aligned(address: NodeId) -> Self {
        Self { alignment: LOG_CELL_BYTES, ..Self::computed(address) }
    }

    /// `index * size`
    pub fn scaled(builder: &mut Builder, index: NodeId, size: i64) -> Self {
        let scale = size.trailing_zeros().min(LOG_CELL_BYTES);
        let term = builder.binary(index, BinaryOp::Mul, size >> scale);
        Self { term: Some(term), scale, alignment: scale, offset: 0 }
    }

    pub fn offset_by(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    pub fn plus(self, builder: &mut Builder, other: Self) -> Self {
        let scale = self.scale.min(other.scale);
        let term = match (self.term_at(builder, scale), other.term_at(builder, scale)) {
            (Some(left), Some(right)) => Some(builder.binary(left, BinaryOp::Add, right)),
            (left, right) => left.or(right),
        };
        let alignment = self.alignment.min(other.alignment);
        Self { term, scale, alignment, offset: self.offset.wrapping_add(other.offset) }
    }

    /// The same address, evaluated after `effect`.
    pub fn after(self, builder: &mut Builder, effect: NodeId) -> Self {
        let term = self.term.unwrap_or_else(|| builder.number(0));
        Self { term: Some(builder.after([effect], term)), ..self }
    }

    /// The address as a value.
    pub fn value(self, builder: &mut Builder) -> NodeId {
        match self.term_at(builder, 0) {
            Some(term) => builder.binary(term, BinaryOp::Add, self.offset),
            None => builder.number(self.offset),
        }
    }

    /// The term for a `scale` that is at most the pointer's own.
    fn term_at(self, builder: &mut Builder, scale: u32) -> Option<NodeId> {
        Some(builder.binary(self.term?, BinaryOp::Shl, i64::from(self.scale - scale)))
    }

    /// Whether `size` bytes from here are sure to lie in one cell.
    pub fn is_within_a_cell(self, size: u64) -> bool {
        let step = 1 << self.alignment;
        self.offset.rem_euclid(step) + size as i64 <= step
    }

    /// Whether eight bytes from here are exactly a cell.
    pub fn is_a_cell(self) -> bool {
        self.is_within_a_cell(8)
    }
}
