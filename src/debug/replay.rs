//! A recording, made ready to run.

use std::fmt;

use crate::host::Shutdown;
use crate::host::recording::{Recording, Sources, Unreadable};
use crate::{CompileError, Config, Program};

/// A recorded run with its program compiled, for [`Debugger::replay`](super::Debugger::replay).
pub struct Replay {
    pub(crate) program: Program,
    pub(crate) config: Config,
    /// The number of calls after which the recorded run was to fault.
    pub(crate) fuel: Option<u64>,
    pub(crate) recording: Recording,
}

/// Why bytes cannot be replayed. Its `Display` completes a sentence that starts with the name of
/// their file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes are no recording, or one that is damaged or too new. The text says which.
    #[error("{0}")]
    Unreadable(String),
    /// The recording is sound, but its program does not compile.
    #[error("holds a program that does not compile: {}", .0.message())]
    Program(#[source] CompileError),
}

impl Replay {
    /// Reads a recording, as `mass run --record` and [`Debugger::save`](super::Debugger::save)
    /// make them, and compiles the program in it. A recording that was cut short can be opened, and
    /// replays as far as it goes.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let unreadable = |why: Unreadable| ReplayError::Unreadable(why.to_string());
        let recording = Recording::read(bytes).map_err(unreadable)?;
        let setup = &recording.setup;
        let program = compile(&setup.sources, setup.max_memory).map_err(ReplayError::Program)?;
        let config = Config {
            seed: setup.seed,
            name: setup.name.clone(),
            arguments: setup.arguments.clone(),
            options: setup.options.clone(),
            max_depth: setup.max_depth,
            ..Config::default()
        };
        Ok(Self { program, config, fuel: setup.fuel, recording })
    }

    /// The program that was run.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Its seed, its arguments and its options.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Why there is no more to replay at the [end of the
    /// recording](super::Status::EndOfRecording), in words. It may quote the recording.
    pub fn end_reason(&self) -> String {
        let Some(ending) = self.recording.ending() else {
            return "the recording is cut short here".into();
        };
        let how = match &ending.stop {
            None => "ended",
            Some(Shutdown::Interrupted) => "was interrupted by Ctrl-C",
            Some(Shutdown::Terminated(signal)) => &format!("was ended by signal {signal}"),
            Some(Shutdown::HungUp) => "lost its terminal",
            Some(Shutdown::PipeClosed) => "lost the reader of its output",
            Some(Shutdown::Failed(message)) => {
                return format!("the recorded run failed here: {message}");
            }
        };
        format!("the recorded run {how} here")
    }
}

fn compile(sources: &Sources, max_memory: u64) -> Result<Program, CompileError> {
    match sources {
        Sources::Notation(files) => Program::build_with_prelude(
            files.prelude(),
            files.main(),
            &mut files.loader(),
            max_memory,
        ),
        #[cfg(feature = "c")]
        Sources::C(inputs) => Program::build_c_with_library(
            inputs.main.clone(),
            &inputs.options,
            &mut &inputs.own_files,
            &mut &inputs.library,
            max_memory,
        ),
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Replay")
            .field("program", &self.program)
            .field("config", &self.config)
            .finish_non_exhaustive()
    }
}
