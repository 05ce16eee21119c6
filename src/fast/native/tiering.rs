//! Decides when a state is compiled, and switches between the interpreter and native code.
//!
//! Wherever there is native code, it runs. Elsewhere the interpreter runs up to the next real call
//! or return, and the state that it ran is charged for the time. A state is compiled once it has
//! cost about half of what compiling it will, so a short run compiles nothing and a long one loses
//! little by waiting.
//!
//! A run cannot be interrupted, so whoever wants to answer Ctrl-C gives it little fuel at a time.
//! Many states may become hot within one such run. So a run has a budget for compiling that grows
//! with its fuel, and the states that do not fit wait for a later run.

use super::code::NativeCode;
use super::effort::{Effort, MAX_COST};
use super::group::Group;
use super::weights::weights;
use crate::fast::flow::{Graph, Op, StateId, Terminator};
use crate::fast::vm::{Core, NoObserver, Until, VmStop};
use crate::host::Host;
use crate::kernel::Layout;

/// A machine interprets this many calls before it starts to count what states cost.
const UNCOUNTED_CALLS: u64 = 20_000;
/// The interpreter comes back after this many calls at most, so that a long loop is noticed.
const CALLS_PER_SAMPLE: u64 = 2_000;

// The unit of these costs is about one interpreted instruction.

/// What it costs to leave the interpreter and come back.
const HAND_OVER_COST: u64 = 20;
/// What any state must cost before it is compiled.
const THRESHOLD: u64 = 100_000;
/// What each of its operations adds to that.
const THRESHOLD_PER_OPERATION: u64 = 4_000;

/// Any run may spend [`MAX_COST`] on compiling, and as much again for each time that it has this
/// much fuel. The command line gives a run less than this.
const FUEL_PER_MAX_COST: u64 = 1 << 22;

/// Each function takes whole pages, and may take two of the 65,530 mappings that Linux allows a
/// process by default. The states that become due after this many stay with the interpreter.
const MAX_FUNCTIONS: usize = 20_000;

/// The native code of one machine, and what it needs to know to make more.
#[derive(Default)]
pub struct Jit {
    /// How many of the [`UNCOUNTED_CALLS`] have been made.
    uncounted_calls: u64,
    /// What the current run may still spend on compiling, in the unit of [`Effort::cost`].
    budget: u64,
    /// How many native functions have been made. One may hold several states.
    functions: usize,
    backend: Backend,
    /// Indexed by state. A state gets its profile when the interpreter is first about to run it.
    profiles: Vec<Option<Profile>>,
}

/// Setting Cranelift up takes time, so that waits until it is needed.
#[derive(Default)]
enum Backend {
    #[default]
    NotStarted,
    /// This system cannot have native code.
    Unavailable,
    Ready(Box<NativeCode>),
}

/// When a state is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Policy {
    WhenCalled,
    WhenHot,
}

impl Jit {
    /// Sets the budget for a run that is given `fuel`.
    pub fn start_run(&mut self, fuel: u64) {
        self.budget = MAX_COST.saturating_mul(1 + fuel / FUEL_PER_MAX_COST);
    }

    /// An engine for `Core::run` that compiles every state when it is first called.
    pub fn run_eagerly(&mut self, core: &mut Core, host: &mut dyn Host) -> VmStop {
        self.run(core, host, Policy::WhenCalled)
    }

    /// An engine for `Core::run` that compiles a state once it has kept the interpreter busy.
    pub fn run_where_it_pays(&mut self, core: &mut Core, host: &mut dyn Host) -> VmStop {
        if self.uncounted_calls == UNCOUNTED_CALLS {
            return self.run(core, host, Policy::WhenHot);
        }
        let fuel_before = core.fuel;
        let stop = with_fuel_limit(core, UNCOUNTED_CALLS - self.uncounted_calls, |core| {
            core.interpret(host, &mut NoObserver, Until::Stopped)
        });
        self.uncounted_calls += fuel_before - core.fuel;
        stop
    }

    fn run(&mut self, core: &mut Core, host: &mut dyn Host, policy: Policy) -> VmStop {
        if let Backend::NotStarted = self.backend {
            self.start(core);
        }
        let Backend::Ready(code) = &mut self.backend else {
            return core.interpret(host, &mut NoObserver, Until::Stopped);
        };
        loop {
            match code.run(core, host) {
                VmStop::HandOver => {}
                VmStop::NeedsInterpreter => return interpret_sample(core, host),
                stop => return stop,
            }

            // There is no native code to go on with. Plain code never gets any.
            let Some(state) = core.optimised.state_at(core.pc) else {
                return interpret_sample(core, host);
            };
            let graph = core.image.optimised_graph(state);
            let profile = self.profiles[state.index()].get_or_insert_with(|| Profile::new(graph));
            profile.plan_if_due(policy, graph, core.image.flow.layout);
            if let Stage::Due(effort) = profile.stage
                && effort.cost <= self.budget
                && self.functions < MAX_FUNCTIONS
            {
                let (group, effort) = affordable_partners(core, state, self.budget)
                    .unwrap_or_else(|| (Group::alone(core, state), effort));
                self.budget -= effort.cost;
                self.functions += 1;
                profile.stage = Stage::Settled;
                code.compile(core, &group, effort);
                continue;
            }

            let fuel_before = core.fuel;
            let stop = interpret_sample(core, host);
            profile.charge(fuel_before - core.fuel);
            if stop != VmStop::HandOver {
                return stop;
            }
        }
    }

    fn start(&mut self, core: &Core) {
        self.profiles = vec![None; core.image.flow.states.len()];
        self.backend = match NativeCode::new(core) {
            Some(code) => Backend::Ready(Box::new(code)),
            None => Backend::Unavailable,
        };
    }
}

/// What a state has cost the interpreter so far.
#[derive(Clone, Copy)]
struct Profile {
    /// The mean cost of a call of this state, or of one that it has inlined.
    cost_per_call: u64,
    /// What the state has still to cost before it is due.
    cost_until_hot: u64,
    stage: Stage,
}

/// How far a state is on its way to native code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It has optimised code, and is not hot yet.
    Warm,
    /// It is to be compiled as soon as a run's budget allows.
    Due(Effort),
    /// It has been compiled, or never will be.
    Settled,
}

impl Profile {
    fn new(graph: &Graph) -> Self {
        // Most of the time goes to the inner loops, whose rounds may be much longer than the mean.
        let mut operations = 0;
        let mut calls = 0;
        for (block, weight) in graph.blocks.iter().zip(weights(graph, &graph.loops())) {
            let inlined = block.ops.iter().filter(|(op, _)| matches!(op, Op::Enter { .. }));
            let is_call =
                matches!(block.terminator, Terminator::Call { .. } | Terminator::Tail { .. });
            operations += weight * (block.ops.len() as u64 + 1);
            calls += weight * (inlined.count() as u64 + u64::from(is_call));
        }
        Self {
            cost_per_call: operations / calls.max(1),
            cost_until_hot: THRESHOLD + THRESHOLD_PER_OPERATION * graph.size() as u64,
            stage: Stage::Warm,
        }
    }

    /// Decides how the state is to be compiled, if the time for that has come.
    fn plan_if_due(&mut self, policy: Policy, graph: &Graph, layout: Layout) {
        let is_due = policy == Policy::WhenCalled || self.cost_until_hot == 0;
        if is_due && self.stage == Stage::Warm {
            self.stage = Effort::affordable_for(graph, layout).map_or(Stage::Settled, Stage::Due);
        }
    }

    /// Charges the state for one sample, in which it made `calls` calls.
    fn charge(&mut self, calls: u64) {
        let cost = HAND_OVER_COST + (calls + 1) * self.cost_per_call;
        self.cost_until_hot = self.cost_until_hot.saturating_sub(cost);
    }
}

/// `state` with the states that call it back, unless they would cost more than `budget` together,
/// or would be compiled less well.
fn affordable_partners(core: &Core, state: StateId, budget: u64) -> Option<(Group<'_>, Effort)> {
    let group = Group::with_partners(core, state)?;
    let effort = Effort::affordable_for(&group.graph, core.image.flow.layout)?;
    (effort.optimises && effort.cost <= budget).then_some((group, effort))
}

/// Interprets up to the next real call or return, where native code may be able to take over.
fn interpret_sample(core: &mut Core, host: &mut dyn Host) -> VmStop {
    with_fuel_limit(core, CALLS_PER_SAMPLE, |core| {
        core.interpret(host, &mut NoObserver, Until::CallOrReturn)
    })
}

/// Lets `engine` make at most `calls` calls. If that is why it stops, the core finds that there is
/// fuel left, and goes on.
fn with_fuel_limit(
    core: &mut Core,
    calls: u64,
    engine: impl FnOnce(&mut Core) -> VmStop,
) -> VmStop {
    let withheld = core.fuel.saturating_sub(calls);
    core.fuel -= withheld;
    let stop = engine(core);
    core.fuel += withheld;
    stop
}
