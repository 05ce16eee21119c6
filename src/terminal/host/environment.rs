//! What the environment variables say about the terminal.

use std::env;

/// Whether `TERM` names a terminal that shows text and obeys no escape codes.
pub fn is_dumb_terminal() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Whether a terminal may be sent colours.
pub fn color_allowed() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !is_dumb_terminal()
}
