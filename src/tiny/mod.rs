//! The machine itself, with nothing optimised. Start reading here.
//!
//! A program is one expression over one array of cells, the MASS. This one counts down from 3:
//!
//! ```text
//! (a - 1 || W(0, 3) || f(2)) &&
//! (a - 2 || R(0) && (print("%d\n", R(0)) || W(0, R(0) - 1) || f(2)))
//! ```
//!
//! `R(i)` reads cell `i`. `W(i, v)` writes it and yields 0. `f(n)` evaluates the *whole* expression
//! again, with `a` set to `n`.
//!
//! There are no functions and no statements, and the machine does not know what a state is. States
//! are a way of using `&&` and `||`. The *guard* `a - 2` is true unless `a` is 2, so in every other
//! call `||` skips the code behind it. In a call of `f(2)` the guard is 0, and that code runs. So
//! each call runs down the guards until one of them lets it in. A loop is a state that calls itself.
//!
//! The original was a C `main` that called itself, and it crashed when the C stack ran out. Here
//! the stack is data, and one loop, the trampoline, makes one small move at a time. A run can
//! therefore stop between any two moves, be copied, and go on.
//!
//! Read the files in this order:
//!
//! 1. `stack.rs`: what the machine remembers between two moves.
//! 2. `environment.rs`: the MASS and the host, on which the expression acts.
//! 3. `machine.rs`: the trampoline, and what each operator does.
//!
//! `mass run --engine tiny` runs any program on it. The engine in `fast/` does the same things
//! sooner, and the tests hold the two to the same results.

mod environment;
mod machine;
mod stack;

#[cfg(feature = "debug")]
pub use environment::Environment;
pub use environment::RealEnvironment;
pub use machine::{Machine, Program, Stop, Transition};
pub use stack::{Frame, Stack, Task};
