//! The debugger without its input and output: a command's text goes in, and its answer comes out.

mod breakpoints;
mod command;
mod describe;
mod expression;
mod lines;
mod motion;
mod scope;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::BTreeMap;

pub use breakpoints::Breakpoint;
pub use command::{LONGEST_LINE, help};
pub use describe::Grid;

use self::command::{Command, Radix, number};
use self::expression::Expression;
use self::motion::Motion;
use self::scope::Viewpoint;
use super::names::Symbols;
use super::timeline::{Phase, Settings, Timeline};
use crate::notation::Vocabulary;
use crate::source::printable;
use crate::{Config, Host, Program, SetupError};

const LONGEST_STRING: i64 = 4096;

/// How far a command has got. Its text is safe to show, and has no line end after its last line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    Done(String),
    /// The command was not understood or cannot be done, and nothing has changed.
    Refused(String),
    /// Call [`Session::proceed`] or [`Session::interrupt`].
    Running,
    /// The same, but the host has suspended the machine.
    Waiting,
    Quit,
}

pub struct Session<H> {
    pub timeline: Timeline<H>,
    pub symbols: Symbols,
    pub breakpoints: Vec<Breakpoint>,
    pub marks: BTreeMap<String, u64>,
    /// What `grid` was last asked for.
    pub grid: Option<Grid>,
    breakpoints_made: u64,
    vocabulary: Vocabulary,
    motion: Option<Motion>,
    /// In steps, since `proceed` was called.
    work: Cell<u64>,
    /// What an empty line at a prompt means.
    repeated: String,
}

impl<H: Host> Session<H> {
    pub fn new(
        program: &Program,
        host: H,
        config: &Config,
        settings: Settings,
    ) -> Result<Self, SetupError> {
        Ok(Self {
            timeline: Timeline::new(program, host, config, settings)?,
            symbols: Symbols::new(program),
            breakpoints: Vec::new(),
            marks: BTreeMap::new(),
            grid: None,
            breakpoints_made: 0,
            vocabulary: Vocabulary::new(&program.image.sources),
            motion: None,
            work: Cell::new(0),
            repeated: String::new(),
        })
    }

    /// Starts a command, and does a few milliseconds of it at most.
    pub fn command(&mut self, line: &str) -> Progress {
        let safe = |text: String| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        let progress = Command::parse(line).and_then(|command| {
            self.repeated = command.filter(|it| it.repeats()).map_or("", |_| line).into();
            command.map_or(Ok(Progress::Done(String::new())), |command| self.execute(command))
        });
        match progress {
            Ok(Progress::Done(answer)) => Progress::Done(safe(answer)),
            Ok(progress) => progress,
            Err(error) => Progress::Refused(safe(error)),
        }
    }

    /// Like `command`, but an empty line repeats a command that moves.
    pub fn typed(&mut self, line: &str) -> Progress {
        let line = if line.trim().is_empty() { &self.repeated } else { line }.to_owned();
        self.command(&line)
    }

    fn execute(&mut self, command: Command<'_>) -> Result<Progress, String> {
        let step = self.timeline.step();
        let motion = match command {
            Command::Step(count) => self.seek(step.saturating_add(count), None),
            Command::Back(count) => self.seek(step.saturating_sub(count), None),
            Command::Goto(target) => self.seek(self.step_named(target)?, None),
            Command::Next => Motion::Next(step + 1),
            Command::Continue => Motion::Run(0),
            Command::Finish => match self.timeline.core().stack.depth {
                0 => return Err("no state is running".into()),
                depth => Motion::Run(depth),
            },
            Command::ReverseContinue => {
                // A machine that has gone on from its step can go back to that.
                let has_gone_on = matches!(self.timeline.phase(), Phase::Waiting | Phase::Cut);
                self.search(step.saturating_sub(u64::from(!has_gone_on)))
            }
            Command::Quit => return Ok(Progress::Quit),
            Command::Break(given) => return self.add_breakpoint(given).map(Progress::Done),
            Command::Watch(given) => return self.add_watchpoint(given).map(Progress::Done),
            Command::Delete(number) => return self.delete(number).map(Progress::Done),
            Command::Print(radix, text) => return self.print(radix, text).map(Progress::Done),
            Command::Set(text) => return self.set(text).map(Progress::Done),
            Command::Grid(array, width) => return self.show_grid(array, width).map(Progress::Done),
            Command::Mark(name) => return self.mark(name).map(Progress::Done),
            Command::Stack(most) => return Ok(Progress::Done(self.stack(most))),
            Command::Info => return Ok(Progress::Done(self.info())),
            Command::Help => return Ok(Progress::Done(help())),
        };
        self.motion = Some(motion);
        Ok(self.proceed())
    }

    fn step_named(&self, name: &str) -> Result<u64, String> {
        match (self.marks.get(name), name) {
            (Some(&step), _) => Ok(step),
            (None, "start") => Ok(0),
            (None, "end") => Ok(u64::MAX),
            _ if is_name(name) => Err(format!("there is no mark `{name}`")),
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
        self.marks.insert(name.into(), self.timeline.step());
        Ok(format!("mark {name}: step {}", self.timeline.step()))
    }

    /// `text`, with the locals that there are at this step.
    fn compile(&mut self, text: &str, may_assign: bool) -> Result<Expression, String> {
        let image = &self.symbols.image;
        let locals = Viewpoint::of(&self.timeline).locals(image);
        Expression::new(text, &mut self.vocabulary, image, &locals, may_assign).map_err(|error| {
            let names = image.kernel.names.locals.iter().filter_map(|local| local.name.as_ref());
            let mut unknown =
                names.filter(|name| error.starts_with(&format!("unknown name `{name}`")));
            unknown
                .next()
                .map(|name| format!("the local `{name}` is not in scope at this step"))
                .unwrap_or(error)
        })
    }

    fn print(&mut self, radix: Radix, text: &str) -> Result<String, String> {
        let (expression, core) = (self.compile(text, false)?, self.timeline.core());
        let value = expression.value(core, &self.work)?;
        Ok(match (radix, u8::try_from(value)) {
            (Radix::Character, Ok(byte)) => format!("{text} = '{}'", byte.escape_ascii()),
            (Radix::Decimal | Radix::Character, _) => format!("{text} = {value}"),
            (Radix::Hex, _) => format!("{text} = {value:#x}"),
            (Radix::Text, _) => {
                let bytes = expression.text(core, LONGEST_STRING)?;
                format!("{text} = {:?}", String::from_utf8_lossy(&bytes))
            }
        })
    }

    fn set(&mut self, text: &str) -> Result<String, String> {
        let (address, new) = self.compile(text, true)?.assignment(self.timeline.core())?;
        let (old, step) = (self.timeline.mass()[address.index()], self.timeline.step());
        let dropped = self.timeline.set(address, new);
        self.marks.retain(|_, marked| *marked <= step);
        let note = match (self.timeline.phase(), dropped) {
            (Phase::Ended(_), _) => "; the run has ended, so go back first to change its course",
            (_, 0) => "",
            _ => "; the recorded future is dropped",
        };
        Ok(format!("{}: {old} -> {new}{note}", self.cell_label(address)))
    }

    fn show_grid(&mut self, array: &str, width: Option<u64>) -> Result<String, String> {
        let width = width.map(|width| u16::try_from(width).ok().filter(|&width| width > 0));
        let width = width.map(|width| width.ok_or("a width is from 1 to 65535")).transpose()?;
        let expression = self.compile(array, false)?;
        let mut cells = expression.cells(self.timeline.core())?;
        // A program that uses only `R` and `W` has arrays too, but no one knows where they end.
        if !expression.is_array() {
            cells.end = cells.end.max(self.symbols.image.flow.layout.public);
        }
        let grid = Grid::new(array, cells, width.map(u32::from));
        let rows = self.rows(&grid);
        self.grid = Some(grid);
        Ok(rows)
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && !text.contains(char::is_whitespace)
}
