//! What the measurements run on: the binary, the peers and the hardware.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fmt, fs, thread};

use tempfile::TempDir;

use crate::Result;
use crate::job::Job;

pub const INTERPRETER: &str = "interpreter";
pub const AUTO: &str = "auto";
pub const JIT: &str = "jit";
pub const TINY: &str = "tiny";
pub const ENGINES: [&str; 2] = [INTERPRETER, JIT];

/// Another program to compare with, and its version if it is installed.
pub struct Peer {
    program: &'static str,
    version: Option<String>,
}

impl Peer {
    /// `banner` is how the line with its version starts, when it is run with `flag`.
    fn find(program: &'static str, flag: &str, banner: &str) -> Result<Self> {
        let version = match Command::new(program).arg(flag).stdin(Stdio::null()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("cannot run {program}: {error}").into()),
            Ok(output) => {
                let text = String::from_utf8_lossy(&output.stdout);
                let after = text.lines().find_map(|line| line.strip_prefix(banner));
                Some(after.and_then(|it| it.split(' ').next()).unwrap_or("(unknown)").into())
            }
        };
        Ok(Self { program, version })
    }

    pub fn job(&self, arguments: &[&str]) -> Option<Job> {
        self.version.is_some().then(|| Job::new(self.program, arguments))
    }
}

pub struct Setup {
    mass: PathBuf,
    itself: PathBuf,
    folder: TempDir,
    pub rounds: usize,
    pub lua: Peer,
    pub luajit: Peer,
    pub golly: Peer,
    pub gcc: Peer,
}

impl Setup {
    pub fn new() -> Result<Self> {
        let rounds = env::var("MASS_ROUNDS").map_or(Some(5), |text| text.parse().ok());
        Ok(Self {
            mass: env::var_os("MASS_BIN").map_or(env!("CARGO_BIN_EXE_mass").into(), Into::into),
            itself: env::current_exe()?,
            folder: TempDir::new()?,
            rounds: rounds.filter(|&it| it > 0).ok_or("MASS_ROUNDS must be a positive number")?,
            lua: Peer::find("lua5.4", "-v", "Lua ")?,
            luajit: Peer::find("luajit", "-v", "LuaJIT ")?,
            golly: Peer::find("bgolly", "--help", "This is bgolly ")?,
            gcc: Peer::find("gcc", "-dumpfullversion", "")?,
        })
    }

    /// `mass`, with any subcommand.
    pub fn command(&self, arguments: &[&str]) -> Job {
        Job::new(&self.mass, arguments)
    }

    /// The same, for a process that is talked to while it runs.
    pub fn process(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.mass);
        command.args(arguments);
        command
    }

    /// `mass run` on `engine`.
    pub fn mass(&self, engine: &str, arguments: &[&str]) -> Job {
        self.command(&[&["run", "--engine", engine], arguments].concat())
    }

    /// This binary, in one of its other roles.
    pub fn itself(&self, arguments: &[&str]) -> Job {
        Job::new(&self.itself, arguments)
    }

    /// Writes a temporary file, and returns its path.
    pub fn file(&self, name: &str, content: &str) -> Result<String> {
        let path = self.folder.path().join(name);
        fs::write(&path, content)?;
        Ok(path.display().to_string())
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let facts = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        let model = model.map_or("unknown processor", |(_, name)| name.trim());
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let (architecture, system) = (env::consts::ARCH, env::consts::OS);
        writeln!(out, "- Hardware: {model}, {threads} threads, {architecture} {system}.")?;
        for Peer { program, version } in [&self.lua, &self.luajit, &self.golly, &self.gcc] {
            match version {
                Some(version) => writeln!(out, "- Peer: `{program}` {version}.")?,
                None => writeln!(out, "- `{program}` is not installed, so it is skipped.")?,
            }
        }
        if cfg!(debug_assertions) {
            writeln!(out, "- This is a debug build, so its times mean little.")?;
        }
        if !cfg!(feature = "jit") {
            writeln!(out, "- Built without the feature `jit`: that engine is the interpreter.")?;
        }
        write!(out, "- Wall time of whole processes, taking turns; the best of {}.", self.rounds)
    }
}
