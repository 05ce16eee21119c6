//! Programs that are large in one way each. At the larger size, a stage that is quadratic in that
//! way runs out of memory, or takes hours.

use crate::{confined, each, prints, showing};

/// A test at 1,000 and a slow one at 100,000, for each function from a size to a program that
/// prints that size.
macro_rules! shapes {
    ($($shape:ident)*) => {$(
        mod $shape {
            use super::*;

            #[test]
            fn small() {
                confined(|| _ = prints(&$shape(1_000), 1_000));
            }

            #[test]
            #[ignore = "slow: a very large program"]
            fn large() {
                confined(|| _ = prints(&$shape(100_000), 100_000));
            }
        }
    )*};
}

shapes! {
    states guards locals_around_recursion parameters macro_parameters cells branches pending_calls
    makers_of_callbacks results_before_main guard_clauses exits_from_a_loop arms_with_exits
    returned_calls
}

fn states(n: usize) -> String {
    let states = each(n, |i| format!("do s{i} {{ s{}(); R(0) += 1; }}", i + 1));
    format!("{states} do s{n} {{}} {}", showing("f(s0) + R(0)"))
}

fn guards(n: usize) -> String {
    let conjuncts = each(n - 1, |i| format!("(a - {} || f(a + 1)) && ", i + 1));
    format!("main {{ {conjuncts} print(\"%d\", a) }}")
}

/// Every other one is needed after each call.
fn locals_around_recursion(n: usize) -> String {
    let locals = each(n, |i| format!("let x{i} = R(0) + 2;"));
    let (calls, uses) = ("R(0) && f(1);".repeat(n / 10), each(n / 2, |i| format!("x{} + ", 2 * i)));
    format!("do 1 {{ {locals} {calls} print(\"%d\", {uses} 0); }}")
}

fn parameters(n: usize) -> String {
    let (names, sum) = (each(n, |i| format!("p{i},")), each(n, |i| format!("p{i} + ")));
    let call = showing(&format!("sum({})", "R(0) + 1,".repeat(n)));
    format!("do sum({names}) -> r {{ R(0) && sum({names}); r = {sum} 0; }} {call}")
}

fn macro_parameters(n: usize) -> String {
    let (names, sum) = (each(n, |i| format!("p{i},")), each(n, |i| format!("p{i} + ")));
    format!("def sum({names}) = {sum} 0; {}", showing(&format!("sum({})", "1,".repeat(n))))
}

fn cells(n: usize) -> String {
    each(n, |i| format!("cell c{i} = 1;")) + &showing(&(each(n, |i| format!("c{i} + ")) + "0"))
}

fn branches(n: usize) -> String {
    let branches = each(n, |i| format!("if (x == {i}) {{ x += 1; }} else {{ x = 0; }}"));
    format!("cell x; {}", showing(&format!("{{ {branches} }} + x")))
}

/// Each gives the other truth than the one before it, which would nest them.
fn guard_clauses(n: usize) -> String {
    let guards = each(n, |i| format!("if (x != {i}) {{ return {}; }} x += 1;", i % 2));
    format!("cell x; do all_of_them {{ {guards} }} {}", showing("all_of_them() + x"))
}

fn exits_from_a_loop(n: usize) -> String {
    let exit = |i: usize| ["break", "continue", "return -1"][i % 3];
    let guards = each(n, |i| format!("if (x != {i}) {{ {}; }} x += 1;", exit(i)));
    format!("cell x; do count -> r {{ while (!x) {{ {guards} }} r = x; }} {}", showing("count()"))
}

fn arms_with_exits(n: usize) -> String {
    let arms = each(n / 10, |i| format!("{i} => {{ if (x < 0) {{ return; }} x += 10; }}"));
    let body = format!("for (i, 0, {}) {{ match (i) {{ {arms} }} }} r = x;", n / 10);
    format!("cell x; do count -> r {{ {body} }} {}", showing("count()"))
}

fn returned_calls(n: usize) -> String {
    let states = each(n, |i| format!("do s{i}(x) -> r {{ return s{}(x + 1); }}", i + 1));
    format!("{states} do s{n}(x) -> r {{ r = x; }} {}", showing("s0(0)"))
}

fn pending_calls(n: usize) -> String {
    format!("do 2 {{ !R(0) }} {}", showing(&format!("0{}", " + f(2)".repeat(n))))
}

/// Each state hands a local to a callback, and any of them might re-enter any other.
fn makers_of_callbacks(n: usize) -> String {
    let makers = each(n / 4, |i| format!("do m{i}(x) {{ twice(state(R(0) += x)); }}"));
    let calls = each(n / 4, |i| format!("m{i}(2);"));
    let twice = "do twice(g) { f(g); f(g); }";
    format!("{makers} {twice} {}", showing(&format!("{{ {calls} }} + R(0)")))
}

/// Each state has a result and goes on to `main`, which might call any of them. Only one is run,
/// since each run of that `main` keeps all the results.
fn results_before_main(n: usize) -> String {
    let states = each(n, |i| format!("do s{i} -> r {{ r = 1; 1 }}"));
    let sum = each(n, |i| format!("s{i}() + "));
    let shown = showing(&format!("(R(0) && {sum} 0) + {n} * s0()"));
    format!("{states} {shown} main {{ R(0) && f(R(0)) }}")
}
