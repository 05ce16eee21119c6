//! What `debug`, `trace` and `profile` look at: a program, or with `--replay` a recorded run.

use std::path::{Path, PathBuf};

use clap::Args;

use super::files::Inputs;
use super::flags::MachineFlags;
use super::invocation::{Invocation, Loaded, PROGRAM};
use super::playback;
use super::report::Failure;
use crate::debug::replay::Replay;

/// The ids of the arguments whose values a recording has.
const RECORDED_ARGUMENTS: [&str; 8] = [
    PROGRAM,
    "seed",
    "fuel",
    "max_depth",
    "max_memory",
    "further_files",
    "defines",
    "include_folders",
];

/// The flags of a subcommand that has `--replay`.
pub trait ReplayFlag: Args {
    /// The file that it names, if it is given.
    fn replay(&self) -> Option<&Path>;

    /// The text that chooses a test to run in place of the program, if one is given.
    fn test(&self) -> Option<&str> {
        None
    }
}

/// A run that is ready to start.
pub struct Subject<F> {
    /// With a recording, the program and its settings are the recorded ones.
    pub loaded: Loaded<F>,
    pub recorded: Option<Recorded>,
}

/// A recording, and the file that it was read from.
pub struct Recorded {
    pub replay: Replay,
    pub path: PathBuf,
}

impl<F: ReplayFlag> Subject<F> {
    /// Compiles the program that the command line names, or opens the recording.
    pub fn load(invocation: Invocation<F>, subcommand: &str) -> Result<Self, Failure> {
        if let Some(path) = invocation.flags.replay().map(Path::to_owned) {
            return Self::from_recording(invocation, path);
        }
        let loaded = invocation.load_as(subcommand, |flags| flags.test().is_some())?;
        // The flag may also stand after PROGRAM.
        if loaded.flags.replay().is_some() {
            return Err(conflict_with_recording());
        }
        Ok(Self { loaded, recorded: None })
    }

    fn from_recording(invocation: Invocation<F>, path: PathBuf) -> Result<Self, Failure> {
        if RECORDED_ARGUMENTS.iter().any(|id| invocation.has(id)) {
            return Err(conflict_with_recording());
        }
        let replay = playback::open(&path)?;
        let loaded = Loaded {
            program: replay.program.clone(),
            inputs: Inputs { sources: replay.recording.setup.sources.clone(), paths: Vec::new() },
            config: replay.config.clone(),
            flags: invocation.flags,
            machine: MachineFlags { fuel: replay.fuel, ..invocation.machine },
        };
        Ok(Self { loaded, recorded: Some(Recorded { replay, path }) })
    }
}

fn conflict_with_recording() -> Failure {
    Failure::usage("`--replay` takes the program, its seed and its limits from the recording")
}
