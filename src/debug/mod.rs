//! Ways to see a program and its runs. Nothing here does input or output but through a `Write`.

pub mod disasm;
pub mod map;
pub mod names;
pub mod profile;
pub mod replay;
mod table;
pub mod trace;
pub mod screen;
pub mod session;
pub mod timeline;
