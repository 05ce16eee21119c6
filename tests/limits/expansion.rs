//! Macros: 1,000 deep, and 4 million nodes.

use crate::{compiled, confined, each, is_a_clear_report, is_refused, prints, showing};

const TOO_DEEP: &str = "macros call macros deeper than the limit of 1000";
const TOO_LARGE: &str = "the expansion is larger than the limit";

/// `m0` calls `m1`, and so on: `depth` macros, the last of which is the cell `x`.
fn relay(depth: usize) -> String {
    let macros = each(depth - 1, |n| format!("def m{n} = m{};", n + 1));
    format!("cell x = 7; {macros} def m{} = x;", depth - 1)
}

/// `m0` is `first`, and each further macro is two of the one before.
fn doubling(first: &str, times: usize) -> String {
    format!("def m0 = {first}; {}", each(times, |n| format!("def m{} = m{n} + m{n};", n + 1)))
}

#[test]
fn depth_at_the_limit_and_past_it() {
    confined(|| {
        prints(&(relay(1_000) + &showing("{ m0 += 1; } + m0")), 8);
        is_refused(&(relay(1_001) + &showing("m0")), TOO_DEEP);
    });
}

#[test]
fn the_deepest_macro_at_every_depth_of_the_native_stack() {
    confined(|| {
        let blocks = format!("{}{} + x", "{ m0 += 1; ".repeat(500), "}".repeat(500));
        prints(&(relay(1_000) + &showing(&blocks)), 507);
    });
}

#[test]
fn a_macro_that_calls_itself() {
    confined(|| {
        is_refused("def m = m; do 1 { m }", TOO_DEEP);
        is_refused("def m = m; do 1 { m = 1; }", TOO_DEEP);
        is_refused("def m(x) = n(x, x); def n(x, y) = m(x + y); do 1 { m(1) }", TOO_DEEP);
        is_refused("def m = loop { m }; do 1 { m }", TOO_DEEP);
        is_refused("def m = m + m; cell row[m];", TOO_DEEP);
    });
}

#[test]
fn a_macro_that_doubles_60_times() {
    confined(|| is_refused(&(doubling("1", 60) + &showing("m60")), TOO_LARGE));
}

#[test]
#[ignore = "slow: 40 million steps"]
fn doubling_that_leaves_few_nodes() {
    confined(|| {
        let source = relay(900).replace('m', "r") + &doubling("r0", 60) + &showing("m60");
        is_refused(&source, TOO_LARGE);
    });
}

#[test]
#[ignore = "slow: 4 million nodes"]
fn nodes_just_below_the_limit_and_past_it() {
    let chain = |links| showing(&format!("R(0){}", "+1".repeat(links)));
    confined(move || {
        prints(&chain(1_999_950), 1_999_950);
        is_refused(&chain(2_000_000), "limit of 4000000 nodes");
    });
}

#[test]
fn a_macro_that_repeats_an_error_or_a_string() {
    confined(|| {
        let long = "x".repeat(100_000);
        is_refused(&(doubling(&long, 20) + &showing("m20")), "unknown name");
        is_refused(&(doubling(&format!("print(\"{long}%\")"), 20) + &showing("m20")), "format");
        let cells = each(100_000, |n| format!("cell c{n}[] @ 0 = text;"));
        is_refused(&format!("memory 200000; def text = \"{long}\"; {cells}"), "limit of 16 MiB");
    });
}

#[test]
fn an_expansion_too_long_to_read_back_is_not_printed() {
    confined(|| {
        let print = format!("print(\"{}\")", "x".repeat(20_000));
        let program = compiled(&(doubling(&print, 10) + &showing("m10")));
        is_a_clear_report(&program.expansion().unwrap_err().to_string(), "limit of 16 MiB");
    });
}

#[test]
fn options_at_the_limit_and_past_it() {
    let program = |count| each(count, |n| format!("option o{n}: \"\";")) + &showing("o999");
    confined(move || {
        prints(&program(1_000), 0);
        is_refused(&program(1_001), "limit of 1000");
    });
}

#[test]
#[ignore = "slow: 8 million operations"]
fn calls_just_below_the_limit_of_operations_and_past_it() {
    let sum = |calls| format!("do 2 {{ 1 }} {}", showing(&format!("0{}", "+f(2)".repeat(calls))));
    confined(move || {
        prints(&sum(900_000), 900_000);
        is_refused(&sum(1_300_000), "limit of 8000000 operations");
    });
}
