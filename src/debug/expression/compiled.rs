//! One expression as a kernel that the tiny machine can run, checked to have no effect.

use crate::debug::error::{Effect, Error};
use crate::fast::vm::Image;
use crate::kernel::{
    FixedStates, HostFunction, Kernel, Layout, Names, Node, NodeId, StateNumber, TailCalls,
};
use crate::notation::Query;
use crate::source::FileRole;

/// What an expression is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is to be looked at, and may write nothing.
    Value,
    /// As a whole it is an assignment, of which the debugger takes the place and the value.
    Assignment,
}

pub struct Expression {
    /// Its `start` is the expression, its `root` holds the expression's own states, and its data are
    /// the expression's own strings. Its MASS is the program's, followed by its own cells.
    pub(super) kernel: Kernel,
    pub(super) tail_calls: TailCalls,
    /// The numbers of its own states.
    pub(super) states: Vec<StateNumber>,
    /// The length of the array that it names, if it names one.
    pub(super) length: Option<u32>,
}

impl Expression {
    /// Refuses a query that would have an effect on the program in `image`.
    pub(super) fn new(query: Query, purpose: Purpose, image: &Image) -> Result<Self, Error> {
        let is_allowed = |node: NodeId| {
            purpose == Purpose::Assignment
                && node == query.root
                && matches!(query.tree[node], Node::Write(..))
        };
        let nodes = query.tree.ids().filter(|&node| !is_allowed(node));
        // A call writes its arguments first, but it is the call that the user should hear of.
        let effects = nodes.filter_map(|node| effect_of(node, &query, image));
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
        let states = query.states.iter().map(|&(number, _)| number).collect();
        Ok(Self { kernel, tail_calls, states, length: query.length })
    }
}

/// What one node of `query` would do to the run.
fn effect_of(node: NodeId, query: &Query, image: &Image) -> Option<Effect> {
    let tree = &query.tree;
    match tree[node] {
        Node::Write(address, _) => match tree.number(address) {
            Some(address) if address >= query.scratch.start.into() => None,
            Some(address) if is_prelude_cell(address, image) => None,
            _ => Some(Effect::Write),
        },
        Node::Call(callee) => match tree[callee] {
            // This is how a loop goes round. Which state `a` is shows only when it runs.
            Node::State if !query.states.is_empty() => None,
            Node::Number(number) if query.states.iter().any(|(own, _)| own.0 == number) => None,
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

fn is_prelude_cell(address: i64, image: &Image) -> bool {
    image.kernel.data.iter().any(|data| {
        i64::from(data.address.0) == address
            && data.name.is_some()
            && image.sources.file_of(data.span).is_some_and(|file| file.role == FileRole::Prelude)
    })
}
