//! Why the world outside can end a run before its program does.

/// Why the host suspended the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shutdown {
    /// Ctrl-C.
    Interrupted,
    /// The signal with this number asks the process to end.
    #[cfg_attr(not(unix), allow(dead_code))]
    Terminated(u8),
    /// The terminal is gone.
    HungUp,
    /// Nobody reads the output any more.
    PipeClosed,
    /// Input or output failed, as this message says.
    Failed(String),
}
