//! Moves, a few milliseconds at a time, so that the worker can hear the page in between.

use mass::Address;
use mass::debug::{self, Debugger, Operand, Progress, StopReason, Trigger};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Answer, Count, Refusal, from_js, to_js};
use crate::host::{BrowserHost, Wait, real_time};

/// How long the worker is kept from the page's messages, besides the slice that ends this time.
const MILLISECONDS_PER_TURN: f64 = 8.0;
/// Even one step can take long, as in C when it passes over a call of the library.
const MILLISECONDS_PER_SHORT_MOVE: f64 = 250.0;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Move {
    Continue,
    ReverseContinue,
    Step,
    Back,
    Operand,
    OperandBack,
    SourceOperand,
    SourceOperandBack,
    Next,
    ReverseNext,
    Finish,
    ReverseFinish,
    Goto { step: Count },
    LastWrite { address: u32, object: Option<CObject> },
}

/// A variable of C, or one of the integers of an array.
#[derive(Deserialize)]
struct CObject {
    name: String,
    index: Option<u32>,
}

/// How one turn of a move has ended.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Turn {
    Running,
    Waiting { waiting_for: &'static str, milliseconds: Option<f64> },
    Stopped { reason: &'static str },
}

/// The phases of a `lastWrite`.
#[derive(Clone, Copy)]
pub enum WriteSearch {
    /// It runs back from step `from`, with a watchpoint on the cell for its only breakpoint.
    Looking { watchpoint: u64, from: u64 },
    /// It has found no write, and goes back to where it began.
    Returning,
}

#[wasm_bindgen]
impl Session {
    /// Begins a move in place of any that is under way, and gives it its first turn.
    pub fn begin(&mut self, wanted: JsValue) -> Answer {
        self.interrupt()?;
        let wanted: Move = from_js(wanted)?;
        self.debugger.host_mut().clock.start();
        match self.first_turn(wanted) {
            Ok(progress) => Ok(to_js(&self.turn_after(progress)?)),
            Err(error) => self.interrupt().and(Err(error.into())),
        }
    }

    /// Gives the move that is under way another turn.
    pub fn proceed(&mut self) -> Answer {
        let progress = self.proceed_for(MILLISECONDS_PER_TURN);
        Ok(to_js(&self.turn_after(progress)?))
    }

    /// Gives up the move that is under way, if any.
    pub fn interrupt(&mut self) -> Result<(), Refusal> {
        self.debugger.interrupt();
        self.debugger.host_mut().clock.stop();
        if let Some(WriteSearch::Looking { watchpoint, .. }) = self.search.take() {
            self.debugger.remove_breakpoint(watchpoint);
        }
        Ok(self.breakpoints.put_back(&mut self.debugger)?)
    }

    #[wasm_bindgen(js_name = type)]
    pub fn type_text(&mut self, text: &str) {
        self.debugger.host_mut().keyboard.receive(text.as_bytes());
    }

    #[wasm_bindgen(js_name = takeOutput)]
    pub fn take_output(&mut self) -> JsValue {
        to_js(&self.debugger.host_mut().output.take())
    }

    pub fn step(&self) -> Count {
        self.debugger.moment().step as Count
    }

    #[wasm_bindgen(js_name = furthestStep)]
    pub fn furthest_step(&self) -> Count {
        self.debugger.furthest_step() as Count
    }
}

impl Session {
    fn first_turn(&mut self, wanted: Move) -> Result<Progress, debug::Error> {
        let debugger = &mut self.debugger;
        match wanted {
            Move::Step => self.make_short_move(debug::Move::Step(1)),
            Move::Back => self.make_short_move(debug::Move::Back(1)),
            Move::Operand => self.make_short_move(debug::Move::Operand(1)),
            Move::OperandBack => self.make_short_move(debug::Move::OperandBack(1)),
            Move::SourceOperand => self.repeat_until_in_source(debug::Move::Operand(1)),
            Move::SourceOperandBack => self.repeat_until_in_source(debug::Move::OperandBack(1)),
            Move::Continue => debugger.start(debug::Move::Continue(1)),
            Move::ReverseContinue => debugger.start(debug::Move::ReverseContinue(1)),
            Move::Next => debugger.start(debug::Move::Next),
            Move::ReverseNext => debugger.start(debug::Move::ReverseNext),
            Move::Finish => debugger.start(debug::Move::Finish),
            Move::ReverseFinish => debugger.start(debug::Move::ReverseFinish),
            Move::Goto { step } => debugger.start(debug::Move::Goto(step as u64)),
            Move::LastWrite { address, object } => {
                let watchpoint = watch(debugger, address, object)?;
                self.search =
                    Some(WriteSearch::Looking { watchpoint, from: debugger.moment().step });
                self.breakpoints.take_out(debugger);
                debugger.start(debug::Move::ReverseContinue(1))
            }
        }
    }

    /// A short move gets a long first turn, so that those of a key which is held down all count.
    fn make_short_move(&mut self, wanted: debug::Move) -> Result<Progress, debug::Error> {
        Ok(match self.debugger.start(wanted)? {
            Progress::Running => self.proceed_for(MILLISECONDS_PER_SHORT_MOVE),
            progress => progress,
        })
    }

    fn proceed_for(&mut self, milliseconds: f64) -> Progress {
        let end_of_turn = real_time() + milliseconds;
        loop {
            let progress = self.debugger.proceed();
            if progress != Progress::Running || real_time() >= end_of_turn {
                return progress;
            }
        }
    }

    /// Each call begins by comparing `a` with the numbers of other states. The source shows nothing
    /// of that.
    fn repeat_until_in_source(
        &mut self,
        by_operand: debug::Move,
    ) -> Result<Progress, debug::Error> {
        loop {
            let progress = self.make_short_move(by_operand.clone())?;
            let is_unwritten =
                |operand: Operand| self.debugger.symbols().line_of(operand.code).is_none();
            let is_hidden = self.debugger.last_operand().is_some_and(is_unwritten);
            if !is_hidden || progress != Progress::Stopped(StopReason::Arrived) {
                return Ok(progress);
            }
        }
    }

    fn turn_after(&mut self, progress: Progress) -> Result<Turn, Refusal> {
        match progress {
            Progress::Stopped(stop) => self.turn_after_stop(stop),
            Progress::Waiting => Ok(self.turn_while_waiting()),
            _ => Ok(Turn::Running),
        }
    }

    fn turn_while_waiting(&self) -> Turn {
        let host = self.debugger.host();
        let waiting_for = match host.wait {
            // The worker fetches the output after every turn.
            Wait::Output => return Turn::Running,
            Wait::Key => "key",
            Wait::Line => "line",
            Wait::Time => "time",
        };
        Turn::Waiting { waiting_for, milliseconds: host.time_left() }
    }

    fn turn_after_stop(&mut self, stop: StopReason) -> Result<Turn, Refusal> {
        let search = self.search;
        self.interrupt()?;
        let reason = match (search, stop) {
            (_, StopReason::Failed(error)) => return Err(error.into()),
            (Some(WriteSearch::Looking { .. }), StopReason::Breakpoint(_)) => "arrived",
            (Some(WriteSearch::Looking { from, .. }), _) => {
                self.search = Some(WriteSearch::Returning);
                let progress = self.debugger.start(debug::Move::Goto(from))?;
                return self.turn_after(progress);
            }
            (Some(WriteSearch::Returning), _) => "neverWritten",
            (None, StopReason::Breakpoint(_)) => "breakpoint",
            (None, StopReason::Start) => "start",
            (None, StopReason::End) => "end",
            (None, _) => "arrived",
        };
        Ok(Turn::Stopped { reason })
    }
}

/// Sets a watchpoint on the cell at `address`, or just on the part of it that `object` has.
fn watch(
    debugger: &mut Debugger<BrowserHost>,
    address: u32,
    object: Option<CObject>,
) -> Result<u64, debug::Error> {
    let on_object = object.and_then(|CObject { name, index }| match index {
        Some(index) => debugger.watch_integer(&name, index.into()).cloned().ok(),
        None => debugger.watch(&name, None).cloned().ok(),
    });
    if let Some(watchpoint) = on_object {
        // The name of an outer frame's variable may mean another one here.
        if matches!(watchpoint.trigger, Trigger::Change(cells) if cells.contains(&address)) {
            return Ok(watchpoint.number);
        }
        debugger.remove_breakpoint(watchpoint.number);
    }
    Ok(debugger.watch_address(Address(address))?.number)
}
