//! Decides which calls to inline.
//!
//! The planner walks the call graph depth first and plans each callee before its caller, so it
//! knows how large the callee is with all that it inlines in turn. Inner loops therefore get the
//! first share of the budget. A callee that is still being planned is part of a cycle, and stays a
//! call. The states of a [`Procedure`] are planned together, as if they were one.
//!
//! ```text
//! do 1 { f(2); f(3); x += 1; }         planned last, and inlines both of its calls
//! do 2 { x += 2; }                     planned first
//! do 3 { f(2); x && f(3); x += 3; }    inlines its call of 2, but not its call of itself
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::direct_calls::{count_call_sites, direct_calls, is_loop};
use super::guess::Guesses;
use super::procedures::{Procedure, Procedures};
use crate::fast::flow::{Callee, Flow, PointId, StateId, Terminator};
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
/// A loop that forces a truth may be copied unforced, forced to false and forced to true.
const COPIES_WITH_FORCING: usize = 3;

/// What the inliner needs to know about the whole program.
pub struct InlinePlan {
    /// The calls to inline, wherever their caller is copied to.
    inlined: FxHashSet<PointId>,
    /// For each computed call among those, the callees to test for and to inline.
    guessed: FxHashMap<PointId, Vec<StateId>>,
    /// The truths that each state can yield, indexed by state.
    results: Vec<Truths>,
    procedures: Procedures,
}

impl InlinePlan {
    /// Plans every call of `flow`.
    pub fn new(flow: &Flow, guesses: &Guesses) -> Self {
        let call_sites = count_call_sites(flow);
        let procedures = Procedures::find(flow, &call_sites);
        let mut planner = Planner {
            flow,
            guesses,
            procedures: &procedures,
            plan: Self {
                procedures: Procedures::default(),
                inlined: FxHashSet::default(),
                guessed: FxHashMap::default(),
                results: possible_results(flow),
            },
            progress: vec![Progress::NotStarted; flow.states.len()],
            call_sites,
            growth_left: MAX_GROWTH,
        };
        // A cycle is cut at the state where the walk enters it. A state with one call site is often
        // a loop that belongs inside its caller, so the walk starts from those last.
        let mut order: Vec<_> = flow.state_ids().collect();
        order.sort_by_key(|state| planner.call_sites[state.index()] == 1);
        for state in order {
            planner.plan_state(state);
        }
        let plan = planner.plan;
        Self { procedures, ..plan }
    }

    /// Whether the call at this point of plain code is to be inlined.
    pub fn inlines(&self, call: PointId) -> bool {
        self.inlined.contains(&call)
    }

    /// The states that `root` is not to inline in its own frame, although the plan would elsewhere.
    pub fn left_out_of(&self, root: StateId) -> FxHashSet<StateId> {
        self.procedures.of(root).map(|procedure| procedure.left_out_of(root)).unwrap_or_default()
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
    procedures: &'a Procedures,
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
        if let Some(procedure) = self.procedures.of(state) {
            return self.plan_procedure(procedure);
        }
        self.progress[state.index()] = Progress::Started;
        let mut extent = Extent { operations: self.flow.plain(state).size(), nesting: 0 };
        self.plan_calls(state, is_loop(self.flow, state), &mut extent);
        if self.jumps_with_forcing(state, |callee| callee == state) {
            extent.operations *= COPIES_WITH_FORCING;
        }
        self.progress[state.index()] = Progress::Planned(extent);
    }

    /// Inlines all the jumps within `procedure`, and decides for its other calls.
    fn plan_procedure(&mut self, procedure: &Procedure) {
        for &state in &procedure.states {
            self.progress[state.index()] = Progress::Started;
            let jumps =
                direct_calls(self.flow.plain(state)).filter(|call| procedure.has_part(call.callee));
            self.plan.inlined.extend(jumps.map(|jump| jump.point));
        }
        // Its own size counts only up to half the limit, so even a large one can inline callees.
        // The calls in its loops get the first share.
        let counted = procedure.size.min(MAX_CALLER_SIZE / 2);
        let mut extent = Extent { operations: counted, nesting: 0 };
        let in_loops = procedure.states_in_loops();
        for is_in_loop in [true, false] {
            for &state in procedure.states.iter().filter(|it| in_loops.contains(it) == is_in_loop) {
                self.plan_calls(state, is_in_loop, &mut extent);
            }
        }
        extent.operations += procedure.size - counted;
        let is_part = |callee| procedure.has_part(callee);
        if procedure.states.iter().any(|&state| self.jumps_with_forcing(state, is_part)) {
            extent.operations *= COPIES_WITH_FORCING;
        }
        for &state in &procedure.states {
            self.progress[state.index()] = Progress::Planned(extent);
        }
    }

    /// Decides for each call in `state`, and adds those that it inlines to `caller`.
    fn plan_calls(&mut self, state: StateId, is_in_loop: bool, caller: &mut Extent) {
        let graph = self.flow.plain(state);
        for call in direct_calls(graph) {
            let may_loop =
                is_loop(self.flow, call.callee) || self.procedures.of(call.callee).is_some();
            let limit = match self.call_sites[call.callee.index()] {
                1 if may_loop => LARGE_CALLEE,
                1 => MEDIUM_CALLEE,
                _ if is_in_loop => MEDIUM_CALLEE,
                _ => SMALL_CALLEE,
            };
            self.inline_if_it_fits(call.point, call.callee, limit, caller);
        }
        for block in &graph.blocks {
            let point = block.terminator_origin.point;
            for &callee in self.guesses.at_end_of(block) {
                if self.inline_if_it_fits(point, callee, SMALL_CALLEE, caller) {
                    self.plan.guessed.entry(point).or_default().push(callee);
                }
            }
        }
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

    /// Whether `state` forces a truth in a tail call of a state that `is_target`.
    fn jumps_with_forcing(&self, state: StateId, is_target: impl Fn(StateId) -> bool) -> bool {
        direct_calls(self.flow.plain(state)).any(|call| {
            call.is_tail
                && is_target(call.callee)
                && self.plan.needed_forcing(Callee::State(call.callee), call.forced).is_some()
        })
    }
}
