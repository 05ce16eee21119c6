//! From tokens to the typed tree.

mod linkage;

use std::ops::Range;

pub use linkage::Linkage;

use super::tree::Tree;
use crate::source::Diagnostic;

/// Adds the translation unit at `unit` of the tree's tokens, which ends in `End`, to the tree.
pub fn parse_unit(
    tree: &mut Tree,
    _linkage: &mut Linkage,
    unit: Range<usize>,
    _is_library: bool,
) -> Result<(), Diagnostic> {
    Err(Diagnostic::error(tree.tokens[unit.start].written_at, "C cannot be parsed yet"))
}
