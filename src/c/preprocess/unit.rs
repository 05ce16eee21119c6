//! One translation unit: its macros, and the stack of files that it is reading.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{Files, LexedFile};
use super::lexer::PpToken;
use super::limits::{Budget, check_token_count};
use super::macros::{Macro, Macros};
use super::open_file::OpenFile;
use super::packing::Packing;
use super::pending::Pending;
use crate::c::token::Token;
use crate::source::{Diagnostic, Span};

/// A line gets one warning, however often it is included.
pub type Warnings = BTreeMap<Span, String>;

/// The state of preprocessing one translation unit.
pub struct Unit<'p, 'a> {
    pub files: &'p mut Files<'a>,
    pub budget: &'p mut Budget,
    pub warnings: &'p mut Warnings,
    pub macros: Macros,
    /// What `#pragma push_macro` has saved under each name.
    pub pushed_macros: FxHashMap<Arc<str>, Vec<Option<Arc<Macro>>>>,
    /// The names of the files that have said `#pragma once`.
    pub included_once: FxHashSet<String>,
    pub packing: Packing,
    /// Each includes the next.
    pub open_files: Vec<OpenFile>,
    pub pending: Pending,
    /// The next value of `__COUNTER__`.
    pub counter: usize,
}

impl<'p, 'a> Unit<'p, 'a> {
    pub fn new(
        files: &'p mut Files<'a>,
        budget: &'p mut Budget,
        warnings: &'p mut Warnings,
        macros: Macros,
    ) -> Self {
        Self {
            files,
            budget,
            warnings,
            macros,
            pushed_macros: FxHashMap::default(),
            included_once: FxHashSet::default(),
            packing: Packing::default(),
            open_files: Vec::new(),
            pending: Pending::default(),
            counter: 0,
        }
    }

    /// Preprocesses `file`, with all that it includes, onto the end of `output`.
    pub fn read(&mut self, file: Rc<LexedFile>, output: &mut Vec<Token>) -> Result<(), Diagnostic> {
        self.open_files.push(OpenFile::new(file));
        while !self.open_files.is_empty() {
            match self.next_expanded()? {
                Some(token) if token.is("_Pragma") => self.pragma_operator(&token)?,
                Some(token) => {
                    self.budget.spend(token.text.len(), token.written_at)?;
                    check_token_count(output.len() + 1, token.written_at)?;
                    output.push(token.finish(self.packing.max_alignment));
                }
                None => self.open_files.pop().map_or(Ok(()), OpenFile::close)?,
            }
        }
        Ok(())
    }

    /// The file that tokens are coming from.
    pub fn file(&mut self) -> &mut OpenFile {
        self.open_files.last_mut().expect("tokens are only asked for while a file is open")
    }

    /// The next token of the file, after any directives. It is `None` at the end of any file, since
    /// no use of a macro reaches beyond that.
    pub fn next_from_file(&mut self) -> Result<Option<PpToken>, Diagnostic> {
        while let Some(token) = self.next_as_written()? {
            if !token.starts_directive() {
                return Ok(Some(token));
            }
            self.directive(&token)?;
        }
        Ok(None)
    }

    /// The next token of the file, even if it starts a directive.
    pub fn next_as_written(&mut self) -> Result<Option<PpToken>, Diagnostic> {
        let Some(token) = self.file().take_token() else { return Ok(None) };
        self.budget.spend(1, token.written_at)?;
        Ok(Some(token))
    }
}
