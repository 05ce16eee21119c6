//! Looks single names up, and notes in the table what they mean.

use rustc_hash::FxHashSet;

use super::definitions::plain;
use super::table::{DefinitionKind, Table, Target, Visible};
use super::visible;
use crate::notation::draft::LocalIndex;
use crate::notation::items::{Items, Named, RecordId};
use crate::notation::modules::ModuleId;
use crate::notation::resolve::{Argument, Environment, Meaning, Resolver};
use crate::notation::syntax::{Ast, Expr, ExprId, Name, RecordType};
use crate::source::Span;

/// The table in the making, with the locals that are visible where the walk is.
pub struct Notes<'a> {
    pub resolver: Resolver<'a>,
    pub table: &'a mut Table,
    /// The arguments and the bodies of macros whose names have been looked up at least once.
    pub visited: FxHashSet<ExprId>,
    ast: &'a Ast,
    items: &'a Items,
    /// The name that declares each local, by its index.
    locals: Vec<Span>,
    /// The offset at which [`Table::visible`] is wanted.
    probe: Option<u32>,
}

impl<'a> Notes<'a> {
    pub fn new(ast: &'a Ast, items: &'a Items, probe: Option<u32>, table: &'a mut Table) -> Self {
        let resolver = Resolver::new(ast, items);
        let visited = FxHashSet::default();
        Self { resolver, table, visited, ast, items, locals: Vec::new(), probe }
    }

    /// Notes that `name` has this meaning.
    pub fn meaning(&mut self, name: Name, meaning: &Meaning) {
        let target = match *meaning {
            Meaning::Argument(ref argument) => self.parameter(argument),
            Meaning::Local(local) => Target::Definition(self.locals[local.0]),
            Meaning::Macro(id) => self.item(Named::Macro(id)),
            Meaning::State(id) => self.item(Named::State(id)),
            Meaning::Cell(id) => self.item(Named::Cell(id)),
            Meaning::Unknown => Target::Unknown,
            Meaning::RunningState => Target::BuiltIn,
        };
        self.table.note(name.span, target);
    }

    /// Notes the `alias` of `alias.name` in an expression.
    pub fn qualifier(&mut self, alias: Name, name: Name, reader: ModuleId) {
        let items = self.items;
        let module = self.alias(alias, reader);
        self.offer(name.span, || module.map_or(vec![], |it| visible::items_of(items, it)));
    }

    /// Notes the alias before a `.`, and gives its module.
    fn alias(&mut self, alias: Name, reader: ModuleId) -> Option<ModuleId> {
        let found = self.items.aliases_of(reader).find(|(known, _)| known.symbol == alias.symbol);
        self.note_found(alias, found.map(|(declared, _)| declared.span));
        found.map(|(_, module)| module)
    }

    /// Notes the `name` of `base.name`, where `base` is a value.
    pub fn field(&mut self, base: ExprId, name: Name, env: &Environment<'a>) {
        let items = self.items;
        let layout = self.resolver.type_of(base, env).ok().and_then(|it| it.layout());
        let record = layout.or_else(|| self.only_possible_layout(base, name, env));
        self.offer(name.span, || {
            record.map(|it| visible::fields_of(items, it)).unwrap_or_default()
        });
        let field = record.and_then(|record| items.field(record, name.symbol));
        self.note_found(name, field.map(|field| items[field].name.span));
    }

    /// In a macro that nothing uses, a parameter has no layout. But if only one record has the
    /// field, it can be given no other.
    fn only_possible_layout(
        &self,
        mut base: ExprId,
        field: Name,
        env: &Environment<'a>,
    ) -> Option<RecordId> {
        let mut env = env.clone();
        loop {
            (base, env) = self.resolver.look_through(base, &env).ok()?;
            match self.ast[base] {
                Expr::Index { array, .. } => base = array,
                Expr::Name(name) if self.open_parameter(name, &env).is_some() => break,
                _ => return None,
            }
        }
        let has_field = |&record: &RecordId| self.items.field(record, field.symbol).is_some();
        let mut records = self.items.records().filter(has_field);
        records.next().filter(|_| records.next().is_none())
    }

    /// Notes the names in a type, and gives its record. In a macro, it may be a parameter.
    pub fn record(&mut self, written: RecordType, env: &Environment<'a>) -> Option<RecordId> {
        let Self { items, .. } = *self;
        let RecordType { module: alias, name, .. } = written;
        let reader = env.module();
        self.offer(alias.unwrap_or(name).span, || visible::records_for(items, reader));
        if let Some(alias) = alias {
            let module = self.alias(alias, reader);
            self.offer(name.span, || module.map_or(vec![], |it| visible::records_of(items, it)));
        } else if let Some(argument) = env.argument(name.symbol)
            && let Some(given) = self.resolver.as_record_type(argument.expression)
        {
            self.pass_through(name, &argument);
            return self.record(given, &argument.environment);
        } else if let Some(parameter) = self.open_parameter(name, env) {
            self.note_found(name, Some(parameter));
            return None;
        }
        let record = self.resolver.record(written, env).ok();
        self.note_found(name, record.map(|record| items[record].syntax.name.span));
        record
    }

    /// Declares a local or a parameter. If the name is a parameter of a macro, it declares the name
    /// that the caller gave.
    pub fn declare(&mut self, mut name: Name, env: &Environment<'a>) {
        let layout = self.ast.record_type(name).and_then(|written| self.record(written, env));
        let mut env = env.clone();
        while let Some(argument) = env.argument(name.symbol) {
            let Expr::Name(given) = self.ast[argument.expression] else {
                return self.table.note(name.span, self.parameter(&argument));
            };
            self.pass_through(name, &argument);
            name = given;
            env = argument.environment;
        }
        let declared = self.open_parameter(name, &env).unwrap_or(name.span);
        if declared == name.span {
            self.table.define(name.span, plain(self.ast, name, DefinitionKind::Local));
        }
        self.note_found(name, Some(declared));

        let local = LocalIndex(self.locals.len());
        self.locals.push(declared);
        self.resolver.bind(name.symbol, &env, local);
        if let Some(record) = layout {
            self.resolver.set_layout(local, record);
        }
    }

    /// If the probe is in `place`, notes what `list` gives. In a macro, the first use of it that
    /// has anything to offer counts.
    fn offer(&mut self, place: Span, list: impl FnOnce() -> Vec<Span>) {
        if self.wants_offer(place) {
            self.table.visible = Some(Visible { definitions: list(), has_built_ins: false });
        }
    }

    /// The same for all that code in `env` sees. `parameters` are those of its macro.
    pub fn offer_scope(&mut self, place: Span, parameters: &[Name], env: &Environment<'a>) {
        if !self.wants_offer(place) {
            return;
        }
        let mut definitions: Vec<Span> = parameters.iter().map(|name| name.span).collect();
        for symbol in self.resolver.visible_locals(env) {
            if let Meaning::Local(local) = self.resolver.meaning(symbol, env) {
                definitions.push(self.locals[local.0]);
            }
        }
        definitions.sort_unstable();
        definitions.reverse();
        definitions.extend(visible::items_for(self.items, env.module()));
        self.table.visible = Some(Visible { definitions, has_built_ins: true });
    }

    /// Whether the probe is in `place`, and nothing has been found for it.
    pub fn wants_offer(&self, place: Span) -> bool {
        self.probe.is_some_and(|probe| (place.start..place.end).contains(&probe))
            && self.table.visible.as_ref().is_none_or(|visible| visible.definitions.is_empty())
    }

    /// A macro that nothing uses is walked with its parameters as locals. This finds one of those.
    fn open_parameter(&self, name: Name, env: &Environment<'a>) -> Option<Span> {
        let Meaning::Local(local) = self.resolver.meaning(name.symbol, env) else { return None };
        let declared = self.locals[local.0];
        let kind = &self.table.definitions.get(&declared)?.kind;
        matches!(kind, DefinitionKind::MacroParameter).then_some(declared)
    }

    /// Notes a parameter whose argument is taken as a name, and not as an expression.
    fn pass_through(&mut self, parameter: Name, argument: &Argument) {
        self.table.note(parameter.span, self.parameter(argument));
        self.visited.insert(argument.expression);
    }

    fn note_found(&mut self, name: Name, definition: Option<Span>) {
        self.table.note(name.span, definition.map_or(Target::Unknown, Target::Definition));
    }

    fn parameter(&self, argument: &Argument) -> Target {
        Target::Definition(self.items[argument.receiver].syntax.parameters[argument.position].span)
    }

    fn item(&self, named: Named) -> Target {
        self.items.name_of(named).map_or(Target::Unknown, |name| Target::Definition(name.span))
    }
}
