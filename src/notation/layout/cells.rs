//! The addresses of cells, arrays and strings.

use super::constants::Evaluator;
use super::numbers::MOST_CELLS;
use crate::kernel::Address;
use crate::notation::draft::{Cell, CellIndex, Constant};
use crate::notation::report::Attempt;
use crate::source::{Diagnostic, Span};

/// The size of the MASS's first part, in a program without `memory`.
const DEFAULT_MEMORY: u64 = 4096;

/// Hands out the cells of the MASS, from low addresses to high ones.
pub struct Allocator {
    used: u64,
    limit: u64,
}

impl Allocator {
    /// An allocator for a MASS of at most `limit` cells, of which the first `used` are taken.
    pub fn new(used: u32, limit: u64) -> Self {
        Self { used: used.into(), limit: limit.min(MOST_CELLS) }
    }

    /// The first free cell.
    pub fn next(&self) -> Address {
        Address(self.used as u32)
    }

    /// Takes `count` cells for what is declared at `span`.
    pub fn allocate(&mut self, count: u64, span: Span) -> Attempt<Address> {
        let first = self.next();
        self.check_fits(self.used.saturating_add(count), span)?;
        self.used += count;
        Ok(first)
    }

    fn check_fits(&self, cells: u64, span: Span) -> Attempt {
        let limit = self.limit;
        if cells <= limit {
            return Ok(());
        }
        let message =
            format!("the MASS would have {cells} cells, over the memory limit of {limit}");
        let hint = format!("`--max-memory` sets the limit, up to {MOST_CELLS}");
        Err(Diagnostic::error(span, message).hint(hint).into())
    }
}

/// Allocates the part that `memory` gives, and finds the address of every cell.
pub fn place_cells(
    cells: &[Cell],
    memory: Option<Constant>,
    allocator: &mut Allocator,
    evaluator: &mut Evaluator,
) -> Attempt {
    let memory = memory.unwrap_or(Constant::Known(DEFAULT_MEMORY as i64));
    let memory_size = evaluator.size(memory, "the size of `memory`")?;
    allocator.allocate(memory_size, memory.span())?;

    // No `@` may use another cell's address, so the evaluator learns them all at the end.
    let mut addresses = Vec::with_capacity(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        let length = evaluator.numbers.extent(CellIndex(index), cell);
        allocator.check_fits(length, cell.span)?;
        addresses.push(match cell.address {
            Some(written) => fixed_address(written, length, memory_size, evaluator)?,
            None => allocator.allocate(length, cell.span)?,
        });
    }
    evaluator.numbers.addresses = addresses;
    Ok(())
}

/// The address that `@` gives to `length` cells. They must lie in the first `memory_size`.
fn fixed_address(
    written: Constant,
    length: u64,
    memory_size: u64,
    evaluator: &mut Evaluator,
) -> Attempt<Address> {
    let Some(address) = evaluator.value(written, "an address")? else { return Ok(Address(0)) };
    let end = i128::from(address) + i128::from(length);
    if address >= 0 && end <= memory_size.into() {
        return Ok(Address(address as u32));
    }
    let cells = if length > 1 {
        format!("cells {address} to {} are", end - 1)
    } else {
        format!("cell {address} is")
    };
    let message = format!("{cells} outside the program's memory of {memory_size} cells");
    let mut error = Diagnostic::error(written.span(), message);
    if address >= 0 {
        error = error.hint(format!("declare more: `memory {end};`"));
    }
    evaluator.reporter.error(error)?;
    Ok(Address(0))
}
