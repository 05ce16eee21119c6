//! A recording, made ready to run.

use crate::host::Shutdown;
use crate::host::recording::{Recording, Setup, Unreadable};
use crate::{CompileError, Config, Program};

pub struct Replay {
    pub program: Program,
    pub config: Config,
    /// The recorded `--fuel`.
    pub fuel: Option<u64>,
    pub recording: Recording,
}

/// Each completes a sentence about the file.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("holds a program that does not compile: {}", .0.message())]
    Program(#[from] CompileError),
}

impl Replay {
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let recording = Recording::read(bytes)?;
        let setup @ Setup { sources, .. } = &recording.setup;
        let (prelude, main) = (sources.prelude(), sources.main());
        let program =
            Program::build_with_prelude(prelude, main, &mut sources.loader(), setup.max_memory)?;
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

    /// Why there is no more to replay, in words. It may quote the file.
    pub fn why_it_ends(&self) -> String {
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
