//! `mass lsp`, driven through its pipes as an editor drives it.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod client;
mod neovim;
mod parts;
mod prefixes;
mod protocol;
mod requests;
