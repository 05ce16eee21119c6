//! The kernel's rule for tail calls, which the tiny machine follows, against the compiler's.
//!
//! They differ most easily where something nearly idle stands around a call. Random programs seldom
//! have that, so this tries every pair of such surroundings.

use mass::{Config, Engine, Event, Machine, MemoryHost, Program};

/// Each has a hole, `@`, for a call or for another of these.
const SURROUNDINGS: [&str; 36] = [
    "@",
    "!(@)",
    "-(@)",
    "(@) & 0",
    "0 & (@)",
    "(@) + 0",
    "(@) + 1",
    "(@) | R(1)",
    "R(1) | (@)",
    "R(1) < (@)",
    "(@) < R(1)",
    "(@) * R(1)",
    "(@) / 2",
    "(@) / R(2)",
    "(@) - a",
    "R(@)",
    "within(@, 9)",
    "keep(0, 0, @)",
    "keep(0, 1, @)",
    "(@) && 0",
    "(@) && 1",
    "(@) || 1",
    "(@) || 0",
    "R(2) && (@)",
    "(@) && R(1)",
    "(@) || R(1) && 0",
    "(@) || R(1) < a && 0",
    "(@) || R(1) + 0 && 0",
    "(@) || R(1) + R(2) && 0",
    "(@) || R(R(1)) && 0",
    "(@) || R(9999) & 0",
    "(@) || ~R(1) && 0",
    "(@) || W(1, 0)",
    "(@) || 1 || W(1, 0)",
    "(@) || a - 1",
    "(@) || a == 7 && W(1, 0)",
];

fn events(program: &Program, engine: Engine) -> Vec<Event> {
    let mut config = Config::default();
    config.engine = engine;
    let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
    std::iter::from_fn(|| machine.step().ok()).collect()
}

#[test]
fn both_make_the_same_calls_tail_calls() {
    let (mut tail_calls, mut other_calls) = (0, 0);
    for outer in SURROUNDINGS {
        for inner in SURROUNDINGS {
            let body = outer.replace('@', &inner.replace('@', "f(2)"));
            // State 1 has code of its own, and state 5 runs the general copy.
            for start in ["1", "argc() + 4"] {
                let source =
                    format!("cell two @ 2 = 2; start {start}; main {{ a == 2 || {body} }}");
                let program = Program::compile("case.mass", &*source).unwrap();
                let expected = events(&program, Engine::Interpreter);
                assert_eq!(events(&program, Engine::Tiny), expected, "{source}");
                match expected[1] {
                    Event::Tail(_) => tail_calls += 1,
                    _ => other_calls += 1,
                }
            }
        }
    }
    assert!(tail_calls > 200 && other_calls > 200, "{tail_calls} and {other_calls}");
}
