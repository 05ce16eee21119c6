//! The MASS language as people write it, and its expansion to the kernel.

mod expand;
mod syntax;

pub use expand::{Expansion, expand};
#[cfg(feature = "debug")]
pub use expand::{Query, QueryError, QueryErrorKind, Vocabulary};
