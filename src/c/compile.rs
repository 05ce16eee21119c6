//! Takes a program through the stages.

use super::debug_info::DebugInfo;
use super::link::link;
use super::parse::{Linkage, parse_unit};
use super::preprocess::Preprocessor;
use super::translate::translate;
use super::tree::Tree;
use super::withhold::withhold_if_revealing;
use crate::kernel::Kernel;
use crate::source::{
    CInputs, COptions, Diagnostic, Diagnostics, Loader, Source, SourceMap, Transcriber,
};

/// All that compiling a program yields.
pub struct Compilation {
    pub sources: SourceMap,
    /// The warnings, and the error that stopped it if one did.
    pub diagnostics: Diagnostics,
    pub inputs: CInputs,
    pub translation: Option<(Kernel, DebugInfo)>,
}

/// Compiles `main` with the files that `loader` finds, and with what it needs of the `library`.
pub fn compile(
    main: Source,
    options: &COptions,
    loader: &mut dyn Loader,
    library: &mut dyn Loader,
    max_memory: u64,
) -> Compilation {
    let mut sources = SourceMap::default();
    let (mut loader, mut library) = (Transcriber::new(loader), Transcriber::new(library));
    let mut preprocessor = Preprocessor::new(options, &mut loader, &mut library, &mut sources);
    let result = run_stages(&mut preprocessor, main.clone(), options, max_memory);

    let mut diagnostics = Diagnostics::default();
    let warnings = preprocessor.into_warnings();
    let error = result.as_ref().err().cloned();
    for diagnostic in warnings.chain(error) {
        diagnostics.push(withhold_if_revealing(diagnostic, &sources));
    }
    let (own_files, library) = (loader.transcript, library.transcript);
    let inputs = CInputs { main, options: options.clone(), own_files, library };
    Compilation { sources, diagnostics, inputs, translation: result.ok() }
}

/// The preprocessed text of a program's own files, without what the library's headers declare.
#[cfg(feature = "cli")]
pub fn preprocessed_text(
    main: Source,
    options: &COptions,
    loader: &mut dyn Loader,
    sources: &mut SourceMap,
) -> Result<String, Diagnostic> {
    use super::bundled::BundledLibrary;

    let mut library = BundledLibrary;
    let mut preprocessor = Preprocessor::new(options, loader, &mut library, sources);
    let mut tokens = Vec::new();
    let result = preprocessor.main_unit(main, &mut tokens).and_then(|_| {
        let mut paths = options.further_files.iter();
        paths.try_for_each(|path| preprocessor.further_unit(path, &mut tokens).map(drop))
    });
    result.map_err(|error| withhold_if_revealing(error, sources))?;
    let own_tokens = tokens.iter().filter(|token| sources.is_in_program(token.written_at));
    Ok(super::preprocess::as_text(own_tokens, sources))
}

fn run_stages(
    preprocessor: &mut Preprocessor,
    main: Source,
    options: &COptions,
    max_memory: u64,
) -> Result<(Kernel, DebugInfo), Diagnostic> {
    let mut tree = Tree::default();
    let mut linkage = Linkage::default();
    let unit;
    (unit, tree.macros) = preprocessor.main_unit(main, &mut tree.tokens)?;
    parse_unit(&mut tree, &mut linkage, unit)?;
    for path in &options.further_files {
        if let Some(unit) = preprocessor.further_unit(path, &mut tree.tokens)? {
            parse_unit(&mut tree, &mut linkage, unit)?;
        }
    }
    let mut load = |symbol: &str, tree: &mut Tree, linkage: &mut Linkage| {
        let unit = preprocessor.library_unit(symbol, &mut tree.tokens)?;
        unit.map_or(Ok(()), |unit| parse_unit(tree, linkage, unit))
    };
    let runtime = link(&mut tree, &linkage, &mut load)?;
    translate(tree, runtime, max_memory)
}
