//! Sorts the items of each module by kind, and reports those that are defined twice.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::{
    CellId, CellItem, DoId, DoItem, Flag, MacroId, MacroItem, Named, RecordId, RecordItem, TestItem,
};
use super::table::{Items, Key, ModuleFacts, Namesakes, Written};
use crate::notation::limits::shortened;
use crate::notation::modules::{Import, Module, ModuleId};
use crate::notation::report::defined_twice;
use crate::notation::syntax::{Ast, Cell, Def, Do, ExprId, Item, Name, OptionItem, Record};
use crate::source::{Diagnostics, bundle};

/// The table of the items of `modules`.
pub fn collect(ast: &Ast, modules: Vec<Module>, diagnostics: &mut Diagnostics) -> Items {
    let mut items = Items { modules: module_facts(ast, &modules), ..Items::default() };
    for (index, loaded) in modules.into_iter().enumerate() {
        let module = ModuleId::at(index);
        let mut collector = Collector { items: &mut items, module, ast, diagnostics };
        for import in loaded.imports {
            collector.add_alias(import);
        }
        for item in loaded.items {
            collector.add(item);
        }
    }
    items
}

/// A module is known by the first alias that it was given. If another has that name already, a
/// number is added to it.
fn module_facts(ast: &Ast, modules: &[Module]) -> Vec<ModuleFacts> {
    let mut facts = Vec::with_capacity(modules.len());
    for (index, module) in modules.iter().enumerate() {
        let id = ModuleId::at(index);
        let is_library = id != ModuleId::MAIN && bundle::is_library(&module.first_file);
        facts.push(ModuleFacts { name: None, is_on_demand: id.is_prelude() || is_library });
    }
    let mut taken = FxHashSet::default();
    for &Import { alias, module } in modules.iter().flat_map(|module| &module.imports) {
        let name = &mut facts[module.index()].name;
        if name.is_none() && module != ModuleId::MAIN && !module.is_prelude() {
            let mut free = shortened(&ast[alias.symbol]).to_string();
            while !taken.insert(free.clone()) {
                free = format!("{free}_{}", module.index());
            }
            *name = Some(free);
        }
    }
    facts
}

/// Adds the items of one module.
struct Collector<'a> {
    items: &'a mut Items,
    module: ModuleId,
    ast: &'a Ast,
    diagnostics: &'a mut Diagnostics,
}

impl Collector<'_> {
    fn add(&mut self, item: Item) {
        let module = self.module;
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
            Item::Enum(syntax) => {
                let values = syntax.values.iter().map(|&expression| Written { expression, module });
                self.items.enum_values.extend(values);
                for constant in syntax.constants {
                    self.add_macro(Box::new(constant));
                }
            }
            Item::Record(syntax) => self.add_record(syntax),
            Item::Test(syntax) => self.items.tests.push(TestItem { syntax, module }),
            Item::Use(_) => {}
        }
    }

    /// Several files of a module may give the same module the same alias.
    fn add_alias(&mut self, Import { alias, module }: Import) {
        let entry = self.items.aliases.entry((self.module, alias.symbol));
        let &mut (known, first) = entry.or_insert((module, alias));
        if known != module {
            self.report_twice("the module ", alias, first);
        }
    }

    /// Adds an item of which a program has at most one.
    fn add_unique(
        &mut self,
        what: &str,
        new: ExprId,
        slot: fn(&mut Items) -> &mut Option<Written>,
    ) {
        let written = Written { expression: new, module: self.module };
        let first = slot(self.items).get_or_insert(written).expression;
        if first != new {
            self.diagnostics.push(defined_twice(what, self.ast.span(new), self.ast.span(first)));
        }
    }

    fn add_macro(&mut self, syntax: Box<Def>) {
        self.check_distinct("the parameter ", syntax.parameters.iter());
        let id = MacroId(self.items.macros.len() as u32);
        self.name(syntax.name, syntax.parameters.len(), Named::Macro(id));
        self.items.macros.push(MacroItem { syntax, module: self.module });
    }

    fn add_state(&mut self, syntax: Box<Do>) {
        self.check_distinct("the parameter ", syntax.parameters.iter().chain(&syntax.result));
        let id = DoId(self.items.states.len() as u32);
        if let Some(name) = syntax.name {
            self.name(name, syntax.parameters.len(), Named::State(id));
            let namesakes = self.items.states_by_name.entry((self.module, name.symbol));
            namesakes.and_modify(|known| *known = Namesakes::Several).or_insert(Namesakes::One(id));
        }
        self.items.states.push(DoItem { syntax, module: self.module });
    }

    fn add_cell(&mut self, syntax: Cell, option: Option<Box<Flag>>) {
        let id = CellId(self.items.cells.len() as u32);
        self.name(syntax.name, 0, Named::Cell(id));
        self.items.cells.push(CellItem { syntax, module: self.module, option });
    }

    fn add_record(&mut self, syntax: Box<Record>) {
        self.check_distinct("the field ", syntax.fields.iter().map(|field| &field.name));
        let id = RecordId(self.items.records.len() as u32);
        let key = (self.module, syntax.name.symbol);
        let first = *self.items.records_by_name.entry(key).or_insert(id);
        if first != id {
            self.report_twice("the record ", syntax.name, self.items[first].syntax.name);
        }
        let positions = syntax.fields.iter().map(|field| field.name.symbol).zip(0..).collect();
        self.items.records.push(RecordItem { syntax, module: self.module, positions });
    }

    fn name(&mut self, name: Name, parameter_count: usize, item: Named) {
        let key = Key { module: self.module, symbol: name.symbol, parameter_count };
        match self.items.by_key.entry(key) {
            Entry::Vacant(free) => {
                free.insert(item);
            }
            Entry::Occupied(taken) => {
                let first = *taken.get();
                self.report_twice("", name, self.items.name_of(first).unwrap_or(name));
            }
        }
    }

    fn check_distinct<'n>(&mut self, kind: &str, names: impl Iterator<Item = &'n Name>) {
        let mut seen = FxHashMap::default();
        for &name in names {
            if let Some(first) = seen.insert(name.symbol, name) {
                self.report_twice(kind, name, first);
            }
        }
    }

    /// `kind` is what the message puts before the name.
    fn report_twice(&mut self, kind: &str, again: Name, first: Name) {
        let what = format!("{kind}`{}`", &self.ast[again.symbol]);
        self.diagnostics.push(defined_twice(&what, again.span, first.span));
    }
}
