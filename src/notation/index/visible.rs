//! What a name could be, by the kind of place in which it stands. Each list has the spans of
//! definitions.

use crate::notation::items::{Items, Named, RecordId};
use crate::notation::modules::ModuleId;
use crate::notation::syntax::Visibility;
use crate::source::Span;

/// The items that the code of `reader` can name as they are, and its aliases.
pub fn items_for(items: &Items, reader: ModuleId) -> Vec<Span> {
    let of_prelude = items.named().filter(|&(key, named)| {
        let is_found = match named {
            Named::Cell(_) => items.bare(key.symbol, reader) == Some(named),
            _ => items.callable(key.symbol, key.parameter_count, reader) == Some(named),
        };
        key.module != reader && is_found
    });
    let own = items.named().filter(|(key, _)| key.module == reader);
    let own = names(items, own.map(|(_, named)| named));
    [own, aliases(items, reader), names(items, of_prelude.map(|(_, named)| named))].concat()
}

/// What can follow `alias.` in an expression, if the alias stands for `module`.
pub fn items_of(items: &Items, module: ModuleId) -> Vec<Span> {
    let own = items.named().filter(|(key, _)| key.module == module).map(|(_, named)| named);
    names(items, own.filter(|&named| items.is_public(named)))
}

/// What can start a type in the code of `reader`.
pub fn records_for(items: &Items, reader: ModuleId) -> Vec<Span> {
    let own = items.records_of(reader).map(|record| items[record].syntax.name.span);
    own.chain(aliases(items, reader)).collect()
}

/// What can follow `alias.` in a type, if the alias stands for `module`.
pub fn records_of(items: &Items, module: ModuleId) -> Vec<Span> {
    let records = items.records_of(module).map(|record| &items[record].syntax);
    records.filter(|it| it.visibility == Visibility::Public).map(|it| it.name.span).collect()
}

/// What can follow the `.` after a value that has this layout.
pub fn fields_of(items: &Items, record: RecordId) -> Vec<Span> {
    items.fields_of(record).map(|field| items[field].name.span).collect()
}

fn aliases(items: &Items, reader: ModuleId) -> Vec<Span> {
    in_order(items.aliases_of(reader).map(|(alias, _)| alias.span))
}

fn names(items: &Items, named: impl Iterator<Item = Named>) -> Vec<Span> {
    in_order(named.filter_map(|named| items.name_of(named)).map(|name| name.span))
}

fn in_order(spans: impl Iterator<Item = Span>) -> Vec<Span> {
    let mut spans: Vec<Span> = spans.collect();
    spans.sort_unstable();
    spans
}
