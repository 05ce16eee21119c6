//! Decides which calls to inline.
//!
//! The planner walks the call graph depth first and plans each callee before its caller, so it
//! knows how large the callee is with all that it inlines in turn. Inner loops therefore get the
//! first share of the budget. A callee that is still being planned is part of a cycle, and stays a
//! call.
//!
//! ```text
//! do 1 { f(2); f(3); x += 1; }         planned last, and inlines both of its calls
//! do 2 { x += 2; }                     planned first
//! do 3 { f(2); x && f(3); x += 3; }    inlines its call of 2, but not its call of itself
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::guess::Guesses;
use crate::fast::flow::{Callee, Flow, Graph, PointId, StateId, Terminator};
use crate::source::with_stack;

/// Any callee of up to this many operations is inlined.
const SMALL_CALLEE: usize = 60;
/// The limit for a callee that has only one call site, or is called from a loop.
const MEDIUM_CALLEE: usize = 150;
/// The limit for a callee that is a loop and has only one call site.
const LARGE_CALLEE: usize = 500;
/// Inlining does not grow a state past this many operations.
const MAX_CALLER_SIZE: usize = 800;
/// How many inlined calls may be nested in one another.
const MAX_NESTING: u8 = 10;
/// How many operations inlining may add to the whole program.
const MAX_GROWTH: usize = 200_000;

/// What the inliner needs to know about the whole program.
pub struct InlinePlan {
    /// The calls to inline, wherever their caller is copied to.
    inlined: FxHashSet<PointId>,
    /// For each computed call among those, the callees to test for and to inline.
    guessed: FxHashMap<PointId, Vec<StateId>>,
    /// The truths that each state can yield, indexed by state.
    results: Vec<Truths>,
}

impl InlinePlan {
    /// Plans every call of `flow`.
    pub fn new(flow: &Flow, guesses: &Guesses) -> Self {
        let mut planner = Planner {
            flow,
            guesses,
            plan: Self {
                inlined: FxHashSet::default(),
                guessed: FxHashMap::default(),
                results: possible_results(flow),
            },
            progress: vec![Progress::NotStarted; flow.states.len()],
            call_sites: count_call_sites(flow),
            growth_left: MAX_GROWTH,
        };
        // A cycle is cut at the state where the walk enters it. A state with one call site is often
        // a loop that belongs inside its caller, so the walk starts from those last.
        let mut order: Vec<_> = flow.state_ids().collect();
        order.sort_by_key(|state| planner.call_sites[state.index()] == 1);
        for state in order {
            planner.plan_state(state);
        }
        planner.plan
    }

    /// Whether the call at this point of plain code is to be inlined.
    pub fn inlines(&self, call: PointId) -> bool {
        self.inlined.contains(&call)
    }

    /// The callees that the computed call at this point of plain code is to test for.
    pub fn guesses(&self, call: PointId) -> &[StateId] {
        self.guessed.get(&call).map_or(&[], Vec::as_slice)
    }

    /// The truth that a tail call has to force. It need not force the only truth that its callee
    /// can yield.
    pub fn needed_forcing(&self, callee: Callee, forced: Option<bool>) -> Option<bool> {
        forced.filter(|&truth| match callee {
            Callee::State(state) => self.results[state.index()].contains(!truth),
            Callee::Computed => true,
        })
    }
}

/// Whether `state` makes a tail call of itself.
pub fn is_loop(flow: &Flow, state: StateId) -> bool {
    direct_calls(flow.plain(state)).any(|call| call.repeats(state))
}

/// A call whose callee is known at compile time.
struct DirectCall {
    callee: StateId,
    point: PointId,
    is_tail: bool,
    /// The truth that a tail call forces on its caller's result.
    forced: Option<bool>,
}

impl DirectCall {
    /// Whether this call in `caller` starts the next round of a loop.
    fn repeats(&self, caller: StateId) -> bool {
        self.is_tail && self.callee == caller
    }
}

fn direct_calls(graph: &Graph) -> impl Iterator<Item = DirectCall> {
    graph.blocks.iter().filter_map(|block| {
        let point = block.terminator_origin.point;
        match block.terminator {
            Terminator::Call { callee: Callee::State(callee), .. } => {
                Some(DirectCall { callee, point, is_tail: false, forced: None })
            }
            Terminator::Tail { callee: Callee::State(callee), forced } => {
                Some(DirectCall { callee, point, is_tail: true, forced })
            }
            _ => None,
        }
    })
}

/// How many call sites each state has, not counting those by which a loop repeats.
fn count_call_sites(flow: &Flow) -> Vec<usize> {
    let mut counts = vec![0; flow.states.len()];
    for caller in flow.state_ids() {
        for call in direct_calls(flow.plain(caller)) {
            if !call.repeats(caller) {
                counts[call.callee.index()] += 1;
            }
        }
    }
    counts
}

/// A subset of false and true.
#[derive(Clone, Copy, Default)]
struct Truths([bool; 2]);

impl Truths {
    fn contains(self, truth: bool) -> bool {
        self.0[usize::from(truth)]
    }

    fn insert(&mut self, truth: bool) {
        self.0[usize::from(truth)] = true;
    }
}

/// The truths that each state can yield: its own, and those of the states that it tail-calls.
fn possible_results(flow: &Flow) -> Vec<Truths> {
    let mut tail_callers = vec![Vec::new(); flow.states.len()];
    let mut worklist = Vec::new();
    for state in flow.state_ids() {
        for block in &flow.plain(state).blocks {
            match block.terminator {
                Terminator::Return(truth) | Terminator::Tail { forced: Some(truth), .. } => {
                    worklist.push((state, truth));
                }
                Terminator::Tail { callee: Callee::State(callee), .. } => {
                    tail_callers[callee.index()].push(state);
                }
                Terminator::Tail { callee: Callee::Computed, .. } => {
                    worklist.extend([(state, false), (state, true)]);
                }
                _ => {}
            }
        }
    }
    let mut results = vec![Truths::default(); flow.states.len()];
    while let Some((state, truth)) = worklist.pop() {
        if !results[state.index()].contains(truth) {
            results[state.index()].insert(truth);
            worklist.extend(tail_callers[state.index()].iter().map(|&caller| (caller, truth)));
        }
    }
    results
}

/// How far the walk has got with a state.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    NotStarted,
    Started,
    Planned(Extent),
}

/// How large a state is together with all that it inlines.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Extent {
    operations: usize,
    /// How deeply its inlined calls are nested.
    nesting: u8,
}

/// The depth-first walk. Its vectors are indexed by state.
struct Planner<'a> {
    flow: &'a Flow,
    guesses: &'a Guesses,
    plan: InlinePlan,
    progress: Vec<Progress>,
    call_sites: Vec<usize>,
    growth_left: usize,
}

impl Planner<'_> {
    /// Plans the callees of `state`, and decides for each of its calls.
    fn plan_state(&mut self, state: StateId) {
        if self.progress[state.index()] != Progress::NotStarted {
            return;
        }
        self.progress[state.index()] = Progress::Started;
        let graph = self.flow.plain(state);
        let usual_limit = if is_loop(self.flow, state) { MEDIUM_CALLEE } else { SMALL_CALLEE };
        let mut caller = Extent { operations: graph.size(), nesting: 0 };
        for call in direct_calls(graph) {
            let limit = match self.call_sites[call.callee.index()] {
                1 if is_loop(self.flow, call.callee) => LARGE_CALLEE,
                1 => MEDIUM_CALLEE,
                _ => usual_limit,
            };
            self.inline_if_it_fits(call.point, call.callee, limit, &mut caller);
        }
        for block in &graph.blocks {
            let point = block.terminator_origin.point;
            for &callee in self.guesses.at_end_of(block) {
                if self.inline_if_it_fits(point, callee, SMALL_CALLEE, &mut caller) {
                    self.plan.guessed.entry(point).or_default().push(callee);
                }
            }
        }
        if self.repeats_with_forcing(state) {
            // The inliner may copy it three times: unforced, forced to false and forced to true.
            caller.operations *= 3;
        }
        self.progress[state.index()] = Progress::Planned(caller);
    }

    /// Plans `state`, and then inlines it at `call` if it has at most `limit` operations and the
    /// caller has room for it. Returns whether it did.
    fn inline_if_it_fits(
        &mut self,
        call: PointId,
        state: StateId,
        limit: usize,
        caller: &mut Extent,
    ) -> bool {
        with_stack(|| self.plan_state(state));
        let Progress::Planned(callee) = self.progress[state.index()] else { return false };
        let fits = callee.operations <= limit.min(self.growth_left)
            && caller.operations + callee.operations <= MAX_CALLER_SIZE
            && callee.nesting < MAX_NESTING;
        if fits {
            self.plan.inlined.insert(call);
            self.growth_left -= callee.operations;
            caller.operations += callee.operations;
            caller.nesting = caller.nesting.max(callee.nesting + 1);
        }
        fits
    }

    /// Whether `state` is a loop that forces a truth when it goes round.
    fn repeats_with_forcing(&self, state: StateId) -> bool {
        direct_calls(self.flow.plain(state)).any(|call| {
            call.repeats(state)
                && self.plan.needed_forcing(Callee::State(state), call.forced).is_some()
        })
    }
}
