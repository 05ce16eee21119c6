//! The machine itself: the MASS, the explicit stack, fuel, faults, the bytecode and its loop.

mod bytecode;
#[cfg(feature = "debug")]
mod checkpoint;
mod core;
mod encode;
mod frames;
mod interpreter;
mod observer;
mod pages;
mod stack;
mod unchecked;

pub use self::core::{Core, Stop};
pub use bytecode::{Bytecode, Continuation, Entry, Instruction, Opcode, Pc};
#[cfg(feature = "debug")]
#[allow(unused_imports)]
pub use checkpoint::Checkpoint;
pub use observer::{NoObserver, Observation, Observer};
pub use stack::Header;

use std::sync::Arc;

use crate::fast::flow::Flow;
use crate::kernel::Kernel;
use crate::source::SourceMap;

/// All that machines running one program share.
pub struct Image {
    pub sources: Arc<SourceMap>,
    pub kernel: Kernel,
    pub flow: Flow,
    pub bytecode: Bytecode,
}

impl Image {
    pub fn new(sources: SourceMap, kernel: Kernel, flow: Flow) -> Self {
        Self { bytecode: encode::encode(&flow), sources: Arc::new(sources), kernel, flow }
    }
}
