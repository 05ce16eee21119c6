//! The same machine as native code: the same MASS, the same stack, and no native recursion.
//!
//! A state's optimised graph becomes one function. It is entered where the bytecode would be, at the
//! state's start or after one of its calls, and it comes back with the instruction to go on from. So
//! either engine can take over from the other at any call or return.

mod context;
mod native;
mod translate;

use crate::fast::flow::{Graph, Op};
use crate::fast::vm::{Core, NoObserver, Stop};
use crate::host::Host;
use native::NativeCode;

/// A run interprets this many calls before it thinks about native code.
const WARM_UP: u64 = 20_000;
/// The interpreter comes back after this many calls, so that a long loop is noticed.
const SAMPLE: u64 = 2_000;

// Costs in units of about one interpreted instruction. A state is compiled once interpreting it has
// cost about half of what compiling will.
const HAND_OVER_COST: u64 = 20;
const COMPILE_COST: u64 = 200_000;
const COMPILE_COST_PER_OPERATION: u64 = 8_000;

/// A larger state has no inlined code, and the time to compile it would grow faster than its size.
const LARGEST_COMPILED: usize = 20_000;

/// Runs each state as native code or on the interpreter, whichever pays.
#[derive(Default)]
pub struct Jit {
    calls_to_warm_up: u64,
    /// Made when first needed. `Some(None)` if this system cannot have any.
    code: Option<Option<NativeCode>>,
    /// By state.
    costs: Vec<Option<Cost>>,
}

#[derive(Clone, Copy)]
struct Cost {
    /// Of a call of this state, or of one that it has inlined.
    per_call: u64,
    left_until_compiled: u64,
    can_be_compiled: bool,
}

impl Jit {
    /// An engine for `Core::run` that compiles every state when it is first called.
    pub fn run_eagerly(&mut self, core: &mut Core, host: &mut dyn Host) -> Stop {
        self.run(core, host, true)
    }

    /// An engine for `Core::run` that compiles a state once it has kept the interpreter busy.
    pub fn run_where_it_pays(&mut self, core: &mut Core, host: &mut dyn Host) -> Stop {
        if self.calls_to_warm_up == WARM_UP {
            return self.run(core, host, false);
        }
        let fuel = core.fuel;
        let stop = interpret_some(core, host, WARM_UP - self.calls_to_warm_up, false);
        self.calls_to_warm_up += fuel - core.fuel;
        stop
    }

    fn run(&mut self, core: &mut Core, host: &mut dyn Host, is_eager: bool) -> Stop {
        let Some(code) = self.code.get_or_insert_with(|| NativeCode::new(&core.image)) else {
            return core.interpret(host, &mut NoObserver, false);
        };
        self.costs.resize(core.image.flow.states.len(), None);
        loop {
            match code.run(core, host) {
                Stop::HandOver => {}
                Stop::NeedsInterpreter => return interpret_some(core, host, SAMPLE, true),
                stop => return stop,
            }
            let (pc, fuel) = (core.pc, core.fuel);
            let state = core.image.bytecode.optimised_state_at(pc);
            let Some((state, graph)) =
                state.and_then(|id| Some((id, core.image.flow.state(id).optimised.as_ref()?)))
            else {
                return interpret_some(core, host, SAMPLE, true);
            };
            let cost = self.costs[state.index()].get_or_insert_with(|| Cost::of(graph));
            if (is_eager || cost.left_until_compiled == 0)
                && std::mem::take(&mut cost.can_be_compiled)
            {
                code.compile(state, graph);
                continue;
            }
            let stop = interpret_some(core, host, SAMPLE, true);
            let spent = HAND_OVER_COST + (fuel - core.fuel + 1) * cost.per_call;
            cost.left_until_compiled = cost.left_until_compiled.saturating_sub(spent);
            if stop != Stop::HandOver {
                return stop;
            }
        }
    }
}

impl Cost {
    fn of(graph: &Graph) -> Self {
        let (size, inlined) =
            (graph.size(), graph.ops().filter(|op| matches!(op, Op::Enter { .. })).count());
        Self {
            per_call: (size / (inlined + 1)) as u64,
            left_until_compiled: COMPILE_COST + COMPILE_COST_PER_OPERATION * size as u64,
            can_be_compiled: size <= LARGEST_COMPILED,
        }
    }
}

/// Interprets at most `calls` calls. If that is why it stops, the core finds fuel left and goes on.
fn interpret_some(core: &mut Core, host: &mut dyn Host, calls: u64, hands_over: bool) -> Stop {
    let held_back = core.fuel.saturating_sub(calls);
    core.fuel -= held_back;
    let stop = core.interpret(host, &mut NoObserver, hands_over);
    core.fuel += held_back;
    stop
}
