//! The debugger without a screen: commands from a script or a prompt, and answers in plain text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;

use super::Subject;
use crate::cli::drive::terminal;
use crate::cli::report::{BAD_USAGE, Failure};
use crate::debug::session::{LONGEST_LINE, Progress, Session};
use crate::host::Shutdown;
use crate::host::keys::END;
use crate::source::{MAX_SOURCE_BYTES, decode, printable};
use crate::terminal::host::{TerminalHost, User};
use crate::{Host, Question, Stream, Suspend};

pub struct Script {
    name: String,
    text: String,
}

pub fn read_script(path: &Path) -> Result<Script, Failure> {
    let (name, mut bytes) = (printable(&path.to_string_lossy()), Vec::new());
    let refuse = |reason: String| Failure::usage(format_args!("cannot read '{name}': {reason}"));
    let file = File::open(path).map(|file| file.take(MAX_SOURCE_BYTES as u64 + 1));
    file.and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|it| refuse(it.to_string()))?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(refuse(format!("it is over the limit of {} MiB", MAX_SOURCE_BYTES >> 20)));
    }
    let text = decode(&bytes).map_err(|reason| refuse(format!("it {reason}")))?;
    Ok(Script { name, text })
}

/// Without a script, the commands come from standard input.
pub fn run(subject: Subject, script: Option<Script>) -> Result<ExitCode, Failure> {
    let terminal = terminal(&subject.machine)?;
    let user = terminal.user().filter(|_| script.is_none() && io::stdin().is_terminal());
    subject.debug(Shared { terminal, is_mid_line: false }, None, |session, opening| {
        let mut dialogue = Dialogue { session, user, status: 0, was_interrupted: false };
        // If the host was stopped, it knows why.
        let _ = dialogue.hold(opening, script);
        dialogue.status
    })
}

/// The terminal host, on whose output the program and the debugger take turns.
struct Shared {
    terminal: TerminalHost,
    is_mid_line: bool,
}

impl Host for Shared {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.terminal.write(stream, bytes)?;
        if let (Stream::Output, Some(&last)) = (stream, bytes.last()) {
            self.is_mid_line = last != b'\n';
        }
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        self.terminal.ask(question)
    }
}

impl AsMut<TerminalHost> for Shared {
    fn as_mut(&mut self) -> &mut TerminalHost {
        &mut self.terminal
    }
}

struct Dialogue<'a> {
    session: &'a mut Session<Shared>,
    /// At a prompt.
    user: Option<User>,
    status: u8,
    was_interrupted: bool,
}

impl Dialogue<'_> {
    fn hold(&mut self, opening: &str, script: Option<Script>) -> Result<(), Suspend> {
        if self.user.is_some() {
            self.say("`help` lists the commands, and Ctrl-C interrupts a run")?;
        }
        self.obey(opening, String::new)?;
        if let Some(Script { name, text }) = script {
            for (line, number) in text.lines().zip(1..) {
                if !self.obey(line, || format!("{name}:{number}: "))? {
                    break;
                }
            }
            return Ok(());
        }
        while let Some(line) = self.read_line()?
            && self.obey(&line, String::new)?
        {}
        Ok(())
    }

    /// Returns whether to go on. `place` says where the line is from.
    fn obey(&mut self, line: &str, place: impl FnOnce() -> String) -> Result<bool, Suspend> {
        let start = if self.user.is_some() { Session::typed } else { Session::command };
        let mut progress = start(self.session, line);
        loop {
            let is_stopped = progress == Progress::Waiting || self.terminal().attend().is_err();
            if is_stopped {
                self.forgive_interrupt()?;
            }
            progress = match progress {
                Progress::Quit => return Ok(false),
                Progress::Done(answer) => return self.say(&answer).map(|()| true),
                Progress::Refused(why) => {
                    if self.user.is_none() {
                        self.status = self.status.max(BAD_USAGE);
                    }
                    let error = Failure::usage(place() + &why).text;
                    return self.terminal().write(Stream::Error, error.as_bytes()).map(|()| true);
                }
                _ if is_stopped => Progress::Done(self.session.interrupt()),
                _ => self.session.proceed(),
            };
        }
    }

    /// Ctrl-C ends only the command, though a script is forgiven only once. Any other stop is final.
    fn forgive_interrupt(&mut self) -> Result<(), Suspend> {
        if self.terminal().stop() != Some(&Shutdown::Interrupted) || self.was_interrupted {
            return Err(Suspend);
        }
        if self.user.is_none() {
            (self.was_interrupted, self.status) =
                (true, Failure::from(Shutdown::Interrupted).status);
        }
        self.terminal().forget_interrupt();
        // The terminal has echoed it.
        self.session.timeline.host().is_mid_line |= io::stdout().is_terminal();
        Ok(())
    }

    /// `None` at the end of input.
    fn read_line(&mut self) -> Result<Option<String>, Suspend> {
        let mut line = Vec::new();
        self.prompt()?;
        loop {
            let terminal = &mut self.session.timeline.host().terminal;
            let byte = match &mut self.user {
                Some(user) => terminal.byte_from(user),
                None => terminal.ask(Question::Get),
            };
            match byte.map(|byte| (byte, byte as u8)) {
                Ok((END, _)) if line.is_empty() => {
                    self.terminal().end_line();
                    return Ok(None);
                }
                Ok((END, _) | (_, b'\n')) => {
                    return Ok(Some(String::from_utf8_lossy(&line).into_owned()));
                }
                Ok((_, byte)) => line.extend((line.len() <= LONGEST_LINE).then_some(byte)),
                Err(Suspend) if self.user.is_none() => return Err(Suspend),
                Err(Suspend) => {
                    self.forgive_interrupt()?;
                    line.clear();
                    self.prompt()?;
                }
            }
        }
    }

    fn prompt(&mut self) -> Result<(), Suspend> {
        if self.user.is_some() {
            self.start_line()?;
            // The user's Enter ends this line.
            self.terminal().write(Stream::Output, b"(mass) ")?;
        }
        Ok(())
    }

    fn say(&mut self, answer: &str) -> Result<(), Suspend> {
        if answer.is_empty() {
            return Ok(());
        }
        self.start_line()?;
        self.terminal().write(Stream::Output, format!("{answer}\n").as_bytes())
    }

    fn start_line(&mut self) -> Result<(), Suspend> {
        let host = self.session.timeline.host();
        if host.is_mid_line { host.write(Stream::Output, b"\n") } else { Ok(()) }
    }

    fn terminal(&mut self) -> &mut TerminalHost {
        &mut self.session.timeline.host().terminal
    }
}
