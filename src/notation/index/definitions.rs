//! Lists what the items define, and the code and the types that they hold.

use rustc_hash::FxHashMap;

use super::table::{Definition, DefinitionKind as Kind, Operand, Table, Target};
use crate::notation::modules::{Module, ModuleId};
use crate::notation::syntax::{
    Allowed, Ast, Cell, Def, Do, Enum, Expr, ExprId, FirstValue, Item, Name, Record, Shape,
};
use crate::source::Span;

/// An expression of an item.
pub struct Code {
    pub expression: ExprId,
    pub module: ModuleId,
    /// The parameters and the result of its item.
    pub parameters: Vec<Name>,
}

/// What is left to be looked up.
#[derive(Default)]
pub struct Contents {
    pub code: Vec<Code>,
    /// They are apart from the other code, whose walk reaches most of them with their arguments.
    pub macro_bodies: Vec<Code>,
    /// The names that items declare, and which may have a type.
    pub declared: Vec<(Name, ModuleId)>,
}

/// Adds the definitions in `modules` to `table`, but for the locals.
pub fn list(ast: &Ast, modules: &[Module], table: &mut Table) -> Contents {
    let mut contents = Contents::default();
    for (index, module) in modules.iter().enumerate() {
        let mut lister =
            Lister { ast, module: ModuleId::at(index), table, contents: &mut contents };
        lister.aliases(module, modules);
        for item in &module.items {
            lister.item(item);
        }
    }
    contents
}

/// An expression as a part of another.
pub fn operand(ast: &Ast, id: ExprId) -> Operand {
    use Expr::*;

    let has_operator = matches!(
        ast[id],
        Chain { .. } | Logic(..) | Assign { .. } | Unary(..) | AddressOf(_) | Return(_)
    );
    Operand { span: ast.span(id), has_operator }
}

/// The definition of a name that has no members.
pub fn plain(ast: &Ast, name: Name, kind: Kind) -> Definition {
    let record = ast.record_type(name).map(|record| record.name.span);
    let declarator = record.map_or(name.span, |record| name.span.to(record));
    Definition { kind, declarator, members: Vec::new(), result: None }
}

fn spans(names: &[Name]) -> Vec<Span> {
    names.iter().map(|name| name.span).collect()
}

/// Lists the items of one module.
struct Lister<'a> {
    ast: &'a Ast,
    module: ModuleId,
    table: &'a mut Table,
    contents: &'a mut Contents,
}

impl Lister<'_> {
    /// Several files of a module may repeat an alias. The first defines it.
    fn aliases(&mut self, module: &Module, modules: &[Module]) {
        let mut firsts = FxHashMap::default();
        for import in &module.imports {
            let first = *firsts.entry(import.alias.symbol).or_insert(import.alias.span);
            if first == import.alias.span {
                let file = modules[import.module.index()].first_file.clone();
                self.define(import.alias, Kind::Module { file }, &[]);
            }
            self.table.note(import.alias.span, Target::Definition(first));
        }
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::Do(state) => self.state(state),
            Item::Def(definition) => self.macro_definition(definition),
            Item::Cell(cell) if cell.shape == Shape::Single => self.cell(cell, Kind::Cell),
            Item::Cell(cell) => self.cell(cell, Kind::Array),
            Item::Option(option) => {
                self.cell(&option.cell, Kind::Option);
                if let Some(Allowed::Range(low, high)) = option.allowed {
                    self.code(&[low, high], &[]);
                }
            }
            Item::Enum(constants) => self.enumeration(constants),
            Item::Record(record) => self.record(record),
            Item::Test(test) => {
                self.nameless(test.head, Kind::Test { title: test.name.clone() });
                self.code(&[test.body], &[]);
            }
            &Item::Main(body) => {
                self.nameless(Span::empty_at(self.ast.span(body).start), Kind::Nameless);
                self.code(&[body], &[]);
            }
            &(Item::Start(value) | Item::Memory(value) | Item::Private(value)) => {
                self.code(&[value], &[]);
            }
            Item::Use(_) => {}
        }
    }

    fn state(&mut self, state: &Do) {
        match state.name {
            Some(name) => {
                let members = spans(&state.parameters);
                let result = state.result.map(|result| result.span);
                let plain = plain(self.ast, name, Kind::State { head: state.head });
                self.table.define(name.span, Definition { members, result, ..plain });
            }
            None => self.nameless(state.head, Kind::Nameless),
        }
        let parameters: Vec<Name> = state.parameters.iter().chain(&state.result).copied().collect();
        for &parameter in &parameters {
            self.variable(parameter, Kind::Parameter, &[]);
        }
        self.code(&[state.body], &parameters);
    }

    fn macro_definition(&mut self, Def { name, parameters, body, .. }: &Def) {
        let kind = Kind::Macro { body: operand(self.ast, *body) };
        self.define(*name, kind, parameters);
        for &parameter in parameters {
            self.variable(parameter, Kind::MacroParameter, &[]);
        }
        let code = Code { expression: *body, module: self.module, parameters: parameters.clone() };
        self.contents.macro_bodies.push(code);
    }

    fn cell(&mut self, cell: &Cell, kind: Kind) {
        let mut parts = Vec::from_iter(cell.address);
        if let Shape::Array(length) = cell.shape {
            parts.push(length);
        }
        match &cell.first {
            Some(FirstValue::One(value)) => parts.push(*value),
            Some(FirstValue::List(values)) => parts.extend(values),
            None => {}
        }
        self.variable(cell.name, kind, &parts);
    }

    fn enumeration(&mut self, Enum { constants, values }: &Enum) {
        for constant in constants {
            self.define(constant.name, Kind::EnumConstant, &[]);
        }
        self.code(values, &[]);
    }

    fn record(&mut self, Record { name, fields, .. }: &Record) {
        let names: Vec<Name> = fields.iter().map(|field| field.name).collect();
        self.define(*name, Kind::Record, &names);
        for field in fields {
            self.variable(field.name, Kind::Field, field.length.as_slice());
        }
    }

    /// Something that is declared with `parts`, and perhaps with a type.
    fn variable(&mut self, name: Name, kind: Kind, parts: &[ExprId]) {
        self.define(name, kind, &[]);
        self.contents.declared.push((name, self.module));
        self.code(parts, &[]);
    }

    fn define(&mut self, name: Name, kind: Kind, members: &[Name]) {
        let definition = Definition { members: spans(members), ..plain(self.ast, name, kind) };
        self.table.define(name.span, definition);
    }

    /// No name can mean such an item, so it is only among the definitions.
    fn nameless(&mut self, head: Span, kind: Kind) {
        let definition = Definition { kind, declarator: head, members: Vec::new(), result: None };
        self.table.definitions.insert(head, definition);
    }

    fn code(&mut self, expressions: &[ExprId], parameters: &[Name]) {
        for &expression in expressions {
            let parameters = parameters.to_vec();
            self.contents.code.push(Code { expression, module: self.module, parameters });
        }
    }
}
