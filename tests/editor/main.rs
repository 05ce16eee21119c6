//! The answers of `mass::editor`, asked as an embedder would.

#![cfg(feature = "editor")]

mod bundled;
mod completion;
mod damaged;
mod diagnostics;
mod highlighting;
mod hover;
mod names;
mod rename;
mod signatures;
mod support;
mod symbols;
