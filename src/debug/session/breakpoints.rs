//! Breakpoints and watchpoints, with their conditions.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::command::{Conditional, number};
use super::expression::Expression;
use super::scope::Viewpoint;
use super::{Session, lines};
use crate::debug::timeline::Trap;
use crate::host::Host;
use crate::kernel::Address;
use crate::source::Span;

pub struct Breakpoint {
    pub number: u64,
    /// Such as `breakpoint 1: state 13 (draw) if x > 0`.
    pub summary: String,
    pub trap: Trap,
    /// Where it is in the source.
    pub spans: Vec<Span>,
    condition: Option<Condition>,
}

struct Condition {
    text: String,
    /// A name may mean another local at each place where the breakpoint is hit.
    compiled: FxHashMap<Viewpoint, Expression>,
}

impl Breakpoint {
    fn title(&self) -> String {
        let kind = if matches!(self.trap, Trap::Cells(_)) { "watchpoint" } else { "breakpoint" };
        format!("{kind} {}", self.number)
    }
}

impl<H: Host> Session<H> {
    pub(super) fn add_breakpoint(&mut self, given: Conditional<'_>) -> Result<String, String> {
        let symbols = &self.symbols;
        if let Some((file, line)) = given.target.rsplit_once(':') {
            let (file, line) = (lines::find_file(&symbols.image, file)?, number(line.trim())?);
            let (span, code) = lines::entries(&symbols.image, file, line as usize)?;
            let mut what = symbols.line(span).map(|line| line.to_string()).unwrap_or_default();
            if file.line_of(span) as u64 != line {
                what += &format!(" (line {line} makes no step)");
            }
            return self.add(what, Trap::Code(code), vec![span], given.condition);
        }
        let mut states = symbols.find_states(given.target)?;
        states.sort_unstable();
        let labels: Vec<_> = states.iter().map(|&it| symbols.state(it).to_string()).collect();
        let spans = states.iter().map(|&state| symbols.home(state)).collect();
        let what = format!("state {}", labels.join(", "));
        self.add(what, Trap::States(states), spans, given.condition)
    }

    pub(super) fn add_watchpoint(&mut self, given: Conditional<'_>) -> Result<String, String> {
        let cells = match self.compile(given.target, false) {
            Ok(expression) => expression.cells(self.timeline.core())?,
            // A local is a fixed cell, so it can be watched before its state runs.
            Err(error) => match self.symbols.find_cells(given.target).as_deref() {
                Ok([only]) => only.clone(),
                Ok(_) => {
                    return Err(format!(
                        "several states have a local `{}`; watch it once it is in scope",
                        given.target
                    ));
                }
                Err(_) => return Err(error),
            },
        };
        let what = match cells.len() {
            0 => return Err(format!("`{}` has no cells", given.target)),
            1 => self.cell_label(Address(cells.start)),
            _ => format!("{} ({} to {})", given.target, cells.start, cells.end - 1),
        };
        self.add(what, Trap::Cells(cells), Vec::new(), given.condition)
    }

    fn add(
        &mut self,
        what: String,
        trap: Trap,
        spans: Vec<Span>,
        condition: Option<&str>,
    ) -> Result<String, String> {
        if let Some(text) = condition {
            // Which locals it will see is not known yet, but most mistakes show with them all.
            let image = &self.symbols.image;
            let globals = self.symbols.regions.iter().filter(|region| region.length.is_some());
            let arrays: Vec<_> = globals.filter_map(|region| region.name.as_deref()).collect();
            let locals = image.kernel.names.locals.iter();
            let locals = locals.filter_map(|local| Some((local.name.as_deref()?, local.address)));
            let locals: Vec<_> = locals.filter(|local| !arrays.contains(&local.0)).collect();
            Expression::new(text, &mut self.vocabulary, image, &locals, false).or_else(
                |error| {
                    Expression::new(text, &mut self.vocabulary, image, &[], false).or(Err(error))
                },
            )?;
        }
        self.breakpoints_made += 1;
        let test = condition.map(|text| format!(" if {text}")).unwrap_or_default();
        let condition =
            condition.map(|text| Condition { text: text.into(), compiled: FxHashMap::default() });
        let (number, summary) = (self.breakpoints_made, String::new());
        let mut new = Breakpoint { number, summary, trap, spans, condition };
        new.summary = format!("{}: {what}{test}", new.title());
        let summary = new.summary.clone();
        self.breakpoints.push(new);
        self.set_traps();
        Ok(summary)
    }

    pub(super) fn delete(&mut self, number: Option<u64>) -> Result<String, String> {
        let doomed = |it: &mut Breakpoint| number.is_none_or(|number| number == it.number);
        let gone = self.breakpoints.extract_if(.., doomed);
        let gone: Vec<_> = gone.map(|it| format!("deleted {}", it.summary)).collect();
        self.set_traps();
        match (number, gone.is_empty()) {
            (Some(number), true) => Err(format!("there is no breakpoint {number}")),
            (None, true) => Ok("there are no breakpoints".into()),
            (_, false) => Ok(gone.join("\n")),
        }
    }

    fn set_traps(&mut self) {
        self.timeline.set_traps(self.breakpoints.iter().map(|it| it.trap.clone()).collect());
    }

    /// The breakpoint that stops a run at this step. A condition that fails stops it too.
    pub(super) fn hit(&mut self) -> Option<String> {
        let Self { timeline, breakpoints, vocabulary, work, .. } = self;
        let (seen, core) = (timeline.last()?.seen, timeline.core());
        breakpoints.iter_mut().filter(|it| it.trap.catches(&seen)).find_map(|breakpoint| {
            let Some(Condition { text, compiled }) = &mut breakpoint.condition else {
                return Some(breakpoint.title());
            };
            let viewpoint = Viewpoint::of(timeline);
            let expression = match compiled.entry(viewpoint) {
                Entry::Occupied(known) => Ok(known.into_mut()),
                Entry::Vacant(free) => {
                    let locals = viewpoint.locals(&core.image);
                    let new = Expression::new(text, vocabulary, &core.image, &locals, false);
                    new.map(|new| free.insert(new))
                }
            };
            match expression.and_then(|expression| expression.value(core, work)) {
                Ok(0) => None,
                Ok(_) => Some(breakpoint.title()),
                Err(error) => {
                    Some(format!("{} (its condition fails: {error})", breakpoint.title()))
                }
            }
        })
    }
}
