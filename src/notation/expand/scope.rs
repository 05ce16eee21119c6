//! What a name means where it stands: macro arguments, locals and items.
//!
//! Every use of a macro has a scope of its own, an expression is always expanded in the scope in
//! which it was written, and a local is found by its name and its scope. That is all of hygiene.

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::items::{Author, Named};
use super::states::Group;
use super::{Expanded, Expander, MAX_MACRO_DEPTH};
use crate::kernel::{Address, NodeId};
use crate::notation::syntax::{Ast, Def, Expr, ExprId, Name, Symbol};
use crate::source::{Diagnostic, Span};

pub type Scope<'a> = Rc<ScopeData<'a>>;

pub struct ScopeData<'a> {
    id: usize,
    pub author: Author,
    /// How many macros have called macros to get here.
    depth: usize,
    pub invocation: Option<Invocation<'a>>,
    /// In a macro of the prelude, the program's use of it: that is where users look.
    shown_at: Option<(Span, Symbol)>,
}

pub struct Invocation<'a> {
    def: &'a Def,
    arguments: &'a [ExprId],
    caller: Scope<'a>,
    pub span: Span,
}

impl<'a> ScopeData<'a> {
    pub fn span_of(&self, ast: &Ast, id: ExprId) -> Span {
        self.shown_at.map_or(ast.span(id), |(span, _)| span)
    }

    /// The macro that the user would say this code belongs to.
    pub fn macro_name(&self) -> Option<Symbol> {
        let own = self.invocation.as_ref().map(|invocation| invocation.def.name.symbol);
        self.shown_at.map(|(_, name)| name).or(own)
    }

    /// If `symbol` is a parameter, its argument and the scope in which that was written.
    fn argument(&self, symbol: Symbol) -> Option<(ExprId, Scope<'a>)> {
        let Invocation { def, arguments, caller, .. } = self.invocation.as_ref()?;
        Some((arguments[*def.positions.get(&symbol)?], caller.clone()))
    }
}

/// They are in the order of their declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalId(pub usize);

pub struct Local {
    pub name: Option<Symbol>,
    pub group: Group,
    pub scope: Span,
    /// The indexes of the nodes that are made while it exists.
    pub nodes: Range<usize>,
    /// Given at the end, so that each group's locals are neighbours.
    pub address: Address,
    pub is_assigned: bool,
    pub last_read: Option<NodeId>,
}

/// A name as hygiene sees it: its spelling and the scope in which it was written.
type Key = (Symbol, usize);

#[derive(Default)]
pub struct Locals {
    pub all: Vec<Local>,
    /// The outermost one that the current `state(…)` assigns to, and where it does.
    pub outermost_assigned: Option<(LocalId, Span)>,
    visible: FxHashMap<Key, LocalId>,
    /// Each declaration in force, with the one that it hides.
    declared: Vec<(Key, Option<LocalId>)>,
}

impl Locals {
    pub fn add(&mut self, name: Option<Symbol>, group: Group, scope: Span) -> LocalId {
        let (nodes, address) = (0..usize::MAX, Address(0));
        self.all.push(Local {
            name,
            group,
            scope,
            nodes,
            address,
            is_assigned: false,
            last_read: None,
        });
        LocalId(self.all.len() - 1)
    }

    pub fn note_assigned(&mut self, local: LocalId, at: Span) {
        self[local].is_assigned = true;
        self.outermost_assigned = self.outermost_assigned.into_iter().chain([(local, at)]).min();
    }

    pub fn declare(&mut self, symbol: Symbol, scope: &Scope, local: LocalId) {
        let key = (symbol, scope.id);
        self.declared.push((key, self.visible.insert(key, local)));
    }

    /// A mark to give to `forget_since`.
    pub fn mark(&self) -> usize {
        self.declared.len()
    }

    pub fn forget_since(&mut self, mark: usize, next_node: usize) {
        for (key, hidden) in self.declared.drain(mark..).rev() {
            let forgotten = match hidden {
                Some(local) => self.visible.insert(key, local),
                None => self.visible.remove(&key),
            };
            if let Some(LocalId(local)) = forgotten {
                self.all[local].nodes.end = next_node;
            }
        }
    }

    pub fn visible_in(&self, scope: &Scope) -> impl Iterator<Item = Symbol> {
        self.visible.keys().filter(move |key| key.1 == scope.id).map(|key| key.0)
    }
}

impl Index<LocalId> for Locals {
    type Output = Local;

    fn index(&self, id: LocalId) -> &Local {
        &self.all[id.0]
    }
}

impl IndexMut<LocalId> for Locals {
    fn index_mut(&mut self, id: LocalId) -> &mut Local {
        &mut self.all[id.0]
    }
}

/// What a bare name stands for.
pub enum Meaning<'a> {
    Argument(ExprId, Scope<'a>),
    Local(LocalId),
    Item(Named<'a>),
    /// `a`
    RunningState,
    Unknown,
}

impl<'a> Expander<'a> {
    /// The scope of an item's own code.
    pub(super) fn item_scope(&mut self, author: Author) -> Scope<'a> {
        self.scopes_made += 1;
        Rc::new(ScopeData {
            id: self.scopes_made,
            author,
            depth: 0,
            invocation: None,
            shown_at: None,
        })
    }

    /// The scope for the body of the macro that the expression `call` uses.
    pub(super) fn macro_scope(
        &mut self,
        (def, author): (&'a Def, Author),
        call: ExprId,
        caller: &Scope<'a>,
    ) -> Expanded<Scope<'a>> {
        let span = caller.span_of(self.ast, call);
        if caller.depth == MAX_MACRO_DEPTH {
            let message = format!("macros call macros deeper than the limit of {MAX_MACRO_DEPTH}");
            let hint = "a macro cannot call itself; for recursion use a state, `do`";
            return Err(self.abandon(Diagnostic::error(span, message).hint(hint)));
        }
        let arguments = match &self.ast[call] {
            Expr::Call { arguments, .. } => &arguments[..],
            _ => &[],
        };
        self.scopes_made += 1;
        Ok(Rc::new(ScopeData {
            id: self.scopes_made,
            author,
            depth: caller.depth + 1,
            invocation: Some(Invocation { def, arguments, caller: caller.clone(), span }),
            shown_at: (author == Author::Prelude)
                .then(|| caller.shown_at.unwrap_or((span, def.name.symbol))),
        }))
    }

    pub(super) fn meaning(&self, symbol: Symbol, scope: &Scope<'a>) -> Meaning<'a> {
        if let Some((argument, caller)) = scope.argument(symbol) {
            Meaning::Argument(argument, caller)
        } else if let Some(&local) = self.locals.visible.get(&(symbol, scope.id)) {
            Meaning::Local(local)
        } else if let Some(item) = self.items.bare(symbol, scope.author) {
            Meaning::Item(item)
        } else if &self.ast[symbol] == "a" {
            Meaning::RunningState
        } else {
            Meaning::Unknown
        }
    }

    /// Looks through parentheses, parameters and macros, to the expression that they stand for.
    pub(super) fn resolve(
        &mut self,
        mut id: ExprId,
        scope: &Scope<'a>,
    ) -> Expanded<(ExprId, Scope<'a>)> {
        let mut scope = scope.clone();
        loop {
            self.check_size(self.ast.span(id))?;
            let meaning = match &self.ast[id] {
                Expr::Parenthesised(inner) => Meaning::Argument(*inner, scope.clone()),
                Expr::Name(name) => self.meaning(name.symbol, &scope),
                Expr::Call { name, arguments } => {
                    let item = self.items.callable(name.symbol, arguments.len(), scope.author);
                    item.map_or(Meaning::Unknown, Meaning::Item)
                }
                _ => Meaning::Unknown,
            };
            (id, scope) = match meaning {
                Meaning::Argument(argument, caller) => (argument, caller),
                Meaning::Item(Named::Macro(def, author)) => {
                    (def.body, self.macro_scope((def, author), id, &scope)?)
                }
                _ => return Ok((id, scope)),
            };
        }
    }

    /// Declares the local of a `let`, which lasts to the end of `block`. If its name is a
    /// parameter, it declares the name that the caller gave, for the caller.
    pub(super) fn declare_local(
        &mut self,
        mut name: Name,
        scope: &Scope<'a>,
        block: Span,
    ) -> Expanded<LocalId> {
        let mut scope = scope.clone();
        let mut end = block;
        while let Some((argument, caller)) = scope.argument(name.symbol) {
            let Expr::Name(given) = self.ast[argument] else {
                let message = "expected a name here: the macro declares it as a local";
                self.report(Diagnostic::error(caller.span_of(self.ast, argument), message))?;
                break;
            };
            end = scope.invocation.as_ref().map_or(end, |invocation| invocation.span);
            (name, scope) = (given, caller);
        }
        let shown = scope.shown_at.is_none().then_some(name.symbol);
        let local = self.locals.add(shown, self.states.group(), name.span.to(end));
        // The next node is its address, and the one after gives it a value.
        self.locals[local].nodes.start = self.tree.size() + 1;
        self.locals.declare(name.symbol, &scope, local);
        Ok(local)
    }
}
