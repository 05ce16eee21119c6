//! The MASS, the stack, and what one host call may write.

use std::fs;

use mass::{Config, Engine, Loader, Machine, MemoryHost, Outcome, Program, SetupError, Source};

use crate::{compiled, confined, faults, is_a_clear_report, is_refused, prints, showing};

const TOO_LARGE: &str = "over the memory limit of 134217728";

/// In bytes.
fn resident_memory() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
}

#[test]
fn the_largest_mass_is_paid_for_only_when_touched() {
    confined(|| {
        let last = showing("W((1 << 27) - 1, 7) + R((1 << 27) - 1)");
        prints(&format!("memory 1 << 27; {last}"), 7);
        assert!(resident_memory() < 100 << 20, "{} bytes", resident_memory());
    });
}

#[test]
fn a_larger_mass() {
    confined(|| {
        is_refused("memory (1 << 27) + 1;", TOO_LARGE);
        is_refused("memory 1 << 27; cell one;", TOO_LARGE);
        is_refused("memory 1 << 27; do 1 { let one = 1; }", TOO_LARGE);
        is_refused("memory 1 << 27; do 1 { \"\" }", TOO_LARGE);
        is_refused("cell x[1 << 26], y[1 << 26];", TOO_LARGE);
        for size in ["1 << 32", "1 << 61", "-1 >>> 1"] {
            is_refused(&format!("cell huge[{size}];"), TOO_LARGE);
            is_refused(&format!("private {size};"), TOO_LARGE);
            is_refused(&format!("option huge[{size}]: \"\";"), TOO_LARGE);
        }
    });
}

struct NoFiles;

impl Loader for NoFiles {
    fn load(&mut self, _from: &str, _path: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}

#[test]
fn a_failed_allocation_is_an_error() {
    confined(|| {
        let main = Source { name: "huge".into(), bytes: "memory 1 << 30; do 1 {}".into() };
        let program = Program::build(main, &mut NoFiles, u64::MAX).unwrap();
        let machine = Machine::new(&program, MemoryHost::default(), &Config::default());
        assert_eq!(machine.unwrap_err(), SetupError::OutOfMemory(1 << 30));

        let program = compiled("memory 1 << 27; do 1 {}");
        let machine = Machine::new(&program, MemoryHost::default(), &Config::default()).unwrap();
        assert_eq!(machine.try_clone().unwrap_err(), SetupError::OutOfMemory(1 << 27));
    });
}

/// Recursion to `depth` frames, in which `call` is no tail call.
fn descent(depth: u64, call: &str) -> String {
    format!("cell n = {depth}; do 1 {{ n -= 1; n && {call}; n += 1; n == {depth} && put('x') }}")
}

#[test]
fn depth_at_the_limit() {
    confined(|| _ = prints(&descent(10_000_000, "f(1)"), "x"));
}

#[test]
fn endless_recursion() {
    confined(|| faults("do 1 { f(1); put('x'); }", "over the limit of 10000000"));
}

#[test]
fn kept_cells_at_the_limit_and_past_it() {
    let keeping =
        |calls: u64| format!("memory 1 << 20; {}", descent(calls + 1, "keep(0, 1 << 20, f(1))"));
    confined(move || {
        prints(&keeping(64), "x");
        faults(&keeping(65), "over the limit of 67108864");
    });
}

#[test]
#[ignore = "slow: 2^26 operands, one at a time"]
fn pending_operands_count_too() {
    let operands = format!("{}f(1){}", "R(0) + (".repeat(100), ")".repeat(100));
    confined(move || faults(&showing(&operands), "over the limit of 67108864"));
}

#[test]
fn a_stack_that_finds_no_memory() {
    confined(|| {
        // With the MASS, this leaves less room than the stack may take.
        let taken = std::hint::black_box(Vec::<u8>::with_capacity(600 << 20));
        faults("memory 1 << 27; do 1 { keep(0, 1 << 20, f(1)) }", "out of stack");
        drop(taken);
    });
}

/// A machine whose stack may have `max_depth` frames.
fn machine_on(engine: Engine, source: &str, max_depth: u64) -> Machine<MemoryHost> {
    let mut config = Config::default();
    config.engine = engine;
    config.max_depth = max_depth;
    Machine::new(&compiled(source), MemoryHost::default(), &config).unwrap()
}

#[track_caller]
fn is_a_fault(outcome: Outcome, cause: &str) {
    let Outcome::Faulted(fault) = outcome else { panic!("{outcome:?}") };
    is_a_clear_report(&fault.to_string(), cause);
}

/// Takes all the address space that is left, but for a few MiB.
fn take_memory() -> Vec<Vec<u8>> {
    let mut taken = Vec::with_capacity(1 << 10);
    loop {
        let mut block = Vec::new();
        if block.try_reserve_exact(4 << 20).is_err() {
            taken.pop();
            return std::hint::black_box(taken);
        }
        taken.push(block);
    }
}

#[test]
fn depth_on_the_tiny_engine() {
    confined(|| {
        // Native recursion to this depth would need more than the thread's 2 MiB.
        let source = descent(100_000, "f(1)");
        let mut at_the_limit = machine_on(Engine::Tiny, &source, 100_000);
        assert_eq!(at_the_limit.run(u64::MAX), Outcome::Exited(0));
        assert_eq!(at_the_limit.host().output(), b"x");
        is_a_fault(machine_on(Engine::Tiny, &source, 99_999).run(u64::MAX), "limit of 99999");
    });
}

#[test]
fn a_deep_stack_moves_to_the_tiny_engine_and_back() {
    confined(|| {
        let mut machine = machine_on(Engine::Jit, &descent(100_000, "f(1)"), 100_000);
        for engine in [Engine::Tiny, Engine::Jit, Engine::Tiny, Engine::Interpreter] {
            assert_eq!(machine.run(24_000), Outcome::OutOfFuel);
            machine.set_engine(engine);
        }
        assert_eq!(machine.run(u64::MAX), Outcome::Exited(0));
        assert_eq!(machine.host().output(), b"x");
        assert_eq!(machine.max_depth(), 100_000);
    });
}

/// It keeps `keeps` times 2^20 cells, and then does `at_the_bottom` in a state of its own.
fn keeping_then(keeps: u64, at_the_bottom: &str) -> String {
    format!(
        "memory 1 << 20; cell n = {keeps};
         do 1 {{ n -= 1; keep(0, 1 << 20, n && f(1) || f(2)) }}
         do 2 {{ {at_the_bottom} }}"
    )
}

#[test]
fn kept_cells_on_the_tiny_engine() {
    confined(|| {
        let run = |keeps| machine_on(Engine::Tiny, &keeping_then(keeps, "exit(7)"), 99).run(99);
        assert_eq!(run(64), Outcome::Exited(7));
        is_a_fault(run(65), "over the limit of 67108864");
    });
}

#[test]
fn a_tiny_stack_that_finds_no_memory() {
    confined(|| {
        let mut machine = machine_on(Engine::Tiny, &keeping_then(64, "0"), 99);
        let taken = take_memory();
        let outcome = machine.run(99);
        drop(taken);
        is_a_fault(outcome, "no more memory");
    });
}

/// A loop of tail calls asks for no memory, so its stack must have the room already.
#[test]
fn a_copied_tiny_stack_has_room_to_go_on() {
    confined(|| {
        let source = keeping_then(12, "W(0, 1 + (2 + (3 + R(0)))) || f(2)");
        let mut original = machine_on(Engine::Interpreter, &source, 99);
        assert_eq!(original.run(15), Outcome::OutOfFuel);
        original.set_engine(Engine::Tiny);
        assert_eq!(original.run(0), Outcome::OutOfFuel);
        let mut clone = original.clone();
        let taken = take_memory();
        let outcomes = [original.run(5), clone.run(5)];
        drop(taken);
        assert_eq!(outcomes, [Outcome::OutOfFuel, Outcome::OutOfFuel]);
    });
}

#[test]
fn a_run_keeps_its_engine_if_there_is_no_memory_to_change() {
    confined(|| {
        let source = keeping_then(12, "put('x') || f(2)");
        for [before, after] in
            [[Engine::Interpreter, Engine::Tiny], [Engine::Tiny, Engine::Interpreter]]
        {
            let mut machine = machine_on(before, &source, 99);
            assert_eq!(machine.run(13), Outcome::OutOfFuel);
            machine.set_engine(after);
            let taken = take_memory();
            let outcome = machine.run(2);
            let could_clone = machine.try_clone().is_ok();
            drop(taken);
            assert_eq!(outcome, Outcome::OutOfFuel);
            assert!(!could_clone);
            assert_eq!(machine.host().output(), b"xxx");
        }
    });
}

#[test]
fn a_keep_larger_than_the_mass() {
    confined(|| {
        faults(&showing("keep(0, 1 << 40, 1)"), "out of range");
        faults(&showing("keep(-1 >>> 1, -1 >>> 1, 1)"), "out of range");
    });
}

#[test]
fn widths() {
    confined(|| {
        prints(r#"do 1 { print("%1048576d", 1); }"#, " ".repeat((1 << 20) - 1) + "1");
        is_refused(r#"do 1 { print("%1048577d", 1); }"#, "over the limit of 1048576");
        for width in ["1048577", "-1048577", "1 << 62", "1 << 63"] {
            faults(&format!(r#"do 1 {{ print("%*d", {width}, 1); }}"#), "limit of 1048576");
        }
        let (fields, values) = ("%-1048576d".repeat(5_000), ", 1".repeat(5_000));
        faults(&format!(r#"do 1 {{ print("{fields}"{values}); }}"#), "limit of 128 MiB");
    });
}

#[test]
fn output_without_end_suspends_a_memory_host() {
    confined(|| {
        let program =
            compiled(&format!(r#"do 1 {{ loop {{ print("{}"); }} }}"#, "x".repeat(1 << 20)));
        let taken = std::hint::black_box(Vec::<u8>::with_capacity(1_500 << 20));
        let mut machine =
            Machine::new(&program, MemoryHost::default(), &Config::default()).unwrap();
        assert_eq!(machine.run(u64::MAX), Outcome::Suspended);
        drop(taken);
    });
}
