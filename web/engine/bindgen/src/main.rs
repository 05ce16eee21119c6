//! Makes the JavaScript that calls the engine: `bindgen ENGINE.wasm FOLDER`.
//!
//! The command `wasm-bindgen` does the same, but must have exactly the version of the library. Here
//! one lock file holds both, and there is nothing to install.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, engine, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen ENGINE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(engine)
        .out_name("mass")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
