//! The bytecode machine: its instructions, its stack, its interpreter, and the loop that runs an
//! engine until the program ends or pauses.
//!
//! Start with `instruction.rs` for the instruction set, `stack.rs` for frames, `run.rs` for what
//! happens when an engine stops, and `warming.rs` for when a state gets its code. Each
//! group below imports only from those before it.

// The words that everything else uses.
mod instruction;
mod observer;
mod pages;
mod stack;
mod stop;

// Running instructions.
mod interpreter;

// From flow graphs to a program that machines share.
mod bytecode;
mod encode;
mod image;
mod optimised_code;
#[cfg(feature = "jit")]
mod optimised_map;

// One machine.
#[cfg(feature = "debug")]
mod checkpoint;
mod core;
mod deoptimise;
mod fault;
mod frames;
mod run;
mod transfer;
mod warming;

pub use self::core::Core;
pub use bytecode::Bytecode;
pub use image::Image;
pub use observer::{NoObserver, Observation};
pub use optimised_code::OptimisedCode;
pub use stop::Until;
pub use transfer::Transfer;
pub use warming::WARM_CALLS;

// For the debugger.
#[cfg(feature = "debug")]
pub use {checkpoint::Checkpoint, frames::Frame, observer::Observer};

// For native code and for `mass disasm`.
#[cfg(any(feature = "debug", feature = "jit"))]
pub use instruction::Pc;
#[cfg(feature = "cli")]
pub use instruction::{Instruction, Opcode};
#[cfg(any(feature = "cli", feature = "jit"))]
pub use stack::Header;
#[cfg(feature = "jit")]
pub use stop::VmStop;
#[cfg(feature = "jit")]
pub use {instruction::Continuation, instruction::Entry, optimised_map::OptimisedMap};
