//! The preprocessor: from a file, with those that it includes, to the tokens that the parser reads.
//!
//! It follows the standard, and gcc where the standard is silent.
//!
//! | file | its job |
//! |---|---|
//! | `characters` | trigraphs and line splices |
//! | `lexer` | text to tokens |
//! | `files` | finding files, and lexing each once |
//! | `unit`, `open_file` | the state of one translation unit, and of each file that it has open |
//! | `directives`, `conditionals` | the lines that start with `#` |
//! | `if_expression` | the arithmetic of `#if` |
//! | `packing` | `#pragma pack` |
//! | `macros` | definitions |
//! | `expand`, `pending` | finding the uses of macros, and rescanning |
//! | `substitute` | a macro's body with its arguments, `#` and `##` |
//! | `text` | the result, for people to read |
//! | `limits` | what bounds the time and the memory |

mod characters;
mod conditionals;
mod directives;
mod expand;
mod files;
mod if_expression;
mod lexer;
mod limits;
mod macros;
mod open_file;
mod packing;
mod pending;
mod substitute;
#[cfg(feature = "cli")]
mod text;
mod unit;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use self::files::{Files, LexedFile};
use self::limits::Budget;
pub use self::macros::Macros;
use self::macros::built_in_macros;
#[cfg(feature = "cli")]
pub use self::text::as_text;
use self::unit::{Unit, Warnings};
use super::token::{Token, TokenKind};
use crate::source::{COptions, Diagnostic, Loader, Source, SourceMap, Span};

/// Preprocesses the translation units of one program. Each of its `_unit` methods appends a unit's
/// tokens, which end in [`TokenKind::End`], and says where they are in the list.
pub struct Preprocessor<'a> {
    files: Files<'a>,
    budget: Budget,
    warnings: Warnings,
    /// The names of the files that have been a unit.
    done: FxHashSet<String>,
}

impl<'a> Preprocessor<'a> {
    /// Every file that it reads is added to `sources`. The files of the `library` see neither the
    /// `options` nor what `loader` has.
    pub fn new(
        options: &'a COptions,
        loader: &'a mut dyn Loader,
        library: &'a mut dyn Loader,
        sources: &'a mut SourceMap,
    ) -> Self {
        Self {
            files: Files::new(options, loader, library, sources),
            budget: Budget::default(),
            warnings: Warnings::new(),
            done: FxHashSet::default(),
        }
    }

    /// The program's main file. It also yields the macros that are defined at its end.
    pub fn main_unit(
        &mut self,
        main: Source,
        tokens: &mut Vec<Token>,
    ) -> Result<(Range<usize>, Macros), Diagnostic> {
        let file = self.files.main(main)?;
        self.unit(file, tokens)
    }

    /// The further file of the program at `path`, unless that has been a unit already.
    pub fn further_unit(
        &mut self,
        path: &str,
        tokens: &mut Vec<Token>,
    ) -> Result<Option<Range<usize>>, Diagnostic> {
        let file = self.files.further(path)?;
        self.unit_once(file, tokens)
    }

    /// The library's file that defines `symbol`, unless there is none or it has been a unit
    /// already.
    pub fn library_unit(
        &mut self,
        symbol: &str,
        tokens: &mut Vec<Token>,
    ) -> Result<Option<Range<usize>>, Diagnostic> {
        self.files.defining(symbol)?.map_or(Ok(None), |file| self.unit_once(file, tokens))
    }

    pub fn into_warnings(self) -> impl Iterator<Item = Diagnostic> + use<> {
        self.warnings.into_iter().map(|(at, message)| Diagnostic::warning(at, message))
    }

    fn unit_once(
        &mut self,
        file: Rc<LexedFile>,
        tokens: &mut Vec<Token>,
    ) -> Result<Option<Range<usize>>, Diagnostic> {
        if self.done.contains(&file.name) {
            return Ok(None);
        }
        self.unit(file, tokens).map(|(range, _)| Some(range))
    }

    fn unit(
        &mut self,
        file: Rc<LexedFile>,
        tokens: &mut Vec<Token>,
    ) -> Result<(Range<usize>, Macros), Diagnostic> {
        self.done.insert(file.name.clone());
        let mut parts = Vec::from_iter(self.files.predefined()?);
        if !file.is_built_in {
            parts.push(self.files.command_line()?);
        }
        let end = end_token(file.end);
        parts.push(file);

        let start = tokens.len();
        let mut unit = self.new_unit(built_in_macros());
        for part in parts {
            unit.read(part, tokens)?;
        }
        tokens.push(end);
        Ok((start..tokens.len(), unit.macros))
    }

    fn new_unit(&mut self, macros: Macros) -> Unit<'_, 'a> {
        Unit::new(&mut self.files, &mut self.budget, &mut self.warnings, macros)
    }
}

/// Preprocesses an expression that was typed in the debugger, with `macros` defined. Its tokens end
/// in [`TokenKind::End`], and are spelt nowhere.
#[cfg(feature = "debug")]
pub fn preprocess_expression(text: &str, macros: &Macros) -> Result<Vec<Token>, String> {
    use crate::source::NoFiles;

    let (options, mut sources) = (COptions::default(), SourceMap::default());
    let (mut loader, mut library) = (NoFiles, NoFiles);
    let mut preprocessor = Preprocessor::new(&options, &mut loader, &mut library, &mut sources);
    let mut tokens = Vec::new();
    let file =
        preprocessor.files.main(Source { name: "the expression".into(), bytes: text.into() });
    let read = file.and_then(|file| preprocessor.new_unit(macros.clone()).read(file, &mut tokens));
    read.map_err(|error| error.message)?;
    tokens.push(end_token(Span::NOWHERE));
    let nowhere = |token| Token { spelt_at: Span::NOWHERE, written_at: Span::NOWHERE, ..token };
    Ok(tokens.into_iter().map(nowhere).collect())
}

fn end_token(at: Span) -> Token {
    Token {
        kind: TokenKind::End,
        text: "".into(),
        spelt_at: at,
        written_at: at,
        max_alignment: None,
    }
}
