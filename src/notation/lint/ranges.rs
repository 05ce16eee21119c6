//! A `for`, `any` or `all` that is written to count down, and so never runs.

use rustc_hash::FxHashMap;

use super::context::{Context, DraftProgram, Expanded};
use super::prelude::Construct;
use super::variables::Variable;
use crate::kernel::{BinaryOp, UnaryOp};
use crate::notation::report::Reporter;
use crate::notation::resolve::{Callee, Environment, Meaning};
use crate::notation::syntax::{Ast, Expr, ExprId};
use crate::source::{Diagnostic, Span};

/// The ranges that seem to count down, by the span of their two bounds.
#[derive(Default)]
pub struct Ranges {
    countdowns: FxHashMap<Span, Start>,
}

/// What a range that seems to count down starts with.
#[derive(Clone, Copy)]
enum Start {
    /// A number above its end.
    Constant,
    /// This variable, which may turn out to hold negative numbers.
    Variable(Variable),
    Other,
}

impl Ranges {
    /// Notes `expanded` if it is such a range. Its end must be written as a number: one that has a
    /// name is a setting, and some settings leave nothing to do.
    pub fn observe<'a>(&mut self, context: &Context<'a, '_>, expanded: Expanded<'a, '_>) {
        let Expanded { id, env, .. } = expanded;
        let ast = context.resolver.ast;
        if let Expr::Call { arguments, .. } = context.expr(id)
            && let Callee::Macro(used) = context.resolver.callee(id, env)
            && Construct::of(used, context.resolver).is_some_and(Construct::counts)
            && let [.., from, to, _] = arguments[..]
            && let Some(end) = literal(ast, to)
            && let Some(start) = start_above(context, from, env, end)
        {
            self.countdowns.insert(ast.span(from).to(ast.span(to)), start);
        }
    }

    /// Warns of the ranges whose start is never seen to be negative.
    pub fn check(self, program: &DraftProgram, reporter: &mut Reporter) {
        let mut countdowns: Vec<_> = self.countdowns.into_iter().collect();
        countdowns.sort_by_key(|&(span, _)| span);
        for (span, start) in countdowns {
            let message = match start {
                Start::Variable(it) if program.variables().may_be_negative(it) => continue,
                Start::Constant => "this loop never runs: it only counts up",
                Start::Variable(_) | Start::Other => {
                    "this loop never runs, unless its start is negative: it only counts up"
                }
            };
            let hint = "`for_down (i, 0, n) { … }` counts from `n` - 1 down to 0";
            reporter.warn(Diagnostic::warning(span, message).hint(hint));
        }
    }
}

/// What `from` starts with, if it is likely to lie above `end`.
fn start_above<'a>(
    context: &Context<'a, '_>,
    from: ExprId,
    env: &Environment<'a>,
    end: i64,
) -> Option<Start> {
    let resolver = context.resolver;
    let written = match context.expr(from) {
        Expr::Name(name) if let Meaning::Macro(constant) = resolver.meaning(name.symbol, env) => {
            resolver.items[constant].syntax.body
        }
        _ => from,
    };
    if let Some(start) = literal(resolver.ast, written) {
        return (start > end).then_some(Start::Constant);
    }
    // These are where a countdown ends, in C and in Python.
    if !matches!(end, 0 | -1) {
        return None;
    }
    match context.expr(first_term(resolver.ast, from)?) {
        Expr::Name(name) => match resolver.meaning(name.symbol, env) {
            Meaning::Local(local) => Some(Start::Variable(Variable::Local(local))),
            Meaning::Cell(cell) => {
                Some(Start::Variable(Variable::Cell(*context.cells.get(&cell)?)))
            }
            Meaning::Macro(constant) => {
                first_term(resolver.ast, resolver.items[constant].syntax.body).map(|_| Start::Other)
            }
            // A macro may be meant for any bounds.
            _ => None,
        },
        _ => Some(Start::Other),
    }
}

/// The value of `3` or `-1`.
fn literal(ast: &Ast, id: ExprId) -> Option<i64> {
    match ast[id] {
        Expr::Number(value) => Some(value),
        Expr::Unary(UnaryOp::Negate, operand) if let Expr::Number(value) = ast[operand] => {
            Some(value.wrapping_neg())
        }
        _ => None,
    }
}

/// The leftmost operand of `id`. There is none if `id` starts with a minus, as `-n` and `1 - n` do.
fn first_term(ast: &Ast, mut id: ExprId) -> Option<ExprId> {
    loop {
        match &ast[id] {
            Expr::Unary(UnaryOp::Negate, _) => return None,
            Expr::Chain { first, rest }
                if matches!(ast[*first], Expr::Number(0 | 1)) && rest[0].0 == BinaryOp::Sub =>
            {
                return None;
            }
            Expr::Chain { first: inner, .. } | Expr::Parenthesised(inner) => id = *inner,
            _ => return Some(id),
        }
    }
}
