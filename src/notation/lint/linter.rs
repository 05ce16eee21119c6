//! Runs the lints, and holds what some of them note for later.

use super::bare_calls::check_bare_calls;
use super::context::{Context, DraftProgram, Expanded};
use super::expression::check_expression;
use super::hiding::Hiding;
use super::lets::Lets;
use super::locals::{check_callbacks, check_results};
use super::ranges::Ranges;
use super::skipped_step::check_skipped_step;
use super::state_values::StateValues;
use super::unreachable::Unreachable;
use crate::notation::items::Items;
use crate::notation::report::Reporter;
use crate::notation::syntax::Ast;
use crate::source::Diagnostic;

/// The lints that need more than one expression.
pub struct Linter {
    /// The expansion tells it where each `let` begins and ends.
    pub lets: Lets,
    hiding: Hiding,
    ranges: Ranges,
    state_values: StateValues,
    unreachable: Unreachable,
}

impl Linter {
    /// A linter that has seen no expression yet.
    pub fn new(ast: &Ast, items: &Items) -> Self {
        Self {
            lets: Lets::default(),
            hiding: Hiding::new(ast, items),
            ranges: Ranges::default(),
            state_values: StateValues::default(),
            unreachable: Unreachable::default(),
        }
    }

    /// Looks at an expression of the program's own, and gives the warning that is due at once.
    pub fn check_expression<'a>(
        &mut self,
        context: &Context<'a, '_>,
        expanded: Expanded<'a, '_>,
    ) -> Option<Diagnostic> {
        self.hiding.observe(context, expanded);
        self.ranges.observe(context, expanded);
        self.state_values.observe(context, expanded);
        self.unreachable.observe(context, expanded);
        let warning = self.lets.check(context, expanded);
        warning
            .or_else(|| check_expression(context, expanded))
            .or_else(|| check_skipped_step(context, expanded))
    }

    /// Looks at the program once all of it has been expanded.
    pub fn check_program(self, program: &DraftProgram, reporter: &mut Reporter) {
        check_results(program.items, &program.draft.tables, reporter);
        check_callbacks(&program.draft.tables, reporter);
        check_bare_calls(program, reporter);
        self.hiding.check(program, reporter);
        self.ranges.check(program, reporter);
        self.state_values.check(program, reporter);
        self.unreachable.check(reporter);
    }
}
