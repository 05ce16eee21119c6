//! The marks of a call's operands, as a front end shows them: in an outline, or in a text.

mod outline;
mod placing;
mod spelling;

#[cfg(feature = "cli")]
pub(crate) use outline::{OutlinedOperand, without_unreached_parts};
pub use placing::{DocumentId, PlacedMark};
#[cfg(feature = "cli")]
pub(crate) use spelling::Spellings;
