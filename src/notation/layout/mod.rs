//! Chooses every number that a draft leaves open.
//!
//! The MASS is laid out from address 0 upwards: the part that `memory` gives, then cells and
//! strings, then the private range with the locals. Constants are evaluated as late as they can be,
//! so each kind may use what has been chosen before it:
//!
//! | constants | may use |
//! |---|---|
//! | lengths, `memory` and `@` | lengths and the sizes of records |
//! | options, `keep`, `private` and the numbers of states | addresses too |
//! | first values, patterns and the values in an `enum` | the numbers of states too |

mod calculate;
mod cells;
mod constants;
mod data;
mod numbers;
mod patterns;
mod sizes;
mod states;

#[cfg(feature = "debug")]
pub use self::{cells::Allocator, constants::Evaluator, data::cell_data, sizes::find_sizes};
pub use numbers::Numbers;
pub use states::LAST_RESERVED_NUMBER;

use super::draft::{Declarations, Draft, Tables};
use super::items::Items;
use super::report::{Attempt, Reporter};
use crate::kernel::{Address, Data, Layout, ProgramOption};
use crate::source::Span;

/// What the layout has decided.
pub struct Placement {
    pub numbers: Numbers,
    pub layout: Layout,
    pub data: Vec<Data>,
    pub options: Vec<ProgramOption>,
}

/// Lays out a MASS of at most `max_memory` cells, and numbers the states.
pub fn lay_out(
    items: &Items,
    draft: &Draft,
    declarations: &Declarations,
    max_memory: u64,
    reporter: &mut Reporter,
) -> Attempt<Placement> {
    let Declarations { cells, records, enum_values, flags, memory, private, .. } = declarations;
    let tables = &draft.tables;
    let mut evaluator = constants::Evaluator::new(&draft.tree, cells, reporter);
    let mut allocator = cells::Allocator::new(0, max_memory);

    sizes::find_sizes(cells, records, &mut evaluator)?;
    cells::place_cells(cells, *memory, &mut allocator, &mut evaluator)?;
    let options = data::options(flags, cells, &mut evaluator)?;
    data::check_first_values_fit(cells, &mut evaluator)?;
    evaluator.find_kept_ranges(&tables.kept_ranges)?;
    let written_numbers = states::written_numbers(tables, &mut evaluator)?;
    evaluator.reporter.stop_after_errors()?;

    let public = allocator.next();
    if let Some(private) = *private {
        let size = evaluator.size(private, "the size of `private`")?;
        allocator.allocate(size, private.span())?;
    }
    let first_local = allocator.allocate(tables.locals.len() as u64, Span::NOWHERE)?;
    evaluator.numbers.locals = place_locals(tables, first_local);
    let layout = Layout { public: public.0, total: allocator.next().0 };

    evaluator.numbers.states = states::number_states(tables, &written_numbers, evaluator.reporter)?;
    for &value in enum_values {
        evaluator.value(value, "a value in an `enum`")?;
    }
    for arms in &tables.matches {
        patterns::check_arms(arms, &mut evaluator)?;
    }
    let data = data::all_data(cells, items, &mut evaluator)?;
    evaluator.reporter.stop_after_errors()?;
    Ok(Placement { numbers: evaluator.numbers, layout, data, options })
}

/// The address of each local. Those of one group are neighbours, so that one `keep` can cover them.
fn place_locals(tables: &Tables, first: Address) -> Vec<Address> {
    let mut order: Vec<_> = (0..tables.locals.len()).collect();
    order.sort_by_key(|&local| tables.locals[local].group);
    let mut addresses = vec![first; order.len()];
    for (local, address) in order.into_iter().zip(first.0..) {
        addresses[local] = Address(address);
    }
    addresses
}
