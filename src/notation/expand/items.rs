//! The items of the program and of the prelude, by name and parameter count.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::notation::syntax::{Ast, Cell, Def, Do, ExprId, Item, Name, OptionItem, Symbol};
use crate::source::{Diagnostic, Diagnostics, Span};

/// Who wrote an item. The program sees the prelude's items, and the prelude only its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    Program,
    Prelude,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellId(pub usize);

#[derive(Clone, Copy)]
pub enum Named<'a> {
    Macro(&'a Def, Author),
    State(DoId),
    Cell(CellId),
}

#[derive(Default)]
pub struct Items<'a> {
    pub states: Vec<(&'a Do, Author)>,
    pub cells: Vec<(&'a Cell, Author)>,
    pub options: Vec<(&'a OptionItem, CellId)>,
    pub main: Option<ExprId>,
    pub start: Option<ExprId>,
    pub memory: Option<ExprId>,
    pub private: Option<ExprId>,
    table: FxHashMap<(Author, Symbol, usize), (Named<'a>, Span)>,
    /// A bare name may mean a state with parameters too, if only one has that name.
    states_by_name: FxHashMap<(Author, Symbol), Option<DoId>>,
}

impl<'a> Items<'a> {
    pub fn collect(
        ast: &Ast,
        prelude: &'a [Item],
        program: &'a [Item],
        report: &mut Diagnostics,
    ) -> Self {
        let mut items = Self::default();
        for (list, author) in [(program, Author::Program), (prelude, Author::Prelude)] {
            list.iter().for_each(|item| items.add(item, author, ast, report));
        }
        items
    }

    fn add(&mut self, item: &'a Item, author: Author, ast: &Ast, report: &mut Diagnostics) {
        let mut only = |slot: &mut Option<ExprId>, expr: &ExprId, word: &str| match *slot {
            Some(first) => {
                report.push(twice(format!("`{word}`"), ast.span(*expr), ast.span(first)))
            }
            None => *slot = Some(*expr),
        };
        let (name, count, named) = match item {
            Item::Main(expr) => return only(&mut self.main, expr, "main"),
            Item::Start(expr) => return only(&mut self.start, expr, "start"),
            Item::Memory(expr) => return only(&mut self.memory, expr, "memory"),
            Item::Private(expr) => return only(&mut self.private, expr, "private"),
            Item::Use { .. } => return,
            Item::Def(def) => {
                check_distinct(&def.parameters, ast, report);
                (def.name, def.parameters.len(), Named::Macro(def, author))
            }
            Item::Do(state) => {
                check_distinct(state.parameters.iter().chain(&state.result), ast, report);
                let id = DoId(self.states.len());
                self.states.push((state, author));
                let Some(name) = state.name else { return };
                let sole = self.states_by_name.entry((author, name.symbol));
                sole.and_modify(|sole| *sole = None).or_insert(Some(id));
                (name, state.parameters.len(), Named::State(id))
            }
            Item::Cell(cell) => (cell.name, 0, Named::Cell(self.add_cell(cell, author))),
            Item::Option(option) => {
                let id = self.add_cell(&option.cell, author);
                self.options.push((option, id));
                (option.cell.name, 0, Named::Cell(id))
            }
        };
        match self.table.entry((author, name.symbol, count)) {
            Entry::Vacant(free) => drop(free.insert((named, name.span))),
            Entry::Occupied(first) => {
                report.push(twice(format!("`{}`", &ast[name.symbol]), name.span, first.get().1));
            }
        }
    }

    fn add_cell(&mut self, cell: &'a Cell, author: Author) -> CellId {
        self.cells.push((cell, author));
        CellId(self.cells.len() - 1)
    }

    /// What a bare name means to code by `author`.
    pub fn bare(&self, symbol: Symbol, author: Author) -> Option<Named<'a>> {
        [author, Author::Prelude].into_iter().find_map(|author| {
            let state = || self.states_by_name.get(&(author, symbol)).copied()?.map(Named::State);
            self.table.get(&(author, symbol, 0)).map(|found| found.0).or_else(state)
        })
    }

    /// The macro or state that a call with `count` arguments means to code by `author`.
    pub fn callable(&self, symbol: Symbol, count: usize, author: Author) -> Option<Named<'a>> {
        let found =
            [author, Author::Prelude].map(|author| self.table.get(&(author, symbol, count)));
        found
            .into_iter()
            .flatten()
            .map(|found| found.0)
            .find(|named| !matches!(named, Named::Cell(_)))
    }

    /// Every name, with its parameter count.
    pub fn all(&self) -> impl Iterator<Item = (Symbol, usize, Named<'a>)> {
        self.table.iter().map(|(&(_, symbol, count), found)| (symbol, count, found.0))
    }
}

pub fn twice(what: String, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(again, format!("{what} is defined twice"))
        .related(first, "the other one is here")
}

fn check_distinct<'n>(
    names: impl IntoIterator<Item = &'n Name>,
    ast: &Ast,
    report: &mut Diagnostics,
) {
    let mut seen = FxHashMap::default();
    for name in names {
        if let Some(first) = seen.insert(name.symbol, name.span) {
            report.push(twice(format!("the parameter `{}`", &ast[name.symbol]), name.span, first));
        }
    }
}
