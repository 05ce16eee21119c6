//! Where the run is, and what it has just done.

use mass::debug::Status;
use mass::{Address, Event, Outcome};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Answer, Count, Refusal, to_js};
use crate::offsets::{Place, Range};

/// The exit statuses of the command line for a refusal and for a fault.
const REFUSED: u8 = 1;
const FAULTED: u8 = 3;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moment {
    step: Count,
    operands: u32,
    furthest_step: Count,
    calls: Count,
    depth: Count,
    state: Option<String>,
    event: Option<StepEvent>,
    description: Option<String>,
    operand: Option<Operand>,
    place: Option<Place>,
    in_expansion: Option<Range>,
    in_preprocessed: Option<Range>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum StepEvent {
    Call { state: String },
    Tail { state: String },
    Return { truth: bool },
    Write(Write),
    Host { name: &'static str, value: i64 },
}

#[derive(Serialize)]
struct Write {
    step: Count,
    address: u32,
    name: String,
    old: i64,
    new: i64,
}

#[derive(Serialize)]
struct Operand {
    text: String,
    written: Option<String>,
    value: i64,
    skips: u32,
}

#[derive(Serialize)]
struct Ending {
    kind: &'static str,
    status: u8,
    message: String,
}

#[wasm_bindgen]
impl Session {
    pub fn moment(&mut self) -> Answer {
        let operand = self.operand()?;
        let debugger = &self.debugger;
        let moment = debugger.moment();
        let first_frame = debugger.selected_frame();
        Ok(to_js(&Moment {
            step: moment.step as Count,
            operands: moment.operands as u32,
            furthest_step: self.furthest_step(),
            calls: debugger.calls() as Count,
            depth: (debugger.depth() - first_frame) as Count,
            state: debugger.frames().nth(first_frame as usize).map(|frame| frame.state.to_string()),
            event: debugger.last_step().and_then(|step| self.describe(moment.step, step.event)),
            description: debugger.describe_step(),
            operand,
            place: self.place(debugger.code()),
            in_expansion: self.in_expansion(debugger.code()),
            in_preprocessed: self.in_preprocessed(debugger.code()),
            ending: self.ending(),
        }))
    }

    pub fn screen(&self) -> String {
        let codes = self.debugger.screen().map(|screen| screen.escape_codes());
        String::from_utf8_lossy(&codes.unwrap_or_default()).into()
    }

    #[wasm_bindgen(js_name = recentWrites)]
    pub fn recent_writes(&mut self, steps: u32) -> Answer {
        let mut writes = Vec::new();
        for (step, event) in self.debugger.recent_events(steps.into())?.into_iter().rev() {
            if let Some(StepEvent::Write(write)) = self.describe(step, event) {
                writes.push(write);
            }
        }
        Ok(to_js(&writes))
    }
}

impl Session {
    fn operand(&mut self) -> Result<Option<Operand>, Refusal> {
        let Some(operand) = self.debugger.last_operand() else { return Ok(None) };
        let marks = self.debugger.operand_marks()?;
        let symbols = self.debugger.symbols();
        Ok(Some(Operand {
            text: symbols.text_of(operand.code),
            written: symbols.as_written(operand.code, &marks),
            value: operand.value,
            skips: operand.skips as u32,
        }))
    }

    fn describe(&self, step: u64, event: Event) -> Option<StepEvent> {
        let label = |state| self.debugger.symbols().state(state).to_string();
        Some(match event {
            Event::Call(state) => StepEvent::Call { state: label(state) },
            Event::Tail(state) => StepEvent::Tail { state: label(state) },
            Event::Return(truth) => StepEvent::Return { truth },
            Event::Write { address: Address(address), old, new } => {
                let name = self.cell_name(address);
                StepEvent::Write(Write { step: step as Count, address, name, old, new })
            }
            Event::Host { name, value } => StepEvent::Host { name, value },
            _ => return None,
        })
    }

    fn ending(&self) -> Option<Ending> {
        let (kind, status, message) = match self.debugger.status() {
            // As in C, the low byte counts.
            Status::Ended(Outcome::Exited(status)) => ("exited", *status as u8, String::new()),
            Status::Ended(Outcome::Refused(message)) => ("refused", REFUSED, message.clone()),
            Status::Ended(Outcome::Faulted(fault)) => ("faulted", FAULTED, fault.message().into()),
            Status::EndOfRecording => ("endOfRecording", 0, self.replay.as_ref()?.end_reason()),
            _ => return None,
        };
        Some(Ending { kind, status, message })
    }
}
