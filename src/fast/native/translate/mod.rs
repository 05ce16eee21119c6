//! The optimised graphs of a group of states as one Cranelift function.
//!
//! The function jumps to the entry point that it is asked for, and runs until it has to leave: at a
//! call of a state outside the group, at a return to one, or by a *side exit*. A side exit is a
//! branch to cold code that gives the machine an instruction and a reason, such as a lack of fuel or
//! a fault. First it writes back the counters, and the few cells that are only in registers.
//!
//! ```text
//! graph                           function
//!
//! loop: row[i] = n                loop: if i >= 8 (unsigned), side exit: store i, out of range
//!       i = i + n                       slots[row + i] = n
//!       enter                           i = i + n
//!       if i < n goto loop              fuel = fuel - 1
//!       return false                    if fuel < 0, side exit: store i, before a call
//!                                       if i < n goto loop          i and n stay in registers
//!                                       store i
//!                                       pop a header, and exit to where its call goes on
//! ```
//!
//! Each of these files uses only those before it:
//!
//! | file | job |
//! |---|---|
//! | [`cell_set`], [`cache_plan`] | which cells get a copy in a register |
//! | [`heights`] | how much is on the stack in each block |
//! | [`sums`] | the constant part of an index |
//! | [`emitter`] | the context, the stack and the ways out of the function |
//! | [`slots`] | reads and writes of cells and temporaries |
//! | [`edges`] | jumps and branches |
//! | [`fuel`], [`host_calls`], [`operations`] | the operations within a block |
//! | [`choice`], [`speculation`] | branches that need no jump |
//! | [`unrolling`] | small loops that count |
//! | [`base_case`], [`calls`], [`returns`] | calls and returns |
//! | [`function`] | entry points and blocks |

mod base_case;
mod cache_plan;
mod calls;
mod cell_set;
mod choice;
mod edges;
mod emitter;
mod fuel;
mod function;
mod heights;
mod host_calls;
mod operations;
mod returns;
mod slots;
mod speculation;
mod sums;
#[cfg(test)]
mod tests;
mod unrolling;

pub use function::translate;
