//! What cells, arrays and records hold when the run starts.

use super::expander::Expander;
use super::locations::length_of;
use crate::kernel::{BinaryOp, Node, NodeId};
use crate::notation::draft::{Constant, FieldValues, FirstList, FirstValues, Number};
use crate::notation::items::{CellId, RecordId};
use crate::notation::report::Attempt;
use crate::notation::resolve::{Environment, Type};
use crate::notation::syntax::{Expr, ExprId, FirstValue};
use crate::source::{Diagnostic, MAX_SOURCE_BYTES, Span, with_stack};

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

/// The first values of the item `id`, whose code has the environment `env`.
pub fn first_values<'a>(
    expander: &mut Expander<'a, '_>,
    id: CellId,
    env: &Environment<'a>,
    strings: &mut CopiedStrings,
) -> Attempt<FirstValues<'a>> {
    let item = &expander.items[id];
    let span = item.syntax.name.span;
    let written = match &item.syntax.first {
        _ if item.option.is_some() => return Ok(FirstValues::Option),
        None => return Ok(FirstValues::Values([].into())),
        Some(FirstValue::One(value)) => Given::One(*value),
        Some(FirstValue::List(values)) => Given::List(values),
    };
    let holds = Type::of_cell(id, expander.ast, expander.items);
    let mut reader = Reader { expander, env, strings, found: FieldValues::default() };
    if holds.element.record().is_none() {
        return reader.cells(holds, written, span);
    }
    let offset = reader.expander.builder.literal(0, span)?;
    reader.part(holds, offset, written, span)?;
    Ok(FirstValues::Fields(Box::new(reader.found)))
}

/// What is written as the first value of something.
#[derive(Clone, Copy)]
enum Given<'a> {
    /// A number or a string.
    One(ExprId),
    List(&'a [ExprId]),
}

/// Goes through first values and the type that they are for, side by side.
struct Reader<'a, 'r, 'e> {
    expander: &'e mut Expander<'a, 'r>,
    env: &'e Environment<'a>,
    strings: &'e mut CopiedStrings,
    found: FieldValues<'a>,
}

impl<'a> Reader<'a, '_, '_> {
    /// The first values of a cell, or of an array of cells.
    fn cells(&mut self, holds: Type, written: Given, span: Span) -> Attempt<FirstValues<'a>> {
        let values = match written {
            Given::One(text) if holds.array.is_some() => {
                return self.strings.copy(self.expander, text, self.env).map(FirstValues::Text);
            }
            Given::One(ref value) => std::slice::from_ref(value),
            Given::List(values) if holds.array.is_some() => values,
            Given::List(_) => {
                let error = Diagnostic::error(span, "a single cell cannot start as a list");
                let hint = "put `[]` after its name to make it an array";
                self.expander.reporter.error(error.hint(hint))?;
                &[]
            }
        };
        let values = values.iter().map(|&value| {
            let node = self.expander.number(value, self.env)?;
            Ok(Constant::Expression { node, span: self.expander.ast.span(value) })
        });
        values.collect::<Attempt<Box<[Constant]>>>().map(FirstValues::Values)
    }

    /// Notes the first values of the part that starts `offset` cells into the whole.
    fn part(&mut self, holds: Type, offset: NodeId, written: Given, span: Span) -> Attempt {
        let Some(record) = holds.element.record() else {
            let values = self.cells(holds, written, span)?;
            match &values {
                FirstValues::Text(bytes) => self.note_list(holds, bytes.len() + 1, span),
                FirstValues::Values(values) => self.note_list(holds, values.len(), span),
                FirstValues::Option | FirstValues::Fields(_) => {}
            }
            self.found.fields.push((Constant::Expression { node: offset, span }, values));
            return Ok(());
        };
        let Given::List(values) = written else {
            let error = Diagnostic::error(span, "a record starts as a list of its fields' values");
            let hint = "write `cell origin: point = [1, 2], line[]: point = [[1, 2], [3, 4]];`";
            return self.expander.reporter.error(error.hint(hint));
        };
        if holds.array.is_none() {
            return self.fields(record, offset, values);
        }
        self.note_list(holds, values.len(), span);
        let size = self.expander.builder.number(Number::Size(record), span)?;
        for (index, &value) in (0..).zip(values) {
            let builder = &mut self.expander.builder;
            let index = builder.literal(index, span)?;
            let skipped = builder.node(Node::Binary(BinaryOp::Mul, index, size), span)?;
            self.inner_part(holds.indexed(), offset, skipped, value)?;
        }
        Ok(())
    }

    fn fields(&mut self, record: RecordId, offset: NodeId, values: &[ExprId]) -> Attempt {
        let Expander { ast, items, .. } = *self.expander;
        let syntax = &items[record].syntax;
        if let Some(&extra) = values.get(syntax.fields.len()) {
            let name = &ast[syntax.name.symbol];
            let message = format!("the record `{name}` has no field left for this first value");
            self.expander.reporter.error(Diagnostic::error(ast.span(extra), message))?;
        }
        for (field, &value) in items.fields_of(record).zip(values) {
            let skipped = self.expander.builder.number(Number::Offset(field), ast.span(value))?;
            self.inner_part(Type::of_field(field, ast, items), offset, skipped, value)?;
        }
        Ok(())
    }

    /// Goes on to the part at `offset + skipped`, whose first value is the expression `value`.
    fn inner_part(
        &mut self,
        holds: Type,
        offset: NodeId,
        skipped: NodeId,
        value: ExprId,
    ) -> Attempt {
        let ast = self.expander.ast;
        let span = ast.span(value);
        let written = match &ast[value] {
            Expr::List(values) => Given::List(values),
            _ => Given::One(value),
        };
        let offset =
            self.expander.builder.node(Node::Binary(BinaryOp::Add, offset, skipped), span)?;
        with_stack(|| self.part(holds, offset, written, span))
    }

    /// Notes that `count` first values must fit in something of the type `holds`.
    fn note_list(&mut self, holds: Type, count: usize, span: Span) {
        if let Some(array) = holds.array {
            let room = length_of(&mut self.expander.builder, array);
            self.found.lists.push(FirstList { count, room, span });
        }
    }
}
