//! Nesting: 10,000, in the source and after expansion.

use crate::{compiled, confined, each, is_refused, nest, prints, showing};

const TOO_DEEP: &str = "deeper than the limit of 10000";

#[test]
fn brackets_at_the_limit_and_past_it() {
    // The state's block and the call of `print` are two levels.
    confined(|| {
        prints(&showing(&nest("(", "7", ")", 9_998)), 7);
        is_refused(&showing(&nest("(", "7", ")", 9_999)), TOO_DEEP);
    });
}

#[test]
fn every_kind_works_just_below() {
    confined(|| {
        prints(&showing(&nest("(R(0) + 1 + ", "0", ")", 9_990)), 9_990);
        prints(&showing(&nest("{ put('a'); ", "1", "}", 9_990)), "a".repeat(9_990) + "1");
        prints(&showing(&nest("~", "R(0)", "", 9_991)), -1);
        prints(&showing(&nest("R(", "0", ")", 9_990)), 0);
        prints(&showing(&nest("keep(0, 1, ", "5", ")", 9_990)), 5);
        prints(&showing(&nest("(R(0) || !R(1) && ", "1", ")", 9_990)), 1);
        prints(&format!("do 2 {{ 1 }} {}", showing(&nest("(f(2) + ", "0", ")", 9_990))), 9_990);
    });
}

#[test]
fn statements_nest_by_the_thousand() {
    confined(|| {
        prints(&format!("do 1 {{ {} }}", nest("if (!R(0)) { ", "put('x');", "}", 3_000)), "x");
        let cases = each(3_000, |n| format!("if (R(0) + 2999 == {n}) {{ print(\"{n}\"); }} else "));
        prints(&format!("do 1 {{ {cases} {{}} }}"), 2_999);
    });
}

#[test]
#[ignore = "slow: native code for 10,000 states"]
fn loops_around_a_recursive_call() {
    let loops = nest("for (i, 0, 1) { ", "R(0) && f(1); put('x');", "}", 9_990);
    confined(move || _ = prints(&format!("do 1 {{ {loops} }}"), "x"));
}

#[test]
fn a_hundred_thousand_of_every_kind() {
    confined(|| {
        let kinds = [("(", ")"), ("{", "}"), ("R(", ")"), ("row[", "]"), ("!", ""), ("- ", "")];
        let more = [("& ", ""), ("loop {", "}"), ("if (1) {} else ", ""), ("(1 + ", ")")];
        for (open, close) in kinds.into_iter().chain(more) {
            is_refused(&showing(&nest(open, "1", close, 100_000)), TOO_DEEP);
            is_refused(&showing(&open.repeat(100_000)), TOO_DEEP);
        }
    });
}

#[test]
fn after_expansion() {
    let program = |depth| {
        let hundred = nest("~", "x", "", 100);
        format!("def deep(x) = {hundred}; {}", showing(&nest("deep(", "R(0)", ")", depth)))
    };
    confined(move || {
        prints(&program(99), 0);
        is_refused(&program(100), TOO_DEEP);
    });
}

#[test]
fn macros_that_nest_and_leave_no_node() {
    confined(|| {
        let brackets = nest("(", "x", ")", 9_000);
        let uses = nest("deep(", "1", ")", 9_000);
        is_refused(&format!("def deep(x) = {brackets}; {}", showing(&uses)), TOO_DEEP);
    });
}

#[test]
fn the_deepest_expansion_reads_back() {
    confined(|| {
        let program = compiled(&showing(&nest("(1 - ", "R(0)", ")", 9_990)));
        prints(&program.expansion().unwrap(), 0);
    });
}

#[test]
fn a_chain_of_a_million_operators_is_not_nesting() {
    confined(|| _ = prints(&showing(&format!("R(0){}", " + 1".repeat(1_000_000))), 1_000_000));
}

#[test]
fn long_logic_and_long_blocks_are_not_nesting() {
    confined(|| {
        prints(&showing(&format!("{}1", "R(0) || ".repeat(30_000))), 1);
        let block = format!("{{ {} }} + R(0)", "R(0) += 1;".repeat(30_000));
        prints(&prints(&showing(&block), 30_000).expansion().unwrap(), 30_000);
    });
}
