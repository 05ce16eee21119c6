//! The walk over an expression whose address is wanted: to assign to it, to index it, or to select a
//! field of it.

use super::expander::{Expander, Site};
use super::locations::{Location, Place};
use super::variables::PendingAssignment;
use crate::kernel::{BinaryOp, NodeId};
use crate::notation::draft::{ExitKind, Number};
use crate::notation::items::MacroId;
use crate::notation::report::Attempt;
use crate::notation::resolve::{BuiltIn, Callee, Environment, Meaning, Type, no_field};
use crate::notation::syntax::{Expr, ExprId, Name};
use crate::source::Span;

pub fn assign<'a>(
    expander: &mut Expander<'a, '_>,
    target: ExprId,
    op: Option<BinaryOp>,
    value: ExprId,
    Site { env, span, .. }: Site<'a, '_>,
) -> Attempt<NodeId> {
    let address = match place_of(expander, target, env)? {
        Place::Local(local) => expander.builder.assigned_local(local, span)?,
        Place::Memory(location) if location.holds.is_one_cell() => {
            location.address(&mut expander.builder, env.span_of(expander.ast, target))?
        }
        Place::Invalid => expander.builder.literal(1, span)?,
        other => {
            expander.invalid(other.not_assignable(expander.resolver.written_at(target, env)))?
        }
    };
    let assignment = PendingAssignment::begin(&mut expander.builder, address, op, span)?;
    let value = expander.number(value, env)?;
    assignment.finish(&mut expander.builder, value)
}

pub fn address_of<'a>(
    expander: &mut Expander<'a, '_>,
    place: ExprId,
    site: Site<'a, '_>,
) -> Attempt<NodeId> {
    match place_of(expander, place, site.env)? {
        Place::Memory(location) => {
            location.address(&mut expander.builder, site.env.span_of(expander.ast, place))
        }
        Place::Invalid => expander.builder.literal(1, site.span),
        other => expander.invalid(other.has_no_address(site.span)),
    }
}

/// The value of an element or of a field.
pub fn content<'a>(
    expander: &mut Expander<'a, '_>,
    Site { id, env, span, .. }: Site<'a, '_>,
) -> Attempt<NodeId> {
    match place_of(expander, id, env)? {
        Place::Memory(location) => location.value(&mut expander.builder, span),
        _ => expander.builder.literal(1, span),
    }
}

/// Expands `id` for its address and not for its value.
pub fn place_of<'a>(
    expander: &mut Expander<'a, '_>,
    id: ExprId,
    env: &Environment<'a>,
) -> Attempt<Place> {
    let span = env.span_of(expander.ast, id);
    expander.nested(span, |expander| match expander.ast[id] {
        _ if let Some(meaning) = expander.resolver.meaning_of(id, env) => match meaning {
            Meaning::Argument(argument) => {
                place_of(expander, argument.expression, &argument.environment)
            }
            Meaning::Macro(used) => macro_place(expander, used, id, env),
            Meaning::Local(local) => Ok(Place::Local(local)),
            Meaning::Cell(item) => expander.cell(item, span).map(Place::Memory),
            Meaning::Unknown if ExitKind::of_name(expander.ast, id).is_some() => Ok(Place::None),
            Meaning::Unknown => expander.unknown(id, env).map(|_| Place::Invalid),
            Meaning::State(_) | Meaning::RunningState => Ok(Place::None),
        },
        Expr::Parenthesised(inner) => place_of(expander, inner, env),
        Expr::Index { array, index } => {
            let base = selected_from(expander, array, env)?;
            let index = expander.number(index, env)?;
            let Some(base) = base else { return Ok(Place::Invalid) };
            base.element(&mut expander.builder, index, span).map(Place::Memory)
        }
        Expr::Field { base, name } => field_place(expander, base, name, env, span),
        Expr::Text(ref bytes) => {
            let text = expander.builder.text(id, bytes, span);
            let address = expander.builder.number(Number::Address(text), span)?;
            Ok(Place::Memory(Location::at(address, Type::of_text(bytes))))
        }
        Expr::Call { ref arguments, .. } => match expander.resolver.callee(id, env) {
            Callee::Macro(used) => macro_place(expander, used, id, env),
            Callee::BuiltIn(BuiltIn::Read) => {
                Ok(Place::Memory(Location::at(expander.number(arguments[0], env)?, Type::NUMBER)))
            }
            _ => Ok(Place::None),
        },
        _ => Ok(Place::None),
    })
}

/// What `base[i]` and `base.x` select from: the array or the record that `base` is, or else what
/// it is the address of. There is none after an error.
fn selected_from<'a>(
    expander: &mut Expander<'a, '_>,
    base: ExprId,
    env: &Environment<'a>,
) -> Attempt<Option<Location>> {
    let span = env.span_of(expander.ast, base);
    let (address, holds) = match place_of(expander, base, env)? {
        Place::Memory(location) if !location.holds.is_one_cell() => return Ok(Some(location)),
        Place::Memory(location) => (location.value(&mut expander.builder, span)?, location.holds),
        Place::Local(_) | Place::None => {
            let errors = expander.reporter.error_count();
            let address = expander.number(base, env)?;
            if expander.reporter.error_count() > errors {
                return Ok(None);
            }
            (address, expander.resolver.type_of(base, env)?)
        }
        Place::Invalid => return Ok(None),
    };
    Ok(Some(Location::at(address, holds.indexed())))
}

fn field_place<'a>(
    expander: &mut Expander<'a, '_>,
    base: ExprId,
    name: Name,
    env: &Environment<'a>,
    span: Span,
) -> Attempt<Place> {
    let Expander { ast, items, .. } = *expander;
    let Some(location) = selected_from(expander, base, env)? else { return Ok(Place::Invalid) };
    let record = location.holds.layout();
    let Some(field) = record.and_then(|record| items.field(record, name.symbol)) else {
        let span = expander.resolver.written_at(base, env);
        expander.reporter.error(no_field(ast, items, location.holds, span, name))?;
        return Ok(Place::Invalid);
    };
    let holds = Type::of_field(field, ast, items);
    location.field(&mut expander.builder, field, holds, span).map(Place::Memory)
}

fn macro_place<'a>(
    expander: &mut Expander<'a, '_>,
    used: MacroId,
    call: ExprId,
    env: &Environment<'a>,
) -> Attempt<Place> {
    let outer = expander.builder.scope;
    let inner = expander.enter_macro(used, call, env)?;
    let place = place_of(expander, expander.items[used].syntax.body, &inner)?;
    expander.builder.leave_macro(outer, None);
    Ok(place)
}
