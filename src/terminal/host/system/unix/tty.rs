//! The terminal device: its settings, its size, and which job has it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;

use rustix::process::getpgrp;
use rustix::stdio;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

/// Opens the process's own terminal, wherever the standard streams lead.
pub fn open_keyboard() -> Option<File> {
    File::open("/dev/tty").ok()
}

/// Reads the bytes that the keys typed so far have sent.
pub fn read_keys(terminal: &mut File, space: &mut [u8]) -> io::Result<usize> {
    terminal.read(space)
}

/// The columns and rows of the terminal on standard output.
pub fn window_size() -> Option<(u16, u16)> {
    termios::tcgetwinsize(stdio::stdout()).ok().map(|size| (size.ws_col, size.ws_row))
}

/// False if `terminal` is this session's, and the shell has given it to another job.
pub fn in_foreground(terminal: &impl AsFd) -> bool {
    termios::tcgetpgrp(terminal).ok().is_none_or(|owner| owner == getpgrp())
}

/// The settings in which a terminal gives each key at once, without echo. Unlike in raw mode, `\n`,
/// Ctrl-C and Ctrl-Z still work.
pub struct KeyMode {
    terminal: File,
    /// The settings to go back to.
    original: Termios,
}

impl KeyMode {
    /// Remembers the present settings of `terminal`, and changes nothing yet.
    pub fn new(terminal: &File) -> io::Result<Self> {
        Ok(Self { original: termios::tcgetattr(terminal)?, terminal: terminal.try_clone()? })
    }

    /// The terminal whose settings these are.
    pub fn terminal(&self) -> &File {
        &self.terminal
    }

    /// Turns line editing and echo off.
    pub fn enter(&self) {
        let mut settings = self.original.clone();
        settings.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ECHONL;
        settings.input_modes |= InputModes::ICRNL;
        settings.special_codes[SpecialCodeIndex::VMIN] = 1;
        settings.special_codes[SpecialCodeIndex::VTIME] = 0;
        self.set(&settings);
    }

    /// Puts the original settings back.
    pub fn leave(&self) {
        self.set(&self.original);
    }

    /// Keys that were typed ahead are kept. A background job leaves the settings to the shell.
    fn set(&self, settings: &Termios) {
        if in_foreground(&self.terminal) {
            let _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, settings);
        }
    }
}
