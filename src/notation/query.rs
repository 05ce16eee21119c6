//! One more expression for a program that is already expanded: what a debugger asks about.
//!
//! It goes through the stages of a program, but its layout is given: the cells, the states and the
//! locals are where the kernel has them. Whatever the expression needs for itself, such as a string
//! or the locals of a macro, goes beyond the end of the MASS.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::conjunction::{OtherNumbers, conjunction, conjuncts};
use super::draft::{Cell, CellIndex, Draft, Group, Number, Record, State, StateKind, Tables};
use super::exits;
use super::expand::{Expander, Storage, cell_shape, declare_records, length_of, new_expander};
use super::items::{Items, RecordId, Written, collect};
use super::layout::{Allocator, Evaluator, cell_data, find_sizes};
use super::limits::push_within_limits;
use super::load::{Loaded, reload};
use super::modules::ModuleId;
use super::report::{Attempt, Reporter};
use super::resolve::Array;
use super::syntax::{Ast, Name, Symbol, parse_expression};
use crate::kernel::{Address, Data, Kernel, Names, Node, NodeId, Owner, Shape, StateNumber, Tree};
use crate::source::{Diagnostic, Diagnostics, FileRole, SourceMap, Span};

/// A program's items, parsed again so that an expression can use them.
pub struct Vocabulary {
    sources: SourceMap,
    ast: Ast,
    items: Items,
    /// Where the kernel has each cell, once the first query has found out.
    addresses: Option<CellAddresses>,
}

/// The address of each cell, by the span of its name and by its full name. A file that is a part of
/// two modules declares two cells at one span.
type CellAddresses = FxHashMap<(Span, String), Address>;

/// An expression in the kernel's terms.
pub struct Query {
    pub tree: Tree,
    /// The expression.
    pub root: NodeId,
    /// The number of its cells, if the expression names an array or a record.
    pub length: Option<u32>,
    /// How those cells are divided.
    pub shape: Shape,
    /// The states that it makes for itself, as loops do.
    pub states: Vec<StateNumber>,
    /// What a call evaluates: `(a - n || body) && …` for each of `states`, and then 1.
    pub conjunction: NodeId,
    /// The cells, beyond the MASS, of its own strings and locals.
    pub scratch: Range<u32>,
    /// What `scratch` starts as, where that is not 0.
    pub strings: Vec<Data>,
    /// The prelude's cells that it mentions. Macros such as `min` pass their values through them.
    pub prelude_cells: Vec<Range<u32>>,
}

/// Why a text is not an expression of the program.
#[derive(Debug)]
pub struct QueryError {
    pub kind: QueryErrorKind,
    pub message: String,
    pub hint: Option<String>,
}

/// The mistakes that a debugger can say more about.
#[derive(Debug, PartialEq, Eq)]
pub enum QueryErrorKind {
    /// No item, and none of the given locals, has this name.
    UnknownName(String),
    /// The text ends in the middle of the expression.
    UnexpectedEnd,
    Other,
}

impl Vocabulary {
    /// The vocabulary of the program whose source is `files`.
    pub fn new(files: &SourceMap) -> Self {
        // The program has compiled, so there is nothing new to report.
        let Loaded { sources, mut ast, modules, diagnostics: mut unheard, .. } = reload(files);
        let mut items = collect(&ast, modules, &mut unheard);
        items.open_modules(&mut ast);
        Self { sources, ast, items, addresses: None }
    }

    /// Expands `text` as if it stood in the program that became `kernel`, in the code of `owner` and
    /// among `locals`. Of two locals with one name it sees the later. What means nothing in the
    /// owner's module is tried in the main one.
    pub fn query(
        &mut self,
        text: &str,
        kernel: &Kernel,
        owner: Owner,
        locals: &[(&str, Address)],
    ) -> Result<Query, QueryError> {
        let state = if let Owner::Do(number) = owner { kernel.names.state(number) } else { None };
        let module = state.and_then(|state| self.items.module_of_state_at(state.span.start));
        match module {
            None | Some(ModuleId::MAIN) => self.query_in(ModuleId::MAIN, text, kernel, locals),
            Some(module) => self.query_in(module, text, kernel, locals).or_else(|error| {
                self.query_in(ModuleId::MAIN, text, kernel, locals).map_err(|_| error)
            }),
        }
    }

    fn query_in(
        &mut self,
        module: ModuleId,
        text: &str,
        kernel: &Kernel,
        locals: &[(&str, Address)],
    ) -> Result<Query, QueryError> {
        let mut diagnostics = Diagnostics::default();
        let file = self.sources.add(FileRole::Used, "the expression".into(), text.into());
        let expression = parse_expression(file, &mut self.ast, &mut diagnostics);
        self.sources.remove_last();
        let Some(expression) = expression.filter(|_| !diagnostics.has_errors()) else {
            // The end of the text is the only token that is empty.
            return Err(QueryError::first_of(&diagnostics, |span| match span.end - span.start {
                0 => QueryErrorKind::UnexpectedEnd,
                _ => QueryErrorKind::Other,
            }));
        };

        let locals: Vec<_> = locals.iter().map(|&(name, at)| (self.ast.intern(name), at)).collect();
        let addresses = self.addresses.get_or_insert_with(|| cell_addresses(kernel));
        let mut reporter = Reporter::new(diagnostics);
        let mut expander = new_expander(&self.ast, &self.items, &mut reporter);
        let written = Written { expression, module };
        let draft_query = DraftQuery::expand(&mut expander, written, &locals, &kernel.names);
        let unknown_names = expander.resolver.unknown_names;
        let draft = expander.builder.draft;
        let known = Known { items: &self.items, kernel, addresses, locals: &locals };
        let query =
            draft_query.and_then(|draft_query| draft_query.lay_out(draft, &known, &mut reporter));

        let (diagnostics, query) = reporter.finish(query);
        let kind = |span| match unknown_names.iter().find(|name: &&Name| name.span == span) {
            Some(name) => QueryErrorKind::UnknownName(self.ast[name.symbol].into()),
            None => QueryErrorKind::Other,
        };
        query.ok_or_else(|| QueryError::first_of(&diagnostics, kind))
    }
}

impl QueryError {
    /// The first error of `diagnostics`, whose `kind` its position tells.
    fn first_of(diagnostics: &Diagnostics, kind: impl FnOnce(Span) -> QueryErrorKind) -> Self {
        let error = diagnostics.first_error().cloned();
        let error = error.unwrap_or_else(|| Diagnostic::error(Span::NOWHERE, "not an expression"));
        Self { kind: kind(error.span), message: error.message, hint: error.hint }
    }
}

fn cell_addresses(kernel: &Kernel) -> CellAddresses {
    let cells =
        kernel.data.iter().filter_map(|data| Some((data.span, data.name.clone()?, data.address)));
    let options = kernel.options.iter().map(|it| (it.span, it.name.clone(), it.address));
    cells.chain(options).map(|(span, name, address)| ((span, name), address)).collect()
}

/// What has its place already.
struct Known<'a> {
    items: &'a Items,
    kernel: &'a Kernel,
    addresses: &'a CellAddresses,
    /// They are the first locals of the draft.
    locals: &'a [(Symbol, Address)],
}

impl Known<'_> {
    fn address_of(&self, cell: &Cell) -> Option<Address> {
        let name = cell.name?;
        // An option is known by its flag, which has no module in it.
        let names = [self.items.full_name(cell.module, name), name.into()];
        names.into_iter().find_map(|name| self.addresses.get(&(cell.span, name)).copied())
    }
}

/// A query that has been expanded, and has yet to be laid out.
struct DraftQuery<'a> {
    root: NodeId,
    /// The length of the array that it names.
    length: Option<Number>,
    /// The record that it names, or that each element of that array is.
    record: Option<RecordId>,
    /// All that it mentions.
    cells: Vec<Cell<'a>>,
    records: Vec<Record<'a>>,
    prelude_cells: Vec<CellIndex>,
}

impl<'a> DraftQuery<'a> {
    fn expand(
        expander: &mut Expander<'a, '_>,
        Written { expression, module }: Written,
        locals: &[(Symbol, Address)],
        names: &Names,
    ) -> Attempt<Self> {
        // As in `main`, `a` has a value.
        expander.builder.group = Group::Main;
        let env = expander.resolver.item_environment(module);
        for &(name, address) in locals {
            let local = expander.builder.add_local(None, Span::NOWHERE);
            expander.resolver.bind(name, &env, local);
            let found = names.locals.binary_search_by_key(&address, |local| local.address);
            if let Some(record) = found.ok().and_then(|index| names.locals[index].layout) {
                expander.resolver.set_layout(local, RecordId(record.0));
            }
        }
        let root = expander.number(expression, &env)?;
        let routes = exits::survey(&expander.builder.draft, Some(root), expander.reporter)?;
        exits::rewrite(&mut expander.builder.draft, routes)?;
        let holds = expander.resolver.type_of(expression, &env)?;
        let record = holds.element.record();
        let named_array = holds.array.filter(|array| !matches!(array, Array::Text(_)));
        let length = named_array.map(|array| length_of(&mut expander.builder, array));
        let records = declare_records(expander)?;

        let mut cells = Vec::new();
        let mut prelude_cells = Vec::new();
        while let Some(&storage) = expander.builder.storage.get(cells.len()) {
            if matches!(storage, Storage::Item(id) if expander.items[id].module.is_prelude()) {
                prelude_cells.push(CellIndex(cells.len()));
            }
            cells.push(cell_shape(expander, storage)?);
        }
        Ok(Self { root, length, record, cells, records, prelude_cells })
    }

    fn lay_out(self, draft: Draft, known: &Known, reporter: &mut Reporter) -> Attempt<Query> {
        let Draft { tree, tables, .. } = draft;
        let mut evaluator = Evaluator::new(&tree, &self.cells, reporter);
        let mut allocator = Allocator::new(known.kernel.layout.total, u64::MAX);

        find_sizes(&self.cells, &self.records, &mut evaluator)?;
        let mut strings = Vec::new();
        for (index, cell) in self.cells.iter().enumerate() {
            let index = CellIndex(index);
            if let Some(address) = known.address_of(cell) {
                evaluator.numbers.addresses.push(address);
            } else {
                let address =
                    allocator.allocate(evaluator.numbers.extent(index, cell), cell.span)?;
                evaluator.numbers.addresses.push(address);
                strings.extend(cell_data(index, cell, known.items, &mut evaluator)?);
            }
        }
        evaluator.find_kept_ranges(&tables.kept_ranges)?;
        evaluator.reporter.stop_after_errors()?;

        let mut numbers = evaluator.numbers;
        numbers.locals.extend(known.locals.iter().map(|&(_, address)| address));
        for local in &tables.locals[known.locals.len()..] {
            numbers.locals.push(allocator.allocate(1, local.span)?);
        }
        numbers.states = state_numbers(&tables, &known.kernel.names);

        let mut tree = numbers.fill_in(tree);
        let states = conjuncts(&tables, &numbers);
        let one = push_within_limits(&mut tree, Node::Number(1), Span::NOWHERE)?;
        let cells_of = |cell: &CellIndex| {
            let Address(first) = numbers.addresses[cell.0];
            first..first + numbers.length(*cell) as u32
        };
        let shape = numbers.shape(self.length, self.record);
        let extent = numbers.cells_in(shape.length.unwrap_or(1).into(), self.record) as u32;
        Ok(Query {
            root: self.root,
            length: (shape.length.is_some() || shape.record.is_some()).then_some(extent),
            shape,
            states: states.iter().map(|state| state.number).collect(),
            conjunction: conjunction(&mut tree, &states, OtherNumbers::Main(one))?,
            scratch: known.kernel.layout.total..allocator.next().0,
            strings,
            prelude_cells: self.prelude_cells.iter().map(cells_of).collect(),
            tree,
        })
    }
}

/// Each `do` has the number that it has in `names`, and every other state one that is free there.
fn state_numbers(tables: &Tables, names: &Names) -> Vec<StateNumber> {
    let in_program = |state: &State| {
        let mut items = names.states.iter().filter(|known| known.owner == Owner::Do(known.number));
        items.find(|known| known.span == state.span).map(|known| known.number)
    };
    let mut free = (i64::MIN..).map(StateNumber).filter(|&number| names.state(number).is_none());
    let mut numbers = Vec::new();
    for state in &tables.states {
        let known = if state.kind == StateKind::Do { in_program(state) } else { None };
        numbers.extend(known.or_else(|| free.next()));
    }
    numbers
}
