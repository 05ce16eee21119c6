//! Programs that are written in C.

use std::sync::Arc;

use crate::c::bundled::BundledLibrary;
use crate::c::compile::{Compilation, compile};
use crate::compile_error::CompileError;
use crate::program::Program;
use crate::source::{COptions, Loader, Source};

impl Program {
    /// Compiles the C program `main`, whatever its name, with the files that `loader` finds for
    /// `#include` and for the `options`. It refuses a MASS of more than `max_memory` cells.
    pub fn build_c(
        main: Source,
        options: &COptions,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        Self::build_c_with_library(main, options, loader, &mut BundledLibrary, max_memory)
    }

    /// Like `build_c`, with another library. A recording brings the one that it was made with.
    pub(crate) fn build_c_with_library(
        main: Source,
        options: &COptions,
        loader: &mut dyn Loader,
        library: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        let Compilation { sources, diagnostics, inputs, translation } =
            compile(main, options, loader, library, max_memory);
        let Some((kernel, debug_info)) = translation else {
            return Err(CompileError::new(sources, diagnostics));
        };
        let program = Self::from_kernel(kernel, sources, diagnostics)?;
        Ok(program.with_c_origin(Arc::new(debug_info), Arc::new(inputs)))
    }
}
