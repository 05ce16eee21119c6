//! MASS as WebAssembly: the library's debugger and editor, in the terms of the playground.
//!
//! A worker makes one [`session::Session`] or one [`editor::Editor`], and calls its methods. What
//! they take and give is described in `web/src/engine/protocol/`, whose types have the same names
//! as the ones here.

// What crosses to and from JavaScript.
mod boundary;
mod offsets;

// What a run is made of.
mod arguments;
mod host;
mod launch;
mod project;

// What a worker calls.
mod benchmark;
mod editor;
mod session;

mod allocator;
