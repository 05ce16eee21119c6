//! Ways to see a program and its runs. Nothing here does input or output but through a `Write`.

#[doc(hidden)]
pub mod names;
pub(crate) mod operands;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod timeline;

// The reports of the command line.
#[cfg(feature = "cli")]
pub(crate) mod report;
