//! The declarations of cells, arrays, strings and records.

use super::builder::Storage;
use super::expander::Expander;
use super::first_values::{CopiedStrings, expect_string, first_values};
use super::variables::declared_layout;
use crate::notation::draft::{Cell, Constant, Field, FirstValues, Record};
use crate::notation::items::{CellItem, RecordId};
use crate::notation::modules::ModuleId;
use crate::notation::report::Attempt;
use crate::notation::resolve::Type;
use crate::notation::syntax::{FirstValue, Shape};
use crate::source::Diagnostic;

/// Adds the declarations of all that has been mentioned and is not yet in `cells`.
pub fn declare_mentioned<'a>(
    expander: &mut Expander<'a, '_>,
    cells: &mut Vec<Cell<'a>>,
    strings: &mut CopiedStrings,
) -> Attempt {
    cells.reserve_exact(expander.builder.storage.len() - cells.len());
    // A first value may mention more.
    while let Some(&storage) = expander.builder.storage.get(cells.len()) {
        let mut cell = cell_shape(expander, storage)?;
        if let Storage::Item(id) = storage {
            let item = &expander.items[id];
            let env = expander.resolver.item_environment(item.module);
            if let Some(address) = item.syntax.address {
                cell.address = Some(expander.constant(address, &env)?);
            }
            declared_layout(&expander.resolver, expander.reporter, item.syntax.name, &env)?;
            cell.first_values = first_values(expander, id, &env, strings)?;
        }
        cells.push(cell);
    }
    Ok(())
}

/// The declaration of `storage`, without what an item says of its address and its first values.
pub fn cell_shape<'a>(expander: &mut Expander<'a, '_>, storage: Storage<'a>) -> Attempt<Cell<'a>> {
    Ok(match storage {
        Storage::Text { bytes, span } => Cell {
            name: None,
            span,
            module: ModuleId::MAIN,
            record: None,
            length: Some(Constant::Known(bytes.len() as i64 + 1)),
            address: None,
            first_values: FirstValues::Text(bytes),
        },
        Storage::Item(id) => {
            let item = &expander.items[id];
            Cell {
                name: Some(&expander.ast[item.syntax.name.symbol]),
                span: item.syntax.name.span,
                module: item.module,
                record: Type::of_cell(id, expander.ast, expander.items).element.record(),
                length: length(expander, item)?,
                address: None,
                first_values: FirstValues::Values([].into()),
            }
        }
    })
}

fn length(expander: &mut Expander, item: &CellItem) -> Attempt<Option<Constant>> {
    let env = expander.resolver.item_environment(item.module);
    Ok(Some(match (item.syntax.shape, &item.syntax.first) {
        (Shape::Single, _) => return Ok(None),
        (Shape::Array(length), _) => expander.constant(length, &env)?,
        (Shape::Fitted, Some(FirstValue::List(values))) => Constant::Known(values.len() as i64),
        (Shape::Fitted, Some(FirstValue::One(text))) => {
            Constant::Known(expect_string(expander, *text, &env)?.len() as i64 + 1)
        }
        (Shape::Fitted, None) => {
            let name = item.syntax.name;
            let message =
                format!("`{}[]` needs a length or first values", &expander.ast[name.symbol]);
            expander.reporter.error(Diagnostic::error(name.span, message))?;
            Constant::Known(1)
        }
    }))
}

/// The declarations of all records, by their ids.
pub fn declare_records<'a>(expander: &mut Expander<'a, '_>) -> Attempt<Vec<Record<'a>>> {
    expander.items.records().map(|id| declare_record(expander, id)).collect()
}

fn declare_record<'a>(expander: &mut Expander<'a, '_>, record: RecordId) -> Attempt<Record<'a>> {
    let Expander { ast, items, .. } = *expander;
    let env = expander.resolver.item_environment(items[record].module);
    let mut fields = Vec::new();
    for id in items.fields_of(record) {
        let field = &items[id];
        declared_layout(&expander.resolver, expander.reporter, field.name, &env)?;
        fields.push(Field {
            id,
            name: &ast[field.name.symbol],
            length: field.length.map(|length| expander.constant(length, &env)).transpose()?,
            record: Type::of_field(id, ast, items).element.record(),
        });
    }
    let name = items[record].syntax.name;
    Ok(Record { name: &ast[name.symbol], span: name.span, fields })
}
