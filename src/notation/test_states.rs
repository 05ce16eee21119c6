//! Makes a state of each `test`, for a program that is compiled for its tests.
//!
//! `test "sums" { … }` becomes a `do` that no code can name, so all that holds in a `do` holds in a
//! test. The program then starts in the state that its host gives as the first value of `rows()`.
//! So one compilation serves every test, and the rest of the kernel is that of an ordinary run.

use rustc_hash::FxHashMap;

use super::draft::Tables;
use super::items::{DoId, Items};
use super::layout::Numbers;
use super::limits::push_within_limits;
use super::modules::ModuleId;
use super::report::{Attempt, defined_twice};
use super::syntax::{Ast, Do, Expr, ExprId, Name, Visibility};
use crate::kernel::{BinaryOp, HostCall, HostFunction, Node, NodeId, TestName, Tree, UnaryOp};
use crate::source::{Diagnostic, Diagnostics, File, SourceMap, Span, bundle, printable};

/// What a program is expanded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// An ordinary run, in which the tests leave no trace.
    Run,
    /// Its tests. It need not be able to start.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "the library runs no tests"))]
    Test,
    /// The errors and warnings of both. A file that has tests need not be able to start.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "the library runs no tests"))]
    Check,
}

/// A test that has become a `do`.
pub struct TestState {
    id: DoId,
    name: String,
    head: Span,
}

/// Adds a `do` for each test of the program's own. A test of the bundled library is the program's
/// own only if its module is what was named as the program.
pub fn add_states(
    sources: &SourceMap,
    ast: &mut Ast,
    items: &mut Items,
    diagnostics: &mut Diagnostics,
) -> Vec<TestState> {
    let is_main_a_library = sources.main_file().is_some_and(|main| bundle::is_library(&main.name));
    let mut heads = FxHashMap::default();
    let mut states = Vec::new();
    for index in 0..items.tests().len() {
        let item = &items.tests()[index];
        let (test, module) = (&item.syntax, item.module);
        let Some(file) = sources.file_of(test.head) else { continue };
        let is_named_library = is_main_a_library && module == ModuleId::MAIN;
        if bundle::is_library(&file.name) && !is_named_library {
            continue;
        }
        let title = format!("test \"{}\"", printable(&test.name));
        if let Some(first) = heads.insert((module, file.base, test.name.clone()), test.head) {
            diagnostics.push(defined_twice(&format!("the {title}"), test.head, first));
        }
        if let Some(warning) = unchecked_value(ast, test.body) {
            diagnostics.push(warning);
        }
        let name = test.name.clone();
        let head = test.head;
        let state = Do {
            number: None,
            name: Some(Name { symbol: ast.intern(&title), span: head }),
            parameters: Vec::new(),
            result: None,
            body: test.body,
            head,
            visibility: Visibility::Private,
        };
        states.push(TestState { id: items.add_hidden_state(state, module), name, head });
    }
    states
}

/// A test that ends in `x == 1` passes whatever `x` is, which its writer can hardly have meant.
fn unchecked_value(ast: &Ast, body: ExprId) -> Option<Diagnostic> {
    use BinaryOp::{Eq, Ge, Gt, Le, Lt, Ne};

    let Expr::Block { value: Some(value), .. } = ast[body] else { return None };
    let is_condition = match &ast[value] {
        Expr::Chain { rest, .. } => matches!(rest[0], (Eq | Ne | Lt | Le | Gt | Ge, _)),
        Expr::Unary(op, _) => *op == UnaryOp::Not,
        _ => false,
    };
    let warning = Diagnostic::warning(ast.span(value), "the test passes even if this is false");
    is_condition.then(|| warning.hint("put it in `assert(…)`, or use `assert_eq(x, y)`"))
}

/// Whether a program that cannot start is to be warned of that.
pub fn must_start(purpose: Purpose, sources: &SourceMap, tests: &[TestState]) -> bool {
    let is_only_for_use = |main: &File| {
        bundle::is_library(&main.name) || tests.iter().any(|test| main.contains(test.head))
    };
    match purpose {
        Purpose::Run => true,
        Purpose::Test => false,
        Purpose::Check => !sources.main_file().is_some_and(is_only_for_use),
    }
}

/// The expression for the first state: the host's choice of a test. The kernel has no host call
/// for that, so the host of a test answers the first `rows()` with the state's number.
pub fn chosen_test(tree: &mut Tree) -> Attempt<NodeId> {
    let call = HostCall { function: HostFunction::Rows, format: None };
    push_within_limits(tree, Node::Host(call, [].into()), Span::NOWHERE)
}

/// The name and the number of each test.
pub fn names(tests: &[TestState], tables: &Tables, numbers: &Numbers) -> Vec<TestName> {
    let named = tests.iter().map(|test| TestName {
        name: test.name.clone(),
        state: numbers.states[tables.signatures[&test.id].state.0],
        span: test.head,
    });
    named.collect()
}
