//! Runs the `mass` binary as a user would: through pipes here, on a terminal in [`pty`].

// Each test binary uses its own part of this.
#![allow(dead_code)]

#[cfg(unix)]
pub mod pty;
#[cfg(unix)]
pub mod signals;

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::{fs, thread};

use tempfile::TempDir;

pub const MASS: &str = env!("CARGO_BIN_EXE_mass");

/// What a finished process left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// Standard output as it was written, which need not be UTF-8.
    pub bytes: Vec<u8>,
}

impl Run {
    /// The output of a run that must have succeeded with nothing on standard error.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "output: {}", self.stdout);
        self.stdout
    }

    /// The message of a run that must have ended with `status`.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        assert_eq!(self.status, status, "output: {}\nerrors: {}", self.stdout, self.stderr);
        self.stderr
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        let status = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Self { status, stdout, stderr, bytes: output.stdout }
    }
}

/// Runs `mass` with empty input.
pub fn mass(arguments: &[impl AsRef<OsStr>]) -> Run {
    mass_with_input(arguments, "")
}

/// Runs `mass` with `input` on a pipe.
pub fn mass_with_input(arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input)
}

/// `mass` with all three streams piped, to adjust before [`finish`].
pub fn command(arguments: &[impl AsRef<OsStr>]) -> Command {
    #[cfg(unix)]
    signals::let_children_take_signals();
    let mut command = Command::new(MASS);
    command.args(arguments).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs `command` to its end, feeding it `input` if its standard input is a pipe.
pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().expect("the command starts");
    let (stdin, input) = (child.stdin.take(), input.as_ref());
    thread::scope(|scope| {
        // A program may end without reading all of its input.
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().expect("the command ends").into()
    })
}

/// Reads `text` from the standard output of a process that is still running.
#[track_caller]
pub fn expect_output(child: &mut Child, text: &str) {
    let mut bytes = vec![0; text.len()];
    child.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
    assert_eq!(String::from_utf8_lossy(&bytes), text);
}

/// A temporary folder for programs and their files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, with any folders that it needs, and returns its whole path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path.into_os_string().into_string().unwrap()
    }
}
