//! Binds the names that a program uses and does not define to the library.
//!
//! As with an archive, a file of the library is read only when something uses a name that it
//! defines. The library has names of its own, so a program's `strlen` does not change `puts`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::parse::Linkage;
use super::tree::{Definition, ExpressionKind, GlobalId, Tree};
use crate::source::{Diagnostic, Span};

/// The library's function in which a run starts. It calls `main`.
const START: &str = "__start";
/// The library's functions that copy and clear a large object.
const COPY: &str = "__copy";
const CLEAR: &str = "__clear";

/// The library's functions that a program needs although it does not name them.
#[derive(Clone, Copy)]
pub struct Runtime {
    pub start: GlobalId,
    pub copy: GlobalId,
    pub clear: GlobalId,
}

/// Preprocesses and parses the library's file that defines a symbol, if there is one and that has
/// not been done.
pub type Load<'a> = dyn FnMut(&str, &mut Tree, &mut Linkage) -> Result<(), Diagnostic> + 'a;

/// Adds to `tree` the parts of the library that it needs. A name that nothing defines stays
/// missing, since code that cannot run may use it.
pub fn link(tree: &mut Tree, program: &Linkage, load: &mut Load) -> Result<Runtime, Diagnostic> {
    let Some(main) = program.get("main").filter(|&main| tree.function(main).is_some()) else {
        return Err(Diagnostic::error(Span::NOWHERE, "the program has no function `main`"));
    };

    // A file of the library may use further names, so this goes on until nothing new is missing.
    let mut linkage = Linkage::of_library();
    let mut asked_for = FxHashSet::default();
    let mut wanted = Vec::from([START, COPY, CLEAR].map(Arc::from));
    while !wanted.is_empty() {
        for symbol in wanted {
            load(&symbol, tree, &mut linkage)?;
            asked_for.insert(symbol);
        }
        wanted = missing_names(tree).filter(|symbol| !asked_for.contains(symbol)).collect();
    }

    // The program may use any name of the library, but the library only the program's `main`.
    for id in tree.globals.ids() {
        let global = &tree.globals[id];
        let (Definition::Missing, Some(name)) = (&global.definition, &global.name) else {
            continue;
        };
        let found = match (global.is_library, &**name) {
            (true, "main") => Some(main),
            (true, _) => None,
            (false, name) => linkage.get(name).filter(|&found| is_defined(tree, found)),
        };
        if let Some(found) = found {
            tree.globals[id].definition = Definition::Linked(found);
        }
    }
    let find = |name| {
        let missing = || Diagnostic::error(Span::NOWHERE, format!("the library has no `{name}`"));
        linkage.get(name).filter(|&found| tree.function(found).is_some()).ok_or_else(missing)
    };
    Ok(Runtime { start: find(START)?, copy: find(COPY)?, clear: find(CLEAR)? })
}

fn is_defined(tree: &Tree, global: GlobalId) -> bool {
    matches!(tree.globals[global].definition, Definition::Function(_) | Definition::Object(_))
}

/// The names that are used and not defined. Those that a header merely declares are not among them.
fn missing_names(tree: &Tree) -> impl Iterator<Item = Arc<str>> {
    let in_code = tree.expressions.ids().filter_map(|id| match tree.expressions[id].kind {
        ExpressionKind::Global(global) => Some(global),
        _ => None,
    });
    let relocations = tree.globals.ids().flat_map(|id| match &tree.globals[id].definition {
        Definition::Object(object) => &object.relocations[..],
        _ => &[],
    });
    let mut seen = FxHashSet::default();
    in_code
        .chain(relocations.map(|relocation| relocation.target))
        .filter(move |&global| !is_defined(tree, global) && seen.insert(global))
        .filter_map(|global| tree.globals[global].name.clone())
}
