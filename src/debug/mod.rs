//! Ways to see a program and its runs. Nothing here does input or output but through a `Write`.

pub mod disasm;
pub mod map;
pub mod names;
pub mod profile;
pub mod replay;
pub mod screen;
pub mod session;
mod table;
pub mod timeline;
pub mod trace;
