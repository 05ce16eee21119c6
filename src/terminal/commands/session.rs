//! Carries out commands on a debugger, and keeps what they leave behind.

use super::breakpoints::Summaries;
use super::clock::PausableClock;
use super::grid::Grid;
use super::operands;
use super::parse::{Command, Topic, number};
use super::refusal::Refusal;
use super::values::{self, Displays};
use super::wording::{breakpoint_title, cell_label, happening, report};
use super::{stack, verbs};
use crate::debug::bits::{Bits, Elements};
use crate::debug::marks::OutlinedOperand;
use crate::debug::{Debugger, Move, Progress, Replay, Status, StopReason};
use crate::host::Host;
use crate::kernel::Address;
use crate::source::printable;

/// How much of an operand's text an answer quotes.
const MAX_QUOTED: usize = 60;

/// How far a command has got. Any text in it is safe to show, and has no line end at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The command is done, and this is all that it has to say.
    Text(String),
    /// A move is over. The reason is what stopped it early, such as `breakpoint 1`.
    Stopped { reason: Option<String> },
    /// Another frame is selected.
    FrameSelected,
    /// [`Session::grid`] is new.
    GridChosen,
    /// The command was not understood or cannot be done, and nothing has changed.
    Refused(String),
    /// A move is under way: call [`Session::proceed`] or [`Session::interrupt`].
    Running,
    /// The same, but the host has suspended the machine.
    Waiting,
    /// The user wants to leave.
    Quit,
}

/// A debugger that takes commands.
pub struct Session<H> {
    debugger: Debugger<PausableClock<H>>,
    /// What `grid` was last asked for.
    pub grid: Option<Grid>,
    /// Why the recording that is being debugged ends where it does.
    recording_end: String,
    breakpoints: Summaries,
    displays: Displays,
    /// The last command, if an empty line at a prompt means it again.
    repeatable: Option<Command<'static>>,
}

impl<H: Host> Session<H> {
    /// A session on `debugger`, which was made from `replay` if there is one.
    pub fn new(debugger: Debugger<PausableClock<H>>, replay: Option<&Replay>) -> Self {
        Self {
            debugger,
            grid: None,
            recording_end: replay.map(Replay::end_reason).unwrap_or_default(),
            breakpoints: Summaries::default(),
            displays: Displays::default(),
            repeatable: None,
        }
    }

    /// The debugger, to look at.
    pub fn debugger(&self) -> &Debugger<PausableClock<H>> {
        &self.debugger
    }

    /// The program's host.
    pub fn host(&mut self) -> &mut H {
        &mut self.debugger.host_mut().inner
    }

    /// Starts the command in a line of a script, and does a few milliseconds of it at most.
    pub fn command(&mut self, line: &str) -> Reply {
        match Command::parse(line) {
            Ok(Some(command)) => self.execute(command),
            Ok(None) => Reply::Text(String::new()),
            Err(message) => Reply::Refused(safe(&message)),
        }
    }

    /// Does the same for a line that the user typed, which if it is empty repeats the last move.
    pub fn typed(&mut self, line: &str) -> Reply {
        match &self.repeatable {
            Some(command) if line.trim().is_empty() => self.execute(command.clone()),
            _ => self.command(line),
        }
    }

    /// Does the same for a command that is parsed already.
    pub fn execute(&mut self, command: Command) -> Reply {
        self.repeatable = match &command {
            Command::Move(movement) => Some(Command::Move(movement.clone())),
            Command::Up(count) => Some(Command::Up(*count)),
            Command::Down(count) => Some(Command::Down(*count)),
            _ => None,
        };
        self.dispatch(command).unwrap_or_else(|Refusal(message)| Reply::Refused(safe(&message)))
    }

    /// Goes on with the move that is under way.
    pub fn proceed(&mut self) -> Reply {
        let furthest_step = self.debugger.furthest_step();
        let progress = self.debugger.proceed();
        self.after_slice(progress, furthest_step)
    }

    /// Stops the move that is under way, where it has got to.
    pub fn interrupt(&mut self) -> Reply {
        self.debugger.interrupt();
        self.debugger.host_mut().pause();
        Reply::Stopped { reason: Some("interrupted".into()) }
    }

    /// A finished command's whole answer, for a view that has nothing but text.
    pub fn answer(&mut self, reply: &Reply) -> String {
        let mut lines = vec![match reply {
            Reply::Text(text) | Reply::Refused(text) => return text.clone(),
            Reply::Running | Reply::Waiting | Reply::Quit => return String::new(),
            Reply::Stopped { reason } => {
                report(&self.debugger, reason.as_deref(), &self.happening(MAX_QUOTED))
            }
            Reply::FrameSelected => stack::selected_frame(&self.debugger),
            Reply::GridChosen => {
                let mass = self.debugger.mass();
                return self.grid.as_ref().map(|grid| grid.to_text(mass)).unwrap_or_default();
            }
        }];
        lines.extend(self.displayed());
        safe(&lines.join("\n"))
    }

    /// What has just happened, with at most `max_quoted` characters of an operand. It is not yet
    /// safe to show.
    pub fn happening(&self, max_quoted: usize) -> String {
        happening(&self.debugger, &self.recording_end, max_quoted)
    }

    /// A line for each display, with its present value.
    pub fn displayed(&mut self) -> Vec<String> {
        self.displays.values(&mut self.debugger).iter().map(|line| printable(line)).collect()
    }

    /// The operands of the selected call, or none if they cannot be found out.
    pub fn operands(&mut self) -> Vec<OutlinedOperand> {
        operands::outline(&mut self.debugger).unwrap_or_default()
    }

    fn dispatch(&mut self, command: Command) -> Result<Reply, Refusal> {
        let debugger = &mut self.debugger;
        let text = match command {
            Command::Move(movement) => return self.start(movement),
            Command::Goto(target) => return self.start(Move::Goto(self.step_named(target)?)),
            Command::Up(count) => return self.up(count),
            Command::Down(count) => return self.down(count),
            Command::Grid { array, width } => return self.choose_grid(array, width),
            Command::Quit => return Ok(Reply::Quit),

            Command::Break { target, condition } => {
                self.breakpoints.add_breakpoint(debugger, target, condition)?
            }
            Command::Watch { cells, condition } => {
                self.breakpoints.add_watchpoint(debugger, cells, condition)?
            }
            Command::Delete(number) => self.breakpoints.delete(debugger, number)?,
            Command::Print(printed) => values::print(debugger, &printed)?,
            Command::Display(Some(printed)) => self.displays.add(debugger, printed)?,
            Command::Display(None) => lines_or(self.displayed(), "there are no displays"),
            Command::Undisplay(number) => self.displays.remove(number)?,
            Command::Type(expression) => values::type_of(debugger, expression)?,
            Command::Variables => values::variables(debugger)?,
            Command::Set(assignment) => self.set(assignment)?,
            Command::Operands => operands::list(debugger)?,
            Command::Stack { max_frames } => stack::backtrace(debugger, max_frames),
            Command::Mark(name) => self.mark(name)?,
            Command::Info(topic) => self.info(topic),
            Command::Help(Some(usage)) => usage.help(),
            Command::Help(None) => verbs::help(),
        };
        Ok(Reply::Text(safe(&text)))
    }

    fn start(&mut self, movement: Move) -> Result<Reply, Refusal> {
        let furthest_step = self.debugger.furthest_step();
        let progress = self.debugger.start(movement)?;
        Ok(self.after_slice(progress, furthest_step))
    }

    /// The program's clock runs only while a move makes steps that have not been made before.
    fn after_slice(&mut self, progress: Progress, furthest_step_before: u64) -> Reply {
        match progress {
            Progress::Running if self.debugger.furthest_step() > furthest_step_before => {
                self.debugger.host_mut().resume();
                Reply::Running
            }
            Progress::Running => Reply::Running,
            Progress::Waiting => Reply::Waiting,
            Progress::Stopped(stop) => {
                self.debugger.host_mut().pause();
                Reply::Stopped { reason: self.reason(&stop) }
            }
        }
    }

    fn reason(&self, stop: &StopReason) -> Option<String> {
        let title = |number| self.debugger.breakpoint(number).map(breakpoint_title);
        match stop {
            StopReason::Breakpoint(number) => title(*number),
            StopReason::ConditionFailed { breakpoint, error } => {
                let title = title(*breakpoint)?;
                Some(printable(&format!("{title} (its condition fails: {error})")))
            }
            StopReason::Failed(error) => Some(error.to_string()),
            StopReason::Arrived | StopReason::Start | StopReason::End => None,
        }
    }

    fn up(&mut self, count: u64) -> Result<Reply, Refusal> {
        let outermost = self.debugger.depth().checked_sub(1).ok_or("no state is running")?;
        match self.debugger.selected_frame() {
            frame if frame == outermost => Err("the outermost frame is selected already".into()),
            frame => self.select(frame.saturating_add(count).min(outermost)),
        }
    }

    fn down(&mut self, count: u64) -> Result<Reply, Refusal> {
        match self.debugger.selected_frame() {
            _ if self.debugger.depth() == 0 => Err("no state is running".into()),
            0 => Err("the running frame is selected already".into()),
            frame => self.select(frame.saturating_sub(count)),
        }
    }

    fn select(&mut self, frame: u64) -> Result<Reply, Refusal> {
        self.debugger.select_frame(frame)?;
        Ok(Reply::FrameSelected)
    }

    fn step_named(&self, name: &str) -> Result<u64, String> {
        match name {
            "start" => Ok(0),
            "end" => Ok(u64::MAX),
            _ if is_name(name) => {
                let step = self.debugger.bookmarks().get(name).copied();
                step.ok_or_else(|| format!("there is no mark `{name}`"))
            }
            _ => number(name),
        }
    }

    fn mark(&mut self, name: &str) -> Result<String, String> {
        if !is_name(name) {
            return Err("a mark's name is one word that starts with a letter".into());
        }
        if matches!(name, "start" | "end") {
            return Err(format!("`goto {name}` has a meaning already: give the mark another name"));
        }
        self.debugger.set_bookmark(name);
        Ok(format!("mark {name}: step {}", self.debugger.moment().step))
    }

    fn set(&mut self, assignment: &str) -> Result<String, Refusal> {
        let (edit, in_c) = self.debugger.set_and_describe(assignment)?;
        // The future is gone, and so is the time that it took.
        let time = self.debugger.last_time().unwrap_or(0);
        self.debugger.host_mut().set(time);
        let note = match self.debugger.status() {
            Status::Ended(_) => "; the run has ended, so go back first to change its course",
            _ if edit.steps_dropped > 0 => "; the recorded future is dropped",
            _ => "",
        };
        let cell = cell_label(self.debugger.symbols(), edit.address);
        Ok(in_c.unwrap_or_else(|| format!("{cell}: {} -> {}", edit.old, edit.new)) + note)
    }

    fn choose_grid(&mut self, array: &str, width: Option<u64>) -> Result<Reply, Refusal> {
        if width.is_some_and(|width| !(1..=u16::MAX.into()).contains(&width)) {
            return Err("a width is from 1 to 65535".into());
        }
        let elements =
            self.debugger.in_dialect(|dialect, context| dialect.elements(context, array));
        let elements = match elements {
            Some(elements) => elements?,
            None => self.cells_as_elements(array)?,
        };
        let reach = self.debugger.mass().len() as u32;
        self.grid = Some(Grid::new(array, elements, width.map(|width| width as u32), reach));
        Ok(Reply::GridChosen)
    }

    fn cells_as_elements(&mut self, array: &str) -> Result<Elements, Refusal> {
        let cells = self.debugger.cells(array)?;
        let mut addresses = cells.addresses;
        // A program that uses only `R` and `W` has arrays too, but no one knows where they end.
        if !cells.is_array {
            addresses.end = addresses.end.max(self.debugger.symbols().public_cells());
        }
        let first = Bits::of_cell(Address(addresses.start));
        Ok(Elements { first, is_signed: true, count: Some(addresses.len() as u64), width: None })
    }

    fn info(&self, topic: Option<Topic>) -> String {
        let breakpoints = self.breakpoints.all();
        let displays = self.displays.summaries();
        let marks = self.debugger.bookmarks().iter();
        let marks = marks.map(|(name, step)| format!("mark {name}: step {step}"));
        match topic {
            Some(Topic::Breakpoints) => lines_or(breakpoints.collect(), "there are no breakpoints"),
            Some(Topic::Displays) => lines_or(displays.collect(), "there are no displays"),
            Some(Topic::Marks) => lines_or(marks.collect(), "there are no marks"),
            None => {
                let mut lines = vec![report(&self.debugger, None, &self.happening(MAX_QUOTED))];
                lines.extend(breakpoints.chain(displays).chain(marks));
                lines.join("\n")
            }
        }
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && !text.contains(char::is_whitespace)
}

fn lines_or(lines: Vec<String>, if_none: &str) -> String {
    if lines.is_empty() { if_none.into() } else { lines.join("\n") }
}

/// `text` with every control character escaped, but for its line ends.
fn safe(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    lines.join("\n")
}
