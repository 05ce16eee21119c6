//! Why the world outside can end a run before its program does.

/// Why a host suspended the machine for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shutdown {
    /// The user pressed Ctrl-C.
    Interrupted,
    /// The signal with this number asked the process to end.
    Terminated(u8),
    /// The terminal is gone.
    HungUp,
    /// Nobody reads the output any more.
    PipeClosed,
    /// Input or output failed, as this message says.
    Failed(String),
}
