//! The states that become one native function.
//!
//! Leaving one function for another costs several times what a jump does. So a state is compiled
//! together with those that it calls and that call it back, as the parts of an evaluator or of a
//! parser do. Their graphs are laid end to end, and a call among them is a jump.
//!
//! ```text
//! do even(n) { !n || odd(n - 1) }          blocks 0 to 3 are those of `even`
//! do odd(n) { n && even(n - 1) }           blocks 4 to 7 are those of `odd`
//! ```
//!
//! No temporary holds a value across a call, so the graphs share their temporaries.

use crate::fast::flow::{BlockId, Callee, Graph, StateId, Terminator};
use crate::fast::vm::{Core, OptimisedMap, Pc};

/// The search for a state's partners stops once it has met states with so many operations.
const MAX_OPERATIONS: usize = 1_500;

/// One or more states whose optimised code a machine has, as one graph.
pub struct Group<'a> {
    /// The members' graphs, end to end. Each keeps the order of its blocks, and has no edge to
    /// another's.
    pub graph: Graph,
    /// They are in the order of their blocks.
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    state: StateId,
    /// Its entry block.
    first_block: BlockId,
    map: &'a OptimisedMap,
}

impl<'a> Group<'a> {
    /// The group of `state` alone.
    pub fn alone(core: &'a Core, state: StateId) -> Self {
        Self::of(core, &[state])
    }

    /// The group of `state` and the states that are in a cycle of calls with it, if there are any.
    pub fn with_partners(core: &'a Core, state: StateId) -> Option<Self> {
        let mut others = reached_from(core, state);
        let mut members = vec![state];
        let calls_any = |caller, callees: &[StateId]| {
            real_callees(core.image.optimised_graph(caller)).any(|callee| callees.contains(&callee))
        };
        while let Some(position) = others.iter().position(|&other| calls_any(other, &members)) {
            members.push(others.remove(position));
        }
        (members.len() > 1).then(|| Self::of(core, &members))
    }

    fn of(core: &'a Core, states: &[StateId]) -> Self {
        let mut group = Self { graph: Graph::default(), members: Vec::new() };
        for &state in states {
            let first_block = BlockId(group.graph.blocks.len() as u32);
            let graph = core.image.optimised_graph(state);
            for mut block in graph.blocks.iter().cloned() {
                for target in block.terminator.targets_mut() {
                    target.0 += first_block.0;
                }
                group.graph.add(block);
            }
            group.graph.temporaries = group.graph.temporaries.max(graph.temporaries);
            let map = core.optimised.map_of(state).expect("a member has optimised code");
            group.members.push(Member { state, first_block, map });
        }
        group
    }

    /// The entry block of each member.
    pub fn entries(&self) -> impl Iterator<Item = BlockId> {
        self.members.iter().map(|member| member.first_block)
    }

    /// The block that a call of `callee` goes to, if that is a member.
    pub fn entry_of(&self, callee: Callee) -> Option<BlockId> {
        let member = self.members.iter().find(|member| callee == Callee::State(member.state))?;
        Some(member.first_block)
    }

    /// The instruction for the operation or the terminator at `position` in `block`.
    pub fn pc(&self, block: BlockId, position: usize) -> Pc {
        let started = self.members.partition_point(|member| member.first_block <= block);
        let member = &self.members[started - 1];
        member.map.pc(BlockId(block.0 - member.first_block.0), position)
    }
}

/// The nearest other states that calls lead to from `root`, among those with optimised code.
fn reached_from(core: &Core, root: StateId) -> Vec<StateId> {
    let size_of = |state| core.image.optimised_graph(state).size();
    let mut reached = vec![root];
    let mut operations = size_of(root);
    let mut searched = 0;
    while let Some(&caller) = reached.get(searched)
        && operations < MAX_OPERATIONS
    {
        searched += 1;
        for callee in real_callees(core.image.optimised_graph(caller)) {
            if core.optimised.extent(callee).is_some()
                && !reached.contains(&callee)
                && operations + size_of(callee) <= MAX_OPERATIONS
            {
                operations += size_of(callee);
                reached.push(callee);
            }
        }
    }
    reached.split_off(1)
}

/// The known states that `graph` calls without having inlined them.
fn real_callees(graph: &Graph) -> impl Iterator<Item = StateId> {
    graph.blocks.iter().filter_map(|block| match block.terminator {
        Terminator::Call { callee: Callee::State(state), .. }
        | Terminator::Tail { callee: Callee::State(state), .. } => Some(state),
        _ => None,
    })
}
