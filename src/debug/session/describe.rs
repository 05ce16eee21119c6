//! The machine in words.

use std::ops::Range;

use super::Session;
use super::scope::{FrameView, frames};
use crate::debug::timeline::Phase;
use crate::fast::vm::Observation;
use crate::host::Host;
use crate::kernel::{Address, Event, Outcome};
use crate::source::{Span, printable};

/// Of a larger array, an answer shows only so many cells.
const CELLS_SHOWN: usize = 4096;
const MOST_FRAMES: u64 = 100_000;
const CELLS_SEARCHED: usize = 1 << 20;

/// Cells to be shown in rows.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    pub name: String,
    pub cells: Range<u32>,
    pub width: u32,
}

impl Grid {
    /// Without a width it is as nearly square as it can be.
    pub fn new(name: &str, cells: Range<u32>, width: Option<u32>) -> Self {
        let width = width.unwrap_or((cells.len() as u32).isqrt().min(64));
        Self { name: name.into(), cells, width: width.max(1) }
    }

    /// Its cells, less the rows of zeros that end it: an array is often longer than what it holds.
    pub fn used<'a>(&self, mass: &'a [i64]) -> &'a [i64] {
        let all = &mass[self.cells.start as usize..self.cells.end as usize];
        let near = &all[..all.len().min(CELLS_SEARCHED)];
        let end = near.iter().rposition(|&cell| cell != 0).unwrap_or(0) + 1;
        &all[..end.next_multiple_of(self.width as usize).min(all.len())]
    }
}

impl<H: Host> Session<H> {
    /// The expression that made this step, or at which the machine is stuck.
    pub fn span(&self) -> Span {
        let point = self.symbols.image.flow.code_map[self.timeline.point()].span;
        match (self.timeline.phase(), self.timeline.last()) {
            (Phase::Ended(Outcome::Faulted(fault)), _) => fault.span(),
            (_, Some(last)) if point == Span::NOWHERE => self.symbols.span_of(&last.seen),
            _ => point,
        }
    }

    /// What happened at this step.
    pub fn happening(&self) -> String {
        match (self.timeline.phase(), self.timeline.last()) {
            (Phase::Ended(Outcome::Faulted(fault)), _) => format!("fault: {}", fault.message()),
            (Phase::Ended(Outcome::Refused(why)), _) => format!("the program failed: {why}"),
            (Phase::Ended(Outcome::Exited(status)), _) => {
                format!("the program ended with status {}", *status as u8)
            }
            (Phase::Cut, _) if let Some(past) = self.timeline.past() => printable(&past.ending),
            (Phase::Exact, Some(last)) => self.event(&last.seen),
            (Phase::Exact, None) => "the start".into(),
            _ => "in a host call".into(),
        }
    }

    /// The answer of a command that moves.
    pub(super) fn report(&self, reason: Option<&str>) -> String {
        let reason = reason.map(|reason| format!("{reason}, ")).unwrap_or_default();
        let mut text = format!("{reason}step {}: {}", self.timeline.step(), self.happening());
        if let Some(line) = self.symbols.line(self.span()) {
            text += &format!("\n  {line}: {}", line.quote());
        }
        text
    }

    /// If `answer` is such a report, what it says besides where the machine is.
    pub fn reason_in<'a>(&self, answer: &'a str) -> Option<&'a str> {
        answer.strip_suffix(&self.report(None)).map(|reason| reason.trim_end_matches(", "))
    }

    fn event(&self, seen: &Observation) -> String {
        let state = self.symbols.state_of(seen).map(|state| self.symbols.state(state));
        let state = state.map_or("start".into(), |state| format!("state {state}"));
        match seen.event {
            Event::Call(_) => format!("call {state}"),
            Event::Tail(_) => format!("tail call {state}"),
            Event::Return(truth) => format!("return {} from {state}", u8::from(truth)),
            Event::Write { address, old, new } => {
                format!("{}: {old} -> {new} in {state}", self.cell_label(address))
            }
            Event::Host { name, value } => format!("{name} yields {value} in {state}"),
        }
    }

    /// `hole (15)`, or `cell 15`.
    pub fn cell_label(&self, address: Address) -> String {
        match self.symbols.cell(address) {
            Some(name) => format!("{name} ({address})"),
            None => format!("cell {address}"),
        }
    }

    /// From the running state outwards.
    pub fn frames(&self) -> impl Iterator<Item = FrameView<'_>> {
        frames(&self.timeline)
    }

    /// The line that a frame has reached, as `anon.mass:12`.
    pub fn line_of(&self, frame: &FrameView<'_>) -> Option<String> {
        let line = self.symbols.line(self.symbols.image.flow.code_map[frame.point].span);
        Some(line.or_else(|| self.symbols.line(self.symbols.home(frame.state)))?.to_string())
    }

    pub(super) fn stack(&self, most: u64) -> String {
        let (depth, most) = (self.timeline.core().stack.depth, most.min(MOST_FRAMES));
        let line = |(number, frame): (u64, FrameView<'_>)| {
            let at = self.line_of(&frame).map(|line| format!(" at {line}")).unwrap_or_default();
            let locals = frame.locals.iter().map(|(name, _, value)| {
                format!("{name} = {}", value.map_or("?".into(), |value| value.to_string()))
            });
            let locals = locals.collect::<Vec<_>>().join(", ");
            let colon = if locals.is_empty() { "" } else { ": " };
            format!("#{number} state {}{at}{colon}{locals}", self.symbols.state(frame.state))
        };
        let mut lines: Vec<_> = (0..most).zip(self.frames()).map(line).collect();
        match depth.saturating_sub(most) {
            _ if depth == 0 => lines.push("no state is running".into()),
            0 => {}
            more if depth > MOST_FRAMES => lines.push(format!("... {more} more")),
            more => lines.push(format!("... {more} more; `stack {depth}` shows all")),
        }
        lines.join("\n")
    }

    pub(super) fn info(&self) -> String {
        let marks = self.marks.iter().map(|(name, step)| format!("mark {name}: step {step}"));
        let breakpoints = self.breakpoints.iter().map(|it| it.summary.clone());
        [self.report(None)]
            .into_iter()
            .chain(breakpoints)
            .chain(marks)
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub(super) fn rows(&self, grid: &Grid) -> String {
        let all = grid.used(self.timeline.mass());
        let cells: Vec<_> = all.iter().take(CELLS_SHOWN).map(i64::to_string).collect();
        let digits = cells.iter().map(String::len).max().unwrap_or(1);
        let (width, margin) = (grid.width as usize, cells.len().to_string().len());
        let row = |(number, row): (usize, &[String])| {
            let row: String = row.iter().map(|cell| format!(" {cell:>digits$}")).collect();
            format!("{:margin$}:{row}", number * width)
        };
        let mut rows: Vec<_> = cells.chunks(width).enumerate().map(row).collect();
        let is_whole = all.len() == cells.len() && grid.cells.len() <= CELLS_SEARCHED;
        let more = grid.cells.len() - cells.len();
        let zeros = if is_whole { ", all 0" } else { "" };
        rows.extend((more > 0).then(|| format!("... {more} more{zeros}")));
        rows.join("\n")
    }
}
