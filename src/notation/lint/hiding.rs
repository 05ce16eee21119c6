//! An item that changes the meaning of a file which does not know of it.
//!
//! All the files of a program share their items, and an item hides the prelude's or a built-in of
//! that name. So a program's own `min` is also the `min` of every file that it uses. A file that
//! uses the item's file, directly or not, is taken to want that item.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Context, Expanded, Program};
use crate::notation::items::{Author, Items, Named};
use crate::notation::limits::shortened;
use crate::notation::report::Reporter;
use crate::notation::resolve::{BuiltIn, Meaning, RUNNING_STATE};
use crate::notation::syntax::{Expr, Name};
use crate::source::{Diagnostic, SourceMap, Span};

/// Every use of an item of the program that hides something.
#[derive(Default)]
pub struct Hiding {
    uses: BTreeSet<Use>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    /// The name in the item's definition.
    item: Span,
    /// The name where it is used.
    user: Span,
}

impl Hiding {
    /// Notes `expanded` if it is such a use.
    pub fn observe<'a>(&mut self, context: &Context<'a, '_>, expanded: Expanded<'a, '_>) {
        let items = context.resolver.items;
        let spelling = |name: &Name| &context.resolver.ast[name.symbol];
        let (name, found) = match context.expr(expanded.id) {
            Expr::Call { name, arguments } => {
                let count = arguments.len();
                let hides = || {
                    items.callable(name.symbol, count, Author::Prelude).is_some()
                        || BuiltIn::find(spelling(name), count).is_some()
                };
                (name, items.callable(name.symbol, count, Author::Program).filter(|_| hides()))
            }
            Expr::Name(name)
                if (spelling(name) == RUNNING_STATE
                    || items.bare(name.symbol, Author::Prelude).is_some())
                    && is_item(context.resolver.meaning(name.symbol, expanded.env)) =>
            {
                (name, items.bare(name.symbol, Author::Program))
            }
            _ => return,
        };
        if let Some(item) = found.and_then(|named| program_item_name(items, named)) {
            self.uses.insert(Use { item: item.span, user: name.span });
        }
    }

    pub fn check(self, program: &Program, reporter: &mut Reporter) {
        let sources = program.sources;
        let mut users_by_file = FxHashMap::default();
        for Use { item, user } in self.uses {
            let Some((home, other)) = sources.file_of(item).zip(sources.file_of(user)) else {
                continue;
            };
            if home.name == other.name {
                continue;
            }
            let users =
                users_by_file.entry(&home.name).or_insert_with(|| users_of(sources, &home.name));
            if !users.contains(&*other.name) {
                let name = shortened(&home.text[home.range(item)]);
                let message = format!("this `{name}` replaces the usual one in a used file too");
                let hint = "all the files of a program share their items: give it another name";
                let warning = Diagnostic::warning(item, message).hint(hint);
                reporter.warn(warning.related(user, "it changes the meaning of this"));
            }
        }
    }
}

fn is_item(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Macro(_) | Meaning::State(_) | Meaning::Cell(_))
}

/// The name in an item's definition, unless the item is the prelude's.
fn program_item_name(items: &Items, named: Named) -> Option<Name> {
    let (author, name) = match named {
        Named::Macro(id) => (items[id].author, Some(items[id].syntax.name)),
        Named::State(id) => (items[id].author, items[id].syntax.name),
        Named::Cell(id) => (items[id].author, Some(items[id].syntax.name)),
    };
    name.filter(|_| author == Author::Program)
}

/// The names of the files that use the file called `used`, directly or through others.
fn users_of<'a>(sources: &'a SourceMap, used: &'a str) -> FxHashSet<&'a str> {
    let mut direct_users: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for file in sources.files() {
        for found in file.uses.values() {
            direct_users.entry(found).or_default().push(&file.name);
        }
    }
    let mut users = FxHashSet::default();
    let mut unvisited = vec![used];
    while let Some(file) = unvisited.pop() {
        let found = direct_users.remove(file).unwrap_or_default();
        users.extend(&found);
        unvisited.extend(found);
    }
    users
}
