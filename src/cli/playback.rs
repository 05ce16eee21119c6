//! What the subcommands that play a recording share: opening it, its host, and judging its end.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use super::destination::label;
use super::drive::{close, report_end};
use super::report::Failure;
use crate::debug::replay::Replay;
use crate::host::Shutdown;
use crate::host::exit_status::{REFUSED, status_of};
use crate::host::keys::TIMEOUT;
use crate::host::recording::{Player, SIGNATURE_LENGTH, check_signature};
use crate::terminal::host::{Blocking, TerminalHost};
use crate::{Host, Machine, Outcome, Question, Stream, Suspend};

/// Reads the recording at `path`, or from standard input for `-`, and compiles its program.
pub fn open(path: &Path) -> Result<Replay, Failure> {
    let name = label(path);
    let bytes =
        if path == "-" { read(Blocking(io::stdin())) } else { File::open(path).and_then(read) };
    let bytes =
        bytes.map_err(|error| Failure::usage(format_args!("cannot read {name}: {error}")))?;
    Replay::open(&bytes).map_err(|error| Failure::usage(format_args!("{name} {error}")))
}

/// Reads a whole recording. Of anything else it reads only the start, since that may have no end.
fn read(mut input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.by_ref().take(SIGNATURE_LENGTH as u64).read_to_end(&mut bytes)?;
    if check_signature(&bytes).is_ok() {
        input.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// How fast a recording is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The replay waits where the recorded run did, so that an animation can be watched. Output to
    /// a pipe or a file never waits.
    AsRecorded,
    /// The replay never waits.
    FullSpeed,
}

/// A host that gives the recorded answers, and shows the output on the real streams.
pub struct ReplayHost {
    player: Player,
    terminal: TerminalHost,
    /// Whether to wait where the program did.
    waits: bool,
}

impl ReplayHost {
    /// A host that is at the start of `replay`.
    pub fn new(replay: &Replay, terminal: TerminalHost, pace: Pace) -> Self {
        let waits = pace == Pace::AsRecorded
            && !replay.recording.setup.no_sleep
            && io::stdout().is_terminal();
        Self { player: replay.recording.player(), terminal, waits }
    }
}

impl Host for ReplayHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.player.write(stream, bytes)?;
        self.terminal.write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let answer = self.player.ask(question)?;
        let waited = match question {
            Question::Sleep(milliseconds) => Some(milliseconds),
            Question::Key(limit) if answer == TIMEOUT => limit,
            _ => None,
        };
        if self.waits
            && let Some(milliseconds) = waited
        {
            self.terminal.ask(Question::Sleep(milliseconds))?;
        }
        Ok(answer)
    }
}

impl AsMut<TerminalHost> for ReplayHost {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

/// Wraps the `advance` of [`super::drive::drive`], so that the machine is suspended at the call
/// where the recording ends.
pub fn within_recording<H>(
    replay: &Replay,
    mut advance: impl FnMut(&mut Machine<H>, u64) -> Outcome,
) -> impl FnMut(&mut Machine<H>, u64) -> Outcome {
    let last_call = replay.recording.last_call();
    // If the recorded run ran out of fuel there, the replay has to fault in the same way.
    let ends_in_fault = replay.fuel == Some(last_call);
    move |machine, slice| {
        let calls_left = last_call - machine.calls();
        let outcome = advance(machine, slice.min(calls_left));
        if outcome == Outcome::OutOfFuel && machine.calls() == last_call && !ends_in_fault {
            return Outcome::Suspended;
        }
        outcome
    }
}

/// Like [`super::drive::conclude`], for a replay that has gone as far as it can, in `calls` calls.
/// It ends as the recorded run did, and fails if it differs from that run or is cut short.
pub fn conclude(
    replay: &Replay,
    path: &Path,
    calls: u64,
    host: &mut ReplayHost,
    outcome: Outcome,
) -> ExitCode {
    let terminal = &mut host.terminal;
    if let Some(own_shutdown) = close(terminal) {
        return report_end(outcome, Some(own_shutdown), terminal);
    }
    let recording = &replay.recording;
    let name = label(path);
    let complaint = if !recording.is_matched_by(calls, host.player.tally(), status_of(&outcome)) {
        let release = &recording.setup.release;
        format!("the replay of {name} differs from the run that mass {release} recorded")
    } else if let Some(ending) = recording.ending() {
        let shutdown = match &ending.stop {
            // The message must not read as if the replay itself had failed.
            Some(Shutdown::Failed(_)) => Some(Shutdown::Failed(replay.end_reason())),
            other => other.clone(),
        };
        return report_end(outcome, shutdown, terminal);
    } else {
        let plural = if calls == 1 { "" } else { "s" };
        format!("{name} is cut short: it replays as far as {calls} call{plural}")
    };
    report_end(outcome, None, terminal);
    terminal.end_line();
    Failure::new(REFUSED, complaint).report()
}
