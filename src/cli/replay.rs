//! `mass replay`

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueHint};

use super::destination::label;
use super::drive::{close, drive, report_end, report_stats, status_of, terminal_with};
use super::flags::EngineName;
use super::report::{Failure, REFUSED};
use crate::debug::replay::Replay;
use crate::host::Shutdown;
use crate::host::keys::TIMEOUT;
use crate::host::recording::{Player, SIGNATURE_LENGTH, check_signature};
use crate::terminal::host::TerminalHost;
use crate::{Config, Host, Machine, Outcome, Question, Stream, Suspend};

#[derive(Args)]
pub struct Flags {
    /// The recording, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Do not wait where the program slept; output to a pipe or a file never waits
    #[arg(long)]
    no_sleep: bool,

    /// What runs the program
    #[arg(long, value_enum, default_value_t = EngineName::Auto)]
    engine: EngineName,

    /// Report the calls, the greatest depth, the seed and the time on standard error
    #[arg(long)]
    stats: bool,
}

/// Reads a recording and compiles its program.
pub fn open(path: &Path) -> Result<Replay, Failure> {
    let bytes = if path == "-" { read(io::stdin()) } else { File::open(path).and_then(read) };
    let name = label(path);
    let bytes =
        bytes.map_err(|error| Failure::usage(format_args!("cannot read {name}: {error}")))?;
    Replay::open(&bytes).map_err(|error| Failure::usage(format_args!("{name} {error}")))
}

/// Of anything but a recording this reads only the start, for it may have no end.
fn read(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.by_ref().take(SIGNATURE_LENGTH as u64).read_to_end(&mut bytes)?;
    if check_signature(&bytes).is_ok() {
        input.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

pub fn execute(flags: &Flags) -> Result<ExitCode, Failure> {
    let (replay, name) = (open(&flags.file)?, label(&flags.file));
    let Replay { program, fuel, recording, .. } = &replay;
    let config = Config { engine: flags.engine.into(), ..replay.config.clone() };
    let is_paced = io::stdout().is_terminal() && !flags.no_sleep && !recording.setup.no_sleep;
    let host = Showing { player: recording.player(), terminal: terminal_with(false)?, is_paced };
    let started = Instant::now();
    let mut machine = Machine::new(program, host, &config)
        .map_err(|error| Failure::usage(format_args!("cannot replay {name}: {error}")))?;

    let last_call = recording.last_call();
    let outcome = drive(&mut machine, program.slice(), *fuel, |machine, slice| {
        let outcome = machine.run(slice.min(last_call - machine.calls()));
        let is_at_end = machine.calls() == last_call && *fuel != Some(last_call);
        if outcome == Outcome::OutOfFuel && is_at_end { Outcome::Suspended } else { outcome }
    });

    let (calls, host) = (machine.calls(), machine.host_mut());
    let is_faithful = recording.is_matched_by(calls, host.player.tally(), status_of(&outcome));
    let (stop, complaint) = match (close(&mut host.terminal), recording.ending()) {
        (own_stop @ Some(_), _) => (own_stop, None),
        _ if !is_faithful => {
            let release = &recording.setup.release;
            (
                None,
                Some(format!(
                    "the replay of {name} differs from the run that mass {release} recorded"
                )),
            )
        }
        (None, None) => {
            let plural = if calls == 1 { "" } else { "s" };
            (None, Some(format!("{name} is cut short: it replays as far as {calls} call{plural}")))
        }
        (None, Some(ending)) => match &ending.stop {
            Some(Shutdown::Failed(_)) => (Some(Shutdown::Failed(replay.why_it_ends())), None),
            stop => (stop.clone(), None),
        },
    };
    let mut status = report_end(outcome, stop, &mut host.terminal);
    if let Some(complaint) = complaint {
        host.terminal.end_line();
        status = Failure::new(REFUSED, complaint).report();
    }
    if flags.stats {
        report_stats(&mut machine, config.seed, started.elapsed());
    }
    Ok(status)
}

/// The recorded answers, with the output on the real streams.
struct Showing {
    player: Player,
    terminal: TerminalHost,
    /// Whether to wait where the program did, so that an animation can be watched.
    is_paced: bool,
}

impl Host for Showing {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.player.write(stream, bytes)?;
        self.terminal.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = self.player.ask(question)?;
        if let (Question::Sleep(wait), _) | (Question::Key(Some(wait)), TIMEOUT) =
            (question, answer)
            && self.is_paced
        {
            self.terminal.ask(Question::Sleep(wait))?;
        }
        Ok(answer)
    }
}

impl AsMut<TerminalHost> for Showing {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}
