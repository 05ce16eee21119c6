//! `mass debug`

mod console;
mod lines;
mod screen;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::drive::{conclude, report_stats};
use super::flags::MachineFlags;
use super::invocation::{Invocation, Loaded, PROGRAM};
use super::replay;
use super::report::Failure;
use crate::debug::session::Session;
use crate::debug::timeline::{Display, Past, Settings};
use crate::terminal::host::TerminalHost;
use crate::{Config, Host, Outcome, Program};

const ALL_RECORDED: &str =
    "`--replay` takes the program, its seed and its limits from the recording";

#[derive(Args)]
pub struct Flags {
    /// Take the commands from this file, a line each, and answer in plain text
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "plain")]
    script: Option<PathBuf>,

    /// Take the commands at a prompt, with no screen
    #[arg(long)]
    plain: bool,

    /// Debug this recording, from `mass run --record`, in place of PROGRAM
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    replay: Option<PathBuf>,

    /// Start at the end of the run
    #[arg(long)]
    end: bool,
}

/// What there is to debug.
struct Subject {
    program: Program,
    config: Config,
    settings: Settings,
    flags: Flags,
    machine: MachineFlags,
}

pub fn execute(invocation: Invocation<Flags>) -> Result<ExitCode, Failure> {
    let subject = Subject::load(invocation)?;
    match &subject.flags {
        Flags { script: Some(path), .. } if path.as_os_str() != "-" => {
            let script = lines::read_script(path)?;
            lines::run(subject, Some(script))
        }
        Flags { script: Some(_), .. } | Flags { plain: true, .. } => lines::run(subject, None),
        _ if io::stdout().is_terminal() => screen::run(subject),
        _ => Err(no_terminal()),
    }
}

fn no_terminal() -> Failure {
    Failure::usage("the debugger's screen needs a terminal")
        .with_hint("`--script FILE` and `--plain` do without")
}

impl Subject {
    fn load(invocation: Invocation<Flags>) -> Result<Self, Failure> {
        if let Some(path) = &invocation.flags.replay {
            return Self::recorded(&path.clone(), invocation);
        }
        let Loaded { program, config, flags, machine, .. } = invocation.load("debug")?;
        if flags.replay.is_some() {
            return Err(Failure::usage(ALL_RECORDED));
        }
        let settings = Settings { fuel: machine.fuel, ..Settings::default() };
        Ok(Self { program, config, settings, flags, machine })
    }

    fn recorded(path: &Path, invocation: Invocation<Flags>) -> Result<Self, Failure> {
        if [PROGRAM, "seed", "fuel", "max_depth", "max_memory"].iter().any(|id| invocation.has(id))
        {
            return Err(Failure::usage(ALL_RECORDED));
        }
        let replay = replay::open(path)?;
        let (answers, calls) = (Box::new(replay.recording.player()), replay.recording.last_call());
        let past = Some(Past { answers, calls, ending: replay.why_it_ends() });
        let settings = Settings { fuel: replay.fuel, past, ..Settings::default() };
        let Invocation { flags, machine, .. } = invocation;
        Ok(Self { program: replay.program, config: replay.config, settings, flags, machine })
    }

    /// Has `converse` hold a session, given the command to begin with. Then it restores the
    /// terminal, and reports what stopped the host if anything did.
    fn debug<H: Host + AsMut<TerminalHost>>(
        self,
        host: H,
        display: Option<Display>,
        converse: impl FnOnce(&mut Session<H>, &str) -> u8,
    ) -> Result<ExitCode, Failure> {
        let (started, settings) = (Instant::now(), Settings { display, ..self.settings });
        let session = Session::new(&self.program, host, &self.config, settings);
        let mut session = session.map_err(Failure::usage)?;
        let status = converse(&mut session, if self.flags.end { "goto end" } else { "" });
        let status = conclude(Outcome::Exited(status.into()), session.timeline.host().as_mut());
        if self.machine.stats {
            report_stats(&mut session.timeline.into_machine(), self.config.seed, started.elapsed());
        }
        Ok(status)
    }
}
