//! Looks names up, and knows which locals are visible as the expansion moves through the code.

use rustc_hash::FxHashMap;

use super::built_in::BuiltIn;
use super::environment::{Argument, Environment, EnvironmentId};
use crate::notation::draft::LocalIndex;
use crate::notation::items::{CellId, DoId, Items, MacroId, Named};
use crate::notation::limits::{MAX_STEPS, too_many_steps};
use crate::notation::modules::ModuleId;
use crate::notation::report::Attempt;
use crate::notation::syntax::{Ast, Expr, ExprId, Name, Symbol};
use crate::source::Span;

/// The name for the number of the running state, unless something else is called that.
pub const RUNNING_STATE: &str = "a";

/// What a bare name stands for.
pub enum Meaning<'a> {
    /// It is a parameter of the macro in which it is written.
    Argument(Argument<'a>),
    Local(LocalIndex),
    Macro(MacroId),
    State(DoId),
    Cell(CellId),
    /// It is `a`.
    RunningState,
    Unknown,
}

/// What the name in a call stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Macro(MacroId),
    State(DoId),
    BuiltIn(BuiltIn),
    Unknown,
}

/// A name as hygiene sees it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LocalName {
    symbol: Symbol,
    written_in: EnvironmentId,
}

/// A declaration that is in force.
struct Binding {
    name: LocalName,
    /// The local that the name meant before.
    hidden: Option<LocalIndex>,
}

/// How many bindings there were when a block began.
pub struct BlockStart(usize);

/// The names that are visible at the point which the expansion has reached.
pub struct Resolver<'a> {
    pub ast: &'a Ast,
    pub items: &'a Items,
    /// The bare names that have been reported to mean nothing.
    pub unknown_names: Vec<Name>,
    visible: FxHashMap<LocalName, LocalIndex>,
    /// The innermost comes last.
    bindings: Vec<Binding>,
    environments_made: usize,
    steps: usize,
}

impl<'a> Resolver<'a> {
    /// A resolver that sees no locals yet.
    pub fn new(ast: &'a Ast, items: &'a Items) -> Self {
        Self {
            ast,
            items,
            unknown_names: Vec::new(),
            visible: FxHashMap::default(),
            bindings: Vec::new(),
            environments_made: 0,
            steps: 0,
        }
    }

    /// Counts a visit to the expression at `span` against [`MAX_STEPS`].
    pub fn take_step(&mut self, span: Span) -> Attempt {
        self.steps += 1;
        if self.steps > MAX_STEPS { Err(too_many_steps(span)) } else { Ok(()) }
    }

    /// A new environment for an item's own code.
    pub fn item_environment(&mut self, module: ModuleId) -> Environment<'a> {
        Environment::of_item(self.new_id(), module)
    }

    /// A new environment for the body of the macro `used`. The expression `call` uses it.
    pub fn macro_environment(
        &mut self,
        used: MacroId,
        call: ExprId,
        caller: &Environment<'a>,
    ) -> Attempt<Environment<'a>> {
        let arguments = match &self.ast[call] {
            Expr::Call { arguments, .. } => &arguments[..],
            _ => &[],
        };
        let span = caller.span_of(self.ast, call);
        caller.of_macro_use(self.new_id(), self.items, used, arguments, span)
    }

    fn new_id(&mut self) -> EnvironmentId {
        self.environments_made += 1;
        EnvironmentId(self.environments_made)
    }

    /// What the bare name `symbol` means in `environment`.
    pub fn meaning(&self, symbol: Symbol, environment: &Environment<'a>) -> Meaning<'a> {
        if let Some(argument) = environment.argument(symbol) {
            return Meaning::Argument(argument);
        }
        if let Some(&local) = self.visible.get(&LocalName { symbol, written_in: environment.id() })
        {
            return Meaning::Local(local);
        }
        match self.items.bare(symbol, environment.module()) {
            Some(Named::Macro(id)) => Meaning::Macro(id),
            Some(Named::State(id)) => Meaning::State(id),
            Some(Named::Cell(id)) => Meaning::Cell(id),
            None if &self.ast[symbol] == RUNNING_STATE => Meaning::RunningState,
            None => Meaning::Unknown,
        }
    }

    /// What the expression `call` calls in `environment`.
    pub fn callee(&self, call: ExprId, environment: &Environment) -> Callee {
        let Expr::Call { module, name, arguments } = &self.ast[call] else {
            return Callee::Unknown;
        };
        let reader = environment.module();
        let given = arguments.len();
        let named = match module {
            None => self.items.callable(name.symbol, given, reader),
            Some(alias) => self
                .items
                .module(alias.symbol, reader)
                .and_then(|module| self.items.callable_in(module, name.symbol, given))
                .filter(|&named| self.items.is_public(named)),
        };
        match named {
            Some(Named::Macro(id)) => Callee::Macro(id),
            Some(Named::State(id)) => Callee::State(id),
            _ if module.is_some() => Callee::Unknown,
            _ => BuiltIn::find(&self.ast[name.symbol], given)
                .map_or(Callee::Unknown, Callee::BuiltIn),
        }
    }

    /// Looks through parentheses, parameters and macros to the expression that `id` stands for,
    /// and gives it with the environment in which it was written.
    pub fn look_through(
        &mut self,
        mut id: ExprId,
        environment: &Environment<'a>,
    ) -> Attempt<(ExprId, Environment<'a>)> {
        let mut environment = environment.clone();
        loop {
            self.take_step(self.ast.span(id))?;
            let used = match &self.ast[id] {
                Expr::Parenthesised(inner) => {
                    id = *inner;
                    continue;
                }
                Expr::Name(name) => match self.meaning(name.symbol, &environment) {
                    Meaning::Argument(argument) => {
                        id = argument.expression;
                        environment = argument.environment;
                        continue;
                    }
                    Meaning::Macro(used) => used,
                    _ => break,
                },
                Expr::Call { .. } => match self.callee(id, &environment) {
                    Callee::Macro(used) => used,
                    _ => break,
                },
                _ => break,
            };
            environment = self.macro_environment(used, id, &environment)?;
            id = self.items[used].syntax.body;
        }
        Ok((id, environment))
    }

    /// Where `id` was written. It looks through parameters, as a bad argument is the caller's
    /// mistake.
    pub fn written_at(&self, mut id: ExprId, environment: &Environment<'a>) -> Span {
        let mut environment = environment.clone();
        while let Expr::Name(name) = self.ast[id]
            && let Some(argument) = environment.argument(name.symbol)
        {
            id = argument.expression;
            environment = argument.environment;
        }
        environment.span_of(self.ast, id)
    }

    /// Makes `symbol`, as written in `environment`, mean `local` until the current block ends.
    pub fn bind(&mut self, symbol: Symbol, environment: &Environment, local: LocalIndex) {
        let name = LocalName { symbol, written_in: environment.id() };
        let hidden = self.visible.insert(name, local);
        self.bindings.push(Binding { name, hidden });
    }

    /// Begins a block. Give the answer to [`Self::end_block`].
    pub fn begin_block(&self) -> BlockStart {
        BlockStart(self.bindings.len())
    }

    /// Undoes the bindings of the block that began at `start`.
    pub fn end_block(&mut self, start: BlockStart) {
        for Binding { name, hidden } in self.bindings.drain(start.0..).rev() {
            match hidden {
                Some(local) => self.visible.insert(name, local),
                None => self.visible.remove(&name),
            };
        }
    }

    /// The names of the locals that code in `environment` sees.
    pub fn visible_locals(&self, environment: &Environment) -> impl Iterator<Item = Symbol> {
        let id = environment.id();
        self.visible.keys().filter(move |name| name.written_in == id).map(|name| name.symbol)
    }
}
