//! Turns `return`, `break` and `continue` into `&&`, `||` and `!`.
//!
//! The kernel cannot jump, but `&&` and `||` can skip. So code that may exit is rewritten to say by
//! its truth whether it has, and what follows it is joined on by the operator that then skips it.
//!
//! ```text
//! while (more()) { if (odd()) { continue; } if (last()) { break; } put('x'); }
//!
//! before:  f(more) && !((f(odd) && CONTINUE) & 0 || (f(last) && BREAK) & 0 || put(120)) && f(a) & 0
//! after:   f(more) && (f(odd) || !(f(last) || put(120))) && f(a) & 0
//! ```
//!
//! Nothing is copied and no call is added. Four cells, shared by all calls, do what a truth cannot.
//! No state is called between a write of one and its read, so they need no `keep`. A program gets
//! only those that it needs.
//!
//! | cell | is needed when | see |
//! |---|---|---|
//! | `jump` | code can end in three ways or more, and is not simply followed by the rest | `join` |
//! | `leaving` | a `return` leaves a loop whose truth cannot say so | `body` |
//! | `callee` | a state without a result may end in tail calls of different states | `last_call` |
//! | `returned` | a state with a result ends in a tail call | `results` |
//!
//! `survey` comes first. It finds the way of each exit, and reports those that have none. `rewrite`
//! then walks the code on those ways, and `join` puts its `piece`s together again.

mod body;
mod branches;
mod destinations;
mod join;
mod last_call;
mod loops;
mod maker;
mod messages;
mod piece;
mod results;
mod rewrite;
mod survey;

pub use rewrite::rewrite;
pub use survey::survey;
