//! A program's names and positions, indexed so that they can be looked up at every step.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fields::Records;
use super::line::{Line, short_names};
use super::regions::{CellName, Global, Region, RegionIndex};
use crate::Program;
use crate::debug::dialect::{Author, Dialect};
use crate::debug::error::{Error, UnknownName};
use crate::debug::operands::Chains;
use crate::fast::vm::{Image, Observation};
use crate::kernel::{self, Address, Kernel, Position, Printed, StateNumber, compared_with_state};
use crate::source::{FileRole, Span};

/// The text of an expression is cut after about this many bytes. One can hold a whole state.
const MAX_TEXT_BYTES: usize = 200;

/// An expression of a program. That program's [`Symbols`] say where it is and how it reads. What
/// those of another program say of it means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub(crate) Position);

/// One file of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile<'a> {
    /// The name that messages give it.
    pub name: &'a str,
    /// Its text, with `\n` for every line end.
    pub text: &'a str,
    /// Whether it is the program itself, and not the prelude or a file that is used.
    pub is_main: bool,
}

/// A state with its name. It shows as `13` or `13 (draw)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateLabel<'a> {
    /// The value of `a` in it.
    pub number: StateNumber,
    /// `draw` for a named `do`, and `for in draw` for a loop inside it.
    pub name: Option<&'a str>,
}

impl fmt::Display for StateLabel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.name {
            Some(name) => write!(out, "{} ({name})", self.number),
            None => write!(out, "{}", self.number),
        }
    }
}

/// What a program's source calls its cells and states, and where its expressions are.
pub struct Symbols {
    program: Program,
    pub(crate) image: Arc<Image>,
    /// There is none if the program is written in the notation.
    dialect: Option<Box<dyn Dialect>>,
    /// They are in the order of their addresses.
    pub(crate) regions: Vec<Region>,
    region_index: RegionIndex,
    /// Where each state is written: its `do`, its `state(…)`, or the first test of `a` for it.
    definitions: FxHashMap<StateNumber, Span>,
    /// What a [`Line`] calls each file.
    short_names: Vec<String>,
    /// This and the chains are made when they are first needed, since they can be large.
    expansion: OnceCell<Option<Printed>>,
    chains: OnceCell<Chains>,
}

impl Symbols {
    /// The program's files, the prelude included.
    pub fn files(&self) -> impl Iterator<Item = SourceFile<'_>> {
        self.image.sources.files().iter().map(|file| SourceFile {
            name: &file.name,
            text: &file.text,
            is_main: file.role == FileRole::Main,
        })
    }

    /// Where `code` is in the source. Some code, such as the default `start`, is written nowhere.
    pub fn line_of(&self, code: Code) -> Option<Line<'_>> {
        self.line(code.0.span)
    }

    /// The uses of the program's macros that brought `code` to where it runs, the innermost first.
    pub fn macro_uses(&self, code: Code) -> Vec<Line<'_>> {
        if !self.has(code) {
            return Vec::new();
        }
        let uses = self.image.kernel.macro_backtrace(code.0);
        uses.filter_map(|used| self.line(used.span)).collect()
    }

    /// The program as the one kernel expression. `None` if that would be too long for a source.
    pub fn expansion(&self) -> Option<&str> {
        Some(&self.printed()?.text)
    }

    /// Where `code` is in the text of [`Self::expansion`], if it is there.
    pub fn in_expansion(&self, code: Code) -> Option<Range<usize>> {
        let range = self.printed()?.ranges.get(code.0.node.index())?;
        if range.is_empty() { None } else { Some(range.start as usize..range.end as usize) }
    }

    /// Whether the program is written in C.
    pub fn is_c(&self) -> bool {
        self.dialect.is_some()
    }

    /// A C program once its macros are expanded, laid out for reading. The library is left out.
    pub fn preprocessed(&self) -> Option<&str> {
        Some(self.dialect()?.preprocessed())
    }

    /// Where `code` is in the text of [`Self::preprocessed`], if it is there.
    pub fn in_preprocessed(&self, code: Code) -> Option<Range<usize>> {
        self.dialect().filter(|_| self.has(code))?.in_preprocessed(code.0.node)
    }

    /// `code` as the expansion spells it, or for C the preprocessed text, on one line. A long text
    /// is cut, and ends in `...`.
    pub fn text_of(&self, code: Code) -> String {
        match self.dialect() {
            _ if !self.has(code) => String::new(),
            Some(dialect) => dialect.text_of(code.0.node, MAX_TEXT_BYTES),
            None => kernel::print_excerpt(&self.image.kernel.tree, code.0.node, MAX_TEXT_BYTES),
        }
    }

    /// The name of a cell. Where declarations overlap, the smallest gives it.
    pub fn cell(&self, address: Address) -> Option<CellName<'_>> {
        self.regions[self.region_index.region_at(address)?].name_of(address, self.records())
    }

    /// The program's cells, arrays, strings and options, in the order of their addresses.
    pub fn globals(&self) -> impl Iterator<Item = Global<'_>> {
        self.regions.iter().filter_map(Region::as_global)
    }

    /// The number of cells that a computed address can reach. The locals come after them.
    pub fn public_cells(&self) -> u32 {
        self.image.kernel.layout.public
    }

    /// A state's number, with its name if it has one.
    pub fn state(&self, number: StateNumber) -> StateLabel<'_> {
        let name = self.image.kernel.names.state(number).and_then(|state| state.name.as_deref());
        StateLabel { number, name }
    }
}

impl Symbols {
    pub(crate) fn new(program: &Program) -> Self {
        let regions = Region::all(program.kernel());
        Self {
            program: program.clone(),
            image: program.image.clone(),
            dialect: dialect_of(program),
            region_index: RegionIndex::new(&regions),
            regions,
            definitions: definitions(program.kernel()),
            short_names: short_names(program.image.sources.files()),
            expansion: OnceCell::new(),
            chains: OnceCell::new(),
        }
    }

    pub(crate) fn dialect(&self) -> Option<&dyn Dialect> {
        self.dialect.as_deref()
    }

    /// The C function that a state is a part of. It is empty in the notation.
    #[cfg(feature = "cli")]
    pub(crate) fn function_name(&self, state: StateNumber) -> &str {
        self.dialect().map_or("", |dialect| dialect.function_name(state))
    }

    /// Whether a state is a part of C's library.
    pub(crate) fn is_library(&self, state: StateNumber) -> bool {
        self.dialect().is_some_and(|dialect| dialect.is_library(state))
    }

    /// Whose doing a step is. In the notation, every step is the program's.
    pub(crate) fn author(&self, step: &Observation) -> Author {
        self.dialect().map_or(Author::Program, |dialect| dialect.author(step))
    }

    pub(crate) fn records(&self) -> Records<'_> {
        Records(&self.image.kernel.names.records)
    }

    pub(crate) fn chains(&self) -> &Chains {
        self.chains.get_or_init(|| Chains::new(&self.program, self.dialect()))
    }

    /// Whether `code` may be of this program.
    pub(crate) fn has(&self, code: Code) -> bool {
        code.0.node.index() < self.image.kernel.tree.size()
    }

    fn printed(&self) -> Option<&Printed> {
        self.expansion.get_or_init(|| kernel::print(&self.image.kernel, "")).as_ref()
    }

    /// The states that `13`, `draw` or `for in draw` means, in order. Many loops can have one name.
    pub(crate) fn states_named(&self, text: &str) -> Result<Vec<StateNumber>, Error> {
        let names = &self.image.kernel.names;
        if let Ok(number) = text.parse().map(StateNumber) {
            let exists = names.has_main || names.state(number).is_some();
            return if exists { Ok(vec![number]) } else { Err(Error::NoSuchState(number)) };
        }
        let named = names.states.iter().filter(|state| state.name.as_deref() == Some(text));
        let numbers: Vec<StateNumber> = named.map(|state| state.number).collect();
        if numbers.is_empty() {
            let known = names.states.iter().filter_map(|state| state.name.as_deref());
            return Err(Error::UnknownState(UnknownName::among(text, known)));
        }
        Ok(numbers)
    }

    /// Where a state is written, if anywhere.
    pub(crate) fn definition_of(&self, state: StateNumber) -> Span {
        self.definitions.get(&state).copied().unwrap_or(Span::NOWHERE)
    }

    /// The line on which `span` starts.
    pub(crate) fn line(&self, span: Span) -> Option<Line<'_>> {
        let files = self.image.sources.files();
        let file_index = files.partition_point(|file| file.base <= span.start).checked_sub(1)?;
        let file = &files[file_index];
        let short_name = &self.short_names[file_index];
        Some(Line { file_index, number: file.line_of(span), file, short_name, span })
    }
}

/// What the filters of a trace and a profile need.
#[cfg(feature = "cli")]
impl Symbols {
    /// The cells that `hole`, `board`, `board[3]` or `15` means. Many locals can have one name.
    pub(crate) fn find_cells(&self, text: &str) -> Result<Vec<Range<u32>>, String> {
        super::regions::find_cells(
            &self.regions,
            self.records(),
            self.image.kernel.layout.total,
            text,
        )
    }

    /// A state, and those that are written inside it.
    pub(crate) fn states_inside(&self, outer: StateNumber) -> impl Iterator<Item = StateNumber> {
        let definition = self.definition_of(outer);
        let inner = self.image.kernel.names.states.iter().filter(move |state| {
            state.owner == kernel::Owner::Do(outer)
                || definition.start <= state.span.start && state.span.end <= definition.end
        });
        inner.map(|state| state.number).chain([outer])
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Symbols").field(&self.program).finish()
    }
}

#[cfg(feature = "c")]
fn dialect_of(program: &Program) -> Option<Box<dyn Dialect>> {
    Some(Box::new(crate::debug::c::CDialect::new(program.c.clone()?, program.image.clone())))
}

#[cfg(not(feature = "c"))]
fn dialect_of(_: &Program) -> Option<Box<dyn Dialect>> {
    None
}

fn definitions(kernel: &Kernel) -> FxHashMap<StateNumber, Span> {
    let named = kernel.names.states.iter().map(|state| (state.number, state.span));
    let mut definitions: FxHashMap<StateNumber, Span> = named.collect();
    for node in kernel.tree.ids() {
        if let Some(test) = compared_with_state(&kernel.tree, node) {
            definitions.entry(test.state).or_insert(kernel.tree.span(node));
        }
    }
    definitions
}
