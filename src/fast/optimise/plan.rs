//! Which calls to inline. Callees are settled before their callers, so inner loops come first.

use rustc_hash::FxHashSet;

use crate::fast::flow::{Callee, Flow, Graph, PointId, StateId, Terminator};
use crate::source::with_stack;

// The largest callee, with all that it inlines: any state, a state that is called from a loop or
// from one place only, and a loop that is called from one place only.
const SMALL: usize = 60;
const MIDDLING: usize = 150;
const LARGE: usize = 500;
/// The most that inlining may make of a state.
const LARGEST: usize = 800;
/// How many inlined calls may be inside one another.
const HIGHEST: u8 = 10;
/// How much inlining may add to the whole program.
const GROWTH: usize = 200_000;

pub struct Plan {
    inlined: FxHashSet<PointId>,
    /// By state: whether it can yield false, and whether true.
    truths: Vec<[bool; 2]>,
}

impl Plan {
    pub fn new(flow: &Flow) -> Self {
        let mut callers = vec![0; flow.states.len()];
        for (id, state) in flow.states.iter().enumerate() {
            calls(&state.plain)
                .filter(|call| !call.loops(id))
                .for_each(|call| callers[call.callee.index()] += 1);
        }
        let mut planner = Planner {
            flow,
            plan: Self { inlined: FxHashSet::default(), truths: possible_truths(flow) },
            progress: vec![Progress::Untouched; flow.states.len()],
            growth_left: GROWTH,
            callers,
        };
        // A cycle of calls is cut where it was entered, which had better not be at a loop.
        let mut order: Vec<_> = (0..flow.states.len()).collect();
        order.sort_by_key(|&state| planner.callers[state] == 1);
        order.into_iter().for_each(|state| planner.settle(state));
        planner.plan
    }

    pub fn inlines(&self, call: PointId) -> bool {
        self.inlined.contains(&call)
    }

    /// What a tail call must force: nothing, if its callee can yield nothing else.
    pub fn needed_forcing(&self, callee: Callee, forced: Option<bool>) -> Option<bool> {
        forced.filter(|&truth| match callee {
            Callee::State(state) => self.truths[state.index()][usize::from(!truth)],
            Callee::Computed => true,
        })
    }
}

/// A call of a known state.
struct Call {
    callee: StateId,
    point: PointId,
    /// For a tail call, what it forces.
    tail: Option<Option<bool>>,
}

impl Call {
    fn loops(&self, caller: usize) -> bool {
        self.tail.is_some() && self.callee.index() == caller
    }
}

fn calls(graph: &Graph) -> impl Iterator<Item = Call> {
    graph.blocks.iter().filter_map(|block| {
        let (callee, tail) = match block.terminator {
            Terminator::Call { callee: Callee::State(callee), .. } => (callee, None),
            Terminator::Tail { callee: Callee::State(callee), forced } => (callee, Some(forced)),
            _ => return None,
        };
        Some(Call { callee, point: block.terminator_origin.point, tail })
    })
}

pub fn is_loop(flow: &Flow, state: usize) -> bool {
    calls(&flow.states[state].plain).any(|call| call.loops(state))
}

fn possible_truths(flow: &Flow) -> Vec<[bool; 2]> {
    let mut passes_to = vec![Vec::new(); flow.states.len()];
    let mut found = Vec::new();
    for (id, state) in flow.states.iter().enumerate() {
        for block in &state.plain.blocks {
            match block.terminator {
                Terminator::Return(truth) | Terminator::Tail { forced: Some(truth), .. } => {
                    found.push((id, truth))
                }
                Terminator::Tail { callee: Callee::State(callee), .. } => {
                    passes_to[callee.index()].push(id)
                }
                Terminator::Tail { .. } => found.extend([(id, false), (id, true)]),
                _ => {}
            }
        }
    }
    let mut truths = vec![[false; 2]; flow.states.len()];
    while let Some((state, truth)) = found.pop() {
        if !std::mem::replace(&mut truths[state][usize::from(truth)], true) {
            found.extend(passes_to[state].iter().map(|&caller| (caller, truth)));
        }
    }
    truths
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Untouched,
    Open,
    Settled { size: usize, height: u8 },
}

struct Planner<'a> {
    flow: &'a Flow,
    plan: Plan,
    progress: Vec<Progress>,
    callers: Vec<usize>,
    growth_left: usize,
}

impl Planner<'_> {
    fn settle(&mut self, state: usize) {
        if self.progress[state] != Progress::Untouched {
            return;
        }
        self.progress[state] = Progress::Open;
        let graph = &self.flow.states[state].plain;
        let is_in_a_loop = is_loop(self.flow, state);
        let (mut size, mut height) = (graph.size(), 0);
        for call in calls(graph) {
            let callee = call.callee.index();
            with_stack(|| self.settle(callee));
            let Progress::Settled { size: added, height: below } = self.progress[callee] else {
                continue;
            };
            let allowed = match self.callers[callee] {
                1 if is_loop(self.flow, callee) => LARGE,
                callers if callers == 1 || is_in_a_loop => MIDDLING,
                _ => SMALL,
            };
            if added <= allowed.min(self.growth_left) && size + added <= LARGEST && below < HIGHEST
            {
                self.plan.inlined.insert(call.point);
                self.growth_left -= added;
                (size, height) = (size + added, height.max(below + 1));
            }
        }
        // Inlined, a loop that forces a truth is copied for each truth.
        let forces = |call: Call| {
            call.loops(state)
                && self
                    .plan
                    .needed_forcing(Callee::State(call.callee), call.tail.flatten())
                    .is_some()
        };
        self.progress[state] = Progress::Settled {
            size: if calls(graph).any(forces) { 3 * size } else { size },
            height,
        };
    }
}
