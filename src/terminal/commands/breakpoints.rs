//! `break`, `watch` and `delete`.

use std::collections::BTreeMap;

use super::parse::BreakTarget;
use super::refusal::Refusal;
use super::wording::{breakpoint_title, cell_label};
use crate::debug::{Breakpoint, Debugger, Error, Symbols, Trigger};
use crate::host::Host;
use crate::kernel::Address;

/// The line that describes each breakpoint, such as `breakpoint 1: state 13 (draw) if x > 0`.
/// It is kept because it repeats some of what the user asked for.
#[derive(Default)]
pub struct Summaries {
    by_number: BTreeMap<u64, String>,
}

impl Summaries {
    /// In the order in which the breakpoints were made.
    pub fn all(&self) -> impl Iterator<Item = String> {
        self.by_number.values().cloned()
    }

    /// Makes a breakpoint, and gives its summary.
    pub fn add_breakpoint(
        &mut self,
        debugger: &mut Debugger<impl Host>,
        target: BreakTarget,
        condition: Option<&str>,
    ) -> Result<String, Refusal> {
        let target = match target {
            // The translator chooses the numbers of C's states, so a number there means a line.
            BreakTarget::Named(name)
                if debugger.symbols().is_c()
                    && let Ok(number) = name.parse() =>
            {
                BreakTarget::Line { file: "", number }
            }
            target => target,
        };
        let breakpoint = match target {
            BreakTarget::Line { file, number } => {
                debugger.break_at_line(file, number, condition).cloned()
            }
            BreakTarget::HostCall(name) => debugger.break_at_host_call(name, condition).cloned(),
            BreakTarget::Named(name) => match break_at_name(debugger, name, condition) {
                Err(Error::UnknownState(_)) if name == "host" => {
                    return Err("usage: break host NAME, such as `break host print`".into());
                }
                result => result,
            },
        }?;
        let symbols = debugger.symbols();
        let mut what = describe(symbols, &breakpoint.trigger);
        if let BreakTarget::Line { number: asked, .. } = target
            && let Trigger::Line(code) = breakpoint.trigger
            && symbols.line_of(code).is_some_and(|line| line.number != asked)
        {
            what += &format!(" (line {asked} makes no step)");
        }
        Ok(self.add(&breakpoint, &what))
    }

    /// Makes a watchpoint, and gives its summary.
    pub fn add_watchpoint(
        &mut self,
        debugger: &mut Debugger<impl Host>,
        cells: &str,
        condition: Option<&str>,
    ) -> Result<String, Refusal> {
        let watchpoint = debugger.watch(cells, condition)?.clone();
        let described = describe(debugger.symbols(), &watchpoint.trigger);
        let what = match &watchpoint.trigger {
            _ if debugger.symbols().is_c() => cells.into(),
            Trigger::Change(addresses) if addresses.len() > 1 => format!("{cells} ({described})"),
            _ => described,
        };
        Ok(self.add(&watchpoint, &what))
    }

    fn add(&mut self, breakpoint: &Breakpoint, what: &str) -> String {
        let mut summary = format!("{}: {what}", breakpoint_title(breakpoint));
        if let Some(condition) = &breakpoint.condition {
            summary += &format!(" if {condition}");
        }
        self.by_number.insert(breakpoint.number, summary.clone());
        summary
    }

    /// Removes one breakpoint or all, and says which.
    pub fn delete(
        &mut self,
        debugger: &mut Debugger<impl Host>,
        number: Option<u64>,
    ) -> Result<String, Refusal> {
        let numbers: Vec<u64> = match number {
            Some(number) => vec![number],
            None if self.by_number.is_empty() => return Ok("there are no breakpoints".into()),
            None => self.by_number.keys().copied().collect(),
        };
        let mut lines = Vec::new();
        for number in numbers {
            let summary = self.by_number.remove(&number);
            let summary = summary.ok_or_else(|| format!("there is no breakpoint {number}"))?;
            debugger.remove_breakpoint(number);
            lines.push(format!("deleted {summary}"));
        }
        Ok(lines.join("\n"))
    }
}

/// A name that is neither a state's nor a host call's is reported as a state's.
fn break_at_name(
    debugger: &mut Debugger<impl Host>,
    name: &str,
    condition: Option<&str>,
) -> Result<Breakpoint, Error> {
    let no_state = match debugger.break_at_state(name, condition) {
        Err(error @ Error::UnknownState(_)) => error,
        result => return result.cloned(),
    };
    match debugger.break_at_host_call(name, condition) {
        Err(Error::UnknownHostCall(_)) => Err(no_state),
        result => result.cloned(),
    }
}

fn describe(symbols: &Symbols, trigger: &Trigger) -> String {
    match trigger {
        Trigger::States(states) if symbols.is_c() => {
            let mut names: Vec<_> =
                states.iter().filter_map(|&it| symbols.state(it).name).collect();
            names.dedup();
            names.join(", ")
        }
        Trigger::States(states) => {
            let labels: Vec<_> = states.iter().map(|&it| symbols.state(it).to_string()).collect();
            format!("state {}", labels.join(", "))
        }
        Trigger::Line(code) => symbols.line_of(*code).map(|it| it.to_string()).unwrap_or_default(),
        Trigger::HostCall(name) => format!("host {name}"),
        Trigger::Change(addresses) if addresses.len() == 1 => {
            cell_label(symbols, Address(addresses.start))
        }
        Trigger::Change(addresses) => format!("{} to {}", addresses.start, addresses.end - 1),
    }
}
