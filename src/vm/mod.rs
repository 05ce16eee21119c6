//! The machine itself: the MASS, the explicit stack, fuel, faults, the bytecode and its loop.

mod bytecode;
mod core;
mod encode;
mod event;
mod fault;
mod frames;
mod interpreter;
mod output;
mod pages;
mod stack;
mod unchecked;
mod world;

pub use self::core::{Core, Outcome, Stop};
pub use bytecode::{Bytecode, Continuation, Entry, Instruction, Opcode, Pc};
pub use event::{Event, Seen, Unwatched, Watcher};
pub use fault::Fault;
pub use stack::Header;
pub use world::World;

use crate::compile::Flow;
use crate::kernel::Kernel;
use crate::source::SourceMap;

/// All that machines running one program share.
pub struct Image {
    pub sources: SourceMap,
    pub kernel: Kernel,
    pub flow: Flow,
    pub bytecode: Bytecode,
}

impl Image {
    pub fn new(sources: SourceMap, kernel: Kernel, flow: Flow) -> Self {
        Self { bytecode: encode::encode(&flow), sources, kernel, flow }
    }
}
