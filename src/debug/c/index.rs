//! The translator's debug information, indexed so that it leads from a run to the source.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::c::debug_info::{DebugInfo, Origin, Storage};
use crate::c::token::{TokenKind, TokenRange};
use crate::c::tree::{
    Expression, ExpressionId, ExpressionKind, GlobalId, LocalId, Meaning, Tree, Update,
};
use crate::fast::flow::{Point, PointId};
use crate::fast::vm::{Image, Pc};
use crate::kernel::{Address, ByteAddress, Kernel, Node, NodeId, Owner, StateNumber};
use crate::source::Span;

/// The library's name for the array that `malloc` takes its blocks from.
const HEAP: &str = "heap";

/// From addresses, states and instructions to the parts of the tree.
pub struct Index {
    pub info: Arc<DebugInfo>,
    pub image: Arc<Image>,
    /// The objects and the functions that have an address, sorted by it.
    pub globals: Vec<(ByteAddress, GlobalId)>,
    /// There is none unless the program uses the heap.
    pub heap: Option<GlobalId>,
    /// A position at which only the names of the main file's scope count: its end.
    pub file_scope: u32,
    /// The locals that point to variable-length arrays, and have the names of those.
    pub variable_arrays: FxHashSet<LocalId>,
    /// The local that each private cell holds. A temporary's cell holds none.
    locals: FxHashMap<Address, LocalId>,
    /// The writes of each function's prologue, under the tokens of its name.
    prologues: FxHashMap<TokenRange, Vec<NodeId>>,
    /// The target of each assignment, under the tokens of the whole.
    targets: FxHashMap<TokenRange, ExpressionId>,
    /// The tokens of those that give a local its first value.
    initialisers: FxHashSet<TokenRange>,
}

impl Index {
    pub fn new(info: Arc<DebugInfo>, image: Arc<Image>) -> Self {
        let tree = &info.tree;
        let mut globals: Vec<_> =
            info.globals.iter().map(|(&id, &address)| (address, id)).collect();
        globals.sort_by_key(|&(address, _)| address);
        let is_heap = |id: &GlobalId| {
            tree.globals[*id].is_library && tree.globals[*id].name.as_deref() == Some(HEAP)
        };
        let end = tree.tokens.iter().position(|token| token.kind == TokenKind::End);
        let locals = info.locals.iter().filter_map(|(&local, storage)| match *storage {
            Storage::Cell(address) => Some((address, local)),
            Storage::Frame(_) => None,
        });
        let variable_arrays = tree.bindings.iter().filter_map(|binding| match binding.meaning {
            Meaning::VariableArray(local) => Some(local),
            _ => None,
        });
        Self {
            heap: globals.iter().map(|&(_, id)| id).find(is_heap),
            globals,
            file_scope: end.unwrap_or(0) as u32,
            variable_arrays: variable_arrays.collect(),
            locals: locals.collect(),
            prologues: prologues(&info, &image.kernel),
            targets: targets(tree),
            initialisers: initialisers(tree),
            info,
            image,
        }
    }

    /// The function that `state` is a part of.
    pub fn function_of(&self, state: StateNumber) -> Option<GlobalId> {
        self.info.functions.get(&state).copied()
    }

    /// Whether `state` is the first of its function. The only other state that is ever called, and
    /// not jumped to, is that of a `({ … })`.
    pub fn is_entry(&self, state: StateNumber) -> bool {
        self.image.kernel.names.state(state).is_some_and(|named| named.owner == Owner::Do(state))
    }

    pub fn is_library(&self, state: StateNumber) -> bool {
        self.function_of(state).is_none_or(|function| self.info.tree.globals[function].is_library)
    }

    pub fn name_of(&self, global: GlobalId) -> &str {
        self.info.tree.globals[global].name.as_deref().unwrap_or_default()
    }

    /// Whether `span` is in the library's source, or in one of its headers.
    pub fn is_in_library(&self, span: Span) -> bool {
        !self.image.sources.is_in_program(span)
    }

    /// The parameters of a function, and then its other locals.
    pub fn locals_of(&self, function: GlobalId) -> impl Iterator<Item = LocalId> {
        let definition = self.info.tree.function(function).into_iter();
        definition.flat_map(|it| it.parameters.iter().chain(&it.locals)).copied()
    }

    /// The functions of the program's own that can run.
    pub fn own_functions(&self) -> impl Iterator<Item = GlobalId> {
        let globals = &self.info.tree.globals;
        let has_storage = |local| self.info.locals.contains_key(&local);
        globals.ids().filter(move |&global| {
            !globals[global].is_library && self.locals_of(global).any(has_storage)
        })
    }

    /// The local that a private cell holds, if it has a name.
    pub fn named_local_in(&self, cell: Address) -> Option<LocalId> {
        self.locals.get(&cell).copied().filter(|&local| self.info.tree.locals[local].name.is_some())
    }

    /// The last global that starts at `address` or before it.
    pub fn global_from(&self, address: ByteAddress) -> Option<(ByteAddress, GlobalId)> {
        let passed = self.globals.partition_point(|&(start, _)| start <= address);
        self.globals[..passed].last().copied()
    }

    pub fn span_of(&self, tokens: TokenRange) -> Span {
        tokens.written_at(&self.info.tree.tokens)
    }

    pub fn point(&self, point: PointId) -> &Point {
        &self.image.flow.code_map[point]
    }

    pub fn point_of(&self, pc: Pc) -> PointId {
        self.image.bytecode().origins[pc.index()].point
    }

    /// The state whose code has `point`.
    pub fn state_at(&self, point: PointId) -> Option<StateNumber> {
        self.image.flow.state(self.point(point).state).number
    }

    /// The writes that set up a call of `function`, in order.
    pub fn prologue_of(&self, function: GlobalId) -> &[NodeId] {
        let name = self.info.tree.globals[function].declared_at;
        self.prologues.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Whether `node` gives a local its first value, so that what it overwrites means nothing.
    pub fn is_initialiser(&self, node: NodeId) -> bool {
        self.info.origin(node).tokens.is_some_and(|tokens| self.initialisers.contains(&tokens))
    }

    /// The target of the assignment, `++` or `--` that `node` was made for.
    pub fn target_of(&self, node: NodeId) -> Option<&Expression> {
        let target = self.targets.get(&self.info.origin(node).tokens?)?;
        Some(&self.info.tree.expressions[*target])
    }
}

fn prologues(info: &DebugInfo, kernel: &Kernel) -> FxHashMap<TokenRange, Vec<NodeId>> {
    let mut prologues: FxHashMap<TokenRange, Vec<NodeId>> = FxHashMap::default();
    for node in kernel.tree.ids().filter(|&node| matches!(kernel.tree[node], Node::Write(..))) {
        if let Origin { tokens: Some(name), is_prologue: true, .. } = info.origin(node) {
            prologues.entry(name).or_default().push(node);
        }
    }
    prologues
}

fn targets(tree: &Tree) -> FxHashMap<TokenRange, ExpressionId> {
    let expressions = tree.expressions.ids().map(|id| &tree.expressions[id]);
    let targets = expressions.filter_map(|expression| match expression.kind {
        ExpressionKind::Assign { target, .. } | ExpressionKind::Update(Update { target, .. }) => {
            Some((expression.tokens, target))
        }
        _ => None,
    });
    targets.collect()
}

fn initialisers(tree: &Tree) -> FxHashSet<TokenRange> {
    let mut initialisers = FxHashSet::default();
    for id in tree.expressions.ids() {
        if let ExpressionKind::Initialise(initialise) = &tree.expressions[id].kind {
            let parts = initialise.assignments.iter().chain([&id]);
            initialisers.extend(parts.map(|&part| tree.expressions[part].tokens));
        }
    }
    initialisers
}
