//! A state without a result that is called for a value which it does not have.
//!
//! Such a state yields only the truth of its body. A call can be expanded before the body is, so
//! the calls are noted on the way and judged at the end.

use rustc_hash::FxHashMap;

use super::context::{Context, DraftProgram, Expanded};
use super::usage::Usage;
use super::variables::Variable;
use crate::kernel::{BinaryOp, Logic, Node, NodeId, Precedence, UnaryOp};
use crate::notation::draft::{ExitKind, Group, Number};
use crate::notation::items::DoId;
use crate::notation::report::Reporter;
use crate::notation::resolve::{BuiltIn, Callee};
use crate::notation::syntax::{Expr, ExprId};
use crate::source::Diagnostic;

/// How many blocks and loops, one at the end of the other, are searched for the last expression.
const MAX_DEPTH: usize = 8;

/// The calls of states without a result whose value is a number or a test.
#[derive(Default)]
pub struct StateValues {
    /// A call in a macro is noted once, however often the macro is used.
    calls: FxHashMap<ExprId, Call>,
}

struct Call {
    callee: DoId,
    usage: Usage,
}

/// How a body ends, as far as that shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// It ends in `;`.
    Semicolon,
    /// It ends in what always yields 0, such as an `if` or a loop.
    Statement,
    /// It ends in a number, of which only the truth is left.
    Number,
    /// It may `return` a number, of which only the truth is left.
    ReturnedNumber,
    /// It ends in a truth, or in what may be meant as one.
    Truth,
}

impl StateValues {
    /// Notes `expanded` if it is such a call.
    pub fn observe(&mut self, context: &Context, Expanded { id, env, usage, .. }: Expanded) {
        if let Expr::Call { .. } = context.expr(id)
            && (usage.is_number() || usage == Usage::Test)
            && context.is_in_state()
            && let Callee::State(callee) = context.resolver.callee(id, env)
            && context.resolver.items[callee].syntax.result.is_none()
        {
            self.calls.entry(id).or_insert(Call { callee, usage });
        }
    }

    /// Warns of the calls that get less than they ask for.
    pub fn check(self, program: &DraftProgram, reporter: &mut Reporter) {
        let mut calls: Vec<_> = self.calls.into_iter().collect();
        calls.sort_by_key(|&(id, _)| program.ast.span(id));
        let mut endings = endings_with_returns(program);
        for (id, Call { callee, usage }) in calls {
            let state = &program.draft.tables[program.draft.tables.signatures[&callee].state];
            // An `if` that loses the values of its branches has a warning of its own.
            let is_explained = || reporter.diagnostics().has_warning_within(state.span);
            let problem = match *endings.entry(callee).or_insert_with(|| ending(program, callee)) {
                Ending::Semicolon if usage.needs_value() => "always yields 0: its body ends in `;`",
                Ending::Statement if usage.needs_value() && !is_explained() => {
                    "always yields 0: its body ends in a statement"
                }
                Ending::Number if usage.is_number() => {
                    "yields a truth, 0 or 1, not the value of its last expression"
                }
                Ending::ReturnedNumber if usage.is_number() => {
                    "yields a truth, 0 or 1, not the value that it returns"
                }
                _ => continue,
            };
            let name = state.name.unwrap_or_default();
            let hint =
                format!("for a value, declare a result: `do {name}(…) -> r {{ return …; }}`");
            let warning = Diagnostic::warning(program.ast.span(id), format!("`{name}` {problem}"));
            reporter.warn(warning.hint(hint));
        }
    }
}

/// The ending of each `do` that has a `return` with a value.
fn endings_with_returns(program: &DraftProgram) -> FxHashMap<DoId, Ending> {
    let tables = &program.draft.tables;
    let mut endings = FxHashMap::default();
    for exit in &tables.exits {
        let ExitKind::Return(Some(value)) = exit.kind else { continue };
        let Some(Group::Do(id)) = exit.state.map(|state| tables[state].group) else { continue };
        let known = endings.entry(id).or_insert_with(|| match ending(program, id) {
            Ending::Number => Ending::Number,
            _ => Ending::Truth,
        });
        if is_number(program, value) {
            *known = Ending::ReturnedNumber;
        }
    }
    endings
}

fn ending(program: &DraftProgram, state: DoId) -> Ending {
    let Expr::Block { value: Some(value), .. } = program.ast[program.items[state].syntax.body]
    else {
        return Ending::Semicolon;
    };
    let tables = &program.draft.tables;
    let Some(body) = tables[tables.signatures[&state].state].body else { return Ending::Truth };
    // A body that ends in a plain 0 says that it means to be false.
    let is_written_as_zero = matches!(program.ast[value], Expr::Number(0));
    if !is_written_as_zero && is_always_zero(program, body, MAX_DEPTH) {
        Ending::Statement
    } else if is_number(program, last_expression(program, body)) {
        Ending::Number
    } else {
        Ending::Truth
    }
}

/// Whether `node` always yields 0. This sees further than `yields_zero`, into `&&` and loops.
fn is_always_zero(program: &DraftProgram, node: NodeId, depth: usize) -> bool {
    let tree = &program.draft.tree;
    let is_zero = |inner: NodeId| depth > 0 && is_always_zero(program, inner, depth - 1);
    match &tree[node] {
        Node::Logic(Logic::Or, operands) => operands.iter().rev().all(|&operand| is_zero(operand)),
        Node::Logic(Logic::And, operands) => operands.last().is_some_and(|&last| is_zero(last)),
        Node::Call(number) if let Some(Number::State(state)) = tree.number(*number) => {
            let state = &program.draft.tables[state];
            state.parent.is_some() && state.body.is_some_and(is_zero)
        }
        _ => tree.yields_zero(node),
    }
}

/// The expression that ends a block, which has become `s || t || e` or `e || 0`.
fn last_expression(program: &DraftProgram, mut block: NodeId) -> NodeId {
    let tree = &program.draft.tree;
    while let Node::Logic(Logic::Or, steps) = &tree[block] {
        let mut with_value = steps.iter().filter(|&&step| !tree.yields_zero(step));
        match (with_value.next(), with_value.next()) {
            (Some(&only), None) => block = only,
            _ => break,
        }
    }
    block
}

/// Whether `node` is written as a number. A mask, as in `x & 4`, is a usual way to write a test.
fn is_number(program: &DraftProgram, mut node: NodeId) -> bool {
    let tree = &program.draft.tree;
    // This is how `choose`, and a call of a state with a result, get their value out.
    while let Node::Binary(BinaryOp::Add | BinaryOp::Or, statement, value) = tree[node]
        && tree.yields_zero(statement)
    {
        node = value;
    }
    match &tree[node] {
        Node::Number(number) => !matches!(number, Number::Literal(0 | 1)),
        Node::Read(address) => {
            Variable::at(tree, *address).is_none_or(|it| !program.variables().is_flag(it))
        }
        Node::Unary(op, _) => *op != UnaryOp::Not,
        Node::Binary(op, ..) => op.precedence() >= Precedence::Shift,
        Node::Host(call, _) => BuiltIn::Host(call.function).yields_number(),
        _ => false,
    }
}
