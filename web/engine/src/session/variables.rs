//! The stack and the MASS, by name.

use js_sys::BigInt64Array;
use mass::Address;
use mass::debug::{Global, Local};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Refusal, to_js};
use crate::offsets::Place;

/// How many of an array's values come along with its name.
const FIRST_VALUES: usize = 16;

#[derive(Serialize)]
struct Frame<'a> {
    state: String,
    name: String,
    place: Option<Place>,
    locals: Vec<Variable<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable<'a> {
    name: &'a str,
    address: u32,
    length: u32,
    is_array: bool,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    values: BigInt64Array,
    typed: Option<()>,
}

#[wasm_bindgen]
impl Session {
    pub fn stack(&self, count: usize) -> JsValue {
        let symbols = self.debugger.symbols();
        let frames = self.debugger.frames().take(count).map(|frame| {
            let state = frame.state.to_string();
            Frame {
                name: symbols.state(frame.state).name.unwrap_or(&state).into(),
                state,
                place: self.place(frame.code),
                locals: frame.locals.iter().map(local_variable).collect(),
            }
        });
        to_js(&frames.collect::<Vec<_>>())
    }

    pub fn globals(&self) -> JsValue {
        let globals = self.debugger.symbols().globals();
        to_js(&globals.filter_map(|global| self.global_variable(global)).collect::<Vec<_>>())
    }

    pub fn cells(&self, address: usize, count: usize) -> BigInt64Array {
        let rest = self.debugger.mass().get(address..).unwrap_or_default();
        rest[..count.min(rest.len())].into()
    }

    #[wasm_bindgen(js_name = cellName)]
    pub fn cell_name(&self, address: u32) -> String {
        let name = self.debugger.symbols().cell(Address(address));
        name.map_or_else(|| format!("R({address})"), |name| name.to_string())
    }

    pub fn evaluate(&mut self, expression: &str) -> Result<i64, Refusal> {
        Ok(self.debugger.evaluate(expression)?)
    }
}

impl Session {
    /// A string that is written in an expression has no name, and is left out.
    fn global_variable<'a>(&self, Global { name, cells, .. }: Global<'a>) -> Option<Variable<'a>> {
        let length = cells.addresses.len();
        Some(Variable {
            name: name?,
            address: cells.addresses.start,
            length: length as u32,
            is_array: cells.is_array,
            values: self.cells(cells.addresses.start as usize, length.min(FIRST_VALUES)),
            typed: None,
        })
    }
}

fn local_variable<'a>(local: &Local<'a>) -> Variable<'a> {
    Variable {
        name: local.name,
        address: local.address.0,
        length: 1,
        is_array: false,
        values: local.value.as_slice().into(),
        typed: None,
    }
}
