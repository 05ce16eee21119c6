//! Conversions between integer types, whose values are held extended to 64 bits.

use super::builder::Builder;
use crate::c::types::Integer;
use crate::kernel::BinaryOp::Ne;
use crate::kernel::NodeId;

/// Whether every value of `from` is held just as it would be after a conversion to `to`.
pub fn conversion_is_free(from: Integer, to: Integer) -> bool {
    let is_wider = to.size() > from.size() && (to.is_signed() || !from.is_signed());
    let is_same = to.size() == from.size() && to.is_signed() == from.is_signed();
    from == Integer::Bool || to != Integer::Bool && (to.size() == 8 || is_wider || is_same)
}

impl Builder<'_> {
    /// Converts `value`. It need only have the right low bytes if `to` is no wider and not `_Bool`.
    pub fn convert(&mut self, value: NodeId, from: Integer, to: Integer) -> NodeId {
        match to {
            _ if conversion_is_free(from, to) => value,
            Integer::Bool => self.binary(value, Ne, 0),
            _ => self.wrap(value, to),
        }
    }
}
