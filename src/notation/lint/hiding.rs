//! An item that changes the meaning of a file which does not know of it.
//!
//! All the files of a module share their items, and an item hides the prelude's or a built-in of
//! that name. So a program's own `min` is also the `min` of every file that it uses. A file that
//! uses the item's file, directly or not, is taken to want that item.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::{Context, DraftProgram, Expanded};
use crate::notation::items::{Items, Named};
use crate::notation::limits::shortened;
use crate::notation::modules::ModuleId;
use crate::notation::report::Reporter;
use crate::notation::resolve::{BuiltIn, Meaning, RUNNING_STATE};
use crate::notation::syntax::{Ast, Expr, Name, Symbol};
use crate::source::{Diagnostic, SourceMap, Span};

/// Every use of an item of the program that hides something.
pub struct Hiding {
    /// The names that the program's items share with the prelude's or with built-ins.
    suspects: FxHashSet<Symbol>,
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
    /// Finds the names that are worth watching. Most programs have none.
    pub fn new(ast: &Ast, items: &Items) -> Self {
        let symbols_by = |is_prelude| {
            let keys = items.named().map(|(key, _)| key);
            keys.filter(move |key| key.module.is_prelude() == is_prelude).map(|key| key.symbol)
        };
        let mut usual: FxHashSet<&str> = BuiltIn::all().map(BuiltIn::name).collect();
        usual.insert(RUNNING_STATE);
        usual.extend(symbols_by(true).map(|symbol| &ast[symbol]));
        let suspects = symbols_by(false).filter(|&it| usual.contains(&ast[it])).collect();
        Self { suspects, uses: BTreeSet::new() }
    }

    /// Notes `expanded` if it is such a use.
    pub fn observe<'a>(&mut self, context: &Context<'a, '_>, expanded: Expanded<'a, '_>) {
        if let Expr::Name(name) | Expr::Call { module: None, name, .. } = context.expr(expanded.id)
            && self.suspects.contains(&name.symbol)
            && let Some(named) = hiding_item(context, *name, expanded)
            && let Some(item) = program_item_name(context.resolver.items, named)
        {
            self.uses.insert(Use { item: item.span, user: name.span });
        }
    }

    /// Warns of each item that is used in a file which does not know of it.
    pub fn check(self, program: &DraftProgram, reporter: &mut Reporter) {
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

/// The item that a name or a call means, if it would mean something without the program's items.
fn hiding_item<'a>(
    context: &Context<'a, '_>,
    name: Name,
    Expanded { id, env, .. }: Expanded<'a, '_>,
) -> Option<Named> {
    let items = context.resolver.items;
    let spelling = &context.resolver.ast[name.symbol];
    if let Expr::Call { arguments, .. } = context.expr(id) {
        let count = arguments.len();
        let hides = items.callable(name.symbol, count, ModuleId::PRELUDE).is_some()
            || BuiltIn::find(spelling, count).is_some();
        return if hides { items.callable(name.symbol, count, env.module()) } else { None };
    }
    let hides = spelling == RUNNING_STATE || items.bare(name.symbol, ModuleId::PRELUDE).is_some();
    match context.resolver.meaning(name.symbol, env) {
        Meaning::Macro(id) if hides => Some(Named::Macro(id)),
        Meaning::State(id) if hides => Some(Named::State(id)),
        Meaning::Cell(id) if hides => Some(Named::Cell(id)),
        _ => None,
    }
}

/// The name in an item's definition, unless the item is the prelude's.
fn program_item_name(items: &Items, named: Named) -> Option<Name> {
    items.name_of(named).filter(|_| !items.module_of(named).is_prelude())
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
