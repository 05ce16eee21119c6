//! What is in the MASS when a run starts: first values, and the values of options.

use super::constants::Evaluator;
use crate::kernel::{Data, OptionKind, ProgramOption};
use crate::notation::draft::{Cell, CellIndex, FirstList, FirstValues, Flag, FlagKind, Number};
use crate::notation::items::Items;
use crate::notation::report::Attempt;
use crate::source::Diagnostic;

/// The kernel lists every cell of a record up to the last that has a first value. So without a limit
/// on those that are left out, a short source could have it list gigabytes of zeros.
const MOST_PADDING: usize = 1 << 24;

/// The options, less those that have been reported.
pub fn options(
    flags: &[Flag],
    cells: &[Cell],
    evaluator: &mut Evaluator,
) -> Attempt<Vec<ProgramOption>> {
    let mut options = Vec::new();
    for flag in flags {
        let span = cells[flag.cell.0].span;
        let kind = option_kind(flag, evaluator)?;
        if let Some(reason) = contradiction(&kind) {
            evaluator.reporter.error(Diagnostic::error(span, reason).hint(FlagKind::HINT))?;
            continue;
        }
        let address = evaluator.numbers.addresses[flag.cell.0];
        options.push(ProgramOption {
            name: flag.name.into(),
            help: flag.help.into(),
            kind,
            address,
            span,
        });
    }
    Ok(options)
}

fn option_kind(flag: &Flag, evaluator: &mut Evaluator) -> Attempt<OptionKind> {
    let what = "an option's range or default";
    Ok(match flag.kind {
        FlagKind::Switch => OptionKind::Switch,
        FlagKind::Number { low, high, default } => OptionKind::Number {
            low: evaluator.value(low, what)?.unwrap_or(i64::MIN),
            high: evaluator.value(high, what)?.unwrap_or(i64::MAX),
            default: evaluator.value(default, what)?.unwrap_or(0),
        },
        FlagKind::Choice { choices, default } => {
            OptionKind::Choice { choices: choices.to_vec(), default }
        }
        FlagKind::Text { default } => OptionKind::Text {
            capacity: evaluator.numbers.length(flag.cell) as u32,
            default: default.into(),
        },
    })
}

/// Why an option makes no sense, now that its constants are known.
fn contradiction(kind: &OptionKind) -> Option<&'static str> {
    match kind {
        OptionKind::Number { low, high, .. } if low > high => Some("this option's range is empty"),
        OptionKind::Text { capacity, default } if default.len() >= *capacity as usize => {
            Some("the default, with its last 0 cell, is longer than this option's array")
        }
        _ => None,
    }
}

/// Reports each array that has more first values than cells.
pub fn check_first_values_fit(cells: &[Cell], evaluator: &mut Evaluator) -> Attempt {
    for (index, cell) in cells.iter().enumerate() {
        let (given, hint) = match &cell.first_values {
            FirstValues::Values(values) => (values.len(), None),
            FirstValues::Text(bytes) => (bytes.len() + 1, Some("a string ends in a 0 cell")),
            FirstValues::Option => continue,
            FirstValues::Fields(values) => {
                check_lists_fit(&values.lists, evaluator)?;
                continue;
            }
        };
        let length = evaluator.numbers.length(CellIndex(index));
        if given as u64 > length {
            let message = format!("{given} first values do not fit in {length} cells");
            evaluator.reporter.error(Diagnostic::error(cell.span, message).maybe_hint(hint))?;
        }
    }
    Ok(())
}

fn check_lists_fit(lists: &[FirstList], evaluator: &mut Evaluator) -> Attempt {
    for &FirstList { count, room, span } in lists {
        if let Some(room) = evaluator.numbers.get(room).filter(|&room| count as i64 > room) {
            let message = format!("{count} first values do not fit in an array of {room}");
            evaluator.reporter.error(Diagnostic::error(span, message))?;
        }
    }
    Ok(())
}

/// Every cell that is not an option's, with its first values.
pub fn all_data(cells: &[Cell], items: &Items, evaluator: &mut Evaluator) -> Attempt<Vec<Data>> {
    let mut data = Vec::with_capacity(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        data.extend(cell_data(CellIndex(index), cell, items, evaluator)?);
    }
    Ok(data)
}

/// One cell with its first values, unless it is an option's.
pub fn cell_data(
    index: CellIndex,
    cell: &Cell,
    items: &Items,
    evaluator: &mut Evaluator,
) -> Attempt<Option<Data>> {
    if matches!(cell.first_values, FirstValues::Option) {
        return Ok(None);
    }
    let is_one_cell = cell.length.is_none() && cell.record.is_none();
    let extent = evaluator.numbers.extent(index, cell) as u32;
    Ok(Some(Data {
        name: cell.name.map(|name| items.full_name(cell.module, name)),
        address: evaluator.numbers.addresses[index.0],
        length: (!is_one_cell).then_some(extent),
        shape: evaluator.numbers.shape(cell.length.map(|_| Number::Length(index)), cell.record),
        first_values: evaluate(&cell.first_values, evaluator)?,
        span: cell.span,
    }))
}

/// The values of the first cells, as far as any are given.
fn evaluate(first_values: &FirstValues, evaluator: &mut Evaluator) -> Attempt<Vec<i64>> {
    let mut cells = Vec::new();
    match first_values {
        FirstValues::Option => {}
        FirstValues::Text(bytes) => {
            cells.extend(bytes.iter().map(|&byte| i64::from(byte)).chain([0]));
        }
        FirstValues::Values(values) => {
            for &constant in values {
                cells.extend(evaluator.value(constant, "a first value")?);
            }
        }
        // The fields come in the order of their offsets.
        FirstValues::Fields(values) => {
            for (offset, field) in &values.fields {
                let start = evaluator.size(*offset, "the offset of a field")? as usize;
                evaluator.padding += start.saturating_sub(cells.len());
                if evaluator.padding > MOST_PADDING {
                    let message = format!(
                        "the cells that lie between first values are over the limit of {MOST_PADDING}"
                    );
                    let hint =
                        "put large arrays last in their record, or set the values in a state";
                    return Err(Diagnostic::error(offset.span(), message).hint(hint).into());
                }
                cells.resize(start, 0);
                cells.extend(evaluate(field, evaluator)?);
            }
        }
    }
    Ok(cells)
}
