//! All that decides a run, and the parts of a run that are made from it.

use mass::{Config, Program};
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::arguments;
use crate::boundary::Refusal;
use crate::host::{BrowserHost, DataFile, TerminalSize};
use crate::project::Project;

#[derive(Deserialize)]
pub struct Launch {
    project: Project,
    arguments: String,
    seed: u64,
    terminal: Option<TerminalSize>,
    stdin: Option<ByteBuf>,
    data: Option<Vec<DataFile>>,
}

impl Launch {
    pub fn prepare(self) -> Result<(Program, Config, BrowserHost), Refusal> {
        let program = self.project.compile()?;
        let mut config = Config::default();
        config.name = self.project.command_name().into();
        config.seed = self.seed;
        arguments::parse(&self.arguments, &program, self.project.is_c(), &mut config)?;

        // On a disk, a program could open its own sources too.
        let sources = self.project.files.into_iter();
        let sources = sources.map(|file| DataFile { name: file.name, bytes: file.text.into() });
        let files = self.data.into_iter().flatten().chain(sources).collect();
        let host = BrowserHost::new(self.terminal, self.stdin.map(ByteBuf::into_vec), files);
        Ok((program, config, host))
    }
}
