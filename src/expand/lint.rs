//! Warnings for code that is legal but hardly ever what its author meant.

use super::Expander;
use super::items::{Author, Named};
use super::scope::{LocalId, Meaning, Scope};
use crate::kernel::{BinaryOp, Logic, Node, NodeId, UnaryOp};
use crate::source::Diagnostic;
use crate::syntax::{Expr, ExprId, Name};

/// What becomes of an expression's value. It follows a value through macros, so that a warning
/// can point at what the user wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Number,
    /// Left of `+` or `|`. A block that yields 0 is put there to get a value out of a macro.
    Prefix,
    Truth,
    /// The test of an `if` or a loop.
    Test,
    LoopBody,
    Discarded,
    /// Decides what else is evaluated, in an expression whose own value is discarded.
    Steering,
}

impl Usage {
    /// Of the left operand of `op`.
    pub fn before(op: BinaryOp, right: &Expr) -> Self {
        match (op, right) {
            (BinaryOp::And, Expr::Number(0)) => Self::Discarded,
            (BinaryOp::Add | BinaryOp::Or, _) => Self::Prefix,
            _ => Self::Number,
        }
    }

    /// Of the operand of `!`, or one of `&&` or `||` that is not the last.
    pub fn of_condition(self) -> Self {
        if matches!(self, Self::Discarded | Self::Steering) { Self::Steering } else { Self::Truth }
    }

    pub fn of_last_operand(self) -> Self {
        if self == Self::Discarded { self } else { self.of_condition() }
    }

    pub fn of_block_value(self) -> Self {
        if matches!(self, Self::Number | Self::Prefix) { Self::Truth } else { self }
    }

    /// Of the argument for a macro's parameter. The prelude's names say what they are for.
    pub fn of_parameter(self, name: &str, author: Author) -> Self {
        match (author, name) {
            (Author::Prelude, "test") => Self::Test,
            (Author::Prelude, "body") => Self::LoopBody,
            _ => self,
        }
    }
}

type Warning = (String, String);

fn warning(message: impl Into<String>, hint: impl Into<String>) -> Option<Warning> {
    Some((message.into(), hint.into()))
}

impl<'a> Expander<'a> {
    /// Looks at the expression `id`, which has just become `node`.
    pub(super) fn lint(&mut self, id: ExprId, scope: &Scope<'a>, usage: Usage, node: NodeId) {
        let found = match &self.ast[id] {
            Expr::Chain { first, rest } => self.lint_chain(*first, rest),
            Expr::Name(name) => self.lint_name(*name, scope, usage),
            Expr::Call { name, arguments } => {
                self.lint_call(*name, arguments.len(), scope, usage, node)
            }
            Expr::Block { value, .. } => self.lint_block(value.is_some(), usage, node),
            Expr::Assign { .. } if usage == Usage::Test => warning(
                "an assignment yields 0, so this test is always false",
                "assign first, then test; to compare, write `==`",
            ),
            Expr::Assign { .. } if matches!(usage, Usage::Number | Usage::Prefix) => warning(
                "an assignment yields 0, not the value assigned",
                "assign first, then use the variable: `{ c = get(); c != -1 }`",
            ),
            Expr::Unary(UnaryOp::Negate, x)
                if usage == Usage::Discarded
                    && matches!(self.ast[*x], Expr::Unary(UnaryOp::Negate, _)) =>
            {
                warning(
                    "this negates twice and changes nothing",
                    "there is no `--`: write `x -= 1`",
                )
            }
            _ => None,
        };
        if let Some((message, hint)) = found {
            self.diagnostics.push(Diagnostic::warning(self.ast.span(id), message).hint(hint));
        }
    }

    fn lint_chain(&self, first: ExprId, rest: &[(BinaryOp, ExprId)]) -> Option<Warning> {
        let op = Some(rest[0].0).filter(|op| op.is_bitwise())?.symbol();
        let mut operands = [first].into_iter().chain(rest.iter().map(|link| link.1));
        let comparison = operands.find_map(|operand| match &self.ast[operand] {
            Expr::Chain { rest, .. } if rest[0].0.compares() => Some(rest[0].0.symbol()),
            _ => None,
        })?;
        warning(
            format!("`{comparison}` binds tighter than `{op}`, so the comparison comes first"),
            format!("add parentheses: `(x {op} y) {comparison} z`"),
        )
    }

    fn lint_name(&self, name: Name, scope: &Scope<'a>, usage: Usage) -> Option<Warning> {
        let spelling = &self.ast[name.symbol];
        match self.meaning(name.symbol, scope) {
            Meaning::Item(Named::State(_)) if !matches!(usage, Usage::Number | Usage::Prefix) => {
                warning(
                    format!("`{spelling}` is the state's number, and does not call it"),
                    format!("to call it, write `{spelling}()`"),
                )
            }
            Meaning::Item(Named::Macro(_, Author::Prelude))
                if spelling == "break" && matches!(usage, Usage::Discarded | Usage::Steering) =>
            {
                warning(
                    "this `break` ends no loop: an `if` or a `;` discards it",
                    "a loop ends when its body is true: end the body with `when (test) { break }`, with no `;`",
                )
            }
            _ => None,
        }
    }

    fn lint_call(
        &self,
        name: Name,
        count: usize,
        scope: &Scope<'a>,
        usage: Usage,
        node: NodeId,
    ) -> Option<Warning> {
        let spelling = &self.ast[name.symbol];
        let callee = self.items.callable(name.symbol, count, scope.author);
        let is_macro = matches!(callee, Some(Named::Macro(..)));
        let is_loop = matches!(callee, Some(Named::Macro(_, Author::Prelude)))
            && matches!(spelling, "while" | "loop" | "for");
        let is_statement =
            is_loop || is_macro && self.yields_zero(node) && self.tree.number(node).is_none();
        match usage {
            Usage::Number | Usage::Test if is_statement => warning(
                format!("`{spelling}` always yields 0"),
                "`choose(test, x, y)` yields one of two values; `when` and `any` yield a truth",
            ),
            Usage::LoopBody if !self.yields_truth(node) && self.tree.number(node).is_none() => {
                warning(
                    format!("the loop ends as soon as this `{spelling}` yields anything but 0"),
                    "add `;` to discard its result, or write `when (…) { break }`",
                )
            }
            _ => None,
        }
    }

    fn lint_block(&self, has_value: bool, usage: Usage, node: NodeId) -> Option<Warning> {
        let loses_value = || match &self.tree[node] {
            Node::Logic(Logic::Or, steps) => {
                let last = steps.iter().rev().find(|&&step| self.tree.number(step) != Some(0));
                last.is_some_and(|&last| !self.yields_truth(last))
            }
            _ => false,
        };
        match usage {
            Usage::Number | Usage::Test if !has_value => warning(
                "this block always yields 0",
                "a block yields the truth of its last expression, if no `;` follows that",
            ),
            Usage::Number | Usage::Prefix if loses_value() => warning(
                "a block yields a truth, 0 or 1, not the value of its last expression",
                "use parentheses, or a state with a result: `do name(x) -> r { r = …; }`",
            ),
            _ => None,
        }
    }

    pub(super) fn lint_result(&mut self, name: Name, result: LocalId) {
        if !self.locals[result].is_assigned {
            let spelling = &self.ast[name.symbol];
            let warning = Diagnostic::warning(
                name.span,
                format!("the result `{spelling}` is never assigned, so it is always 0"),
            );
            self.diagnostics.push(warning.hint(format!(
                "a block's last expression is not its result: write `{spelling} = …;`"
            )));
        }
    }
}
