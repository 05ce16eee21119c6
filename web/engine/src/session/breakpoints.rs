//! Breakpoints on lines.

use std::collections::BTreeMap;

use mass::debug::{Debugger, Error};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Answer, to_js};
use crate::host::BrowserHost;
use crate::offsets::Place;

#[derive(Serialize)]
struct Breakpoint {
    id: u32,
    place: Option<Place>,
}

/// The page's breakpoints, by their ids. They can be taken out of the debugger for one move, and
/// have other numbers there when they are put back.
#[derive(Default)]
pub struct LineBreakpoints {
    by_id: BTreeMap<u32, LineBreakpoint>,
    last_id: u32,
}

struct LineBreakpoint {
    file: String,
    line: usize,
    /// Its number in the debugger, unless it is taken out.
    number: Option<u64>,
}

impl LineBreakpoints {
    pub fn take_out(&mut self, debugger: &mut Debugger<BrowserHost>) {
        for number in self.by_id.values_mut().filter_map(|breakpoint| breakpoint.number.take()) {
            debugger.remove_breakpoint(number);
        }
    }

    pub fn put_back(&mut self, debugger: &mut Debugger<BrowserHost>) -> Result<(), Error> {
        for LineBreakpoint { file, line, number } in self.by_id.values_mut() {
            if number.is_none() {
                *number = Some(debugger.break_at_line(file, *line, None)?.number);
            }
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = setBreakpoint)]
    pub fn set_breakpoint(&mut self, file: String, line: usize) -> Answer {
        let added = self.debugger.break_at_line(&file, line, None)?.clone();
        self.breakpoints.last_id += 1;
        let id = self.breakpoints.last_id;
        self.breakpoints
            .by_id
            .insert(id, LineBreakpoint { file, line, number: Some(added.number) });
        let place = added.code.first().and_then(|&code| self.place(code));
        Ok(to_js(&Breakpoint { id, place }))
    }

    #[wasm_bindgen(js_name = removeBreakpoint)]
    pub fn remove_breakpoint(&mut self, id: u32) {
        if let Some(number) = self.breakpoints.by_id.remove(&id).and_then(|it| it.number) {
            self.debugger.remove_breakpoint(number);
        }
    }
}
