//! Where the run is and what has just happened, in words.

use crate::debug::report::text::{HostArguments, shortened};
use crate::debug::{Breakpoint, Debugger, Line, Operand, Status, Step, Symbols, Trigger};
use crate::host::Host;
use crate::kernel::{Address, Event, Outcome};

/// The answer of a command that moves: why it stopped, where, and the source line.
///
/// ```text
/// watchpoint 1, step 12: total (4096): 0 -> 1 in state 1001 (for in state 1)
///   squares.mass:4: total += square(i);
/// ```
pub fn report(debugger: &Debugger<impl Host>, reason: Option<&str>, happening: &str) -> String {
    let symbols = debugger.symbols();
    let reason = reason.map(|reason| format!("{reason}, ")).unwrap_or_default();
    let mut lines = vec![format!("{reason}{}: {happening}", position_label(debugger))];
    lines.extend(host_call(debugger));
    lines.extend(symbols.line_of(debugger.code()).as_ref().map(quote));
    if let Status::Ended(Outcome::Faulted(_)) = debugger.status() {
        for line in symbols.macro_uses(debugger.code()) {
            lines.push(format!("in a macro used at {}", quote(&line)));
        }
    }
    lines.join("\n  ")
}

/// `step 12`, or `step 12, operand 3` for the third operand after that step.
pub fn position_label(debugger: &Debugger<impl Host>) -> String {
    let moment = debugger.moment();
    match moment.operands {
        0 => format!("step {}", moment.step),
        operands => format!("step {}, operand {operands}", moment.step),
    }
}

/// What has just happened. At the end of a recording, that is `recording_end`. Of an operand,
/// at most `max_quoted` characters are quoted.
pub fn happening(debugger: &Debugger<impl Host>, recording_end: &str, max_quoted: usize) -> String {
    let symbols = debugger.symbols();
    if let Some(operand) = debugger.last_operand() {
        return describe_operand(symbols, &operand, max_quoted);
    }
    match debugger.status() {
        Status::Ended(Outcome::Faulted(fault)) => format!("fault: {}", fault.message()),
        Status::Ended(Outcome::Refused(why)) => format!("the program failed: {why}"),
        Status::Ended(Outcome::Exited(status)) => {
            format!("the program ended with status {}", *status as u8)
        }
        Status::EndOfRecording => recording_end.into(),
        Status::Waiting => "in a host call".into(),
        _ if let Some(in_c) = debugger.describe_step() => in_c,
        _ => debugger.last_step().map_or("the start".into(), |step| describe_step(symbols, &step)),
    }
}

/// The host call that this step is, with its arguments and its text, if it has either.
pub fn host_call(debugger: &Debugger<impl Host>) -> Option<String> {
    let step = debugger.last_step().filter(|_| debugger.moment().operands == 0)?;
    let Event::Host { name, .. } = step.event else { return None };
    // In C it is the library or the translator that ends a run, and the status says it all.
    if debugger.symbols().is_c() && matches!(debugger.status(), Status::Ended(_)) {
        return None;
    }
    let call = step.host_call.as_ref()?;
    let arguments = HostArguments { values: &call.arguments, text: call.text.as_deref() };
    let has_details = !arguments.values.is_empty() || arguments.text.is_some();
    has_details.then(|| format!("{name}{arguments}"))
}

fn describe_operand(symbols: &Symbols, operand: &Operand, max_quoted: usize) -> String {
    let text = shortened(&symbols.text_of(operand.code), max_quoted);
    let truth = if operand.value == 0 { "false" } else { "true" };
    let skips = match operand.skips {
        0 => String::new(),
        count => format!(", skips {count}"),
    };
    format!("`{text}` is {} ({truth}){skips}", operand.value)
}

fn describe_step(symbols: &Symbols, step: &Step) -> String {
    let state = match step.state {
        Some(number) => format!("state {}", symbols.state(number)),
        None => "start".into(),
    };
    match step.event {
        Event::Call(_) => format!("call {state}"),
        Event::Tail(_) => format!("tail call {state}"),
        Event::Return(truth) => format!("return {} from {state}", u8::from(truth)),
        Event::Write { address, old, new } => {
            format!("{}: {old} -> {new} in {state}", cell_label(symbols, address))
        }
        Event::Host { name, value } => format!("{name} yields {value} in {state}"),
    }
}

/// `anon.mass:12: hole = target;`
pub fn quote(line: &Line) -> String {
    format!("{line}: {}", line.quote())
}

/// `hole (15)`, or `cell 15` for a cell without a name.
pub fn cell_label(symbols: &Symbols, address: Address) -> String {
    match symbols.cell(address) {
        Some(name) => format!("{name} ({address})"),
        None => format!("cell {address}"),
    }
}

/// `breakpoint 1` or `watchpoint 2`.
pub fn breakpoint_title(breakpoint: &Breakpoint) -> String {
    match breakpoint.trigger {
        Trigger::Change(_) => format!("watchpoint {}", breakpoint.number),
        _ => format!("breakpoint {}", breakpoint.number),
    }
}
