//! The optimised graphs of a group of states as one Cranelift function.
//!
//! The function jumps to the entry point that it is asked for, and runs until it has to leave: at a
//! call of a state outside the group, at a return to one, or by a *side exit*. A side exit is a branch to cold
//! code that gives the machine an instruction and a reason, such as a lack of fuel or a fault. It
//! has nothing to write back but the counters, since every write to a cell goes to the MASS at
//! once.
//!
//! ```text
//! graph                           function
//!
//! loop: row[i] = n                loop: if i >= 8 (unsigned), side exit: out of range
//!       i = i + 1                       slots[row + i] = n
//!       enter                           i = i + 1, and slots[address of i] = i
//!       if i < n goto loop              if fuel == 0, side exit: before a call
//!       return false                    fuel = fuel - 1
//!                                       if i < n goto loop          i and n stay in registers
//!                                       pop a header, and exit to where its call goes on
//! ```
//!
//! Each of these files uses only those before it:
//!
//! | file | job |
//! |---|---|
//! | [`cell_set`], [`cache_plan`] | which cells get a copy in a register |
//! | [`emitter`] | the context, the stack and the ways out of the function |
//! | [`slots`] | reads and writes of cells and temporaries |
//! | [`calls`] | fuel, calls and returns |
//! | [`operations`] | arithmetic, arrays and host calls |
//! | [`function`] | entry points, blocks and branches |

mod cache_plan;
mod calls;
mod cell_set;
mod emitter;
mod function;
mod operations;
mod slots;

pub use function::translate;
