//! The walk over an expression. It is the only recursive part of the expansion.
//!
//! A macro is expanded by walking its body in a new environment, and a parameter by walking the
//! argument in the caller's. So an argument is expanded once for each time that the body names it.

use super::builder::Builder;
use super::calls::{call_by_name, call_by_number};
use super::choice::Choice;
use super::dispatch::{CallTargets, ComputedCall};
use super::exits::{Surroundings, is_called_break, usage_of_returned};
use super::formats::Formats;
use super::formatting::FormatCall;
use super::places::{Location, Place, length_of};
use super::variables::{PendingAssignment, declare_local};
use crate::kernel::{BinaryOp, HostCall, HostFunction, Logic, Node, NodeId};
use crate::notation::draft::{
    self, Constant, ExitKind, KeptRange, LocalIndex, Number, Signature, StateIndex,
};
use crate::notation::items::{CellId, DoId, Items, MacroId};
use crate::notation::limits::{MAX_DEPTH, too_deep};
use crate::notation::lint::{self, Expanded, Linter, Usage};
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{
    BuiltIn, Callee, Environment, Meaning, Resolver, Type, no_field, unknown, unknown_record,
};
use crate::notation::syntax::{Arm, Ast, Expr, ExprId, Name, Pattern, Statement};
use crate::source::{Diagnostic, Span, with_stack};

/// Turns expressions into the nodes of a draft.
pub struct Expander<'a, 'r> {
    pub ast: &'a Ast,
    pub items: &'a Items,
    pub resolver: Resolver<'a>,
    pub builder: Builder<'a>,
    pub reporter: &'r mut Reporter,
    pub linter: Linter,
    pub call_targets: CallTargets,
    formats: Formats,
    surroundings: Surroundings,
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
            call_targets: CallTargets::default(),
            formats: Formats::default(),
            surroundings: Surroundings::default(),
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
        let node = self.nested(site.span, |this| this.value(site))?;
        std::mem::replace(&mut self.surroundings, outer).finish(&mut self.builder, node);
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
            Expr::Name(_) | Expr::Field { .. } | Expr::Index { .. } => {
                match self.resolver.meaning_of(id, env) {
                    Some(meaning) => self.name(meaning, site),
                    None => self.content(site),
                }
            }
            Expr::Call { arguments, .. } => self.call(arguments, site),
            Expr::Text(_) => self.address_of(id, site),
            Expr::AddressOf(place) => self.address_of(*place, site),
            Expr::Unary(op, operand) => {
                let operand = self.expression(*operand, env, usage.of_unary_operand(*op))?;
                self.builder.node(Node::Unary(*op, operand), span)
            }
            Expr::Chain { first, rest } => self.chain(*first, rest, env),
            Expr::Logic(logic, operands) => self.logic(*logic, operands, site),
            Expr::Assign { place, op, value } => self.assign(*place, *op, *value, site),
            Expr::Block { statements, value } => self.block(statements, *value, site),
            Expr::Return(value) => self.returned(*value, site),
            Expr::Match { value, arms } => self.choice(*value, arms, site),
            Expr::List(_) => {
                let hint = "only the first values of records are lists in a list";
                self.invalid(Diagnostic::error(span, "expected a number, found a list").hint(hint))
            }
        }
    }

    fn name(&mut self, meaning: Meaning<'a>, site: Site<'a, '_>) -> Attempt<NodeId> {
        let span = site.span;
        match meaning {
            Meaning::Argument(argument) => {
                let usage = site.usage.of_argument(&argument, &self.resolver);
                self.expression(argument.expression, &argument.environment, usage)
            }
            Meaning::Local(local) => self.builder.read_local(local, span),
            Meaning::Macro(used) => self.macro_value(used, site),
            Meaning::State(id) => {
                self.call_targets.add(id);
                let state = self.signature(id).state;
                self.builder.number(Number::State(state), span)
            }
            Meaning::Cell(id) => self.cell(id, span)?.value(&mut self.builder, span),
            Meaning::RunningState if self.builder.is_in_state() => {
                self.builder.node(Node::State, span)
            }
            Meaning::RunningState => {
                self.invalid(Diagnostic::error(span, "`a` has no value outside a state"))
            }
            Meaning::Unknown => match ExitKind::of_name(self.ast, site.id) {
                Some(kind) => self.surroundings.exit(&mut self.builder, kind, span),
                None => self.unknown(site.id, site.env),
            },
        }
    }

    /// `return value`
    fn returned(&mut self, value: ExprId, Site { env, span, .. }: Site<'a, '_>) -> Attempt<NodeId> {
        let node = self.expression(value, env, usage_of_returned(&self.builder))?;
        // Each of the calls that a `call` chooses among has got a `return` of its own.
        if matches!(self.ast[value], Expr::Call { .. })
            && self.resolver.callee(value, env) == Callee::BuiltIn(BuiltIn::CallWithArguments)
        {
            return Ok(node);
        }
        self.surroundings.exit(&mut self.builder, ExitKind::Return(Some(node)), span)
    }

    /// Reports that the name or the call `id` means nothing.
    fn unknown(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<NodeId> {
        let error = unknown(&mut self.resolver, id, env, self.reporter.diagnostics());
        self.reporter.note_unknown_name(&error);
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
            Place::Memory(location) if location.holds.is_one_cell() => {
                location.address(&mut self.builder, env.span_of(self.ast, target))?
            }
            Place::Invalid => self.builder.literal(1, span)?,
            other => self.invalid(other.not_assignable(self.resolver.written_at(target, env)))?,
        };
        let assignment = PendingAssignment::begin(&mut self.builder, address, op, span)?;
        let value = self.number(value, env)?;
        assignment.finish(&mut self.builder, value)
    }

    fn address_of(&mut self, place: ExprId, site: Site<'a, '_>) -> Attempt<NodeId> {
        match self.place(place, site.env)? {
            Place::Memory(location) => {
                location.address(&mut self.builder, site.env.span_of(self.ast, place))
            }
            Place::Invalid => self.builder.literal(1, site.span),
            other => self.invalid(other.has_no_address(site.span)),
        }
    }

    /// The value of an element or of a field.
    fn content(&mut self, Site { id, env, span, .. }: Site<'a, '_>) -> Attempt<NodeId> {
        match self.place(id, env)? {
            Place::Memory(location) => location.value(&mut self.builder, span),
            _ => self.builder.literal(1, span),
        }
    }

    /// Expands `id` for its address and not for its value.
    fn place(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<Place> {
        let span = env.span_of(self.ast, id);
        self.nested(span, |this| match this.ast[id] {
            _ if let Some(meaning) = this.resolver.meaning_of(id, env) => match meaning {
                Meaning::Argument(argument) => {
                    this.place(argument.expression, &argument.environment)
                }
                Meaning::Macro(used) => this.macro_place(used, id, env),
                Meaning::Local(local) => Ok(Place::Local(local)),
                Meaning::Cell(item) => this.cell(item, span).map(Place::Memory),
                Meaning::Unknown if ExitKind::of_name(this.ast, id).is_some() => Ok(Place::None),
                Meaning::Unknown => this.unknown(id, env).map(|_| Place::Invalid),
                Meaning::State(_) | Meaning::RunningState => Ok(Place::None),
            },
            Expr::Parenthesised(inner) => this.place(inner, env),
            Expr::Index { array, index } => {
                let base = this.target(array, env)?;
                let index = this.number(index, env)?;
                let Some(base) = base else { return Ok(Place::Invalid) };
                base.element(&mut this.builder, index, span).map(Place::Memory)
            }
            Expr::Field { base, name } => this.field(base, name, env, span),
            Expr::Text(ref bytes) => {
                let text = this.builder.text(id, bytes, span);
                let address = this.builder.number(Number::Address(text), span)?;
                Ok(Place::Memory(Location::at(address, Type::of_text(bytes))))
            }
            Expr::Call { ref arguments, .. } => match this.resolver.callee(id, env) {
                Callee::Macro(used) => this.macro_place(used, id, env),
                Callee::BuiltIn(BuiltIn::Read) => {
                    Ok(Place::Memory(Location::at(this.number(arguments[0], env)?, Type::NUMBER)))
                }
                _ => Ok(Place::None),
            },
            _ => Ok(Place::None),
        })
    }

    fn cell(&mut self, id: CellId, span: Span) -> Attempt<Location> {
        let cell = self.builder.cell(id);
        let address = self.builder.number(Number::Address(cell), span)?;
        Ok(Location::at(address, Type::of_cell(id, self.ast, self.items)))
    }

    /// What `base[i]` and `base.x` select from: the array or the record that `base` is, or else what
    /// it is the address of. There is none after an error.
    fn target(&mut self, base: ExprId, env: &Environment<'a>) -> Attempt<Option<Location>> {
        let span = env.span_of(self.ast, base);
        let (address, holds) = match self.place(base, env)? {
            Place::Memory(location) if !location.holds.is_one_cell() => return Ok(Some(location)),
            Place::Memory(location) => (location.value(&mut self.builder, span)?, location.holds),
            Place::Local(_) | Place::None => {
                let errors = self.reporter.error_count();
                let address = self.number(base, env)?;
                if self.reporter.error_count() > errors {
                    return Ok(None);
                }
                (address, self.resolver.type_of(base, env)?)
            }
            Place::Invalid => return Ok(None),
        };
        Ok(Some(Location::at(address, holds.indexed())))
    }

    fn field(
        &mut self,
        base: ExprId,
        name: Name,
        env: &Environment<'a>,
        span: Span,
    ) -> Attempt<Place> {
        let Self { ast, items, .. } = *self;
        let Some(location) = self.target(base, env)? else { return Ok(Place::Invalid) };
        let record = location.holds.layout();
        let Some(field) = record.and_then(|record| items.field(record, name.symbol)) else {
            let span = self.resolver.written_at(base, env);
            self.reporter.error(no_field(ast, items, location.holds, span, name))?;
            return Ok(Place::Invalid);
        };
        let holds = Type::of_field(field, ast, items);
        location.field(&mut self.builder, field, holds, span).map(Place::Memory)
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

    fn call(&mut self, arguments: &[ExprId], site: Site<'a, '_>) -> Attempt<NodeId> {
        let Site { env, span, .. } = site;
        match self.resolver.callee(site.id, env) {
            Callee::Macro(used) => self.macro_value(used, site),
            Callee::BuiltIn(built_in) => self.built_in(built_in, arguments, site),
            Callee::State(id) => {
                let callee = self.signature(id).clone();
                let arguments = self.numbers(arguments.iter().copied(), env)?;
                call_by_name(&mut self.builder, &callee, arguments, span)
            }
            Callee::Unknown if is_called_break(self.ast, site.id) => self.builder.literal(1, span),
            Callee::Unknown => self.unknown(site.id, env),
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
            BuiltIn::Length => Node::Number(self.length(arguments[0], env)?),
            BuiltIn::SizeOf => return self.size_of(arguments[0], site),
            BuiltIn::CallWithArguments => {
                let state = self.expression(arguments[0], env, Usage::Callee)?;
                let arguments = self.numbers(arguments[1..].iter().copied(), env)?;
                let is_discarded = usage == Usage::Discarded;
                let surroundings = self.surroundings;
                let call = ComputedCall { state, arguments, is_discarded, surroundings, span };
                return call.expand(&mut self.builder, &self.resolver, &mut self.call_targets);
            }
            BuiltIn::Format => return self.format(arguments, site),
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

    /// The length of the array that `id` must stand for. It is not evaluated.
    fn length(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<Number> {
        if let Some(array) = self.resolver.type_of(id, env)?.array {
            return Ok(length_of(&mut self.builder, array));
        }
        // An unknown name or field is the better explanation.
        if !matches!(self.place(id, env)?, Place::Invalid) {
            let error =
                Diagnostic::error(self.resolver.written_at(id, env), "this is not an array");
            let hint = "only what is declared with `[…]` has a length; an address has none";
            self.reporter.error(error.hint(hint))?;
        }
        Ok(Number::Literal(1))
    }

    fn size_of(&mut self, record: ExprId, Site { env, span, .. }: Site<'a, '_>) -> Attempt<NodeId> {
        let Some(written) = self.resolver.as_record_type(record) else {
            let span = env.span_of(self.ast, record);
            return self.invalid(Diagnostic::error(span, "expected the name of a record"));
        };
        match self.resolver.record(written, env) {
            Ok(record) => self.builder.number(Number::Size(record), span),
            Err((unknown, reader)) => {
                self.invalid(unknown_record(self.ast, self.items, unknown, reader))
            }
        }
    }

    /// `format(buffer, format, values…)`
    fn format(&mut self, arguments: &[ExprId], site: Site<'a, '_>) -> Attempt<NodeId> {
        let Site { env, span, .. } = site;
        let (buffer, text, values) = (arguments[0], arguments[1], &arguments[2..]);
        if self.resolver.type_of(buffer, env)?.element.record().is_some() {
            let span = self.resolver.written_at(buffer, env);
            return self.invalid(Diagnostic::error(span, "`format` needs an array of cells"));
        }
        let capacity = self.length(buffer, env)?;
        let format = match self.formats.check(&self.resolver, text, env, values.len(), span)? {
            Ok(format) => format,
            Err(error) => return self.invalid(error),
        };
        let buffer = self.number(buffer, env)?;
        let text = self.number(text, env)?;
        let values = self.numbers(values.iter().copied(), env)?;
        let call = FormatCall { buffer, capacity, format: &format, text, values, span };
        call.expand(&mut self.builder, &self.resolver)
    }

    /// `match (value) { arms }`
    fn choice(&mut self, value: ExprId, arms: &[Arm], site: Site<'a, '_>) -> Attempt<NodeId> {
        let env = site.env;
        let node = self.number(value, env)?;
        let mut choice = Choice::begin(&mut self.builder, Vec::new(), node, site.span)?;
        let mut all_patterns = Vec::with_capacity(arms.len());
        for arm in arms {
            let tested = arm.patterns.iter().map(|&pattern| self.pattern(pattern, &choice, site));
            let (tests, patterns): (Vec<_>, Vec<_>) = tested.collect::<Attempt<_>>()?;
            let span = patterns[0].span.to(env.span_of(self.ast, arm.body));
            all_patterns.push(patterns);
            let body = self.expression(arm.body, env, Usage::Discarded)?;
            if all_patterns.len() == arms.len() && matches!(arm.patterns[..], [Pattern::Any(_)]) {
                choice.add_default(&mut self.builder, body)?;
            } else {
                choice.add_arm(&mut self.builder, tests, body, span)?;
            }
        }
        self.builder.draft.tables.matches.push(all_patterns);
        choice.finish(&mut self.builder)
    }

    /// The test for `pattern`, and its values for the layout to check.
    fn pattern(
        &mut self,
        pattern: Pattern,
        choice: &Choice,
        site: Site<'a, '_>,
    ) -> Attempt<(NodeId, draft::Pattern)> {
        let shown = |span| if site.env.is_hidden() { site.span } else { span };
        match pattern {
            Pattern::Any(span) => {
                let span = shown(span);
                let (low, high) = (Constant::Known(i64::MIN), Constant::Known(i64::MAX));
                Ok((self.builder.literal(1, span)?, draft::Pattern { low, high, span }))
            }
            Pattern::Value(value) => {
                let span = shown(self.ast.span(value));
                let (node, value) = self.pattern_value(value, site.env)?;
                let test = choice.is(&mut self.builder, node, span)?;
                Ok((test, draft::Pattern { low: value, high: value, span }))
            }
            Pattern::Range(low, high) => {
                let span = shown(self.ast.span(low).to(self.ast.span(high)));
                let (low_node, low) = self.pattern_value(low, site.env)?;
                let (high_node, high) = self.pattern_value(high, site.env)?;
                let test = choice.is_between(&mut self.builder, low_node, high_node, span)?;
                Ok((test, draft::Pattern { low, high, span }))
            }
        }
    }

    fn pattern_value(&mut self, id: ExprId, env: &Environment<'a>) -> Attempt<(NodeId, Constant)> {
        let span = env.span_of(self.ast, id);
        if let Expr::Text(_) = self.ast[self.resolver.look_through(id, env)?.0] {
            let error = Diagnostic::error(span, "a pattern is a number, not a string");
            let node = self.invalid(error.hint("a character goes in single quotes: `'q'`"))?;
            return Ok((node, Constant::Invalid));
        }
        let constant = self.constant(id, env)?;
        let node = constant.node().map_or_else(|| self.builder.literal(1, span), Ok)?;
        Ok((node, constant))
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
                (Some(self.formats.check(&self.resolver, *format, env, given, span)?), values)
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
