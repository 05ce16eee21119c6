//! `mass run --record` and `mass replay`.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod format;
#[cfg(unix)]
mod interruptions;
mod round_trip;

use std::fs;
use std::process::Command;

use common::{Folder, Run, command, finish, mass_with_input};

/// A folder with `test.mass`, in which runs are recorded to `run.rec`.
struct Studio(Folder);

impl Studio {
    fn new(source: &str) -> Self {
        let folder = Folder::new();
        folder.file("test.mass", source);
        Self(folder)
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = command(words);
        command.current_dir(self.0.path());
        command
    }

    fn recorder(&self, rest: &[&str]) -> Command {
        self.command(&[&["run", "--record", "run.rec", "test.mass"], rest].concat())
    }

    fn record(&self, rest: &[&str], input: impl AsRef<[u8]>) -> Run {
        finish(&mut self.recorder(rest), input)
    }

    fn recording(&self) -> Vec<u8> {
        fs::read(self.0.path().join("run.rec")).unwrap()
    }

    fn replay(&self) -> Run {
        replay(&self.recording(), &[])
    }
}

/// Replays away from the folder of the run, and with no input but the recording.
fn replay(recording: &[u8], flags: &[&str]) -> Run {
    mass_with_input(&[&["replay", "-"], flags].concat(), recording)
}
