//! Looks for unknown names in a program that has syntax errors, so that one run shows both.
//!
//! The expansion runs on what the parser could read, and is thrown away. Of its errors only those
//! of unknown names are kept, since a damaged item can be the cause of any other. Even a name is
//! reported only if damaged text cannot have been meant to declare it: in `deff size = 9;` every
//! word is in doubt, and so `size` is an error nowhere.

use rustc_hash::FxHashSet;

use super::modules::Module;
use super::report::Reporter;
use super::syntax::{Ast, Expr, Item};
use super::{expand, items};
use crate::source::{Diagnostics, SourceMap, Span};

/// Damaged text with one of these words may have been meant to use a file, and so to declare any
/// name.
const SIGNS_OF_A_USE: [&str; 2] = ["use", "mass"];

/// Adds the errors for names that would be unknown however the syntax errors were fixed.
pub fn report_unknown_names(
    sources: &SourceMap,
    mut ast: Ast,
    mut modules: Vec<Module>,
    diagnostics: &mut Diagnostics,
) {
    let damage = merged(ast.damage.clone());
    let in_doubt: FxHashSet<&str> =
        damage.iter().flat_map(|&span| words(text_of(sources, span))).collect();
    if diagnostics.is_full() || SIGNS_OF_A_USE.iter().any(|word| in_doubt.contains(word)) {
        return;
    }
    empty_damaged_macros(&mut ast, &mut modules, &damage);

    let items = items::collect(&ast, modules, &mut Diagnostics::default());
    let mut reporter = Reporter::new(Diagnostics::default());
    // What was found before the expansion gave up is no less true.
    let _ = expand::expand_items(&ast, &items, &mut reporter);
    for error in reporter.into_unknown_names() {
        if !overlaps(&damage, error.span) && !in_doubt.contains(text_of(sources, error.span)) {
            diagnostics.push(error);
        }
    }
}

/// A damaged macro may have been meant to declare one of its arguments, as `for` does. With no body
/// it expands none of them.
fn empty_damaged_macros(ast: &mut Ast, modules: &mut [Module], damage: &[Span]) {
    for item in modules.iter_mut().flat_map(|module| &mut module.items) {
        if let Item::Def(def) = item
            && overlaps(damage, def.name.span.to(ast.span(def.body)))
        {
            def.body = ast.push(Expr::Error(Vec::new()), def.name.span);
        }
    }
}

/// The same text, as spans that are in order and apart.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let is_joined = next.start <= kept.end;
        if is_joined {
            kept.end = kept.end.max(next.end);
        }
        is_joined
    });
    spans
}

/// Whether `span` has any text in common with the `merged` spans.
fn overlaps(merged: &[Span], span: Span) -> bool {
    let first = merged.partition_point(|damaged| damaged.end <= span.start);
    merged.get(first).is_some_and(|damaged| damaged.start < span.end)
}

fn text_of(sources: &SourceMap, span: Span) -> &str {
    sources.file_of(span).map_or("", |file| &file.text[file.range(span)])
}

/// Whatever could be a name, in strings too: a quote that is out of place may have made them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
}
