//! The declarations of cells, arrays and strings.

use super::builder::Storage;
use super::expression::Expander;
use crate::kernel::NodeId;
use crate::notation::draft::{Cell, Constant, FirstValues};
use crate::notation::items::CellItem;
use crate::notation::report::Attempt;
use crate::notation::resolve::Environment;
use crate::notation::syntax::{Expr, ExprId, FirstValue, Shape};
use crate::source::{Diagnostic, MAX_SOURCE_BYTES};

/// Counts the bytes of the strings that are first values or defaults. The layout copies each, and
/// with a macro a short source could have it copy a long string without end.
#[derive(Default)]
pub struct CopiedStrings {
    bytes: usize,
}

impl CopiedStrings {
    /// The string literal that `id` must stand for.
    pub fn copy<'a>(
        &mut self,
        expander: &mut Expander<'a, '_>,
        id: ExprId,
        env: &Environment<'a>,
    ) -> Attempt<&'a [u8]> {
        let text = expect_string(expander, id, env)?;
        self.bytes += text.len();
        if self.bytes <= MAX_SOURCE_BYTES {
            return Ok(text);
        }
        let limit = MAX_SOURCE_BYTES >> 20;
        let message = format!("the strings that cells start as are over the limit of {limit} MiB");
        Err(Diagnostic::error(expander.ast.span(id), message).into())
    }
}

/// The string literal that `id` must stand for. After an error it is empty.
pub fn expect_string<'a>(
    expander: &mut Expander<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
) -> Attempt<&'a [u8]> {
    let ast = expander.ast;
    let (found, _) = expander.resolver.look_through(id, env)?;
    if let Expr::Text(text) = &ast[found] {
        return Ok(text);
    }
    let hint = "an array starts as a string, or as a list like `[1, 2, 3]`";
    expander.reporter.error(Diagnostic::error(ast.span(id), "expected a string").hint(hint))?;
    Ok(&[])
}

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
            cell.first_values = first_values(expander, item, &env, strings)?;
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
            length: Some(Constant::Known(bytes.len() as i64 + 1)),
            address: None,
            first_values: FirstValues::Text(bytes),
        },
        Storage::Item(id) => {
            let item = &expander.items[id];
            Cell {
                name: Some(&expander.ast[item.syntax.name.symbol]),
                span: item.syntax.name.span,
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

fn first_values<'a>(
    expander: &mut Expander<'a, '_>,
    item: &CellItem,
    env: &Environment<'a>,
    strings: &mut CopiedStrings,
) -> Attempt<FirstValues<'a>> {
    if item.option.is_some() {
        return Ok(FirstValues::Option);
    }
    let written = match &item.syntax.first {
        None => &[],
        Some(FirstValue::One(text)) if item.is_array() => {
            return strings.copy(expander, *text, env).map(FirstValues::Text);
        }
        Some(FirstValue::One(value)) => std::slice::from_ref(value),
        Some(FirstValue::List(values)) if item.is_array() => &values[..],
        Some(FirstValue::List(_)) => {
            let error =
                Diagnostic::error(item.syntax.name.span, "a single cell cannot start as a list");
            expander.reporter.error(error.hint("put `[]` after its name to make it an array"))?;
            &[]
        }
    };
    let values = written.iter().map(|&value| expander.number(value, env));
    values.collect::<Attempt<Box<[NodeId]>>>().map(FirstValues::Values)
}
