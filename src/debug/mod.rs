//! Ways to see a program and its runs. Nothing here does input or output but through a `Write`.

#[allow(dead_code)]
pub mod names;
