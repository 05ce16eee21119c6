//! The layout of the MASS: the program's own cells, then named cells and strings, then locals.

use rustc_hash::FxHashMap;

use super::items::{Author, CellId, Items};
use super::lint::Usage;
use super::scope::Scope;
use super::{Expanded, Expander, WHAT_IS_CONSTANT};
use crate::kernel::{Address, Data, Kernel, Layout, NodeId};
use crate::notation::syntax::{Cell, Expr, ExprId, FirstValue, Shape};
use crate::source::{Diagnostic, MAX_SOURCE_BYTES, Span};

const DEFAULT_MEMORY: i64 = 4096;
/// Addresses, with the registers above them, are 32 bits wide.
const MOST_CELLS: u64 = 1 << 31;

pub struct Memory {
    limit: u64,
    /// The size that `memory` gave; `None` while that is being worked out.
    own: Option<u64>,
    used: u64,
    /// Until the program's cells have their places, no address is known.
    is_placed: bool,
    lengths: Vec<Length>,
    pub addresses: Vec<Option<Address>>,
    strings: FxHashMap<ExprId, Address>,
    /// Of the strings that are first values or defaults. Macros could copy one without end.
    bytes_copied: usize,
    data: Vec<Data>,
    /// Where in `data` each cell is. Options are not.
    data_of: Vec<(CellId, usize)>,
}

#[derive(Clone, Copy)]
enum Length {
    Unknown,
    BeingFound,
    Known(u32),
}

/// A cell's first values, which may mention states that have no number yet.
pub struct FirstValues {
    data: usize,
    values: Vec<NodeId>,
}

impl Memory {
    pub fn new(items: &Items, limit: u64) -> Self {
        Self {
            limit: limit.min(MOST_CELLS),
            own: None,
            used: 0,
            is_placed: false,
            lengths: vec![Length::Unknown; items.cells.len()],
            addresses: vec![None; items.cells.len()],
            strings: FxHashMap::default(),
            bytes_copied: 0,
            data: Vec::new(),
            data_of: Vec::new(),
        }
    }
}

impl<'a> Expander<'a> {
    pub(super) fn place_cells(&mut self) -> Expanded<()> {
        let (own, span) = self.declared_size(self.items.memory, "the size of `memory`")?;
        self.allocate(own.unwrap_or(DEFAULT_MEMORY) as u64, span)?;
        self.memory.own = Some(self.memory.used);
        for (id, (_, author)) in self.items.cells.iter().enumerate() {
            if *author == Author::Program {
                self.place_cell(CellId(id))?;
            }
        }
        self.memory.is_placed = true;
        Ok(())
    }

    /// For a query: every cell is where `kernel` has it, and anything new goes beyond the MASS.
    pub(super) fn adopt_cells(&mut self, kernel: &Kernel) {
        let cells = kernel.data.iter().map(|data| (data.span, data.address));
        let options = kernel.options.iter().map(|option| (option.span, option.address));
        let placed: FxHashMap<_, _> = cells.chain(options).collect();
        let address = |(cell, _): &(&Cell, _)| placed.get(&cell.name.span).copied();
        self.memory.addresses = self.items.cells.iter().map(address).collect();
        (self.memory.used, self.memory.is_placed) = (kernel.layout.total.into(), true);
    }

    /// The first free cell after a query's strings, and those.
    pub(super) fn take_scratch(&mut self) -> (u32, Vec<Data>) {
        (self.memory.used as u32, std::mem::take(&mut self.memory.data))
    }

    /// Places the private range: first what `private` declares, then the locals, group by group.
    pub(super) fn place_locals(&mut self) -> Expanded<Layout> {
        let (private, span) = self.declared_size(self.items.private, "the size of `private`")?;
        let public = self.allocate(private.unwrap_or(0) as u64, span)?.0;
        let first = self.allocate(self.locals.all.len() as u64, Span::NOWHERE)?.0;
        let mut locals: Vec<_> = self.locals.all.iter_mut().collect();
        locals.sort_by_key(|local| local.group.index());
        for (local, address) in locals.into_iter().zip(first..) {
            local.address = Address(address);
        }
        Ok(Layout { public, total: self.memory.used as u32 })
    }

    fn declared_size(&mut self, size: Option<ExprId>, what: &str) -> Expanded<(Option<i64>, Span)> {
        let Some(size) = size else { return Ok((None, Span::NOWHERE)) };
        let scope = self.item_scope(Author::Program);
        Ok((Some(self.size(size, &scope, what)?), self.ast.span(size)))
    }

    /// A constant that is not negative.
    pub(super) fn size(&mut self, id: ExprId, scope: &Scope<'a>, what: &str) -> Expanded<i64> {
        match self.constant(id, scope, what)? {
            Some(size @ 0..) => return Ok(size),
            Some(size) => self.report(Diagnostic::error(
                scope.span_of(self.ast, id),
                format!("{what} is negative: {size}"),
            ))?,
            None => {}
        }
        // Large enough not to cause a second error in most programs.
        Ok(DEFAULT_MEMORY)
    }

    fn allocate(&mut self, count: u64, span: Span) -> Expanded<Address> {
        let first = self.memory.used;
        self.check_fits(first + count, span)?;
        self.memory.used += count;
        Ok(Address(first as u32))
    }

    fn check_fits(&mut self, cells: u64, span: Span) -> Expanded<()> {
        let limit = self.memory.limit;
        if cells <= limit {
            return Ok(());
        }
        let error = Diagnostic::error(
            span,
            format!("the MASS would have {cells} cells, over the memory limit of {limit}"),
        );
        let hint = format!("`--max-memory` sets the limit, up to {MOST_CELLS}");
        Err(self.abandon(error.hint(hint)))
    }

    fn place_cell(&mut self, id: CellId) -> Expanded<Address> {
        let (cell, author) = self.items.cells[id.0];
        let length = self.cell_length(id)?;
        let address = match cell.address {
            None => self.allocate(length.into(), cell.name.span)?,
            Some(written) => self.fixed_address(written, length, author)?,
        };
        self.memory.addresses[id.0] = Some(address);
        if self.items.options.binary_search_by_key(&id.0, |option| option.1.0).is_err() {
            self.memory.data_of.push((id, self.memory.data.len()));
            self.memory.data.push(Data {
                name: Some(self.ast[cell.name.symbol].into()),
                address,
                length: self.is_array(id).then_some(length),
                first_values: Vec::new(),
                span: cell.name.span,
            });
        }
        Ok(address)
    }

    fn fixed_address(&mut self, written: ExprId, length: u32, author: Author) -> Expanded<Address> {
        let (scope, own) = (self.item_scope(author), self.memory.own.unwrap_or(0));
        let address = self.constant(written, &scope, "an address")?.unwrap_or(0);
        let end = i128::from(address) + i128::from(length);
        if address >= 0 && end <= own.into() {
            return Ok(Address(address as u32));
        }
        let cells = if length > 1 {
            format!("cells {address} to {} are", end - 1)
        } else {
            format!("cell {address} is")
        };
        let error = Diagnostic::error(
            self.ast.span(written),
            format!("{cells} outside the program's memory of {own} cells"),
        );
        self.report(
            error.maybe_hint((address >= 0).then(|| format!("declare more: `memory {end};`"))),
        )?;
        Ok(Address(0))
    }

    pub(super) fn is_array(&self, id: CellId) -> bool {
        self.items.cells[id.0].0.shape != Shape::Single
    }

    pub(super) fn cell_length(&mut self, id: CellId) -> Expanded<u32> {
        let (cell, author) = self.items.cells[id.0];
        let (name, span) = (&self.ast[cell.name.symbol], cell.name.span);
        match self.memory.lengths[id.0] {
            Length::Known(length) => return Ok(length),
            Length::Unknown => self.memory.lengths[id.0] = Length::BeingFound,
            Length::BeingFound => {
                return Err(self.abandon(Diagnostic::error(
                    span,
                    format!("the length of `{name}` depends on itself"),
                )));
            }
        }
        let scope = self.item_scope(author);
        let length = match (cell.shape, &cell.first) {
            (Shape::Single, _) => 1,
            (Shape::Array(length), _) => self.size(length, &scope, "an array's length")? as u64,
            (Shape::Fitted, Some(FirstValue::List(values))) => values.len() as u64,
            (Shape::Fitted, Some(FirstValue::One(text))) => {
                self.string(*text, &scope)?.len() as u64 + 1
            }
            (Shape::Fitted, None) => {
                let error =
                    Diagnostic::error(span, format!("`{name}[]` needs a length or first values"));
                self.report(error).map(|()| 1)?
            }
        };
        self.check_fits(length, span)?;
        self.memory.lengths[id.0] = Length::Known(length as u32);
        Ok(length as u32)
    }

    pub(super) fn cell_address(&mut self, id: CellId, span: Span) -> Expanded {
        if !self.memory.is_placed {
            return self.too_early(span);
        }
        let address = self.memory.addresses[id.0].map_or_else(|| self.place_cell(id), Ok)?;
        self.number(address.0.into(), span)
    }

    pub(super) fn string_address(&mut self, id: ExprId, text: &[u8], span: Span) -> Expanded {
        if !self.memory.is_placed {
            return self.too_early(span);
        }
        if !self.memory.strings.contains_key(&id) {
            let length = text.len() as u32 + 1;
            let address = self.allocate(length.into(), span)?;
            self.memory.strings.insert(id, address);
            self.memory.data.push(Data {
                name: None,
                address,
                length: Some(length),
                first_values: cells_of(text),
                span,
            });
        }
        self.number(self.memory.strings[&id].0.into(), span)
    }

    fn too_early(&mut self, span: Span) -> Expanded {
        let error =
            Diagnostic::error(span, "a size or an address must be constant, and this is not");
        self.invalid(error.hint(WHAT_IS_CONSTANT))
    }

    /// The string literal that `id` must stand for.
    pub(super) fn string(&mut self, id: ExprId, scope: &Scope<'a>) -> Expanded<&'a [u8]> {
        let (resolved, _) = self.resolve(id, scope)?;
        if let Expr::Text(text) = &self.ast[resolved] {
            return Ok(text);
        }
        let error = Diagnostic::error(self.ast.span(id), "expected a string");
        self.report(error.hint("an array starts as a string, or as a list like `[1, 2, 3]`"))
            .map(|()| &[][..])
    }

    pub(super) fn string_to_copy(&mut self, id: ExprId, scope: &Scope<'a>) -> Expanded<&'a [u8]> {
        let text = self.string(id, scope)?;
        self.memory.bytes_copied += text.len();
        if self.memory.bytes_copied <= MAX_SOURCE_BYTES {
            return Ok(text);
        }
        let limit = MAX_SOURCE_BYTES >> 20;
        let message = format!("the strings that cells start as are over the limit of {limit} MiB");
        Err(self.abandon(Diagnostic::error(self.ast.span(id), message)))
    }

    pub(super) fn first_values(&mut self) -> Expanded<Vec<FirstValues>> {
        let mut all = Vec::new();
        for (id, data) in self.memory.data_of.clone() {
            let (cell, author) = self.items.cells[id.0];
            let scope = self.item_scope(author);
            let written = match &cell.first {
                None => continue,
                Some(FirstValue::One(text)) if self.is_array(id) => {
                    self.memory.data[data].first_values =
                        cells_of(self.string_to_copy(*text, &scope)?);
                    &[]
                }
                Some(FirstValue::One(value)) => std::slice::from_ref(value),
                Some(FirstValue::List(values)) if self.is_array(id) => &values[..],
                Some(FirstValue::List(_)) => {
                    let error =
                        Diagnostic::error(cell.name.span, "a single cell cannot start as a list");
                    self.report(error.hint("put `[]` after its name to make it an array"))?;
                    continue;
                }
            };
            let (given, length) =
                (written.len() + self.memory.data[data].first_values.len(), self.cell_length(id)?);
            if given > length as usize {
                let error = Diagnostic::error(
                    cell.name.span,
                    format!("{given} first values do not fit in {length} cells"),
                );
                self.report(
                    error.maybe_hint(written.is_empty().then_some("a string ends in a 0 cell")),
                )?;
            }
            let values = written.iter().map(|&value| self.expression(value, &scope, Usage::Number));
            all.push(FirstValues { data, values: values.collect::<Expanded<_>>()? });
        }
        Ok(all)
    }

    pub(super) fn data(&mut self, first_values: Vec<FirstValues>) -> Expanded<Vec<Data>> {
        for FirstValues { data, values } in first_values {
            for node in values {
                let value = self.value_of(node, true, self.tree.span(node), "a first value")?;
                self.memory.data[data].first_values.extend(value);
            }
        }
        Ok(std::mem::take(&mut self.memory.data))
    }
}

fn cells_of(text: &[u8]) -> Vec<i64> {
    text.iter().map(|&byte| byte.into()).chain([0]).collect()
}
