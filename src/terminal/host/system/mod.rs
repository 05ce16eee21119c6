//! What the terminal host needs from the operating system. Both versions export the same names.

#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use self::portable::*;
#[cfg(unix)]
pub use self::unix::*;
