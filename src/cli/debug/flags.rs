//! The flags of `mass debug`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use crate::cli::subject::ReplayFlag;

#[derive(Args)]
pub struct Flags {
    /// Take the commands from this file, a line each, and answer in plain text
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "plain")]
    pub script: Option<PathBuf>,

    /// Take the commands at a prompt, with no screen
    #[arg(long)]
    pub plain: bool,

    /// Debug this recording, from `mass run --record`, in place of PROGRAM
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,

    /// Debug the test that has this text in its name, as `mass test` runs it
    #[arg(long, value_name = "TEXT", conflicts_with = "replay")]
    test: Option<String>,

    /// Start at the end of the run
    #[arg(long)]
    pub end: bool,
}

impl ReplayFlag for Flags {
    fn replay(&self) -> Option<&Path> {
        self.replay.as_deref()
    }

    fn test(&self) -> Option<&str> {
        self.test.as_deref()
    }
}
