//! The items of the program and of the prelude, and the table that finds them by name.

use std::collections::hash_map::Entry;
use std::ops::Index;

use rustc_hash::FxHashMap;

use super::report::defined_twice;
use super::syntax::{Allowed, Ast, Cell, Def, Do, ExprId, Item, Name, OptionItem, Shape, Symbol};
use crate::source::{Diagnostics, Span};

/// Who wrote an item. The program sees the prelude's items, and the prelude sees only its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    Program,
    Prelude,
}

/// The index of a `def` among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacroId(pub u32);

/// The index of a `do` among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DoId(u32);

/// The index of a cell, an array or an option among the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellId(u32);

/// An item that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Macro(MacroId),
    State(DoId),
    Cell(CellId),
}

/// A `def`.
pub struct MacroItem {
    pub syntax: Box<Def>,
    pub author: Author,
}

/// A `do`.
pub struct DoItem {
    pub syntax: Box<Do>,
    pub author: Author,
}

/// A cell, an array, or the cell of an option.
pub struct CellItem {
    pub syntax: Cell,
    pub author: Author,
    /// What an option has that other cells do not.
    pub option: Option<Box<Flag>>,
}

impl CellItem {
    /// Whether it was declared with `[…]`.
    pub fn is_array(&self) -> bool {
        self.syntax.shape != Shape::Single
    }
}

/// How the command line sets an option.
pub struct Flag {
    pub allowed: Option<Allowed>,
    pub help: String,
}

/// What tells items apart. A cell has no parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub author: Author,
    pub symbol: Symbol,
    pub parameter_count: usize,
}

/// The states that share a name.
#[derive(Clone, Copy)]
enum Namesakes {
    One(DoId),
    Several,
}

/// All items, the program's before the prelude's.
#[derive(Default)]
pub struct Items {
    pub main: Option<ExprId>,
    pub start: Option<ExprId>,
    pub memory: Option<ExprId>,
    pub private: Option<ExprId>,
    macros: Vec<MacroItem>,
    states: Vec<DoItem>,
    cells: Vec<CellItem>,
    by_key: FxHashMap<Key, (Named, Span)>,
    /// A bare name may mean a state with parameters, if no other state has that name.
    states_by_name: FxHashMap<(Author, Symbol), Namesakes>,
}

impl Items {
    /// Sorts the items by kind, and reports those that are defined twice.
    pub fn collect(
        ast: &Ast,
        prelude: Vec<Item>,
        program: Vec<Item>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut items = Self::default();
        for (list, author) in [(program, Author::Program), (prelude, Author::Prelude)] {
            let mut collector = Collector { items: &mut items, author, ast, diagnostics };
            for item in list {
                collector.add(item);
            }
        }
        items
    }

    /// Every macro, in the order of their ids.
    pub fn macros(&self) -> &[MacroItem] {
        &self.macros
    }

    /// The program's own `do`s.
    pub fn program_states(&self) -> impl Iterator<Item = DoId> {
        let ids = (0..self.states.len() as u32).map(DoId);
        ids.filter(|&id| self[id].author == Author::Program)
    }

    /// The program's own cells, arrays and options.
    pub fn program_cells(&self) -> impl Iterator<Item = CellId> {
        let ids = (0..self.cells.len() as u32).map(CellId);
        ids.filter(|&id| self[id].author == Author::Program)
    }

    /// Every item that has a name, in no particular order.
    pub fn named(&self) -> impl Iterator<Item = (Key, Named)> {
        self.by_key.iter().map(|(&key, &(named, _))| (key, named))
    }

    /// What a bare name means in code by `reader`.
    pub fn bare(&self, symbol: Symbol, reader: Author) -> Option<Named> {
        [reader, Author::Prelude].into_iter().find_map(|author| {
            self.get(Key { author, symbol, parameter_count: 0 })
                .or_else(|| self.only_state_called(symbol, author))
        })
    }

    /// The macro or state that a call with `parameter_count` arguments means in code by `reader`.
    pub fn callable(
        &self,
        symbol: Symbol,
        parameter_count: usize,
        reader: Author,
    ) -> Option<Named> {
        [reader, Author::Prelude]
            .into_iter()
            .filter_map(|author| self.get(Key { author, symbol, parameter_count }))
            .find(|named| !matches!(named, Named::Cell(_)))
    }

    fn get(&self, key: Key) -> Option<Named> {
        self.by_key.get(&key).map(|&(named, _)| named)
    }

    fn only_state_called(&self, symbol: Symbol, author: Author) -> Option<Named> {
        match self.states_by_name.get(&(author, symbol))? {
            Namesakes::One(id) => Some(Named::State(*id)),
            Namesakes::Several => None,
        }
    }
}

impl Index<MacroId> for Items {
    type Output = MacroItem;

    fn index(&self, id: MacroId) -> &MacroItem {
        &self.macros[id.0 as usize]
    }
}

impl Index<DoId> for Items {
    type Output = DoItem;

    fn index(&self, id: DoId) -> &DoItem {
        &self.states[id.0 as usize]
    }
}

impl Index<CellId> for Items {
    type Output = CellItem;

    fn index(&self, id: CellId) -> &CellItem {
        &self.cells[id.0 as usize]
    }
}

/// Adds the items of one author.
struct Collector<'a> {
    items: &'a mut Items,
    author: Author,
    ast: &'a Ast,
    diagnostics: &'a mut Diagnostics,
}

impl Collector<'_> {
    fn add(&mut self, item: Item) {
        match item {
            Item::Main(body) => self.add_unique("`main`", body, |items| &mut items.main),
            Item::Start(state) => self.add_unique("`start`", state, |items| &mut items.start),
            Item::Memory(size) => self.add_unique("`memory`", size, |items| &mut items.memory),
            Item::Private(size) => self.add_unique("`private`", size, |items| &mut items.private),
            Item::Def(syntax) => self.add_macro(syntax),
            Item::Do(syntax) => self.add_state(syntax),
            Item::Cell(syntax) => self.add_cell(syntax, None),
            Item::Option(option) => {
                let OptionItem { cell, allowed, help } = *option;
                self.add_cell(cell, Some(Box::new(Flag { allowed, help })));
            }
            Item::Use { .. } => {}
        }
    }

    /// Adds an item of which a program has at most one.
    fn add_unique(&mut self, what: &str, new: ExprId, slot: fn(&mut Items) -> &mut Option<ExprId>) {
        let first = *slot(self.items).get_or_insert(new);
        if first != new {
            self.diagnostics.push(defined_twice(what, self.ast.span(new), self.ast.span(first)));
        }
    }

    fn add_macro(&mut self, syntax: Box<Def>) {
        self.check_distinct(syntax.parameters.iter());
        let id = MacroId(self.items.macros.len() as u32);
        self.name(syntax.name, syntax.parameters.len(), Named::Macro(id));
        self.items.macros.push(MacroItem { syntax, author: self.author });
    }

    fn add_state(&mut self, syntax: Box<Do>) {
        self.check_distinct(syntax.parameters.iter().chain(&syntax.result));
        let id = DoId(self.items.states.len() as u32);
        if let Some(name) = syntax.name {
            self.name(name, syntax.parameters.len(), Named::State(id));
            let namesakes = self.items.states_by_name.entry((self.author, name.symbol));
            namesakes.and_modify(|known| *known = Namesakes::Several).or_insert(Namesakes::One(id));
        }
        self.items.states.push(DoItem { syntax, author: self.author });
    }

    fn add_cell(&mut self, syntax: Cell, option: Option<Box<Flag>>) {
        let id = CellId(self.items.cells.len() as u32);
        self.name(syntax.name, 0, Named::Cell(id));
        self.items.cells.push(CellItem { syntax, author: self.author, option });
    }

    fn name(&mut self, name: Name, parameter_count: usize, item: Named) {
        let key = Key { author: self.author, symbol: name.symbol, parameter_count };
        match self.items.by_key.entry(key) {
            Entry::Vacant(free) => {
                free.insert((item, name.span));
            }
            Entry::Occupied(taken) => {
                let (_, first) = *taken.get();
                let what = format!("`{}`", &self.ast[name.symbol]);
                self.diagnostics.push(defined_twice(&what, name.span, first));
            }
        }
    }

    fn check_distinct<'n>(&mut self, parameters: impl Iterator<Item = &'n Name>) {
        let mut seen = FxHashMap::default();
        for name in parameters {
            if let Some(first) = seen.insert(name.symbol, name.span) {
                let what = format!("the parameter `{}`", &self.ast[name.symbol]);
                self.diagnostics.push(defined_twice(&what, name.span, first));
            }
        }
    }
}
