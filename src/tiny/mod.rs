//! The machine itself, with nothing optimised. Start reading here.
//!
//! A program is one expression over one array of cells, the MASS. This one counts down from 3:
//!
//! ```text
//! (a - 1 || W(0, 3) || f(2)) &&
//! (a - 2 || R(0) && (print("%d\n", R(0)) || W(0, R(0) - 1) || f(2)))
//! ```
//!
//! Every value is a 64-bit integer, and any but 0 is true. Arithmetic, `&&` and `||` are as in C.
//! The other operators are these:
//!
//! ```text
//! R(i)           reads cell i
//! W(i, v)        writes v to cell i, and yields 0, so that `W(…) || x` means "and then x"
//! f(n)           evaluates the *whole* expression again with `a` set to n, and yields its truth
//! within(i, n)   yields i, and faults unless 0 <= i < n: it checks an index
//! keep(i, n, e)  yields e, and then puts back what the n cells from i held: it makes them local
//! print(…), …    ask the *host*, the world outside, for input or output; `print` yields 0
//! ```
//!
//! A run is one call of `f`. A small second expression, `start`, gives its number, which here is 1.
//!
//! There are no functions and no statements, and the machine does not know what a state is. States
//! are a way of using `&&` and `||`. The *guard* `a - 2` is true unless `a` is 2, so in every other
//! call `||` skips the code behind it. In a call of `f(2)` the guard is 0, and that code runs. So
//! each call runs down the guards until one of them lets it in. A loop is a state that calls itself.
//!
//! The idea comes from an obfuscated C program whose `main` called itself, until the C stack ran
//! out. Here the stack is data, and one loop, the *trampoline*, makes one small *transition* at a
//! time. A run can therefore stop between any two of them, be copied, and go on.
//!
//! The expression arrives parsed, as the *kernel*: a tree of `Node`s, one for each operator, in
//! which a `NodeId` names a node. A chain such as `x || y || z` is one node with three operands.
//!
//! Read the files in this order:
//!
//! 1. `stack.rs`: what the machine remembers between two transitions.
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
