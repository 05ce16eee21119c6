//! A program or a run written out as text: the work of `mass trace`, `profile`, `map` and `disasm`.

pub mod disasm;
pub mod map;
pub mod profile;
mod table;
pub mod text;
pub mod trace;
