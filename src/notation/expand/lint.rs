//! Warnings for code that is legal but hardly ever what its author meant.

use super::Expander;
use super::items::{Author, DoId, Named};
use super::scope::{LocalId, Meaning, Scope};
use super::states::StateKind;
use crate::kernel::{BinaryOp, Effects, Logic, Node, NodeId, Precedence, UnaryOp};
use crate::notation::syntax::{Expr, ExprId, Name};
use crate::source::Diagnostic;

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
            Expr::Call { name, arguments } => self.lint_call(*name, arguments, scope, usage, node),
            Expr::Block { value, .. } => self.lint_block(value.is_some(), usage, node),
            Expr::Assign { .. } if usage == Usage::Test => warning(
                "an assignment yields 0, so this test is always false",
                "assign first, then test; to compare, write `==`",
            ),
            Expr::Assign { .. } if matches!(usage, Usage::Number | Usage::Prefix) => warning(
                "an assignment yields 0, not the value assigned",
                "assign first, then use the variable: `{ c = get(); c != -1 }`",
            ),
            _ => None,
        };
        if let Some((message, hint)) = found {
            self.diagnostics.push(Diagnostic::warning(self.ast.span(id), message).hint(hint));
        }
    }

    fn lint_chain(&self, first: ExprId, rest: &[(BinaryOp, ExprId)]) -> Option<Warning> {
        let mut operands = [first].into_iter().chain(rest.iter().map(|link| link.1));
        match rest[0].0.precedence() {
            Precedence::Order if rest.len() > 1 => warning(
                "this compares a truth, 0 or 1, with the last operand",
                "write `low < x && x < high`",
            ),
            Precedence::Equality if operands.any(|operand| self.is_string(operand)) => warning(
                "this compares the string's address, not its text",
                "a character goes in single quotes: `'q'`; strings are compared a cell at a time",
            ),
            _ if rest[0].0.is_bitwise() => self.lint_mask(rest[0].0.symbol(), operands),
            _ => None,
        }
    }

    fn is_string(&self, id: ExprId) -> bool {
        matches!(self.ast[id], Expr::Text(_))
    }

    fn lint_mask(&self, op: &str, mut operands: impl Iterator<Item = ExprId>) -> Option<Warning> {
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
        let spelling = self.short_name(name.symbol);
        match self.meaning(name.symbol, scope) {
            Meaning::Item(Named::State(state))
                if !matches!(usage, Usage::Number | Usage::Prefix)
                    || self.reads_like_a_value(state) =>
            {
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

    /// Whether a state has a result and no parameters.
    fn reads_like_a_value(&self, id: DoId) -> bool {
        let state = self.items.states[id.0].0;
        state.result.is_some() && state.parameters.is_empty()
    }

    fn lint_call(
        &self,
        name: Name,
        arguments: &[ExprId],
        scope: &Scope<'a>,
        usage: Usage,
        node: NodeId,
    ) -> Option<Warning> {
        let spelling = self.short_name(name.symbol);
        let callee = self.items.callable(name.symbol, arguments.len(), scope.author);
        let is_macro = matches!(callee, Some(Named::Macro(..)));
        let is_loop = matches!(callee, Some(Named::Macro(_, Author::Prelude)))
            && matches!(spelling, "while" | "loop" | "for");
        let is_statement =
            is_loop || is_macro && self.yields_zero(node) && self.tree.number(node).is_none();
        let is_when =
            matches!(callee, Some(Named::Macro(_, Author::Prelude))) && spelling == "when";
        match usage {
            Usage::Number | Usage::Test if is_statement => warning(
                format!("`{spelling}` always yields 0"),
                "`choose(test, x, y)` yields one of two values; `when` and `any` yield a truth",
            ),
            Usage::Number | Usage::Prefix
                if is_when && arguments[1..].iter().any(|&it| self.ends_in_number(it, scope)) =>
            {
                warning(
                    "`when` yields a truth, 0 or 1, not the value of its branch",
                    "`choose(test, x, y)` yields one of two values",
                )
            }
            Usage::Number | Usage::Prefix | Usage::Test
                if let Some(Named::State(state)) = callee
                    && self.states.is_inside_one() =>
            {
                self.lint_truth_of_state(spelling, state, usage)
            }
            _ if spelling == "put"
                && callee.is_none()
                && arguments.iter().any(|&it| self.is_string(it)) =>
            {
                warning(
                    "`put` writes one byte, here of the string's address",
                    "a character goes in single quotes: `'q'`; `print` writes a string",
                )
            }
            Usage::LoopBody if !self.yields_truth(node) && self.tree.number(node).is_none() => {
                warning(
                    format!("the loop ends as soon as this `{spelling}` yields anything but 0"),
                    "add `;` to discard its result, or write `when (…) { break }`",
                )
            }
            _ => None,
        }
    }

    /// Whether a branch ends in what is written as a number, and not as a truth.
    fn ends_in_number(&self, mut id: ExprId, scope: &Scope<'a>) -> bool {
        while let Expr::Parenthesised(inner) | Expr::Block { value: Some(inner), .. } = self.ast[id]
        {
            id = inner;
        }
        match &self.ast[id] {
            Expr::Name(name) => match self.meaning(name.symbol, scope) {
                Meaning::Item(Named::Macro(def, _)) => self.is_plainly_number(def.body),
                _ => true,
            },
            Expr::Call { name, arguments } => {
                match self.items.callable(name.symbol, arguments.len(), scope.author) {
                    Some(Named::State(state)) => self.items.states[state.0].0.result.is_some(),
                    Some(Named::Macro(def, _)) => self.is_plainly_number(def.body),
                    _ => !matches!(
                        self.short_name(name.symbol),
                        "f" | "W"
                            | "keep"
                            | "put"
                            | "print"
                            | "exit"
                            | "fail"
                            | "trap"
                            | "sleep"
                            | "open"
                            | "tty"
                            | "color"
                    ),
                }
            }
            _ => self.is_plainly_number(id),
        }
    }

    /// The same, as far as that shows without looking up a name.
    fn is_plainly_number(&self, id: ExprId) -> bool {
        match &self.ast[id] {
            Expr::Number(number) => !matches!(number, 0 | 1),
            Expr::Chain { rest, .. } => {
                let (op, last) = rest[rest.len() - 1];
                !(op.compares() || op == BinaryOp::And && matches!(self.ast[last], Expr::Number(1)))
            }
            Expr::Unary(op, _) => *op != UnaryOp::Not,
            Expr::Text(_) | Expr::Index { .. } | Expr::AddressOf(_) => true,
            _ => false,
        }
    }

    fn lint_truth_of_state(&self, spelling: &str, id: DoId, usage: Usage) -> Option<Warning> {
        let state = Some(self.items.states[id.0].0).filter(|state| state.result.is_none())?;
        let Expr::Block { value, .. } = self.ast[state.body] else { return None };
        let message = match value.map(|value| &self.ast[value]) {
            None if usage != Usage::Prefix => "always yields 0: its body ends in `;`",
            Some(Expr::Chain { rest, .. })
                if usage != Usage::Test && rest[0].0.precedence() >= Precedence::Shift =>
            {
                "yields a truth, 0 or 1, not the value of its last expression"
            }
            _ => return None,
        };
        warning(
            format!("`{spelling}` {message}"),
            format!("for a value, declare a result: `do {spelling}(…) -> r {{ r = …; }}`"),
        )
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

    /// Looks at an expression that a `;` follows.
    pub(super) fn lint_statement(&mut self, id: ExprId, node: NodeId) {
        if matches!(&self.ast[id], Expr::Chain { rest, .. } if rest[0].0 == BinaryOp::Eq)
            && !self.tree.has(node, Effects::ACTS)
        {
            let warning = Diagnostic::warning(self.ast.span(id), "a `;` discards this comparison");
            self.diagnostics
                .push(warning.hint("to assign, write `=`; to yield its truth, leave out the `;`"));
        }
    }

    /// Whether a `state(…)` is called where it stands is known only after its body.
    pub(super) fn lint_callbacks(&mut self) {
        for &(state, at) in &self.states.shared_assignments {
            if self.states.all[state.0].kind == StateKind::Callback {
                let message = "this assignment may be undone: a local is restored after the \
                               computed call that runs this state";
                self.diagnostics.push(Diagnostic::warning(at, message).hint("assign to a `cell`"));
            }
        }
    }

    pub(super) fn lint_result(&mut self, name: Name, result: LocalId) {
        if !self.locals[result].is_assigned {
            let spelling = self.short_name(name.symbol);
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
