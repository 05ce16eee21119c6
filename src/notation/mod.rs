//! The MASS language as people write it, and its expansion to the kernel.
//!
//! The expansion is a row of stages with plain data between them:
//!
//! | stage | makes |
//! |---|---|
//! | `load`, with `syntax` | the syntax of every file, sorted into `modules` |
//! | `items` | the table of the items, by name |
//! | `test_states` | a `do` for each test, if the tests are wanted |
//! | `expand`, with `resolve` | a `draft`: kernel nodes whose numbers are not yet chosen |
//! | `lint` | warnings |
//! | `exits` | `&&` and `||` in the place of `return`, `break` and `continue` |
//! | `layout` | those numbers: constants, addresses and the numbers of states |
//! | `keep` | a `keep` for each call that could overwrite a local |
//! | `conjunction` | the one expression |
//! | `names` | what the source called things |
//!
//! After a syntax error, `damage` runs the first of these only to find unknown names.
//! `format` is no stage: it lays the text of one file out, and needs only `syntax`.

mod conjunction;
mod damage;
mod draft;
mod exits;
mod expand;
mod format;
#[cfg(feature = "editor")]
mod index;
mod items;
mod keep;
mod layout;
mod limits;
mod lint;
mod load;
mod modules;
mod names;
#[cfg(feature = "editor")]
mod outline;
#[cfg(feature = "debug")]
mod query;
mod report;
mod resolve;
mod syntax;
mod test_states;

pub use format::format;
#[cfg(feature = "editor")]
pub use format::format_sound_items;
#[cfg(feature = "debug")]
pub use query::{Query, QueryError, QueryErrorKind, Vocabulary};
#[cfg(all(test, feature = "editor"))]
pub use resolve::BuiltIn;
pub use test_states::Purpose;
#[cfg(feature = "editor")]
pub use {
    index::{Definition, DefinitionKind, Index, MacroUse, Operand, Probe, Table, Target, Visible},
    outline::Outline,
    syntax::{ItemKeyword, Leaf, LeafKind, NodeKind, Step, SyntaxTree, Token, leaves},
};

use self::conjunction::OtherNumbers;
use self::draft::Draft;
use self::expand::ExpandedItems;
use self::items::Items;
use self::keep::KernelParts;
use self::layout::Placement;
use self::lint::DraftProgram;
use self::load::Loaded;
use self::report::{Attempt, Reporter};
use self::syntax::{Ast, TestBodies};
use self::test_states::TestState;
use crate::kernel::Kernel;
use crate::source::{Diagnostics, Loader, Source, SourceMap, bundle};

/// What became of a source. There is a kernel unless there is an error.
pub struct Expansion {
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub kernel: Option<Kernel>,
}

/// Expands `main` and the files that it uses, for a MASS of at most `max_memory` cells.
pub fn expand(
    purpose: Purpose,
    prelude: Source,
    main: Source,
    loader: &mut dyn Loader,
    max_memory: u64,
) -> Expansion {
    let test_bodies = if purpose == Purpose::Run { TestBodies::Skip } else { TestBodies::Parse };
    let Loaded { sources, mut ast, modules, mut diagnostics, lacks_a_file } =
        load::load(prelude, main, loader, test_bodies);
    if diagnostics.has_errors() {
        if !lacks_a_file {
            damage::report_unknown_names(&sources, ast, modules, &mut diagnostics);
        }
        return Expansion { sources, diagnostics, kernel: None };
    }
    let mut items = items::collect(&ast, modules, &mut diagnostics);
    let tests = match purpose {
        Purpose::Run => Vec::new(),
        _ => test_states::add_states(&sources, &mut ast, &mut items, &mut diagnostics),
    };
    if diagnostics.is_full() {
        return Expansion { sources, diagnostics, kernel: None };
    }
    let mut reporter = Reporter::new(diagnostics);
    // Someone who runs a bundled program could do nothing about a warning.
    let is_bundled = sources.main_file().is_some_and(|main| bundle::path_of(&main.name).is_some());
    reporter.wants_warnings = !(is_bundled && purpose == Purpose::Run);
    let kernel = make_kernel(&sources, &ast, &items, purpose, &tests, max_memory, &mut reporter);
    let (diagnostics, kernel) = reporter.finish(kernel);
    Expansion { sources, diagnostics, kernel }
}

fn make_kernel(
    sources: &SourceMap,
    ast: &Ast,
    items: &Items,
    purpose: Purpose,
    tests: &[TestState],
    max_memory: u64,
    reporter: &mut Reporter,
) -> Attempt<Kernel> {
    let ExpandedItems { mut draft, declarations, linter } =
        expand::expand_items(ast, items, reporter)?;
    let routes = exits::survey(&draft, declarations.main, reporter)?;
    if reporter.wants_warnings {
        let program = DraftProgram::new(sources, ast, items, &draft, &declarations);
        linter.check_program(&program, reporter);
    }
    exits::rewrite(&mut draft, routes)?;
    let Placement { numbers, layout, data, options } =
        layout::lay_out(items, &draft, &declarations, max_memory, reporter)?;
    if test_states::must_start(purpose, sources, tests) {
        let program = DraftProgram::new(sources, ast, items, &draft, &declarations);
        lint::check_start(&program, &numbers, reporter);
    }

    let Draft { tree, mut scopes, tables } = draft;
    let mut tree = numbers.fill_in(tree);
    let mut keeps = keep::find_keeps(&tree, declarations.main, &tables, &numbers);

    let start = match (tests, declarations.start) {
        ([], Some(start)) => start,
        ([], None) => conjunction::argument_count(&mut tree)?,
        _ => test_states::chosen_test(&mut tree)?,
    };
    let others = match (declarations.main, declarations.start) {
        (Some(main), _) => {
            OtherNumbers::Main(keep::protect_from_main(&mut tree, &mut scopes, &mut keeps, main)?)
        }
        (None, Some(_)) => OtherNumbers::Fault,
        (None, None) => OtherNumbers::FaultAndExplainStart,
    };
    let states = conjunction::conjuncts(&tables, &numbers);
    let root = conjunction::conjunction(&mut tree, &states, others)?;
    let code = KernelParts { tree, scopes, root, start };
    let KernelParts { mut tree, scopes, root, start } = code.with_keeps(&keeps)?;
    tree.shrink_to_fit();

    let mut names = names::names(ast, items, &tables, &declarations.records, &numbers, scopes);
    names.tests = test_states::names(tests, &tables, &numbers);
    Ok(Kernel { tree, root, start, layout, data, options, names })
}
