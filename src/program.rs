//! A compiled program: source through every stage, to what a machine runs.

use std::fmt;
use std::sync::Arc;

use crate::fast::compile;
use crate::fast::flow::{Graph, MAX_OPERATIONS, Op};
use crate::fast::vm::Image;
use crate::kernel::{self, Address, ProgramOption};
use crate::notation::{Expansion, expand};
use crate::source::{
    Diagnostic, Diagnostics, Loader, Location, MAX_SOURCE_BYTES, NoFiles, Source, SourceMap, Span,
    bundle, header_comment,
};

/// The most cells that a program's MASS may have, unless another limit is given.
pub const DEFAULT_MAX_MEMORY: u64 = 1 << 27;

/// A compiled program. Clones are cheap, and any number of machines can run it.
#[derive(Clone)]
pub struct Program {
    pub(crate) image: Arc<Image>,
    warnings: Arc<Diagnostics>,
}

impl Program {
    /// Compiles `source`, which messages call `name`. It can `use` only the bundled files.
    pub fn compile(name: &str, source: impl Into<Vec<u8>>) -> Result<Self, CompileError> {
        Self::build(
            Source { name: name.into(), bytes: source.into() },
            &mut NoFiles,
            DEFAULT_MAX_MEMORY,
        )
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

    /// A recording brings the prelude that it was made with.
    pub(crate) fn build_with_prelude(
        prelude: Source,
        main: Source,
        loader: &mut dyn Loader,
        max_memory: u64,
    ) -> Result<Self, CompileError> {
        let Expansion { sources, mut diagnostics, kernel } =
            expand(prelude, main, loader, max_memory);
        let Some(kernel) = kernel else {
            return Err(CompileError(Box::new((sources, diagnostics))));
        };
        let Some(flow) = compile(&kernel) else {
            let message = format!(
                "the compiled program is larger than the limit of {MAX_OPERATIONS} operations"
            );
            diagnostics.push(Diagnostic::error(Span::NOWHERE, message));
            return Err(CompileError(Box::new((sources, diagnostics))));
        };
        Ok(Self {
            image: Arc::new(Image::new(sources, kernel, flow)),
            warnings: Arc::new(diagnostics),
        })
    }

    /// The address of the cell, array or option called `name`.
    pub fn address_of(&self, name: &str) -> Option<Address> {
        let cells = self.image.kernel.data.iter().map(|data| (data.name.as_deref(), data.address));
        let options = self.options().iter().map(|option| (Some(&*option.name), option.address));
        options.chain(cells).find(|cell| cell.0 == Some(name)).map(|cell| cell.1)
    }

    /// The compiler's warnings, as text for people. Empty if there are none.
    pub fn warnings(&self) -> String {
        self.render_warnings(false)
    }

    /// The program as the one kernel expression, with its declarations. Running that text gives the
    /// same output, status and call count. It is an error if the text would exceed a limit.
    pub fn expansion(&self) -> Result<String, CompileError> {
        let refusal = |reason: &str| {
            let mut diagnostics = Diagnostics::default();
            diagnostics.push(Diagnostic::error(
                Span::NOWHERE,
                format!("the expansion could not be read back: {reason}"),
            ));
            CompileError(Box::new((SourceMap::default(), diagnostics)))
        };
        let too_long =
            || refusal(&format!("its text is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20));
        let text = kernel::print(&self.image.kernel, &self.about()).ok_or_else(too_long)?.text;
        let source = Source { name: "expansion".into(), bytes: text.clone().into() };
        match expand(bundle::prelude(), source, &mut NoFiles, u64::MAX).diagnostics.first_error() {
            Some(error) => Err(refusal(&error.message)),
            None => Ok(text),
        }
    }

    pub(crate) fn render_warnings(&self, color: bool) -> String {
        self.warnings.render(&self.image.sources, color)
    }

    /// The comment that opens the main file.
    pub(crate) fn about(&self) -> String {
        self.image.sources.main_file().map(|main| header_comment(&main.text)).unwrap_or_default()
    }

    pub(crate) fn options(&self) -> &[ProgramOption] {
        &self.image.kernel.options
    }

    /// Fuel that lasts some milliseconds at most, even if every call is of the largest state.
    pub(crate) fn slice(&self) -> u64 {
        let cells_kept =
            |op: &Op| if let Op::SaveCells { count, .. } = op { *count as usize } else { 0 };
        let cost = |graph: &Graph| graph.size() + graph.ops().map(cells_kept).sum::<usize>();
        let largest = self.image.flow.states.iter().map(|state| cost(&state.plain)).max();
        ((1 << 27) / largest.unwrap_or(1) as u64).clamp(1, 1 << 20)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let files = self.image.sources.program_files().map(|file| &file.name);
        out.debug_tuple("Program").field(&files.collect::<Vec<_>>()).finish()
    }
}

/// Why a source is not a program. Its `Display` shows every error, each with its line marked.
pub struct CompileError(Box<(SourceMap, Diagnostics)>);

impl CompileError {
    /// The cause of the first error.
    pub fn message(&self) -> &str {
        self.0.1.first_error().map_or("", |error| &error.message)
    }

    /// Where the first error is, if it is anywhere in particular.
    pub fn location(&self) -> Option<Location> {
        self.0.0.locate(self.0.1.first_error()?.span)
    }

    pub(crate) fn render(&self, color: bool) -> String {
        self.0.1.render(&self.0.0, color)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.render(false).trim_end())
    }
}

impl fmt::Debug for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for CompileError {}
