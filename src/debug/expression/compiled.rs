//! One expression as a kernel that the tiny machine can run, checked to have no effect.

use crate::debug::error::{Effect, Error};
use crate::kernel::{
    FixedStates, HostFunction, Kernel, Layout, Names, Node, NodeId, Shape, StateNumber, TailCalls,
};
use crate::notation::Query;

/// What an expression is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is to be looked at, and may write nothing.
    Value,
    /// As a whole it is an assignment, of which the debugger takes the place and the value.
    Assignment,
}

/// An expression that is ready to be evaluated.
pub struct Expression {
    /// Its `start` is the expression, its `root` holds the expression's own states, and its data
    /// are the expression's own strings. Its MASS is the program's, followed by its own cells.
    pub(super) kernel: Kernel,
    pub(super) tail_calls: TailCalls,
    /// The numbers of its own states.
    pub(super) states: Vec<StateNumber>,
    /// The number of cells in the array or the record that it names, if it names one.
    pub(super) length: Option<u32>,
    pub(super) shape: Shape,
}

impl Expression {
    /// Refuses a query that would have an effect on the run.
    pub(super) fn new(query: Query, purpose: Purpose) -> Result<Self, Error> {
        let is_allowed = |node: NodeId| {
            purpose == Purpose::Assignment
                && node == query.root
                && matches!(query.tree[node], Node::Write(..))
        };
        let nodes = query.tree.ids().filter(|&node| !is_allowed(node));
        // A call writes its arguments first, but it is the call that the user should hear of.
        let effects = nodes.filter_map(|node| effect_of(node, &query));
        if let Some(effect) = effects.min_by_key(|&effect| effect == Effect::Write) {
            return Err(Error::Effect(effect));
        }
        // Unlike a program, the user may compute an address in the private range.
        let layout = Layout { public: query.scratch.end, total: query.scratch.end };
        let kernel = Kernel {
            tree: query.tree,
            root: query.conjunction,
            start: query.root,
            layout,
            data: query.strings,
            options: Vec::new(),
            names: Names::default(),
        };
        let tail_calls = TailCalls::new(&kernel, &FixedStates::mentioned_in(&kernel));
        Ok(Self {
            kernel,
            tail_calls,
            states: query.states,
            length: query.length,
            shape: query.shape,
        })
    }
}

/// What one node of `query` would do to the run.
fn effect_of(node: NodeId, query: &Query) -> Option<Effect> {
    let tree = &query.tree;
    match tree[node] {
        Node::Write(address, _) => {
            let cell = tree.number(address).and_then(|number| u32::try_from(number).ok());
            let mut harmless = query.prelude_cells.iter().chain([&query.scratch]);
            let is_harmless = cell.is_some_and(|cell| harmless.any(|cells| cells.contains(&cell)));
            if is_harmless { None } else { Some(Effect::Write) }
        }
        Node::Call(callee) => match tree[callee] {
            // This is how a loop goes round. Which state `a` is shows only when it runs.
            Node::State if !query.states.is_empty() => None,
            Node::Number(number) if query.states.contains(&StateNumber(number)) => None,
            _ => Some(Effect::Call),
        },
        Node::Keep { .. } => Some(Effect::Keep),
        Node::Host(ref call, _) => match call.function {
            HostFunction::Argc | HostFunction::Arg | HostFunction::Seed => None,
            function => Some(Effect::HostCall(function.name())),
        },
        _ => None,
    }
}
