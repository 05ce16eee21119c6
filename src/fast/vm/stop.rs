//! Why an engine stops.
//!
//! The interpreter and native code do only the common case of each instruction. For anything else
//! they stop with a reason, and `Core::run` removes the cause or ends the run.

/// Why an engine stopped. Unless a variant says otherwise, the current instruction is not yet done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VmStop {
    /// The call has no fuel, needs more room on the stack, or goes deeper than any before it.
    BeforeCall,
    /// An index or an address is out of range.
    OutOfRange,
    /// The divisor is 0.
    DivisionByZero,
    /// The host call yielded no value. `Core::interruption` says why.
    Host,
    /// The instruction is a `SaveCells` or a `RestoreCells`, whose size has no fixed bound.
    BulkCopy,
    /// An observed run, which must stay in plain code, is about to return into optimised code.
    OptimisedFrame,
    /// A call of a cold state is done, and that state may need code or have become warm.
    ColdCall,
    /// The observer asked for a pause. The instruction is done.
    Observer,
    /// A call or a return is done, so another engine can take over.
    #[cfg(feature = "jit")]
    HandOver,
    /// Native code leaves this instruction to the interpreter.
    #[cfg(feature = "jit")]
    NeedsInterpreter,
    /// The first call has returned.
    Halt,
}

/// How long the interpreter is to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// It goes on until it must stop.
    Stopped,
    /// It also stops after the next call or return, with [`VmStop::HandOver`].
    #[cfg(feature = "jit")]
    CallOrReturn,
}

impl Until {
    /// The stop that the next call or return is to bring.
    pub fn next_stop(self) -> Option<VmStop> {
        match self {
            Self::Stopped => None,
            #[cfg(feature = "jit")]
            Self::CallOrReturn => Some(VmStop::HandOver),
        }
    }
}
