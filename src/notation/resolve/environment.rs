//! The environment in which an expression was written: an item's own code, or one use of a macro.

use std::rc::Rc;

use crate::notation::items::{Items, MacroId};
use crate::notation::limits::{MAX_MACRO_DEPTH, macros_too_deep};
use crate::notation::modules::ModuleId;
use crate::notation::report::Attempt;
use crate::notation::syntax::{Ast, Def, ExprId, Symbol};
use crate::source::Span;

/// Tells one environment from every other. One that is made later compares greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EnvironmentId(pub usize);

/// A handle to an environment. It is cheap to clone.
#[derive(Clone)]
pub struct Environment<'a>(Rc<Shared<'a>>);

struct Shared<'a> {
    id: EnvironmentId,
    module: ModuleId,
    /// How many macros have used macros to get here.
    depth: usize,
    /// An item's own code has none.
    invocation: Option<Invocation<'a>>,
    /// In a macro of the prelude, the use by which the program got there. Users do not read the
    /// prelude, so that use stands for all of its text in messages and in the debugger.
    shown_as: Option<ShownUse>,
}

/// One use of a macro.
struct Invocation<'a> {
    id: MacroId,
    definition: &'a Def,
    arguments: &'a [ExprId],
    caller: Environment<'a>,
    span: Span,
}

#[derive(Clone, Copy)]
struct ShownUse {
    name: Symbol,
    span: Span,
}

/// What a parameter of a macro stands for.
pub struct Argument<'a> {
    pub expression: ExprId,
    /// The environment in which `expression` was written.
    pub environment: Environment<'a>,
    /// The macro that it is given to.
    pub receiver: MacroId,
    /// Its position among the arguments.
    pub position: usize,
}

impl<'a> Environment<'a> {
    /// The environment of an item's own code.
    pub fn of_item(id: EnvironmentId, module: ModuleId) -> Self {
        Self(Rc::new(Shared { id, module, depth: 0, invocation: None, shown_as: None }))
    }

    /// The environment for the body of a macro that is used at `span`, in this environment.
    pub fn of_macro_use(
        &self,
        id: EnvironmentId,
        items: &'a Items,
        used: MacroId,
        arguments: &'a [ExprId],
        span: Span,
    ) -> Attempt<Self> {
        if self.0.depth == MAX_MACRO_DEPTH {
            return Err(macros_too_deep(span));
        }
        let definition = &*items[used].syntax;
        let module = items[used].module;
        let shown_as = module
            .is_prelude()
            .then(|| self.0.shown_as.unwrap_or(ShownUse { name: definition.name.symbol, span }));
        let invocation = Invocation { id: used, definition, arguments, caller: self.clone(), span };
        let depth = self.0.depth + 1;
        Ok(Self(Rc::new(Shared { id, module, depth, invocation: Some(invocation), shown_as })))
    }

    /// What tells it from every other environment.
    pub fn id(&self) -> EnvironmentId {
        self.0.id
    }

    /// The module whose items the code in it sees.
    pub fn module(&self) -> ModuleId {
        self.0.module
    }

    /// Whether this is a use of one of the prelude's macros, whose text and locals are not shown.
    pub fn is_hidden(&self) -> bool {
        self.0.shown_as.is_some()
    }

    /// The source text to show for the expression `id`, which was written here.
    pub fn span_of(&self, ast: &Ast, id: ExprId) -> Span {
        self.0.shown_as.map_or_else(|| ast.span(id), |shown| shown.span)
    }

    /// The source text to show for the use of the macro.
    pub fn use_span(&self) -> Option<Span> {
        self.0.invocation.as_ref().map(|invocation| invocation.span)
    }

    /// The macro that a user would say this code belongs to.
    pub fn macro_name(&self) -> Option<Symbol> {
        match self.0.shown_as {
            Some(shown) => Some(shown.name),
            None => self.0.invocation.as_ref().map(|invocation| invocation.definition.name.symbol),
        }
    }

    /// The argument for `symbol`, if that is a parameter of the macro.
    pub fn argument(&self, symbol: Symbol) -> Option<Argument<'a>> {
        let invocation = self.0.invocation.as_ref()?;
        let position = *invocation.definition.positions.get(&symbol)?;
        Some(Argument {
            expression: invocation.arguments[position],
            environment: invocation.caller.clone(),
            receiver: invocation.id,
            position,
        })
    }
}
