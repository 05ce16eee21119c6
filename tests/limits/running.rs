//! The MASS, the stack, and what one host call may write.

use std::fs;

use mass::{Config, Loader, Machine, MemoryHost, Outcome, Program, SetupError, Source};

use crate::{compiled, confined, faults, is_refused, prints, showing};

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
