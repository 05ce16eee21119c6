//! A compiled program: what a machine runs.

use std::fmt;
use std::sync::{Arc, OnceLock};

#[cfg(feature = "c")]
use crate::c::debug_info::DebugInfo;
use crate::compile_error::CompileError;
use crate::fast::flow::{Flow, MAX_OPERATIONS};
use crate::fast::vm::{Image, OptimisedCode};
#[cfg(feature = "debug")]
use crate::host::recording::{NotationSources, Sources};
use crate::kernel::{self, Address, Kernel, ProgramOption, TailCalls};
use crate::notation::{Expansion, Purpose, expand};
#[cfg(feature = "c")]
use crate::source::CInputs;
use crate::source::{
    Diagnostic, Diagnostics, Loader, MAX_SOURCE_BYTES, NoFiles, Source, SourceMap, Span, bundle,
    header_comment,
};
use crate::tiny;

/// The most cells that a program's MASS may have, unless another limit is given.
pub const DEFAULT_MAX_MEMORY: u64 = 1 << 27;

/// A compiled program. Clones are cheap, and any number of machines can run it.
#[derive(Clone)]
pub struct Program {
    pub(crate) image: Arc<Image>,
    /// Only the tiny machine needs these, so they are found when it first runs.
    tail_calls: Arc<OnceLock<TailCalls>>,
    pub(crate) warnings: Arc<Diagnostics>,
    /// If it is written in C, how the kernel came from that.
    #[cfg(feature = "c")]
    pub(crate) c: Option<Arc<DebugInfo>>,
    /// If it is written in C, what it was compiled from.
    #[cfg(feature = "c")]
    #[cfg_attr(not(feature = "debug"), allow(dead_code, reason = "only a recording reads it"))]
    c_inputs: Option<Arc<CInputs>>,
}

impl Program {
    /// Compiles `source`, which messages call `name`. It can `use` only the bundled files.
    pub fn compile(name: &str, source: impl Into<Vec<u8>>) -> Result<Self, CompileError> {
        let main = Source { name: name.into(), bytes: source.into() };
        Self::build(main, &mut NoFiles, DEFAULT_MAX_MEMORY)
    }

    /// Compiles `main` with the files that `loader` finds, refusing a MASS of more than
    /// `max_memory` cells.
    pub fn build(
        main: Source,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        Self::build_with_prelude(bundle::prelude(), main, loader, max_memory)
    }

    /// Like `build`, with another prelude. A recording brings the one that it was made with.
    pub(crate) fn build_with_prelude(
        prelude: Source,
        main: Source,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        Self::from_expansion(expand(Purpose::Run, prelude, main, loader, max_memory))
    }

    /// Like `build`, with the program's tests. The host of a machine chooses the one that runs.
    #[cfg(feature = "cli")]
    pub(crate) fn build_with_tests(
        main: Source,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        Self::from_expansion(expand(Purpose::Test, bundle::prelude(), main, loader, max_memory))
    }

    /// Like `build`, for the sake of all errors and warnings, those of the tests included.
    #[cfg(feature = "cli")]
    pub(crate) fn build_to_check(
        main: Source,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        Self::from_expansion(expand(Purpose::Check, bundle::prelude(), main, loader, max_memory))
    }

    fn from_expansion(expansion: Expansion) -> Result<Self, CompileError> {
        let Expansion { sources, diagnostics, kernel } = expansion;
        match kernel {
            Some(kernel) => Self::from_kernel(kernel, sources, diagnostics),
            None => Err(CompileError::new(sources, diagnostics)),
        }
    }

    /// Compiles a kernel, whichever front end made it. Its positions are in `sources`.
    pub(crate) fn from_kernel(
        kernel: Kernel,
        sources: SourceMap,
        mut warnings: Diagnostics,
    ) -> Result<Self, CompileError> {
        let kernel = Arc::new(kernel);
        let Some(flow) = Flow::new(kernel.clone()) else {
            let message = format!(
                "the compiled program is larger than the limit of {MAX_OPERATIONS} operations"
            );
            warnings.push(Diagnostic::error(Span::NOWHERE, message));
            return Err(CompileError::new(sources, warnings));
        };
        Ok(Self {
            image: Arc::new(Image::new(sources, kernel, flow)),
            tail_calls: Arc::default(),
            warnings: Arc::new(warnings),
            #[cfg(feature = "c")]
            c: None,
            #[cfg(feature = "c")]
            c_inputs: None,
        })
    }

    /// The same program, known to be written in C.
    #[cfg(feature = "c")]
    pub(crate) fn with_c_origin(self, debug_info: Arc<DebugInfo>, inputs: Arc<CInputs>) -> Self {
        Self { c: Some(debug_info), c_inputs: Some(inputs), ..self }
    }

    /// What it was compiled from, as a recording stores that.
    #[cfg(feature = "debug")]
    pub(crate) fn recorded_sources(&self) -> Sources {
        #[cfg(feature = "c")]
        if let Some(inputs) = &self.c_inputs {
            return Sources::C(inputs.clone());
        }
        Sources::Notation(NotationSources::of(&self.image.sources))
    }

    /// The address of the cell, array or option called `name`.
    pub fn address_of(&self, name: &str) -> Option<Address> {
        if let Some(option) = self.options().iter().find(|option| option.name == name) {
            return Some(option.address);
        }
        let cell = self.kernel().data.iter().find(|data| data.name.as_deref() == Some(name))?;
        Some(cell.address)
    }

    /// The compiler's warnings, as text for people. It is empty if there are none.
    pub fn warnings(&self) -> String {
        self.warnings.render(&self.image.sources, false)
    }

    /// The program as the one kernel expression, with its declarations. Running that text gives the
    /// same output, status and call count. It is an error if the text would exceed a limit.
    pub fn expansion(&self) -> Result<String, CompileError> {
        let refusal = |reason: &str| {
            CompileError::without_position(format!(
                "the expansion could not be read back: {reason}"
            ))
        };
        let Some(printed) = kernel::print(self.kernel(), &self.about()) else {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(refusal(&format!("its text is over the limit of {limit} MiB")));
        };
        // Printing can nest more deeply than the source did, and only reading it back shows that.
        let source = Source { name: "expansion".into(), bytes: printed.text.clone().into() };
        let read_back = expand(Purpose::Run, bundle::prelude(), source, &mut NoFiles, u64::MAX);
        match read_back.diagnostics.first_error() {
            Some(error) => Err(refusal(&error.message)),
            None => Ok(printed.text),
        }
    }

    /// Optimises every state now, whether or not a run would. Tests have the verifier see all of a
    /// program in this way.
    #[doc(hidden)]
    pub fn optimise_all(&self) {
        OptimisedCode::of_all_states(&self.image, &self.image.encode_all());
    }

    pub(crate) fn kernel(&self) -> &Kernel {
        &self.image.kernel
    }

    /// The program as the tiny machine takes it.
    pub(crate) fn for_tiny(&self) -> tiny::Program<'_> {
        let kernel = self.kernel();
        let find = || TailCalls::new(kernel, &self.image.flow.fixed_states);
        tiny::Program { kernel, tail_calls: self.tail_calls.get_or_init(find) }
    }

    /// Its tests, if it was built with them.
    #[cfg(feature = "cli")]
    pub(crate) fn tests(&self) -> &[kernel::TestName] {
        &self.kernel().names.tests
    }

    /// The comment that opens the main file. A C program has none.
    pub fn about(&self) -> String {
        #[cfg(feature = "c")]
        if self.c.is_some() {
            return String::new();
        }
        self.image.sources.main_file().map(|main| header_comment(&main.text)).unwrap_or_default()
    }

    /// The program's own flags.
    pub(crate) fn options(&self) -> &[ProgramOption] {
        &self.kernel().options
    }

    /// Fuel that lasts some milliseconds at most, even if every call is of the largest state.
    #[cfg(feature = "debug")]
    pub(crate) fn fuel_per_slice(&self) -> u64 {
        self.image.fuel_per_slice()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<&str> = self.image.sources.program_files().map(|file| &*file.name).collect();
        out.debug_tuple("Program").field(&names).finish()
    }
}
