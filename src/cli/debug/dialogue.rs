//! The debugger without a screen: commands from a script or a prompt, and answers in plain text.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::process::ExitCode;

use super::flags::Flags;
use super::script::Script;
use super::setup::{opening_command, test_world, with_session};
use crate::cli::drive::terminal;
use crate::cli::report::{BAD_USAGE, Failure};
use crate::cli::subject::Subject;
use crate::cli::test::World;
use crate::host::Shutdown;
use crate::host::keys::END;
use crate::terminal::commands::{MAX_LINE_BYTES, Reply, Session};
use crate::terminal::host::{TerminalHost, User};
use crate::{Host, Question, Stream, Suspend};

const GREETING: &str = "`help` lists the commands, and Ctrl-C interrupts a run";
const PROMPT: &[u8] = b"(mass) ";

/// Holds a whole session. Without a script, the commands come from standard input.
pub fn run(subject: &Subject<Flags>, script: Option<Script>) -> Result<ExitCode, Failure> {
    let test = test_world(subject)?;
    let terminal = terminal(&subject.loaded.machine)?;
    let is_interactive = script.is_none() && io::stdin().is_terminal();
    let user = if is_interactive { terminal.user() } else { None };
    let host = SharedOutput { terminal, test, is_mid_line: false };
    with_session(subject, host, None, |session| {
        let opening = opening_command(subject, session);
        let mut dialogue = Dialogue { session, user, status: 0, was_interrupted: false };
        // If this ends early, the terminal host knows why, and that is reported afterwards.
        _ = dialogue.hold(opening, script);
        dialogue.status
    })
}

/// The terminal host, on whose output the program and the debugger take turns.
struct SharedOutput {
    terminal: TerminalHost,
    /// If a test is being debugged, this answers its questions.
    test: Option<World>,
    /// Whether the program has left a line of standard output unfinished.
    is_mid_line: bool,
}

impl SharedOutput {
    /// Writes the debugger's own text, from the start of a line.
    fn write_on_new_line(&mut self, bytes: &[u8]) -> Result<(), Suspend> {
        if self.is_mid_line {
            self.terminal.write(Stream::Output, b"\n")?;
            self.is_mid_line = false;
        }
        self.terminal.write(Stream::Output, bytes)
    }
}

impl Host for SharedOutput {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        if self.test.as_mut().is_some_and(|world| matches!(world.write(stream, bytes), Ok(false))) {
            return Ok(());
        }
        self.terminal.write(stream, bytes)?;
        if stream == Stream::Output
            && let Some(&last) = bytes.last()
        {
            self.is_mid_line = last != b'\n';
        }
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        match &mut self.test {
            Some(world) => Ok(world.answer(question)),
            None => self.terminal.ask(question),
        }
    }
}

impl AsMut<TerminalHost> for SharedOutput {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

/// A session in plain text. Its methods fail with [`Suspend`] when the process has to end.
struct Dialogue<'a> {
    session: &'a mut Session<SharedOutput>,
    /// Whoever types at the prompt. A script or a pipe has no one.
    user: Option<User>,
    /// The exit status so far.
    status: u8,
    /// Whether a script has had its one Ctrl-C.
    was_interrupted: bool,
}

impl Dialogue<'_> {
    fn hold(&mut self, opening: &str, script: Option<Script>) -> Result<(), Suspend> {
        if self.user.is_some() {
            self.say(GREETING)?;
        }
        if self.obey(opening, "")?.is_break() {
            return Ok(());
        }
        match script {
            Some(script) => self.follow_script(&script),
            None => self.follow_input(),
        }
    }

    fn follow_script(&mut self, script: &Script) -> Result<(), Suspend> {
        for (line, number) in script.text.lines().zip(1..) {
            if self.obey(line, &format!("{}:{number}: ", script.name))?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn follow_input(&mut self) -> Result<(), Suspend> {
        while let Some(line) = self.read_line()? {
            if self.obey(&line, "")?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Does a command to its end and answers it. A refusal starts with `error_prefix`.
    fn obey(&mut self, line: &str, error_prefix: &str) -> Result<ControlFlow<()>, Suspend> {
        let first_reply = match self.user {
            Some(_) => self.session.typed(line),
            None => self.session.command(line),
        };
        match self.finish(first_reply)? {
            Reply::Quit => return Ok(ControlFlow::Break(())),
            Reply::Refused(why) => self.complain(&format!("{error_prefix}{why}"))?,
            reply => {
                let answer = self.session.answer(&reply);
                self.say(&answer)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Goes on with a move until it stops, or Ctrl-C interrupts it.
    fn finish(&mut self, mut reply: Reply) -> Result<Reply, Suspend> {
        loop {
            // The terminal host waits by itself, so it suspends the machine only for a shutdown.
            let has_shutdown = reply == Reply::Waiting || self.terminal().attend().is_err();
            if has_shutdown {
                self.forgive_interrupt()?;
            }
            reply = match reply {
                Reply::Running | Reply::Waiting if has_shutdown => self.session.interrupt(),
                Reply::Running => self.session.proceed(),
                finished => return Ok(finished),
            };
        }
    }

    /// Ctrl-C ends only the command, though a script is forgiven only once. Any other shutdown is
    /// final.
    fn forgive_interrupt(&mut self) -> Result<(), Suspend> {
        if self.terminal().shutdown() != Some(&Shutdown::Interrupted) || self.was_interrupted {
            return Err(Suspend);
        }
        if self.user.is_none() {
            self.was_interrupted = true;
            self.status = Failure::from(Shutdown::Interrupted).status;
        }
        self.terminal().forget_interrupt();
        // A terminal has echoed `^C`.
        self.session.host().is_mid_line |= io::stdout().is_terminal();
        Ok(())
    }

    /// Gives `None` at the end of input.
    fn read_line(&mut self) -> Result<Option<String>, Suspend> {
        let mut line = Vec::new();
        self.prompt()?;
        loop {
            match self.read_byte() {
                Ok(None) if line.is_empty() => {
                    self.terminal().end_line();
                    return Ok(None);
                }
                Ok(None | Some(b'\n')) => return Ok(Some(String::from_utf8_lossy(&line).into())),
                // One byte beyond the limit is enough to have the line refused.
                Ok(Some(_)) if line.len() > MAX_LINE_BYTES => {}
                Ok(Some(byte)) => line.push(byte),
                Err(Suspend) if self.user.is_none() => return Err(Suspend),
                Err(Suspend) => {
                    self.forgive_interrupt()?;
                    line.clear();
                    self.prompt()?;
                }
            }
        }
    }

    fn read_byte(&mut self) -> Result<Option<u8>, Suspend> {
        let terminal = &mut self.session.host().terminal;
        let value = match &mut self.user {
            Some(user) => terminal.byte_from(user)?,
            None => terminal.ask(Question::Get)?,
        };
        Ok((value != END).then_some(value as u8))
    }

    /// The user's Enter ends the line that the prompt is on.
    fn prompt(&mut self) -> Result<(), Suspend> {
        match self.user {
            Some(_) => self.session.host().write_on_new_line(PROMPT),
            None => Ok(()),
        }
    }

    fn say(&mut self, answer: &str) -> Result<(), Suspend> {
        if answer.is_empty() {
            return Ok(());
        }
        self.session.host().write_on_new_line(format!("{answer}\n").as_bytes())
    }

    /// A slip at the prompt does not count against the exit status, but one in a script does.
    fn complain(&mut self, message: &str) -> Result<(), Suspend> {
        if self.user.is_none() {
            self.status = self.status.max(BAD_USAGE);
        }
        self.terminal().write(Stream::Error, Failure::usage(message).text().as_bytes())
    }

    fn terminal(&mut self) -> &mut TerminalHost {
        &mut self.session.host().terminal
    }
}
