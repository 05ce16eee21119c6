//! The marks of a call's operands, as a front end shows them: in an outline, or in a text.

mod outline;
mod placing;

#[cfg(feature = "cli")]
pub(crate) use outline::{OutlinedOperand, without_unreached_parts};
pub use placing::{DocumentId, PlacedMark};
