//! States that are costly to compile to native code, each in its own way.
//!
//! Each shape runs at three sizes: one that gets all the effort there is, one that gets less, and one
//! that is at the limit or past it. Without a limit, the first two shapes exceed the memory cap.

use mass::{Config, Engine, Machine, MemoryHost, Outcome, Program};

use crate::{compiled, confined, each};

/// How many cells most shapes use. Native code can cache all of them.
const CELLS: usize = 128;

/// A test for each function from a size to the body of a loop, with its three sizes.
macro_rules! shapes {
    ($($shape:ident: $sizes:expr;)*) => {$(
        mod $shape {
            #[test]
            fn agrees_with_the_interpreter() {
                crate::confined(|| {
                    for size in $sizes {
                        super::agrees(&super::looping(&super::$shape(size)));
                    }
                });
            }
        }
    )*};
}

shapes! {
    branches_over_many_cells: [50, 1_000, 5_000];
    cells_that_are_read_twice: [50, 1_000, 4_000];
    call_sites: [20, 500, 6_000];
    side_exits: [50, 2_000, 18_000];
    truths_that_wait: [20, 150, 2_000];
    loads_that_wait: [20, 500, 3_000];
    large_keeps: [20, 1_000, 6_000];
    one_long_block: [50, 5_000, 25_000];
    nested_loops: [3, 12, 100];
}

/// A program that evaluates `body` three times, in one state that calls itself. Its cells start with
/// different values, and none is 0.
fn looping(body: &str) -> Program {
    let cells = each(CELLS, |i| format!("cell c{i} = {};", i * 37 % 101 + 1));
    compiled(&format!(
        "{cells} cell rounds, sum, row[4096];
         do 1 {{ {body} rounds += 1; rounds < 3 && f(1) }}
         do 2 {{ sum = sum * 3 + 1; }}"
    ))
}

/// The run ends, with the same MASS and the same number of calls on both engines.
#[track_caller]
fn agrees(program: &Program) {
    let [interpreted, native] = [Engine::Interpreter, Engine::Jit].map(|engine| {
        let mut machine = machine(program, engine);
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        machine
    });
    assert_eq!(native.calls(), interpreted.calls());
    assert!(native.mass() == interpreted.mass(), "the MASS differs");
}

fn machine(program: &Program, engine: Engine) -> Machine<MemoryHost> {
    let mut config = Config::default();
    config.engine = engine;
    Machine::new(program, MemoryHost::default(), &config).unwrap()
}

/// The name of a cell that looks unrelated to those of the numbers nearby.
fn cell(number: usize) -> String {
    format!("c{}", (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 57)
}

/// Every cached cell is joined after every branch.
fn branches_over_many_cells(count: usize) -> String {
    each(count, |i| {
        let [x, y, to, from] = [0, 1, 2, 3].map(|offset| cell(4 * i + offset));
        format!("if ({x} < {y}) {{ {to} += {from}; }}")
    })
}

/// Nothing is written between the reads, so Cranelift's optimiser would keep every first one alive.
fn cells_that_are_read_twice(count: usize) -> String {
    let tests = each(2 * count, |i| format!("row[{}] != {} && ", i % count, i + 1));
    format!("{tests} (sum += 1);")
}

/// Each call has side exits, and is an entry point of the function.
fn call_sites(count: usize) -> String {
    format!("row[0] = 2; {}", each(count, |i| format!("f(row[0]); {} += sum;", cell(i))))
}

fn side_exits(count: usize) -> String {
    each(count, |i| format!("sum += {i} / {};", cell(i)))
}

/// `count` operands, each of which waits in a temporary for all the later ones.
fn waiting(count: usize, operand: impl Fn(usize) -> String) -> String {
    format!("sum += {} 1 {};", each(count, |i| format!("{} + (", operand(i))), ")".repeat(count))
}

/// The temporaries live through the branches that make the later truths.
fn truths_that_wait(count: usize) -> String {
    waiting(count, |i| format!("({} & 1 && {} & 2)", cell(2 * i), cell(2 * i + 1)))
}

/// The temporaries live past the side exits of the later loads.
fn loads_that_wait(count: usize) -> String {
    format!("row[c0 + rounds] = 5; {}", waiting(count, |i| format!("row[{} + {i}]", cell(i))))
}

/// Native code copies the cells by a library call, and keeps its temporaries in memory too.
fn large_keeps(count: usize) -> String {
    each(count, |i| format!("keep(&row, 100, {{ row[7] += {}; sum += row[7]; }});", cell(i)))
}

fn one_long_block(count: usize) -> String {
    each(count, |i| format!("{} += {};", cell(2 * i), cell(2 * i + 1)))
}

/// Inlining puts as many of the loops as it can into one function.
fn nested_loops(depth: usize) -> String {
    let loops = each(depth, |i| format!("for (i{i}, rounds, rounds + 1) {{"));
    format!("{loops} {} {}", branches_over_many_cells(20), "}".repeat(depth))
}

#[test]
#[ignore = "slow: more states than get native code"]
fn very_many_states() {
    confined(|| {
        let count = 200_000;
        let states = each(count, |i| format!("do {} {{ sum += 1; }}", i + 2));
        agrees(&compiled(&format!(
            "cell sum; {states} do 1 {{ for (i, 0, {count}) {{ f(2 + i); }} }}"
        )));
    });
}

/// A run with little fuel compiles only some of these states, and interprets the others.
#[test]
fn many_costly_states_in_short_runs() {
    confined(|| {
        let body = branches_over_many_cells(80);
        let cells = each(CELLS, |i| format!("cell c{i} = {i};"));
        let states = each(6, |i| format!("do {} {{ {body} }}", i + 2));
        let program =
            compiled(&format!("{cells} {states} do 1 {{ for (i, 0, 60) {{ f(2 + i % 6); }} }}"));
        let mut interpreted = machine(&program, Engine::Interpreter);
        let mut native = machine(&program, Engine::Jit);
        let mut outcome = Outcome::OutOfFuel;
        while outcome == Outcome::OutOfFuel {
            outcome = interpreted.run(20);
            assert_eq!(native.run(20), outcome);
            assert!(native.mass() == interpreted.mass(), "the MASS differs");
        }
        assert_eq!(outcome, Outcome::Exited(0));
    });
}
