//! The person at the terminal, heard apart from the program's own input.

use super::input::Input;
use super::{Suspend, TerminalHost, system};

pub struct User(Input);

impl TerminalHost {
    /// `None` if there is no terminal.
    pub fn user(&self) -> Option<User> {
        let terminal = if self.terminals[0] { system::stdin().ok() } else { system::keyboard() };
        terminal.map(|file| User(Input::new(file, "the terminal")))
    }

    /// As `key` would yield it.
    pub fn key_from(&mut self, user: &mut User, milliseconds: u64) -> Result<i64, Suspend> {
        user.0.key(Some(milliseconds), &mut self.output).map_err(|stop| self.suspend(stop))
    }

    /// As `get` would yield it.
    pub fn byte_from(&mut self, user: &mut User) -> Result<i64, Suspend> {
        user.0.byte(&mut self.output).map_err(|stop| self.suspend(stop))
    }
}
