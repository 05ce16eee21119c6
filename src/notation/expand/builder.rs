//! Adds nodes, locals and states to a draft, and knows where in the program the expansion is.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::kernel::{BinaryOp, Effects, Logic, MAX_NODES, Node, NodeId, Scope, ScopeId};
use crate::notation::draft::{
    Assignment, CellIndex, Constant, Draft, Group, KeepIndex, KeptRange, Local, LocalIndex, Number,
    Signature, State, StateIndex, StateKind,
};
use crate::notation::items::{CellId, DoId, MacroId};
use crate::notation::limits::{push_within_limits, shortened};
use crate::notation::lint;
use crate::notation::report::Attempt;
use crate::notation::resolve::Resolver;
use crate::notation::syntax::{Ast, Do, ExprId, Name};
use crate::source::Span;

/// Something that needs cells outside the private range.
#[derive(Clone, Copy)]
pub enum Storage<'a> {
    Item(CellId),
    /// A string literal, and where it is first used.
    Text {
        bytes: &'a [u8],
        span: Span,
    },
}

/// A draft that is being made.
pub struct Builder<'a> {
    pub draft: Draft<'a>,
    /// Whose code is being expanded.
    pub group: Group,
    /// The state whose body is being expanded.
    pub state: Option<StateIndex>,
    /// The scope that new nodes belong to.
    pub scope: ScopeId,
    /// All that has been mentioned so far, by `CellIndex`.
    pub storage: Vec<Storage<'a>>,
    /// The `do`s that have a signature, in the order in which they got it.
    pub declared: Vec<DoId>,
    /// The index of each cell that has been mentioned.
    pub cells: FxHashMap<CellId, CellIndex>,
    /// The operands of `f` that act, and are known to name no local and no state.
    pub plain_operands: FxHashSet<NodeId>,
    /// A string in a macro has one place, however often the macro is used.
    texts: FxHashMap<ExprId, CellIndex>,
}

impl<'a> Builder<'a> {
    /// A builder that is outside any state.
    pub fn new() -> Self {
        Self {
            draft: Draft::default(),
            group: Group::Start,
            state: None,
            scope: ScopeId::OUTERMOST,
            storage: Vec::new(),
            declared: Vec::new(),
            cells: FxHashMap::default(),
            plain_operands: FxHashSet::default(),
            texts: FxHashMap::default(),
        }
    }

    /// Whether `a` has a value here.
    pub fn is_in_state(&self) -> bool {
        self.state.is_some() || self.group == Group::Main
    }

    /// What a lint is shown of this point in the expansion.
    pub fn lint_context<'c>(&'c self, resolver: &'c Resolver<'a>) -> lint::Context<'a, 'c> {
        let Self { ref draft, ref cells, group, state, .. } = *self;
        lint::Context { resolver, draft, cells, group, state }
    }

    /// Adds a node in the current scope.
    pub fn node(&mut self, node: Node<Number>, span: Span) -> Attempt<NodeId> {
        let id = push_within_limits(&mut self.draft.tree, node, span)?;
        self.draft.scopes.assign(id, self.scope);
        Ok(id)
    }

    /// Adds a number that the layout will choose.
    pub fn number(&mut self, number: Number, span: Span) -> Attempt<NodeId> {
        self.node(Node::Number(number), span)
    }

    /// Adds a number that is known.
    pub fn literal(&mut self, value: i64, span: Span) -> Attempt<NodeId> {
        self.number(Number::Literal(value), span)
    }

    /// `s || t || e`, where every step but the last yields 0. It yields the truth of the last.
    pub fn sequence(&mut self, mut steps: Vec<NodeId>, span: Span) -> Attempt<NodeId> {
        match steps[..] {
            [] => return self.literal(0, span),
            [only] if self.draft.tree.yields_truth(only) => return Ok(only),
            [_] => steps.push(self.literal(0, span)?),
            _ => {}
        }
        self.node(Node::Logic(Logic::Or, steps.into()), span)
    }

    /// `node & 0`, unless the node yields 0 anyway.
    pub fn discard(&mut self, node: NodeId) -> Attempt<NodeId> {
        if self.draft.tree.yields_zero(node) {
            return Ok(node);
        }
        let span = self.draft.tree.span(node);
        let zero = self.literal(0, span)?;
        self.node(Node::Binary(BinaryOp::And, node, zero), span)
    }

    /// `keep(from, count, body)`, as a program writes it.
    pub fn keep(&mut self, range: KeptRange, body: NodeId, span: Span) -> Attempt<NodeId> {
        let index = KeepIndex(self.draft.tables.kept_ranges.len());
        self.draft.tables.kept_ranges.push(range);
        let from = Number::KeptFrom(index);
        let count = Number::KeptCount(index);
        self.node(Node::Keep { from, count, body }, span)
    }

    /// Adds a local to the current group. `span` is where it is in scope.
    pub fn add_local(&mut self, name: Option<&'a str>, span: Span) -> LocalIndex {
        let name = name.map(shortened);
        let locals = &mut self.draft.tables.locals;
        locals.push(Local {
            name,
            group: self.group,
            state: self.state,
            is_parameter: false,
            span,
        });
        LocalIndex(locals.len() - 1)
    }

    /// `R(local)`
    pub fn read_local(&mut self, local: LocalIndex, span: Span) -> Attempt<NodeId> {
        let address = self.number(Number::Local(local), span)?;
        self.node(Node::Read(address), span)
    }

    /// `W(local, value)`
    pub fn write_local(&mut self, local: LocalIndex, value: NodeId, span: Span) -> Attempt<NodeId> {
        let address = self.number(Number::Local(local), span)?;
        self.node(Node::Write(address, value), span)
    }

    /// Gives the local of a `let` its first value. All that follows is in the local's scope, until
    /// the block resets [`Self::scope`].
    pub fn initialise(&mut self, local: LocalIndex, value: NodeId, span: Span) -> Attempt<NodeId> {
        let write = self.write_local(local, value, span)?;
        if self.draft.tables[local].name.is_some() {
            let scopes = &mut self.draft.scopes;
            let local = local.0 as u32;
            let declaration = scopes.add(Scope::Declaration { local }, self.scope);
            scopes.assign(write, declaration);
            self.scope = scopes.add(Scope::Local { local }, self.scope);
        }
        Ok(write)
    }

    /// The address of a local to which the program assigns at `span`.
    pub fn assigned_local(&mut self, local: LocalIndex, span: Span) -> Attempt<NodeId> {
        self.draft.tables.assignments.push(Assignment { local, state: self.state, span });
        self.number(Number::Local(local), span)
    }

    /// Adds a step that puts `value` into a temporary, and gives the read of that temporary.
    pub fn hold(&mut self, value: NodeId, steps: &mut Vec<NodeId>, span: Span) -> Attempt<NodeId> {
        let temporary = self.add_local(None, span);
        steps.push(self.write_local(temporary, value, span)?);
        self.read_local(temporary, span)
    }

    /// The same, unless `value` is a number, which can be evaluated any number of times.
    pub fn hold_unless_number(
        &mut self,
        value: NodeId,
        steps: &mut Vec<NodeId>,
        span: Span,
    ) -> Attempt<NodeId> {
        if self.draft.tree.number(value).is_some() {
            Ok(value)
        } else {
            self.hold(value, steps, span)
        }
    }

    /// `(steps…) | value`, where every step yields 0. A `||` would reduce the value to its truth.
    pub fn value_after(
        &mut self,
        steps: Vec<NodeId>,
        value: NodeId,
        span: Span,
    ) -> Attempt<NodeId> {
        if steps.is_empty() {
            return Ok(value);
        }
        let steps = self.sequence(steps, span)?;
        self.node(Node::Binary(BinaryOp::Or, steps, value), span)
    }

    /// Makes the use of a macro at `span` the current scope.
    pub fn enter_macro(&mut self, used: MacroId, span: Span) {
        // Only macros that do nothing but hand on their arguments could make more scopes than this.
        if self.draft.scopes.count() < MAX_NODES {
            let scope = Scope::MacroUse { definition: used.0, span, acts: false };
            self.scope = self.draft.scopes.add(scope, self.scope);
        }
    }

    /// Goes back to the scope `outer` after the use of a macro. If the macro stands for a value
    /// and not for a place, `value` is its node.
    pub fn leave_macro(&mut self, outer: ScopeId, value: Option<NodeId>) {
        let acts = value.is_some_and(|node| self.draft.tree.has(node, Effects::ACTS));
        if acts && self.scope != outer {
            self.draft.scopes.note_acts(self.scope);
        }
        self.scope = outer;
    }

    /// Adds a `state(…)` that is written here. It has no body yet.
    pub fn add_inner_state(
        &mut self,
        number: Option<Constant>,
        name: Option<&'a str>,
        span: Span,
    ) -> StateIndex {
        let states = &mut self.draft.tables.states;
        states.push(State {
            kind: StateKind::Callback,
            group: self.group,
            parent: self.state,
            number,
            name: name.map(shortened),
            body: None,
            span,
        });
        StateIndex(states.len() - 1)
    }

    /// The signature of the `do` that is `id`. The first request makes its state and its locals.
    pub fn signature(&mut self, id: DoId, syntax: &Do, ast: &'a Ast) -> &Signature {
        let tables = &mut self.draft.tables;
        tables.signatures.entry(id).or_insert_with(|| {
            let group = Group::Do(id);
            let span = syntax.head.to(ast.span(syntax.body));
            let spelling = |name: &Name| shortened(&ast[name.symbol]);
            let state = StateIndex(tables.states.len());
            tables.states.push(State {
                kind: StateKind::Do,
                group,
                parent: None,
                number: syntax.number.map(Constant::Known),
                name: syntax.name.as_ref().map(spelling),
                body: None,
                span,
            });
            let mut add_parameter = |name: &Name| {
                let name = Some(spelling(name));
                let state = Some(state);
                tables.locals.push(Local { name, group, state, is_parameter: true, span });
                LocalIndex(tables.locals.len() - 1)
            };
            let parameters = syntax.parameters.iter().map(&mut add_parameter).collect();
            let result = syntax.result.as_ref().map(add_parameter);
            self.declared.push(id);
            Signature { state, parameters, result }
        })
    }

    /// The cells of the item `id`. The first request gives them their turn in the layout.
    pub fn cell(&mut self, id: CellId) -> CellIndex {
        *self.cells.entry(id).or_insert_with(|| {
            self.storage.push(Storage::Item(id));
            CellIndex(self.storage.len() - 1)
        })
    }

    /// The same for the string literal `id`, which is used at `span`.
    pub fn text(&mut self, id: ExprId, bytes: &'a [u8], span: Span) -> CellIndex {
        *self.texts.entry(id).or_insert_with(|| {
            self.storage.push(Storage::Text { bytes, span });
            CellIndex(self.storage.len() - 1)
        })
    }
}
