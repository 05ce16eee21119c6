//! What the expansions of all forms share: the draft, the names in scope, and the way to expand an
//! operand.

use super::builder::Builder;
use super::dispatch::CallTargets;
use super::exits::{Surroundings, usage_of_returned};
use super::format_strings::Formats;
use super::locations::Location;
use crate::kernel::NodeId;
use crate::notation::draft::{Constant, ExitKind, Number, Signature, StateIndex};
use crate::notation::items::{CellId, DoId, Items, MacroId};
use crate::notation::limits::{MAX_DEPTH, too_deep};
use crate::notation::lint::{Expanded, Linter, Usage};
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{Environment, Resolver, Type, unknown};
use crate::notation::syntax::{Ast, ExprId};
use crate::source::{Diagnostic, Span, with_stack};

/// Expands one expression by its form. The forms come back to it for their operands through
/// [`Expander::expression`], so none of their files needs to know of the others.
pub type Walk = for<'a> fn(&mut Expander<'a, '_>, Site<'a, '_>) -> Attempt<NodeId>;

/// Turns expressions into the nodes of a draft.
pub struct Expander<'a, 'r> {
    pub ast: &'a Ast,
    pub items: &'a Items,
    pub resolver: Resolver<'a>,
    pub builder: Builder<'a>,
    pub reporter: &'r mut Reporter,
    pub linter: Linter,
    pub call_targets: CallTargets,
    pub formats: Formats,
    pub surroundings: Surroundings,
    /// The last `call` that was the value of a `return`. Each of its arms has a `return` of its own.
    pub returning_call: Option<NodeId>,
    walk: Walk,
    /// How many expressions are being expanded, one inside the other.
    depth: usize,
}

/// One occurrence of an expression.
#[derive(Clone, Copy)]
pub struct Site<'a, 'e> {
    pub id: ExprId,
    /// The environment in which it was written.
    pub env: &'e Environment<'a>,
    pub usage: Usage,
    /// The source text that its nodes stand for.
    pub span: Span,
}

impl<'a, 'r> Expander<'a, 'r> {
    /// An expander with an empty draft. Only `expression` knows all the forms, so it gives `walk`.
    pub fn new(ast: &'a Ast, items: &'a Items, reporter: &'r mut Reporter, walk: Walk) -> Self {
        let resolver = Resolver::new(ast, items);
        let builder = Builder::new();
        Self {
            ast,
            items,
            resolver,
            builder,
            reporter,
            linter: Linter::new(ast, items),
            call_targets: CallTargets::default(),
            formats: Formats::default(),
            surroundings: Surroundings::default(),
            returning_call: None,
            walk,
            depth: 0,
        }
    }

    /// Expands the expression `id`, which was written in `env`, and warns of what is odd in it.
    pub fn expression(
        &mut self,
        id: ExprId,
        env: &Environment<'a>,
        usage: Usage,
    ) -> Attempt<NodeId> {
        let site = Site { id, env, usage, span: env.span_of(self.ast, id) };
        let reported = self.reporter.diagnostics().count();
        let outer = self.surroundings;
        self.surroundings = outer.of_part(self.ast, &self.builder, id, env, usage);
        let node = self.nested(site.span, |this| (this.walk)(this, site))?;
        std::mem::replace(&mut self.surroundings, outer).finish(&mut self.builder, node);
        // The lints would take a `call` that returns for a statement whose value is missing.
        let is_linted = !env.module().is_prelude() && self.returning_call != Some(node);
        if self.reporter.wants_warnings && is_linted {
            let context = self.builder.lint_context(&self.resolver);
            let warning = self.linter.check_expression(&context, Expanded { id, env, usage, node });
            // One mistake gets one message, the innermost.
            if let Some(warning) = warning
                && self.reporter.diagnostics().count() == reported
            {
                self.reporter.warn(warning);
            }
        }
        Ok(node)
    }

    /// Expands an expression whose value is used as a number.
    pub fn number(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<NodeId> {
        self.expression(id, env, Usage::Number)
    }

    /// Expands an expression that the layout will evaluate.
    pub fn constant(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<Constant> {
        let errors = self.reporter.error_count();
        let outer_locals = self.builder.draft.tables.locals.len();
        let outer_assignments = self.builder.draft.tables.assignments.len();
        let node = self.number(id, env)?;
        // The layout lets a constant use locals, but they must be its own.
        let assignments = &self.builder.draft.tables.assignments[outer_assignments..];
        if let Some(assignment) = assignments.iter().find(|it| it.local.0 < outer_locals) {
            let error = Diagnostic::error(assignment.span, "a constant cannot assign to a local");
            self.reporter.error(error)?;
        }
        if self.reporter.error_count() > errors {
            return Ok(Constant::Invalid);
        }
        Ok(Constant::Expression { node, span: env.span_of(self.ast, id) })
    }

    /// Expands `body` as the body of `state`.
    pub fn state_body(
        &mut self,
        state: StateIndex,
        body: ExprId,
        env: &Environment<'a>,
    ) -> Attempt {
        let outer = self.builder.state;
        self.builder.state = Some(state);
        self.builder.draft.tables[state].body = Some(self.expression(body, env, Usage::Truth)?);
        self.builder.state = outer;
        Ok(())
    }

    /// The signature of a `do`. Asking for it makes the `do` a part of the program.
    pub fn signature(&mut self, id: DoId) -> &Signature {
        self.builder.signature(id, &self.items[id].syntax, self.ast)
    }

    /// Runs `work` one level deeper.
    pub fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Attempt<T>,
    ) -> Attempt<T> {
        self.resolver.take_step(span)?;
        if self.depth == MAX_DEPTH {
            return Err(too_deep(span));
        }
        self.depth += 1;
        let result = with_stack(|| work(self));
        self.depth -= 1;
        result
    }

    /// Reports an error in an expression, and gives a node to go on with in its place.
    pub fn invalid(&mut self, error: Diagnostic) -> Attempt<NodeId> {
        let span = error.span;
        self.reporter.error(error)?;
        self.builder.literal(1, span)
    }

    /// `return value`
    pub fn returned(
        &mut self,
        value: ExprId,
        Site { env, span, .. }: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let node = self.expression(value, env, usage_of_returned(&self.builder))?;
        if self.returning_call == Some(node) {
            return Ok(node);
        }
        self.surroundings.exit(&mut self.builder, ExitKind::Return(Some(node)), span)
    }

    /// Reports that the name or the call `id` means nothing.
    pub fn unknown(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<NodeId> {
        let error = unknown(&mut self.resolver, id, env, self.reporter.diagnostics());
        self.reporter.note_unknown_name(&error);
        self.invalid(error)
    }

    /// Begins the use of a macro by the expression `call`, and gives the environment for its body.
    pub fn enter_macro(
        &mut self,
        used: MacroId,
        call: ExprId,
        env: &Environment<'a>,
    ) -> Attempt<Environment<'a>> {
        if !self.items[used].module.is_prelude() {
            self.builder.enter_macro(used, self.ast.span(call));
        }
        self.resolver.macro_environment(used, call, env)
    }

    pub fn numbers(
        &mut self,
        ids: impl Iterator<Item = ExprId>,
        env: &Environment<'a>,
    ) -> Attempt<Vec<NodeId>> {
        ids.map(|id| self.number(id, env)).collect()
    }

    pub fn cell(&mut self, id: CellId, span: Span) -> Attempt<Location> {
        let cell = self.builder.cell(id);
        let address = self.builder.number(Number::Address(cell), span)?;
        Ok(Location::at(address, Type::of_cell(id, self.ast, self.items)))
    }
}
