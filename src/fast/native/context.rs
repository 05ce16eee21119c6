//! What native code and the machine share while that code runs.

use std::ffi::c_void;

use crate::fast::vm::{Pc, Stop};

/// Native code reads and writes these fields by their offsets. All are 64 bits wide.
#[repr(C)]
pub struct Context {
    pub slots: *mut i64,
    /// The first free word of the stack.
    pub top: *mut i64,
    /// A call needs `top` to be no higher than this.
    pub highest_top_at_call: *const i64,
    pub fuel: u64,
    pub headroom: u64,
    /// Makes host call number so-and-so, with its arguments just below `top`.
    pub call_host: extern "C" fn(&mut Context, u64) -> i64,
    /// Not 0 if that call yielded nothing.
    pub host_has_stopped: u64,
    /// For `call_host` alone.
    pub surroundings: *mut c_void,
}

/// What native code returns: the instruction to go on from, and in the upper half why.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Departure(pub u64);

/// The stops that native code makes. A plain `Pc` is a departure that hands over.
const STOPS: [Stop; 8] = [
    Stop::HandOver,
    Stop::BeforeCall,
    Stop::OutOfRange,
    Stop::DivisionByZero,
    Stop::Host,
    Stop::ManyCells,
    Stop::NeedsInterpreter,
    Stop::Halt,
];

impl Departure {
    pub fn new(pc: Pc, stop: Stop) -> Self {
        let code =
            STOPS.iter().position(|&known| known == stop).expect("native code is never watched");
        Self((code as u64) << 32 | u64::from(pc.0))
    }

    pub fn pc(self) -> Pc {
        Pc(self.0 as u32)
    }

    pub fn stop(self) -> Stop {
        STOPS[(self.0 >> 32) as usize]
    }
}
