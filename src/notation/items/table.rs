//! The table that finds items by name.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::item::{
    CellId, CellItem, DoId, DoItem, FieldId, MacroId, MacroItem, Named, RecordId, RecordItem,
    TestItem,
};
use crate::notation::modules::ModuleId;
use crate::notation::syntax::{Ast, Do, ExprId, Field, Name, Symbol, Visibility};

/// What tells items apart. A cell has no parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub module: ModuleId,
    pub symbol: Symbol,
    pub parameter_count: usize,
}

/// An expression that is a part of an item, and the module in which it is written.
#[derive(Clone, Copy)]
pub struct Written {
    pub expression: ExprId,
    pub module: ModuleId,
}

/// The states that share a name.
#[derive(Clone, Copy)]
pub(super) enum Namesakes {
    One(DoId),
    Several,
}

/// What is known of a module beside its items.
pub(super) struct ModuleFacts {
    /// What messages and the debugger put before the names of its items. No two are alike.
    pub name: Option<String>,
    /// Whether its items join the program only if they are used, as the prelude's do.
    pub is_on_demand: bool,
}

/// All items, module by module.
#[derive(Default)]
pub struct Items {
    pub main: Option<Written>,
    pub start: Option<Written>,
    pub memory: Option<Written>,
    pub private: Option<Written>,
    /// The values that are written in `enum`s, which must be constant.
    pub enum_values: Vec<Written>,
    pub(super) modules: Vec<ModuleFacts>,
    /// Only a debugger has these: every module under its full name, to be seen from anywhere.
    pub(super) opened_modules: Option<FxHashMap<Symbol, ModuleId>>,
    pub(super) macros: Vec<MacroItem>,
    pub(super) states: Vec<DoItem>,
    pub(super) cells: Vec<CellItem>,
    pub(super) records: Vec<RecordItem>,
    pub(super) tests: Vec<TestItem>,
    pub(super) by_key: FxHashMap<Key, Named>,
    /// A bare name may mean a state with parameters, if no other state has that name.
    pub(super) states_by_name: FxHashMap<(ModuleId, Symbol), Namesakes>,
    pub(super) records_by_name: FxHashMap<(ModuleId, Symbol), RecordId>,
    /// For each alias of each module, the module that it stands for and where it is declared.
    pub(super) aliases: FxHashMap<(ModuleId, Symbol), (ModuleId, Name)>,
}

impl Items {
    /// Adds a `do` that no code can name.
    pub fn add_hidden_state(&mut self, syntax: Do, module: ModuleId) -> DoId {
        self.states.push(DoItem { syntax: Box::new(syntax), module });
        DoId(self.states.len() as u32 - 1)
    }
}

/// Lists of items.
impl Items {
    /// Every macro, in the order of their ids.
    pub fn macros(&self) -> &[MacroItem] {
        &self.macros
    }

    /// Every test, module by module and in the order in which they are written.
    pub fn tests(&self) -> &[TestItem] {
        &self.tests
    }

    /// The `do`s that are a part of the program even if nothing uses them.
    pub fn program_states(&self) -> impl Iterator<Item = DoId> {
        let ids = (0..self.states.len() as u32).map(DoId);
        ids.filter(|&id| !self.is_on_demand(self[id].module))
    }

    /// The same for cells, arrays and options.
    pub fn program_cells(&self) -> impl Iterator<Item = CellId> {
        let ids = (0..self.cells.len() as u32).map(CellId);
        ids.filter(|&id| !self.is_on_demand(self[id].module) || self[id].option.is_some())
    }

    /// Every record, in the order of their ids.
    pub fn records(&self) -> impl Iterator<Item = RecordId> + use<> {
        (0..self.records.len() as u32).map(RecordId)
    }

    /// Every item that an expression can name, in no particular order.
    pub fn named(&self) -> impl Iterator<Item = (Key, Named)> {
        self.by_key.iter().map(|(&key, &named)| (key, named))
    }

    /// The records of `module`.
    pub fn records_of(&self, module: ModuleId) -> impl Iterator<Item = RecordId> {
        self.records().filter(move |&id| self[id].module == module)
    }

    /// The fields of `record`, in order.
    pub fn fields_of(&self, record: RecordId) -> impl Iterator<Item = FieldId> + use<> {
        let count = self[record].syntax.fields.len() as u32;
        (0..count).map(move |position| FieldId { record, position })
    }

    /// The aliases that `user` has declared, with the modules that they stand for.
    pub fn aliases_of(&self, user: ModuleId) -> impl Iterator<Item = (Name, ModuleId)> {
        let own = self.aliases.iter().filter(move |((module, _), _)| *module == user);
        own.map(|(_, &(module, alias))| (alias, module))
    }
}

/// Looking names up.
impl Items {
    /// What a bare name means in the code of `reader`.
    pub fn bare(&self, symbol: Symbol, reader: ModuleId) -> Option<Named> {
        self.bare_in(reader, symbol)
            .or_else(|| self.bare_in(ModuleId::PRELUDE, symbol).filter(|&it| self.is_public(it)))
    }

    /// The macro or state that a call with `count` arguments means in the code of `reader`.
    pub fn callable(&self, symbol: Symbol, count: usize, reader: ModuleId) -> Option<Named> {
        self.callable_in(reader, symbol, count).or_else(|| {
            self.callable_in(ModuleId::PRELUDE, symbol, count).filter(|&it| self.is_public(it))
        })
    }

    /// The item of `module` itself that a bare name means, be it private or not.
    pub fn bare_in(&self, module: ModuleId, symbol: Symbol) -> Option<Named> {
        if let Some(&named) = self.by_key.get(&Key { module, symbol, parameter_count: 0 }) {
            return Some(named);
        }
        match self.states_by_name.get(&(module, symbol))? {
            Namesakes::One(id) => Some(Named::State(*id)),
            Namesakes::Several => None,
        }
    }

    /// The same for a call with `count` arguments.
    pub fn callable_in(&self, module: ModuleId, symbol: Symbol, count: usize) -> Option<Named> {
        let named = *self.by_key.get(&Key { module, symbol, parameter_count: count })?;
        if matches!(named, Named::Cell(_)) { None } else { Some(named) }
    }

    /// The record of `module` that is called `symbol`, be it private or not.
    pub fn record_in(&self, module: ModuleId, symbol: Symbol) -> Option<RecordId> {
        self.records_by_name.get(&(module, symbol)).copied()
    }

    /// The state of the prelude that is called `name` and has `count` parameters, for the expansion's own use.
    pub fn prelude_state(&self, ast: &Ast, name: &str, count: usize) -> Option<DoId> {
        match self.callable_in(ModuleId::PRELUDE, ast.symbol(name)?, count)? {
            Named::State(id) => Some(id),
            _ => None,
        }
    }

    /// The field of `record` that is called `symbol`.
    pub fn field(&self, record: RecordId, symbol: Symbol) -> Option<FieldId> {
        self[record].positions.get(&symbol).map(|&position| FieldId { record, position })
    }

    /// The module that `alias` stands for in the code of `reader`.
    pub fn module(&self, alias: Symbol, reader: ModuleId) -> Option<ModuleId> {
        let declared = self.aliases.get(&(reader, alias)).map(|&(module, _)| module);
        declared.or_else(|| self.opened_modules.as_ref()?.get(&alias).copied())
    }
}

/// Facts about items and modules.
impl Items {
    /// Whether other modules can name the item.
    pub fn is_public(&self, named: Named) -> bool {
        let visibility = match named {
            Named::Macro(id) => self[id].syntax.visibility,
            Named::State(id) => self[id].syntax.visibility,
            Named::Cell(id) => self[id].syntax.visibility,
        };
        visibility == Visibility::Public
            || self.opened_modules.is_some() && !self.module_of(named).is_prelude()
    }

    /// The name in the item's definition. A state that has only a number has none.
    pub fn name_of(&self, named: Named) -> Option<Name> {
        match named {
            Named::Macro(id) => Some(self[id].syntax.name),
            Named::State(id) => self[id].syntax.name,
            Named::Cell(id) => Some(self[id].syntax.name),
        }
    }

    /// The module that defines the item.
    pub fn module_of(&self, named: Named) -> ModuleId {
        match named {
            Named::Macro(id) => self[id].module,
            Named::State(id) => self[id].module,
            Named::Cell(id) => self[id].module,
        }
    }

    /// Whether the items of `module` join the program only if they are used.
    pub fn is_on_demand(&self, module: ModuleId) -> bool {
        self.modules[module.index()].is_on_demand
    }

    /// What messages and the debugger call the item `name` of `module`, such as `well.drop`.
    pub fn full_name(&self, module: ModuleId, name: &str) -> String {
        match &self.modules[module.index()].name {
            Some(prefix) => format!("{prefix}.{name}"),
            None => name.into(),
        }
    }
}

/// What a debugger needs.
#[cfg(feature = "debug")]
impl Items {
    /// Lets all code name every module, and the private items of each.
    pub fn open_modules(&mut self, ast: &mut Ast) {
        let named = self.modules.iter().enumerate().filter_map(|(index, facts)| {
            Some((ast.intern(facts.name.as_deref()?), ModuleId::at(index)))
        });
        self.opened_modules = Some(named.collect());
    }

    /// The module of the `do` or the `test` whose text starts at `offset`.
    pub fn module_of_state_at(&self, offset: u32) -> Option<ModuleId> {
        let states = self.states.iter().map(|item| (item.syntax.head, item.module));
        let tests = self.tests.iter().map(|item| (item.syntax.head, item.module));
        states.chain(tests).find(|(head, _)| head.start == offset).map(|(_, module)| module)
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

impl Index<RecordId> for Items {
    type Output = RecordItem;

    fn index(&self, id: RecordId) -> &RecordItem {
        &self.records[id.0 as usize]
    }
}

impl Index<FieldId> for Items {
    type Output = Field;

    fn index(&self, id: FieldId) -> &Field {
        &self[id.record].syntax.fields[id.position as usize]
    }
}
