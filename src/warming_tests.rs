//! Which states a machine lowers and optimises, and when. Results cannot show that, so these tests
//! look inside.

use crate::kernel::StateNumber;
use crate::{Config, Engine, Machine, MemoryHost, Outcome, Program};

/// State 2 goes round `R(0)` times, and state 3 is called once before it and twice after it.
const ROUNDS: &str = "
    do 1 { f(R(1) + 3); f(2); f(R(1) + 3); f(R(1) + 3); R(2) += 1; }
    do 2 { R(0) -= 1; R(0) > 0 && f(2) }
    do 3 { R(3) += 7 * 11; }
    do 4 { R(4) = 1; }";

const NONE: [i64; 0] = [];

fn start(program: &Program, engine: Engine, rounds: i64) -> Machine<MemoryHost> {
    let config = Config { engine, ..Config::default() };
    let mut machine = Machine::new(program, MemoryHost::default(), &config).unwrap();
    machine.mass_mut()[0] = rounds;
    machine
}

/// The numbers of the states that `machine` has optimised code for.
fn optimised(machine: &Machine<MemoryHost>) -> Vec<i64> {
    let flow = &machine.core.image.flow;
    let states = flow.state_ids().filter(|&state| machine.core.optimised.extent(state).is_some());
    let mut numbers: Vec<_> = states.filter_map(|state| flow.state(state).number).collect();
    numbers.sort_unstable();
    numbers.into_iter().map(|StateNumber(number)| number).collect()
}

fn optimised_by_run(engine: Engine, rounds: i64) -> Vec<i64> {
    let program = Program::compile("rounds.mass", ROUNDS).unwrap();
    let mut machine = start(&program, engine, rounds);
    assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
    assert_eq!(machine.mass()[..5], [0, 0, 1, 3 * 77, 0]);
    optimised(&machine)
}

#[test]
fn a_state_is_optimised_once_it_is_warm() {
    for engine in [Engine::Interpreter, Engine::Auto] {
        let warm = i64::from(Config::default().warm_calls);
        assert_eq!(optimised_by_run(engine, warm - 1), NONE);
        assert_eq!(optimised_by_run(engine, warm), [2]);
    }
}

#[test]
fn a_short_run_lowers_only_the_states_that_it_calls() {
    let program = Program::compile("rounds.mass", ROUNDS).unwrap();
    let flow = &program.image.flow;
    let lowered = || {
        let states = flow.state_ids().filter(|&state| flow.is_lowered(state));
        states.filter_map(|state| Some(flow.state(state).number?.0)).collect::<Vec<_>>()
    };
    let mut machine = start(&program, Engine::Auto, 5);
    assert_eq!(lowered(), NONE);
    assert_eq!(machine.run(2), Outcome::OutOfFuel);
    assert_eq!(lowered(), [1, 3]);

    let mut clone = machine.clone();
    assert_eq!(clone.run(u64::MAX), Outcome::Exited(0));
    assert_eq!(lowered(), [1, 2, 3]);
    assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
    assert_eq!(machine.mass(), clone.mass());
}

#[test]
fn a_large_program_is_not_optimised_for_a_short_run() {
    let source = format!("{ROUNDS} do 5 {{ {} }}", "R(5) += 1;".repeat(1000));
    let program = Program::compile("large.mass", source).unwrap();
    let nodes = program.kernel().tree.size() as i64;
    for (rounds, expected) in [(nodes / 2, &NONE[..]), (2 * nodes, &[2])] {
        let mut machine = start(&program, Engine::Interpreter, rounds);
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        assert_eq!(optimised(&machine), expected);
    }
}

#[test]
fn threads_lower_one_program_in_different_orders() {
    let states: String =
        (2..200).map(|n| format!("do {n} {{ print(\"%d \", R(1) + {n}); }}")).collect();
    let first = "do 1 { for (i, 0, 198) { f(2 + (i + R(0)) % 198); } }";
    let program = Program::compile("many.mass", format!("{first} {states}")).unwrap();
    std::thread::scope(|scope| {
        for shift in [0, 50, 100, 150] {
            let mut machine = start(&program, Engine::Auto, shift);
            scope.spawn(move || {
                assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
                let numbers = (0..198).map(|i| format!("{} ", 2 + (i + shift) % 198));
                assert_eq!(machine.host().output(), numbers.collect::<String>().as_bytes());
            });
        }
    });
}

#[test]
fn a_long_run_optimises_a_state_that_is_called_again() {
    assert_eq!(optimised_by_run(Engine::Auto, 1_000_000), [2, 3]);
}

#[test]
fn native_code_from_the_first_call_optimises_only_what_runs() {
    assert_eq!(optimised_by_run(Engine::Jit, 1), [1, 2, 3]);
}

#[test]
fn a_machine_is_not_affected_by_its_clone_or_by_other_machines() {
    let program = Program::compile("rounds.mass", ROUNDS).unwrap();
    program.optimise_all();
    let mut original = start(&program, Engine::Interpreter, 1_000_000);
    assert_eq!(original.run(10), Outcome::OutOfFuel);
    assert_eq!(optimised(&original), NONE);
    assert_eq!(original.run(1_000), Outcome::OutOfFuel);

    let mut clone = original.clone();
    assert_eq!(clone.run(u64::MAX), Outcome::Exited(0));
    assert_eq!((optimised(&original), optimised(&clone)), (vec![2], vec![2, 3]));
    assert_eq!(original.run(u64::MAX), Outcome::Exited(0));
    assert_eq!(original.mass(), clone.mass());
}

#[test]
fn the_slots_grow_for_more_constants_than_they_have_room_for() {
    let additions: String = (0..10_000).map(|n| format!("R(1) += {};", 1000 + n)).collect();
    let source = format!("do 1 {{ {additions} R(0) -= 1; R(0) && f(1) }}");
    let program = Program::compile("constants.mass", source).unwrap();
    let mut machine = start(&program, Engine::Interpreter, 300);
    let room = machine.core.slots.capacity();
    assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
    assert!(machine.core.slots.len() > room);
    assert_eq!(machine.mass()[1], 300 * (1000..11_000).sum::<i64>());
}

#[test]
fn a_state_that_inlines_as_much_as_it_may_finds_its_temporaries() {
    let term = "R(R(1) + R(2) * R(3))";
    let callee = [term; 12].join(" ^ ");
    let source =
        format!("do 1 {{ {} }} do 2 {{ R(5) = {callee}; }}", "f(2); R(6) += 1;".repeat(40));
    let program = Program::compile("temporaries.mass", source).unwrap();
    let mut machine = start(&program, Engine::Jit, 0);
    assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
    assert!(optimised(&machine).contains(&1));
}
