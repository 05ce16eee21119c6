//! The walk over an expression. It is the only recursive part of the expansion.
//!
//! A macro is expanded by walking its body in a new environment, and a parameter by walking the
//! argument in the caller's. So an argument is expanded once for each time that the body names it.

use super::builder::Builder;
use super::calls::{call_by_name, call_by_number};
use super::formats::Formats;
use super::operands::{PendingAssignment, Place, declare_local, expect_array};
use crate::kernel::{BinaryOp, HostCall, HostFunction, Logic, Node, NodeId};
use crate::notation::draft::{Constant, KeptRange, LocalIndex, Number, Signature, StateIndex};
use crate::notation::items::{DoId, Items, MacroId};
use crate::notation::limits::{MAX_DEPTH, too_deep};
use crate::notation::lint::{self, Expanded, Linter, Usage};
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{
    BuiltIn, Callee, Environment, Meaning, Resolver, unknown_call, unknown_name,
};
use crate::notation::syntax::{Ast, Expr, ExprId, Name, Statement};
use crate::source::{Diagnostic, Span, with_stack};

/// Turns expressions into the nodes of a draft.
pub struct Expander<'a, 'r> {
    pub ast: &'a Ast,
    pub items: &'a Items,
    pub resolver: Resolver<'a>,
    pub builder: Builder<'a>,
    pub reporter: &'r mut Reporter,
    pub linter: Linter,
    formats: Formats,
    /// How many expressions are being expanded, one inside the other.
    depth: usize,
}

/// One occurrence of an expression.
#[derive(Clone, Copy)]
struct Site<'a, 'e> {
    id: ExprId,
    /// The environment in which it was written.
    env: &'e Environment<'a>,
    usage: Usage,
    /// The source text that its nodes stand for.
    span: Span,
}

impl<'a, 'r> Expander<'a, 'r> {
    /// An expander with an empty draft.
    pub fn new(ast: &'a Ast, items: &'a Items, reporter: &'r mut Reporter) -> Self {
        let resolver = Resolver::new(ast, items);
        let builder = Builder::new();
        Self {
            ast,
            items,
            resolver,
            builder,
            reporter,
            linter: Linter::new(ast, items),
            formats: Formats::default(),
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
        let node = self.nested(site.span, |this| this.value(site))?;
        if !env.module().is_prelude() {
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
        let node = self.number(id, env)?;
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
    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Attempt<T>) -> Attempt<T> {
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
    fn invalid(&mut self, error: Diagnostic) -> Attempt<NodeId> {
        let span = error.span;
        self.reporter.error(error)?;
        self.builder.literal(1, span)
    }

    fn value(&mut self, site: Site<'a, '_>) -> Attempt<NodeId> {
        let Site { id, env, usage, span } = site;
        match &self.ast[id] {
            Expr::Number(value) => self.builder.literal(*value, span),
            // The parser has reported it.
            Expr::Error(_) => self.builder.literal(1, span),
            Expr::Parenthesised(inner) => self.expression(*inner, env, usage),
            Expr::Name(name) => self.name(*name, site),
            Expr::Call { name, arguments, .. } => self.call(*name, arguments, site),
            Expr::Text(_) => self.address_of(id, site),
            Expr::AddressOf(place) => self.address_of(*place, site),
            Expr::Index { array, index } => {
                let address = self.element(*array, *index, env, span)?;
                self.builder.node(Node::Read(address), span)
            }
            Expr::Unary(op, operand) => {
                let operand = self.expression(*operand, env, usage.of_unary_operand(*op))?;
                self.builder.node(Node::Unary(*op, operand), span)
            }
            Expr::Chain { first, rest } => self.chain(*first, rest, env),
            Expr::Logic(logic, operands) => self.logic(*logic, operands, site),
            Expr::Assign { place, op, value } => self.assign(*place, *op, *value, site),
            Expr::Block { statements, value } => self.block(statements, *value, site),
            Expr::Return(_) => self.invalid(Diagnostic::error(span, "this is not supported")),
            Expr::Field { .. } | Expr::Match { .. } | Expr::List(_) => {
                self.invalid(Diagnostic::error(span, "this is not supported"))
            }
        }
    }

    fn name(&mut self, name: Name, site: Site<'a, '_>) -> Attempt<NodeId> {
        let span = site.span;
        match self.resolver.meaning(name.symbol, site.env) {
            Meaning::Argument(argument) => {
                let usage = site.usage.of_argument(&argument, &self.resolver);
                self.expression(argument.expression, &argument.environment, usage)
            }
            Meaning::Local(local) => self.builder.read_local(local, span),
            Meaning::Macro(used) => self.macro_value(used, site),
            Meaning::State(id) => {
                let state = self.signature(id).state;
                self.builder.number(Number::State(state), span)
            }
            Meaning::Cell(id) => {
                let cell = self.builder.cell(id);
                let address = self.builder.number(Number::Address(cell), span)?;
                if self.items[id].is_array() {
                    return Ok(address);
                }
                self.builder.node(Node::Read(address), span)
            }
            Meaning::RunningState if self.builder.is_in_state() => {
                self.builder.node(Node::State, span)
            }
            Meaning::RunningState => {
                self.invalid(Diagnostic::error(span, "`a` has no value outside a state"))
            }
            Meaning::Unknown => self.unknown_name(name, site.env),
        }
    }

    fn unknown_name(&mut self, name: Name, env: &Environment<'a>) -> Attempt<NodeId> {
        let error = unknown_name(&mut self.resolver, name, env, self.reporter.diagnostics());
        self.invalid(error)
    }

    /// Begins the use of a macro by the expression `call`, and gives the environment for its body.
    fn enter_macro(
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

    fn macro_value(&mut self, used: MacroId, site: Site<'a, '_>) -> Attempt<NodeId> {
        let outer = self.builder.scope;
        let inner = self.enter_macro(used, site.id, site.env)?;
        let node = self.expression(self.items[used].syntax.body, &inner, site.usage)?;
        self.builder.leave_macro(outer, Some(node));
        Ok(node)
    }

    fn chain(
        &mut self,
        first: ExprId,
        rest: &[(BinaryOp, ExprId)],
        env: &Environment<'a>,
    ) -> Attempt<NodeId> {
        let start = env.span_of(self.ast, first);
        let (op, second) = rest[0];
        let mut left = self.expression(first, env, Usage::before(op, &self.ast[second]))?;
        for &(op, operand) in rest {
            let right = self.number(operand, env)?;
            let span = start.to(env.span_of(self.ast, operand));
            left = self.builder.node(Node::Binary(op, left, right), span)?;
        }
        Ok(left)
    }

    fn logic(&mut self, logic: Logic, operands: &[ExprId], site: Site<'a, '_>) -> Attempt<NodeId> {
        let mut nodes = Vec::with_capacity(operands.len());
        for &operand in operands {
            let is_last = nodes.len() + 1 == operands.len();
            let usage =
                if is_last { site.usage.of_last_operand() } else { site.usage.of_condition() };
            nodes.push(self.expression(operand, site.env, usage)?);
        }
        self.builder.node(Node::Logic(logic, nodes.into()), site.span)
    }

    fn block(
        &mut self,
        statements: &[Statement],
        value: Option<ExprId>,
        site: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let env = site.env;
        let start = self.resolver.begin_block();
        let outer = self.builder.scope;
        let mut steps = Vec::with_capacity(statements.len() + usize::from(value.is_some()));
        for statement in statements {
            match *statement {
                Statement::Let(ref bindings) => self.bind(bindings, site, &mut steps)?,
                Statement::Discard(id) => {
                    let usage = Usage::Discarded;
                    let node = self.expression(id, env, usage)?;
                    let context = self.builder.lint_context(&self.resolver);
                    let statement = Expanded { id, env, usage, node };
                    if let Some(warning) = lint::check_statement(&context, statement) {
                        self.reporter.warn(warning);
                    }
                    steps.push(self.builder.discard(node)?);
                }
            }
        }
        if let Some(value) = value {
            steps.push(self.expression(value, env, site.usage.of_block_value())?);
        }
        self.resolver.end_block(start);
        self.builder.scope = outer;
        self.builder.sequence(steps, site.span)
    }

    /// Adds the steps of one `let` in `block`.
    fn bind(
        &mut self,
        bindings: &[(Name, ExprId)],
        block: Site<'a, '_>,
        steps: &mut Vec<NodeId>,
    ) -> Attempt {
        let env = block.env;
        // The values come first, since none of them sees the new names.
        let next_local = LocalIndex(self.builder.draft.tables.locals.len());
        self.linter.lets.begin(self.ast, bindings, env, next_local);
        let values = self.numbers(bindings.iter().map(|&(_, value)| value), env)?;
        self.linter.lets.end(bindings, env);
        for (&(name, written), value) in bindings.iter().zip(values) {
            let Self { resolver, builder, reporter, .. } = self;
            let local = declare_local(resolver, builder, reporter, name, env, block.span)?;
            let span =
                if env.is_hidden() { block.span } else { name.span.to(self.ast.span(written)) };
            steps.push(self.builder.initialise(local, value, span)?);
        }
        Ok(())
    }

    fn numbers(
        &mut self,
        ids: impl Iterator<Item = ExprId>,
        env: &Environment<'a>,
    ) -> Attempt<Vec<NodeId>> {
        ids.map(|id| self.number(id, env)).collect()
    }

    fn assign(
        &mut self,
        target: ExprId,
        op: Option<BinaryOp>,
        value: ExprId,
        Site { env, span, .. }: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let address = match self.place(target, env)? {
            Place::Local(local) => self.builder.assigned_local(local, span)?,
            Place::Cell(address) => address,
            other => self.invalid(other.not_assignable(self.resolver.written_at(target, env)))?,
        };
        let assignment = PendingAssignment::begin(&mut self.builder, address, op, span)?;
        let value = self.number(value, env)?;
        assignment.finish(&mut self.builder, value)
    }

    fn address_of(&mut self, place: ExprId, site: Site<'a, '_>) -> Attempt<NodeId> {
        self.place(place, site.env)?.address(site.span).or_else(|error| self.invalid(error))
    }

    /// Expands `id` for its address and not for its value.
    fn place(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<Place> {
        let span = env.span_of(self.ast, id);
        self.nested(span, |this| match &this.ast[id] {
            Expr::Parenthesised(inner) => this.place(*inner, env),
            Expr::Index { array, index } => {
                this.element(*array, *index, env, span).map(Place::Cell)
            }
            Expr::Text(bytes) => {
                let text = this.builder.text(id, bytes, span);
                this.builder.number(Number::Address(text), span).map(Place::Array)
            }
            Expr::Name(name) => match this.resolver.meaning(name.symbol, env) {
                Meaning::Argument(argument) => {
                    this.place(argument.expression, &argument.environment)
                }
                Meaning::Macro(used) => this.macro_place(used, id, env),
                Meaning::Local(local) => Ok(Place::Local(local)),
                Meaning::Cell(item) => {
                    let cell = this.builder.cell(item);
                    let address = this.builder.number(Number::Address(cell), span)?;
                    let is_array = this.items[item].is_array();
                    Ok(if is_array { Place::Array(address) } else { Place::Cell(address) })
                }
                Meaning::Unknown => this.unknown_name(*name, env).map(Place::Cell),
                Meaning::State(_) | Meaning::RunningState => Ok(Place::None),
            },
            Expr::Call { arguments, .. } => match this.resolver.callee(id, env) {
                Callee::Macro(used) => this.macro_place(used, id, env),
                Callee::BuiltIn(BuiltIn::Read) => this.number(arguments[0], env).map(Place::Cell),
                _ => Ok(Place::None),
            },
            _ => Ok(Place::None),
        })
    }

    fn macro_place(
        &mut self,
        used: MacroId,
        call: ExprId,
        env: &Environment<'a>,
    ) -> Attempt<Place> {
        let outer = self.builder.scope;
        let inner = self.enter_macro(used, call, env)?;
        let place = self.place(self.items[used].syntax.body, &inner)?;
        self.builder.leave_macro(outer, None);
        Ok(place)
    }

    /// The address of `array[index]`.
    fn element(
        &mut self,
        array: ExprId,
        index: ExprId,
        env: &Environment<'a>,
        span: Span,
    ) -> Attempt<NodeId> {
        let Some(array) = expect_array(&mut self.resolver, self.reporter, array, env)? else {
            return self.number(index, env);
        };
        let length = array.length(&mut self.builder);
        let first = array.address(&mut self.builder)?;
        let index = self.number(index, env)?;
        self.builder.element(first, index, length, span)
    }

    fn call(&mut self, name: Name, arguments: &[ExprId], site: Site<'a, '_>) -> Attempt<NodeId> {
        let Site { env, span, .. } = site;
        match self.resolver.callee(site.id, env) {
            Callee::Macro(used) => self.macro_value(used, site),
            Callee::BuiltIn(built_in) => self.built_in(built_in, arguments, site),
            Callee::State(id) => {
                let callee = self.signature(id).clone();
                let arguments = self.numbers(arguments.iter().copied(), env)?;
                call_by_name(&mut self.builder, &callee, arguments, span)
            }
            Callee::Unknown => {
                let reported = self.reporter.diagnostics();
                self.invalid(unknown_call(&self.resolver, name, arguments.len(), env, reported))
            }
        }
    }

    /// The resolver has seen to it that there is the right number of `arguments`.
    fn built_in(
        &mut self,
        built_in: BuiltIn,
        arguments: &[ExprId],
        site: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let Site { env, usage, span, .. } = site;
        let mut number = |position: usize| self.number(arguments[position], env);
        let node = match built_in {
            BuiltIn::Read => Node::Read(number(0)?),
            BuiltIn::Write => Node::Write(number(0)?, number(1)?),
            BuiltIn::Within => Node::Within(number(0)?, number(1)?),
            BuiltIn::Unary(op) => Node::Unary(op, number(0)?),
            BuiltIn::Length => {
                let array = expect_array(&mut self.resolver, self.reporter, arguments[0], env)?;
                let length = array.map(|array| array.length(&mut self.builder));
                Node::Number(length.unwrap_or(Number::Literal(1)))
            }
            BuiltIn::Call => {
                let state = self.expression(arguments[0], env, Usage::Callee)?;
                return call_by_number(&mut self.builder, state, span);
            }
            BuiltIn::Keep => {
                let from = self.constant(arguments[0], env)?;
                let count = self.constant(arguments[1], env)?;
                let body = self.expression(arguments[2], env, usage)?;
                return self.builder.keep(KeptRange { from, count }, body, span);
            }
            BuiltIn::State => return self.inner_state(None, arguments[0], site),
            BuiltIn::NumberedState => {
                let number = self.constant(arguments[0], env)?;
                return self.inner_state(Some(number), arguments[1], site);
            }
            BuiltIn::Host(function) => return self.host_call(function, arguments, site),
        };
        self.builder.node(node, span)
    }

    fn inner_state(
        &mut self,
        number: Option<Constant>,
        body: ExprId,
        Site { env, span, .. }: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let name = env.macro_name().map(|name| &self.ast[name]);
        let state = self.builder.add_inner_state(number, name, span);
        self.state_body(state, body, env)?;
        self.builder.number(Number::State(state), span)
    }

    fn host_call(
        &mut self,
        function: HostFunction,
        arguments: &[ExprId],
        Site { env, span, .. }: Site<'a, '_>,
    ) -> Attempt<NodeId> {
        let (format, values) = match arguments {
            [format, values @ ..] if function.argument_count().is_none() => {
                let given = values.len();
                (Some(self.formats.check(&mut self.resolver, *format, env, given, span)?), values)
            }
            values => (None, values),
        };
        let values = self.numbers(values.iter().copied(), env)?;
        match format.transpose() {
            Ok(format) => {
                self.builder.node(Node::Host(HostCall { function, format }, values.into()), span)
            }
            Err(error) => self.invalid(error),
        }
    }
}
