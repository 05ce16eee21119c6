//! Looks names up, and knows which locals are visible as the expansion moves through the code.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::built_in::BuiltIn;
use super::environment::{Argument, Environment, EnvironmentId};
use super::types::{Element, Type, find_record};
use crate::kernel::MAX_NESTING;
use crate::notation::draft::LocalIndex;
use crate::notation::items::{CellId, DoId, Items, MacroId, Named, RecordId};
use crate::notation::limits::{MAX_STEPS, too_deep, too_many_steps};
use crate::notation::modules::ModuleId;
use crate::notation::report::Attempt;
use crate::notation::syntax::{Ast, Expr, ExprId, Name, RecordType, Symbol};
use crate::source::{Span, with_stack};

/// The name for the number of the running state, unless something else is called that.
pub const RUNNING_STATE: &str = "a";

/// What a bare name, or `module.name`, stands for.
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

impl From<Named> for Meaning<'_> {
    fn from(named: Named) -> Self {
        match named {
            Named::Macro(id) => Self::Macro(id),
            Named::State(id) => Self::State(id),
            Named::Cell(id) => Self::Cell(id),
        }
    }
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
    /// The locals that are declared as the address of a record.
    pub layouts: FxHashMap<LocalIndex, RecordId>,
    environments_made: Cell<usize>,
    steps: Cell<usize>,
    /// How many calls of [`Self::type_of`] are under way.
    typing_depth: Cell<usize>,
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
            layouts: FxHashMap::default(),
            environments_made: Cell::new(0),
            steps: Cell::new(0),
            typing_depth: Cell::new(0),
        }
    }

    /// Counts a visit to the expression at `span` against [`MAX_STEPS`].
    pub fn take_step(&self, span: Span) -> Attempt {
        self.steps.update(|steps| steps + 1);
        if self.steps.get() > MAX_STEPS { Err(too_many_steps(span)) } else { Ok(()) }
    }

    /// A new environment for an item's own code.
    pub fn item_environment(&self, module: ModuleId) -> Environment<'a> {
        Environment::of_item(self.new_id(), module)
    }

    /// A new environment for the body of the macro `used`. The expression `call` uses it.
    pub fn macro_environment(
        &self,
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

    fn new_id(&self) -> EnvironmentId {
        self.environments_made.update(|made| made + 1);
        EnvironmentId(self.environments_made.get())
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
            Some(named) => named.into(),
            None if &self.ast[symbol] == RUNNING_STATE => Meaning::RunningState,
            None => Meaning::Unknown,
        }
    }

    /// What the expression `id` means, if it is a bare name or `module.name`.
    pub fn meaning_of(&self, id: ExprId, environment: &Environment<'a>) -> Option<Meaning<'a>> {
        match self.ast[id] {
            Expr::Name(name) => Some(self.meaning(name.symbol, environment)),
            Expr::Field { base, name } => {
                let module = self.module_before_dot(base, environment)?;
                let named = self.items.bare_in(module, name.symbol);
                let public = named.filter(|&named| self.items.is_public(named));
                Some(public.map_or(Meaning::Unknown, Meaning::from))
            }
            _ => None,
        }
    }

    /// The module that `base` names in `base.name`. A value with fields hides a module's alias.
    pub fn module_before_dot(
        &self,
        base: ExprId,
        environment: &Environment<'a>,
    ) -> Option<ModuleId> {
        let Expr::Name(alias) = self.ast[base] else { return None };
        let module = self.items.module(alias.symbol, environment.module())?;
        // Whatever is wrong with the value is reported where it is used as one.
        let value = self.type_of(base, environment).unwrap_or(Type::NUMBER);
        value.layout().is_none().then_some(module)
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
        &self,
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
                Expr::Name(_) | Expr::Field { .. } => match self.meaning_of(id, &environment) {
                    Some(Meaning::Argument(argument)) => {
                        id = argument.expression;
                        environment = argument.environment;
                        continue;
                    }
                    Some(Meaning::Macro(used)) => used,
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

    /// The type of the expression `id`. Finding it expands nothing.
    pub fn type_of(&self, id: ExprId, environment: &Environment<'a>) -> Attempt<Type> {
        if self.typing_depth.get() == MAX_NESTING {
            return Err(too_deep(self.ast.span(id)));
        }
        self.typing_depth.update(|depth| depth + 1);
        let found = with_stack(|| {
            let (id, environment) = self.look_through(id, environment)?;
            self.type_as_written(id, &environment)
        });
        self.typing_depth.update(|depth| depth - 1);
        found
    }

    /// The type of an expression that is no macro and no parameter.
    fn type_as_written(&self, id: ExprId, environment: &Environment<'a>) -> Attempt<Type> {
        let Self { ast, items, .. } = *self;
        if let Some(meaning) = self.meaning_of(id, environment) {
            return Ok(match meaning {
                Meaning::Local(local) => self.type_of_local(local),
                Meaning::Cell(cell) => Type::of_cell(cell, ast, items),
                _ => Type::NUMBER,
            });
        }
        Ok(match ast[id] {
            Expr::Text(ref bytes) => Type::of_text(bytes),
            Expr::Index { array, .. } => self.type_of(array, environment)?.indexed(),
            Expr::Field { base, name } => {
                let record = self.type_of(base, environment)?.layout();
                let field = record.and_then(|record| items.field(record, name.symbol));
                field.map_or(Type::NUMBER, |field| Type::of_field(field, ast, items))
            }
            Expr::AddressOf(place) => {
                let record = self.type_of(place, environment)?.element.record();
                Type::single(record.map_or(Element::Number, Element::Address))
            }
            Expr::Call { .. }
                if let Callee::State(state) = self.callee(id, environment)
                    && let Some(result) = items[state].syntax.result =>
            {
                Type::single(Element::declared(result, items[state].module, ast, items))
            }
            _ => Type::NUMBER,
        })
    }

    /// The type that `local` was declared with.
    pub fn type_of_local(&self, local: LocalIndex) -> Type {
        Type::single(self.layouts.get(&local).copied().map_or(Element::Number, Element::Address))
    }

    /// Notes that `local` holds the address of a `record`.
    pub fn set_layout(&mut self, local: LocalIndex, record: RecordId) {
        self.layouts.insert(local, record);
    }

    /// The record that `written` names, in a declaration or in `size_of`. The name may be a
    /// parameter of a macro, so the error is what was not found, with the module that wrote it.
    pub fn record(
        &self,
        mut written: RecordType,
        environment: &Environment<'a>,
    ) -> Result<RecordId, (RecordType, ModuleId)> {
        let mut environment = environment.clone();
        while written.module.is_none()
            && let Some(argument) = environment.argument(written.name.symbol)
            && let Some(given) = self.as_record_type(argument.expression)
        {
            written = given;
            environment = argument.environment;
        }
        let reader = environment.module();
        find_record(written, reader, self.items).ok_or((written, reader))
    }

    /// The expression `id` read as the name of a record, if it is `name` or `module.name`.
    pub fn as_record_type(&self, id: ExprId) -> Option<RecordType> {
        let (module, name) = match self.ast[id] {
            Expr::Name(name) => (None, name),
            Expr::Field { base, name } if let Expr::Name(alias) = self.ast[base] => {
                (Some(alias), name)
            }
            _ => return None,
        };
        Some(RecordType { is_address: false, module, name })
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
