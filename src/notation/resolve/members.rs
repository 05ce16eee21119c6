//! Errors for what follows a `.`, and for the names of records.

use super::spelling::did_you_mean;
use super::types::Type;
use crate::notation::items::{Items, Named};
use crate::notation::limits::shortened;
use crate::notation::modules::ModuleId;
use crate::notation::syntax::{Ast, Name, RecordType};
use crate::source::{Diagnostic, Span, bundle};

/// A hint lists a record's fields if there are no more than these.
const MAX_FIELDS_LISTED: usize = 8;

/// The error for an `alias.name` that means nothing in the code of `reader`. `given` is the number
/// of its arguments, if it is called.
pub fn unknown_in_module(
    ast: &Ast,
    items: &Items,
    reader: ModuleId,
    (alias, name): (Name, Name),
    given: Option<usize>,
) -> Diagnostic {
    let Some(module) = items.module(alias.symbol, reader) else {
        return unknown_module(ast, items, reader, alias);
    };
    let spelling = &ast[name.symbol];
    let whole = format!("{}.{spelling}", &ast[alias.symbol]);
    let error = |message| Diagnostic::error(name.span, message);

    let found = match given {
        Some(count) => items.callable_in(module, name.symbol, count),
        None => items.bare_in(module, name.symbol),
    };
    let own_items = || items.named().filter(|(key, _)| key.module == module);
    let (public, hidden): (Vec<_>, Vec<_>) = own_items()
        .filter(|(key, _)| key.symbol == name.symbol)
        .partition(|&(_, named)| items.is_public(named));
    // How to call an item is of no use to someone who may not call it.
    let first_hidden = hidden.iter().min_by_key(|(key, _)| key.parameter_count);
    let meant = found.or(first_hidden.filter(|_| public.is_empty()).map(|&(_, named)| named));
    if let Some(declared) = meant.and_then(|named| items.name_of(named)) {
        return private(&whole, name, declared);
    }

    let callable = public.iter().filter(|(_, named)| !matches!(named, Named::Cell(_)));
    let mut counts: Vec<usize> = callable.map(|(key, _)| key.parameter_count).collect();
    counts.sort_unstable();
    match given {
        Some(given) if !counts.is_empty() => {
            let plural = if counts == [1] { "" } else { "s" };
            let counts: Vec<String> = counts.iter().map(usize::to_string).collect();
            let counts = counts.join(" or ");
            error(format!("`{whole}` takes {counts} argument{plural}, but is given {given}"))
        }
        None if !counts.is_empty() => {
            error(format!("`{whole}` needs arguments")).hint(format!("write `{whole}(…)`"))
        }
        _ if items.bare_in(module, name.symbol).is_some() => {
            error(format!("`{whole}` is a cell, and cannot be called"))
                .hint(format!("to call the state whose number it holds, write `call({whole}, …)`"))
        }
        _ if items.record_in(module, name.symbol).is_some() => {
            error(format!("`{whole}` is a record, which is only a layout"))
                .hint(format!("`cell x: {whole};` declares one"))
        }
        _ => {
            let public = own_items().filter(|&(_, named)| items.is_public(named));
            error(format!("the module `{}` has no `{spelling}`", &ast[alias.symbol]))
                .maybe_hint(did_you_mean(spelling, public.map(|(key, _)| &ast[key.symbol])))
        }
    }
}

/// The error for a type that names no record in the code of `reader`.
pub fn unknown_record(
    ast: &Ast,
    items: &Items,
    written: RecordType,
    reader: ModuleId,
) -> Diagnostic {
    let name = written.name;
    let mut whole = ast[name.symbol].to_string();
    let mut home = reader;
    if let Some(alias) = written.module {
        let Some(module) = items.module(alias.symbol, reader) else {
            return unknown_module(ast, items, reader, alias);
        };
        home = module;
        whole = format!("{}.{whole}", &ast[alias.symbol]);
    }
    if let Some(record) = items.record_in(home, name.symbol) {
        return private(&whole, name, items[record].syntax.name);
    }
    let known = items.records_of(home).map(|record| &ast[items[record].syntax.name.symbol]);
    let hint = record_elsewhere(ast, items, reader, name);
    let hint = hint.or_else(|| did_you_mean(&ast[name.symbol], known)).unwrap_or_else(|| {
        "only records have types, as in `record point { x, y }`; all else is a number".into()
    });
    Diagnostic::error(name.span, format!("no record is called `{whole}`")).hint(hint)
}

/// A hint if a module that `reader` uses has a record called `name`.
fn record_elsewhere(ast: &Ast, items: &Items, reader: ModuleId, name: Name) -> Option<String> {
    let has_it = |&(_, module): &(Name, ModuleId)| items.record_in(module, name.symbol).is_some();
    let alias =
        items.aliases_of(reader).filter(has_it).map(|(alias, _)| &ast[alias.symbol]).min()?;
    Some(format!("did you mean `{alias}.{}`?", &ast[name.symbol]))
}

/// The error for `base.name`, where `base` is written at `span` and has the type `base_type`.
pub fn no_field(ast: &Ast, items: &Items, base_type: Type, span: Span, name: Name) -> Diagnostic {
    let spelling = &ast[name.symbol];
    let Some(record) = base_type.layout() else {
        if base_type.array.is_some() {
            let message = format!("this is an array, so it has no field `{spelling}`");
            let hint = "take an element first, as in `pieces[i].x`; its length is `len(pieces)`";
            return Diagnostic::error(span, message).hint(hint);
        }
        let message = format!("this is a plain number, so it has no field `{spelling}`");
        let hint = "declare what it is the address of, as in `let p: &point = …;`";
        return Diagnostic::error(span, message).hint(hint);
    };
    let syntax = &items[record].syntax;
    let fields = || syntax.fields.iter().map(|field| shortened(&ast[field.name.symbol]));
    let all_fields = || {
        let is_short = syntax.fields.len() <= MAX_FIELDS_LISTED;
        is_short.then(|| format!("it has `{}`", fields().collect::<Vec<_>>().join("`, `")))
    };
    let message = format!("the record `{}` has no field `{spelling}`", &ast[syntax.name.symbol]);
    Diagnostic::error(name.span, message)
        .maybe_hint(did_you_mean(spelling, fields()).or_else(all_fields))
}

fn unknown_module(ast: &Ast, items: &Items, reader: ModuleId, alias: Name) -> Diagnostic {
    let spelling = &ast[alias.symbol];
    let known = items.aliases_of(reader).map(|(known, _)| &ast[known.symbol]);
    let hint = did_you_mean(spelling, known).unwrap_or_else(|| {
        let in_library = bundle::library_path(spelling);
        let path = in_library.as_deref().unwrap_or("file.mass");
        format!("name a module with `use \"{path}\" as {spelling};`")
    });
    Diagnostic::error(alias.span, format!("no module is called `{spelling}`")).hint(hint)
}

fn private(whole: &str, used: Name, declared: Name) -> Diagnostic {
    Diagnostic::error(used.span, format!("`{whole}` is private to its module"))
        .related(declared.span, "it is declared here")
}
