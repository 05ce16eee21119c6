//! Goes through all the code, as an expansion that builds nothing and that no error stops.
//!
//! What a name means can depend on a macro's body, and on its arguments:
//!
//! ```text
//! def each(i, body) = for (i, 0, 9) { body; };    each (n) { put(n); } declares `n`
//! def left(p) = p.x;                              `x` is a field of whatever `p` is given
//! ```
//!
//! So the walk enters a macro at each use, and an argument wherever the body names it. Afterwards
//! it takes what that has left out: the arguments that a macro drops, and the unused macros.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::definitions::{Code, Contents, operand};
use super::notes::Notes;
use super::table::{MacroUse, Table, Target};
use crate::notation::draft::ExitKind;
use crate::notation::items::{Items, MacroId};
use crate::notation::limits::MAX_DEPTH;
use crate::notation::resolve::{BuiltIn, Callee, Environment, EnvironmentId, Meaning};
use crate::notation::syntax::{Ast, Expr, ExprId, Name, Pattern, Statement};
use crate::source::{Span, with_stack};

/// A few macros can stand for more code than there is time to visit. After this many visits the
/// walk enters no more of them, and takes each remaining expression once.
const MAX_VISITS: usize = 4_000_000;

/// Notes in `table` what each name in `contents` means, and adds the locals.
pub fn note_uses(
    ast: &Ast,
    items: &Items,
    contents: &Contents,
    probe: Option<u32>,
    table: &mut Table,
) {
    let notes = Notes::new(ast, items, probe, table);
    let entered = FxHashMap::default();
    let mut walker = Walker { ast, items, notes, entered, visits: 0, depth: 0 };
    for &(name, module) in &contents.declared {
        if let Some(written) = ast.record_type(name) {
            let env = walker.notes.resolver.item_environment(module);
            walker.notes.record(written, &env);
        }
    }
    for code in contents.code.iter().chain(&contents.macro_bodies) {
        walker.code(code);
    }
}

struct Walker<'a> {
    ast: &'a Ast,
    items: &'a Items,
    notes: Notes<'a>,
    /// For each use of a macro that is being walked, that macro and its caller's environment.
    entered: FxHashMap<EnvironmentId, (MacroId, EnvironmentId)>,
    visits: usize,
    depth: usize,
}

impl<'a> Walker<'a> {
    fn code(&mut self, code: &Code) {
        let env = self.notes.resolver.item_environment(code.module);
        let block = self.notes.resolver.begin_block();
        for &parameter in &code.parameters {
            self.notes.declare(parameter, &env);
        }
        self.once(code.expression, &env);
        self.notes.resolver.end_block(block);
    }

    /// Walks an expression unless that has been done.
    fn once(&mut self, id: ExprId, env: &Environment<'a>) {
        if self.notes.visited.insert(id) {
            self.expression(id, env);
        }
    }

    fn expression(&mut self, id: ExprId, env: &Environment<'a>) {
        self.visits += 1;
        self.depth += 1;
        with_stack(|| self.parts(id, env));
        self.depth -= 1;
    }

    fn each(&mut self, ids: impl IntoIterator<Item = ExprId>, env: &Environment<'a>) {
        for id in ids {
            self.expression(id, env);
        }
    }

    fn parts(&mut self, id: ExprId, env: &Environment<'a>) {
        match self.ast[id] {
            Expr::Number(_) | Expr::Text(_) => {}
            Expr::Name(name) => {
                self.offer_scope(name.span, env);
                self.name(id, name, env);
            }
            Expr::Field { base, name } => self.selection(id, base, name, env),
            Expr::Call { ref module, name, ref arguments } => {
                self.offer_scope(module.as_deref().unwrap_or(&name).span, env);
                if let Some(&alias) = module.as_deref() {
                    self.notes.qualifier(alias, name, env.module());
                }
                self.call(id, name, arguments, env);
            }
            Expr::Block { ref statements, value } => self.block(statements, value, env),
            Expr::Parenthesised(inner) | Expr::AddressOf(inner) | Expr::Unary(_, inner) => {
                self.expression(inner, env)
            }
            Expr::Return(value) => {
                let start = self.ast.span(id).start;
                let end = start + ExitKind::Return(None).word().len() as u32;
                self.notes.table.note(Span { start, end }, Target::BuiltIn);
                self.expression(value, env);
            }
            Expr::Index { array, index } => self.each([array, index], env),
            Expr::Assign { place, value, .. } => self.each([place, value], env),
            Expr::Chain { first, ref rest } => {
                self.expression(first, env);
                self.each(rest.iter().map(|&(_, operand)| operand), env);
            }
            Expr::Logic(_, ref parts) | Expr::List(ref parts) => {
                self.each(parts.iter().copied(), env);
            }
            Expr::Match { value, ref arms } => {
                self.expression(value, env);
                for arm in arms {
                    self.patterns(&arm.patterns, env);
                    self.expression(arm.body, env);
                }
            }
            Expr::Error(ref parts) => {
                self.each(parts.iter().copied(), env);
                // The probe may be in text that the parser skipped.
                if self.notes.table.visible.is_none() {
                    self.offer_scope(self.ast.span(id), env);
                }
            }
        }
    }

    fn patterns(&mut self, patterns: &[Pattern], env: &Environment<'a>) {
        for &pattern in patterns {
            match pattern {
                Pattern::Any(_) => {}
                Pattern::Value(value) => self.expression(value, env),
                Pattern::Range(low, high) => self.each([low, high], env),
            }
        }
    }

    fn block(&mut self, statements: &[Statement], value: Option<ExprId>, env: &Environment<'a>) {
        let start = self.notes.resolver.begin_block();
        for statement in statements {
            match statement {
                Statement::Discard(id) => self.expression(*id, env),
                Statement::Let(bindings) => {
                    // No value sees the new names.
                    self.each(bindings.iter().map(|&(_, value)| value), env);
                    for &(name, _) in bindings {
                        self.notes.declare(name, env);
                    }
                }
            }
        }
        self.each(value, env);
        self.notes.resolver.end_block(start);
    }

    /// The expression `id` is `name`, or `module.name`.
    fn name(&mut self, id: ExprId, name: Name, env: &Environment<'a>) {
        let meaning = self.notes.resolver.meaning_of(id, env).unwrap_or(Meaning::Unknown);
        if matches!(meaning, Meaning::Unknown) && ExitKind::of_name(self.ast, id).is_some() {
            return self.notes.table.note(name.span, Target::BuiltIn);
        }
        self.notes.meaning(name, &meaning);
        if let Meaning::Argument(argument) = meaning
            && self.may_go_further()
        {
            self.notes.visited.insert(argument.expression);
            self.expression(argument.expression, &argument.environment);
        }
    }

    /// The expression `id` is `base.name`.
    fn selection(&mut self, id: ExprId, base: ExprId, name: Name, env: &Environment<'a>) {
        if let Expr::Name(alias) = self.ast[base]
            && self.notes.resolver.module_before_dot(base, env).is_some()
        {
            self.notes.qualifier(alias, name, env.module());
            return self.name(id, name, env);
        }
        self.expression(base, env);
        self.notes.field(base, name, env);
    }

    fn call(&mut self, id: ExprId, name: Name, arguments: &[ExprId], env: &Environment<'a>) {
        match self.notes.resolver.callee(id, env) {
            Callee::Macro(used) => {
                self.notes.meaning(name, &Meaning::Macro(used));
                return self.macro_use(id, name, used, arguments, env);
            }
            Callee::State(state) => self.notes.meaning(name, &Meaning::State(state)),
            Callee::Unknown => self.notes.table.note(name.span, Target::Unknown),
            Callee::BuiltIn(built_in) => {
                self.notes.table.note(name.span, Target::BuiltIn);
                if built_in == BuiltIn::SizeOf
                    && let Some(written) = self.notes.resolver.as_record_type(arguments[0])
                {
                    self.notes.record(written, env);
                    return;
                }
            }
        }
        self.each(arguments.iter().copied(), env);
    }

    fn macro_use(
        &mut self,
        call: ExprId,
        name: Name,
        used: MacroId,
        arguments: &[ExprId],
        env: &Environment<'a>,
    ) {
        let ast = self.ast;
        let definition = &self.items[used].syntax;
        self.notes.table.macro_uses.entry(name.span).or_insert_with(|| MacroUse {
            definition: definition.name.span,
            whole: ast.span(call),
            arguments: arguments.iter().map(|&argument| operand(ast, argument)).collect(),
        });
        if self.may_go_further()
            && !self.macros_around(env).any(|around| around == used)
            && let Ok(inner) = self.notes.resolver.macro_environment(used, call, env)
        {
            self.entered.insert(inner.id(), (used, env.id()));
            self.notes.visited.insert(definition.body);
            self.expression(definition.body, &inner);
            self.entered.remove(&inner.id());
        }
        for &argument in arguments {
            self.once(argument, env);
        }
    }

    /// The macro whose body `env` is for, the one whose body used that, and so on.
    fn macros_around(&self, env: &Environment) -> impl Iterator<Item = MacroId> {
        let uses = successors(self.entered.get(&env.id()), |(_, caller)| self.entered.get(caller));
        uses.map(|&(used, _)| used)
    }

    fn may_go_further(&self) -> bool {
        self.visits < MAX_VISITS && self.depth < MAX_DEPTH
    }

    fn offer_scope(&mut self, place: Span, env: &Environment<'a>) {
        if self.notes.wants_offer(place) {
            let items = self.items;
            let around = self.macros_around(env).next();
            let parameters = around.map_or(&[][..], |id| &items[id].syntax.parameters);
            self.notes.offer_scope(place, parameters, env);
        }
    }
}
