//! The calling convention of native code: what it is given, and what it returns.

use std::ffi::c_void;
use std::ptr;

use crate::fast::vm::{Continuation, Entry, Pc, VmStop};

/// The machine as native code sees it. The code reads and writes these fields by their offsets, and
/// all are 64 bits wide.
#[repr(C)]
pub struct Context {
    /// The MASS, and after it the other slots.
    pub slots: *mut i64,
    /// The first free word of the stack. While a function runs, this is where its frame starts.
    pub top: *mut i64,
    /// A call stops if `top` is above this, since its callee might not have room.
    pub stack_limit: *const i64,
    /// It is -1 after a call that found none.
    pub fuel: i64,
    /// How many more frames the stack can take before it is deeper than it has ever been.
    pub depth_budget: u64,
    /// The machine's entries, indexed by state.
    pub entries: *const Entry,
    /// Its continuations, indexed by call site. They may move between two runs of native code.
    pub continuations: *const Continuation,
    pub windows: Windows,
    /// Makes the host call with the given number, whose arguments are just below the given address.
    pub call_host: extern "C" fn(&mut Context, u64, *const i64) -> i64,
    /// `call_host` sets this to 1 when a call gives no answer, and the code then exits.
    pub host_has_stopped: u64,
    /// What `call_host` needs to reach the host. Native code does not look at it.
    pub host_environment: *mut c_void,
}

/// The bytes that `get` and `read` may take, and the room that `put` may fill, without the host.
#[repr(C)]
pub struct Windows {
    pub get: Window,
    pub read: Window,
    pub put: Window,
}

impl Windows {
    pub const CLOSED: Self =
        Self { get: Window::CLOSED, read: Window::CLOSED, put: Window::CLOSED };
}

/// Some bytes in a row, which native code uses up from the first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Window {
    pub next: *mut u8,
    pub end: *mut u8,
}

impl Window {
    pub const CLOSED: Self = Self { next: ptr::null_mut(), end: ptr::null_mut() };

    /// The `length` bytes from `first`.
    pub fn new(first: *mut u8, length: usize) -> Self {
        Self { next: first, end: first.wrapping_add(length) }
    }

    /// How many bytes are left.
    pub fn len(self) -> usize {
        self.end.addr() - self.next.addr()
    }
}

/// What a native function returns: the instruction to go on from in the lower half, and the reason
/// in the upper half.
///
/// The reason for an ordinary call or return is 0, so native code can return a bare [`Pc`] that it
/// has read from one of the machine's tables.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ExitCode(u64);

/// The reasons that native code can give, each at the index that encodes it.
const REASONS: [VmStop; 8] = [
    VmStop::HandOver,
    VmStop::BeforeCall,
    VmStop::OutOfRange,
    VmStop::DivisionByZero,
    VmStop::Host,
    VmStop::BulkCopy,
    VmStop::NeedsInterpreter,
    VmStop::Halt,
];

impl ExitCode {
    pub fn new(pc: Pc, stop: VmStop) -> Self {
        let reason = REASONS.iter().position(|&reason| reason == stop);
        let reason = reason.expect("the other stops happen only in an observed run");
        Self((reason as u64) << 32 | u64::from(pc.0))
    }

    pub fn pc(self) -> Pc {
        Pc(self.0 as u32)
    }

    pub fn stop(self) -> VmStop {
        REASONS[(self.0 >> 32) as usize]
    }

    /// The whole code. For a hand-over it is the instruction's index, and for any other reason it
    /// is greater than every such index.
    pub fn bits(self) -> u64 {
        self.0
    }
}
