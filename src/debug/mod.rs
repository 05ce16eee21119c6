//! Ways to see a program and its runs. Nothing here does input or output but through a `Write`.

#[doc(hidden)]
pub mod disasm;
#[doc(hidden)]
pub mod map;
#[doc(hidden)]
pub mod names;
pub(crate) mod profile;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod session;
mod table;
#[doc(hidden)]
pub mod timeline;
pub(crate) mod trace;
