//! States: their bodies, their numbers and their names.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::items::{Author, DoId, Items, twice};
use super::lint::Usage;
use super::scope::{LocalId, Scope};
use super::{Expanded, Expander, Placeholder};
use crate::kernel::{
    Effects, HostFunction, LocalName, Names, NodeId, Owner, StateName, StateNumber,
};
use crate::notation::syntax::{ExprId, Name, Symbol};
use crate::source::{Diagnostic, Span};

/// States without a written number get theirs above this.
pub const LAST_RESERVED_NUMBER: i64 = 999;

/// What shares a set of locals: a `do`, `main` or `start`, with the states written inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Do(DoId),
    Main,
    Start,
}

impl Group {
    /// A small number for each group.
    pub fn index(self) -> usize {
        match self {
            Self::Main => 0,
            Self::Start => 1,
            Self::Do(DoId(id)) => 2 + id,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId(pub usize);

pub struct State {
    number: Option<StateNumber>,
    pub group: Group,
    pub kind: StateKind,
    pub body: Option<NodeId>,
    /// The `do`'s name, or that of the macro that made the state.
    name: Option<Symbol>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateKind {
    Do,
    /// `f(state(…))`, as in a loop.
    CalledInPlace {
        parent: Option<StateId>,
    },
    /// A `state(…)` whose number goes who knows where.
    Callback,
}

/// What a caller needs to know of a `do`.
pub struct Declared {
    pub state: StateId,
    pub parameters: Vec<LocalId>,
    pub result: Option<LocalId>,
}

pub struct States {
    pub all: Vec<State>,
    /// By `DoId`. The prelude's are declared when first used.
    pub declared: Vec<Option<Rc<Declared>>>,
    /// The declared ones, in the order in which their bodies are expanded.
    queue: Vec<DoId>,
    /// From the whole of a `do`'s call of itself to the `f` in it. A `keep` goes around the whole.
    pub recursive_calls: FxHashMap<NodeId, NodeId>,
    /// Where a `state(…)` without a number assigns to a local from outside it.
    pub shared_assignments: Vec<(StateId, Span)>,
    group: Group,
    current: Option<StateId>,
    /// The latest `state(…)`, and the node that is its number.
    latest: Option<(StateId, NodeId)>,
}

impl States {
    pub fn new(items: &Items) -> Self {
        Self {
            all: Vec::new(),
            declared: vec![None; items.states.len()],
            queue: Vec::new(),
            recursive_calls: FxHashMap::default(),
            shared_assignments: Vec::new(),
            group: Group::Start,
            current: None,
            latest: None,
        }
    }

    /// Whose code is being expanded.
    pub fn group(&self) -> Group {
        self.group
    }

    pub fn is_inside_one(&self) -> bool {
        self.current.is_some() || self.group == Group::Main
    }

    pub fn number(&self, id: StateId) -> StateNumber {
        self.all[id.0].number.expect("states are numbered before their numbers are used")
    }

    /// For a query, which may use `a`.
    pub fn enter_main(&mut self) {
        self.group = Group::Main;
    }

    /// For a query: each `do` has the number that it has in `names`. The other states get free
    /// ones, which are returned with their bodies.
    pub fn adopt_numbers(&mut self, names: &Names) -> Vec<(StateNumber, NodeId)> {
        let mut free = (i64::MIN..).map(StateNumber).filter(|&free| names.state(free).is_none());
        for state in &mut self.all {
            let is_same = |known: &&StateName| {
                known.span == state.span && known.owner == Owner::Do(known.number)
            };
            state.number = names.states.iter().find(is_same).map(|known| known.number);
            state.number = state.number.or_else(|| free.next());
        }
        self.all.iter().filter_map(|state| state.number.zip(state.body)).collect()
    }

    pub fn note_called_directly(&mut self, number: NodeId) {
        if let Some((state, _)) = self.latest.filter(|latest| latest.1 == number) {
            self.all[state.0].kind = StateKind::CalledInPlace { parent: self.current };
        }
    }

    fn add(
        &mut self,
        number: Option<i64>,
        group: Group,
        kind: StateKind,
        name: Option<Symbol>,
        span: Span,
    ) -> StateId {
        self.all.push(State {
            number: number.map(StateNumber),
            group,
            kind,
            body: None,
            name,
            span,
        });
        StateId(self.all.len() - 1)
    }

    fn owner(&self, group: Group) -> Owner {
        match group {
            Group::Do(id) => {
                self.state_of(id).map_or(Owner::Start, |state| Owner::Do(self.number(state)))
            }
            Group::Main => Owner::Main,
            Group::Start => Owner::Start,
        }
    }

    fn state_of(&self, id: DoId) -> Option<StateId> {
        self.declared[id.0].as_ref().map(|declared| declared.state)
    }
}

impl<'a> Expander<'a> {
    pub(super) fn declare_states(&mut self) {
        for (id, (_, author)) in self.items.states.iter().enumerate() {
            if *author == Author::Program {
                self.declared_state(DoId(id));
            }
        }
    }

    pub(super) fn declared_state(&mut self, id: DoId) -> Rc<Declared> {
        if let Some(declared) = &self.states.declared[id.0] {
            return declared.clone();
        }
        let (item, group) = (self.items.states[id.0].0, Group::Do(id));
        let span = item.head.to(self.ast.span(item.body));
        let mut local = |name: &Name| self.locals.add(Some(name.symbol), group, span);
        let declared = Rc::new(Declared {
            state: self.states.add(
                item.number,
                group,
                StateKind::Do,
                item.name.map(|name| name.symbol),
                span,
            ),
            parameters: item.parameters.iter().map(&mut local).collect(),
            result: item.result.as_ref().map(local),
        });
        self.states.queue.push(id);
        self.states.declared[id.0].insert(declared).clone()
    }

    /// `state(number, body)`.
    pub(super) fn inner_state(
        &mut self,
        number: Option<i64>,
        body: ExprId,
        scope: &Scope<'a>,
        span: Span,
    ) -> Expanded {
        let span = scope
            .invocation
            .as_ref()
            .filter(|_| scope.author == Author::Prelude)
            .map_or(span, |it| it.span);
        let state = self.states.add(
            number,
            self.states.group,
            StateKind::Callback,
            scope.macro_name(),
            span,
        );
        let own = LocalId(self.locals.all.len());
        let outside = self.locals.outermost_assigned.take();
        self.state_body(state, body, scope)?;
        let shared = self.locals.outermost_assigned.filter(|&(local, _)| local < own);
        self.locals.outermost_assigned = outside.into_iter().chain(shared).min();
        if let (Some((_, at)), None) = (shared, number) {
            self.states.shared_assignments.push((state, at));
        }
        let node = self.placeholder(Placeholder::State(state), span)?;
        self.states.latest = Some((state, node));
        Ok(node)
    }

    fn state_body(&mut self, state: StateId, body: ExprId, scope: &Scope<'a>) -> Expanded<()> {
        let outer = self.states.current.replace(state);
        self.states.all[state.0].body = Some(self.expression(body, scope, Usage::Truth)?);
        self.states.current = outer;
        Ok(())
    }

    pub(super) fn start(&mut self) -> Expanded {
        let Some(start) = self.items.start else {
            return self.host_call(HostFunction::Argc, None);
        };
        let scope = self.item_scope(Author::Program);
        let node = self.expression(start, &scope, Usage::Number)?;
        if self.tree.has(node, Effects::CALLS) {
            let error = Diagnostic::error(self.ast.span(start), "`start` cannot call a state");
            self.report(
                error.hint("it names the first state, as in `start play;`; a loop is a call too"),
            )?;
        }
        Ok(node)
    }

    /// Expands `main`, which it returns, and every `do` that is written or used.
    pub(super) fn state_bodies(&mut self) -> Expanded<Option<NodeId>> {
        self.states.group = Group::Main;
        let scope = self.item_scope(Author::Program);
        let main =
            self.items.main.map(|main| self.expression(main, &scope, Usage::Truth)).transpose()?;
        let mut done = 0;
        while let Some(&id) = self.states.queue.get(done) {
            self.do_body(id)?;
            done += 1;
        }
        Ok(main)
    }

    fn do_body(&mut self, id: DoId) -> Expanded<()> {
        let (item, author) = self.items.states[id.0];
        let (declared, scope, mark) =
            (self.declared_state(id), self.item_scope(author), self.locals.mark());
        let names = item.parameters.iter().chain(&item.result);
        for (name, &local) in names.zip(declared.parameters.iter().chain(&declared.result)) {
            self.locals.declare(name.symbol, &scope, local);
        }
        self.states.group = Group::Do(id);
        self.state_body(declared.state, item.body, &scope)?;
        self.locals.forget_since(mark, usize::MAX);
        if let (Some(name), Some(result)) = (item.result, declared.result) {
            self.lint_result(name, result);
        }
        Ok(())
    }

    pub(super) fn number_states(&mut self) -> Expanded<()> {
        let mut written = FxHashMap::default();
        for state in &self.states.all {
            if let Some(number) = state.number
                && let Some(first) = written.insert(number, state.span)
            {
                let hint = (first == state.span)
                    .then_some("a macro makes a new state each time it is used");
                self.diagnostics
                    .push(twice(format!("state {number}"), state.span, first).maybe_hint(hint));
            }
        }
        let mut last = written.keys().fold(LAST_RESERVED_NUMBER, |last, number| last.max(number.0));
        for state in self.states.all.iter_mut().filter(|state| state.number.is_none()) {
            let Some(next) = last.checked_add(1) else {
                let error = Diagnostic::error(
                    state.span,
                    "no number is left for this state above the written ones",
                );
                return Err(self.abandon(error));
            };
            (state.number, last) = (Some(StateNumber(next)), next);
        }
        Ok(())
    }

    pub(super) fn states_by_number(&self) -> Vec<StateId> {
        let mut states: Vec<_> = (0..self.states.all.len()).map(StateId).collect();
        states.sort_by_key(|&state| self.states.number(state));
        states
    }

    pub(super) fn names(&self) -> Names {
        let states = self.states_by_number().into_iter().map(|id| {
            let State { group, span, .. } = self.states.all[id.0];
            StateName {
                number: self.states.number(id),
                name: self.state_name(id),
                owner: self.states.owner(group),
                span,
            }
        });
        let locals = self.locals.all.iter().map(|local| LocalName {
            name: local.name.map(|name| self.short_name(name).into()),
            address: local.address,
            owner: self.states.owner(local.group),
            scope: local.scope,
            nodes: local.nodes.clone(),
        });
        let mut locals: Vec<_> = locals.collect();
        locals.sort_by_key(|local| local.address);
        Names {
            states: states.collect(),
            locals,
            macro_uses: self.macro_uses.clone(),
            has_main: self.items.main.is_some(),
        }
    }

    fn state_name(&self, id: StateId) -> Option<String> {
        let state = &self.states.all[id.0];
        let name = state.name.map(|name| self.short_name(name).to_owned());
        let within = match state.group {
            _ if state.kind == StateKind::Do => return name,
            Group::Do(owner) => {
                let owner = self.states.state_of(owner)?;
                self.state_name(owner)
                    .unwrap_or_else(|| format!("state {}", self.states.number(owner)))
            }
            Group::Main => "main".into(),
            Group::Start => "start".into(),
        };
        Some(format!("{} in {within}", name.as_deref().unwrap_or("state")))
    }
}
