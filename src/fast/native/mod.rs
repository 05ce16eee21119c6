//! The same machine as native code: the same MASS, the same stack, and no native recursion.
//!
//! A state's optimised graph becomes one Cranelift function, with those of the states that call it
//! back. It is entered where the bytecode would be, at a state's start or after one of its calls,
//! and it returns the instruction to go on from. So either engine can take over from the other at
//! any call or return.
//!
//! | part | job |
//! |---|---|
//! | [`context`] | what native code is given, and what it returns |
//! | [`buffers`] | lets `get`, `read`, `put` and `print` work without a call of the host |
//! | [`group`] | which states become one function |
//! | [`weights`] | how often each block of a graph is likely to run |
//! | [`effort`] | how much work a state may be given, so that compiling it is bounded |
//! | [`translate`] | a graph as Cranelift's IR |
//! | [`code`] | compiles that IR, owns the machine code and calls it |
//! | [`tiering`] | decides when a state is compiled, and switches between the engines |

mod buffers;
mod code;
mod context;
mod effort;
mod group;
mod tiering;
mod translate;
mod weights;

pub use tiering::Jit;
