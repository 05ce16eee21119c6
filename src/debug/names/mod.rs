//! From addresses, state numbers and positions back to what the source called them.

mod fields;
mod line;
mod positions;
mod regions;
mod symbols;

pub use line::Line;
pub use regions::{CellName, Cells, Global};
#[cfg(feature = "cli")]
pub(crate) use regions::{Region, RegionKind};
pub use symbols::{Code, SourceFile, StateLabel, Symbols};
