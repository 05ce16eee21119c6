//! All that touches a terminal: the host of the command line, and the debugger's screen.

pub mod commands;
pub mod host;
pub mod recorder;
pub mod screen;
