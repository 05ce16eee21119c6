//! The names that travel beside the kernel, for messages and the debugger.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::draft::{Field, Group, LocalIndex, Number, Record, StateIndex, StateKind, Tables};
use super::items::{Items, RecordId};
use super::layout::Numbers;
use super::limits::shortened;
use super::syntax::Ast;
use crate::kernel::{
    FieldLayout, Language, LocalName, MacroName, Names, Owner, RecordIndex, RecordLayout, Scopes,
    StateName,
};

/// What the source called the states, the locals, the macros and the records.
pub fn names(
    ast: &Ast,
    items: &Items,
    tables: &Tables,
    records: &[Record],
    numbers: &Numbers,
    mut scopes: Scopes,
) -> Names {
    let namer = Namer { items, tables, numbers };
    let mut states: Vec<_> = tables.state_indexes().map(|state| namer.state(state)).collect();
    states.sort_by_key(|state| state.number);

    // The locals have consecutive addresses, so an address gives the place in the sorted list.
    let mut locals = namer.locals();
    locals.sort_by_key(|local| local.address);
    let first = locals.first().map_or(0, |local| local.address.0);
    scopes.renumber_locals(|local| numbers.locals[local as usize].0 - first);

    let macros = items.macros().iter().map(|item| MacroName {
        name: shortened(&ast[item.syntax.name.symbol]).into(),
        body: ast.span(item.syntax.body),
    });
    Names {
        language: Language::Mass,
        states,
        locals_by_owner: locals_by_owner(&locals),
        locals,
        macros: macros.collect(),
        scopes,
        records: items.records().zip(records).map(|(id, it)| namer.record(id, it)).collect(),
        has_main: items.main.is_some(),
        tests: Vec::new(),
    }
}

fn locals_by_owner(locals: &[LocalName]) -> FxHashMap<Owner, Range<usize>> {
    let mut ranges = FxHashMap::default();
    for (index, local) in locals.iter().enumerate() {
        ranges.entry(local.owner).or_insert(index..index).end = index + 1;
    }
    ranges
}

struct Namer<'a> {
    items: &'a Items,
    tables: &'a Tables<'a>,
    numbers: &'a Numbers,
}

impl Namer<'_> {
    fn state(&self, index: StateIndex) -> StateName {
        let state = &self.tables[index];
        let name = match state.kind {
            StateKind::Do => state.name.map(|_| self.group(state.group)),
            StateKind::CalledInPlace | StateKind::Callback => {
                Some(format!("{} in {}", state.name.unwrap_or("state"), self.group(state.group)))
            }
        };
        let number = self.numbers.states[index.0];
        StateName { number, name, owner: self.owner(state.group), span: state.span }
    }

    fn locals(&self) -> Vec<LocalName> {
        let placed = self.tables.locals.iter().zip(&self.numbers.locals).enumerate();
        let names = placed.map(|(index, (local, &address))| LocalName {
            name: local.name.map(String::from),
            address,
            owner: self.owner(local.group),
            is_parameter: local.is_parameter,
            layout: self.tables.layouts.get(&LocalIndex(index)).map(|id| RecordIndex(id.0)),
            scope: local.span,
        });
        names.collect()
    }

    fn record(&self, id: RecordId, record: &Record) -> RecordLayout {
        let numbers = self.numbers;
        let field = |field: &Field| FieldLayout {
            name: field.name.into(),
            offset: numbers.offsets[&field.id] as u32,
            shape: numbers.shape(field.length.map(|_| Number::FieldLength(field.id)), field.record),
        };
        RecordLayout {
            name: self.items.full_name(self.items[id].module, record.name),
            size: numbers.sizes[&id] as u32,
            fields: record.fields.iter().map(field).collect(),
        }
    }

    /// What to call a group, also in the name of a state that is written inside it.
    fn group(&self, group: Group) -> String {
        match group {
            Group::Main => "main".into(),
            Group::Start => "start".into(),
            Group::Do(id) => {
                let state = self.tables.signatures[&id].state;
                match self.tables[state].name {
                    Some(name) => self.items.full_name(self.items[id].module, name),
                    None => format!("state {}", self.numbers.states[state.0]),
                }
            }
        }
    }

    fn owner(&self, group: Group) -> Owner {
        match group {
            Group::Main => Owner::Main,
            Group::Start => Owner::Start,
            Group::Do(id) => Owner::Do(self.numbers.states[self.tables.signatures[&id].state.0]),
        }
    }
}
