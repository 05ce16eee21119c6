//! The stack and the MASS, by name.

use std::ops::Range;

use js_sys::BigInt64Array;
use mass::Address;
use mass::debug::{self, Global, Local};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::Session;
use crate::boundary::{Answer, Count, Refusal, to_js};
use crate::offsets::Place;

/// How many of an array's values come along with its name.
const FIRST_VALUES: usize = 16;

#[derive(Serialize)]
struct Frame {
    state: String,
    name: String,
    place: Option<Place>,
    locals: Vec<Variable>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable {
    name: String,
    address: u32,
    length: u32,
    is_array: bool,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    values: BigInt64Array,
    typed: Option<Typed>,
}

#[derive(Serialize)]
struct Typed {
    r#type: String,
    value: String,
}

#[derive(Serialize)]
struct Integers {
    length: Count,
    width: Option<Count>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    values: BigInt64Array,
    addresses: Vec<u32>,
}

#[wasm_bindgen]
impl Session {
    pub fn stack(&self, count: usize) -> JsValue {
        let symbols = self.debugger.symbols();
        let first = self.debugger.selected_frame();
        let mut c_variables = self.debugger.variables(first);
        let frames = self.debugger.frames().skip(first as usize).take(count).map(|frame| {
            let state = frame.state.to_string();
            // A frame of C is called after its function, whichever of its blocks is running.
            let named = symbols.owner(frame.state).filter(|_| symbols.is_c());
            Frame {
                name: symbols.state(named.unwrap_or(frame.state)).name.unwrap_or(&state).into(),
                state,
                place: self.place(frame.code),
                locals: match c_variables.next() {
                    Some(variables) => self.c_variables(variables),
                    None => frame.locals.iter().map(local_variable).collect(),
                },
            }
        });
        to_js(&frames.collect::<Vec<_>>())
    }

    pub fn globals(&self) -> JsValue {
        let symbols = self.debugger.symbols();
        if symbols.is_c() {
            return to_js(&self.c_variables(self.debugger.global_variables()));
        }
        // A string that is written in an expression has no name, and is left out.
        let named = symbols.globals().filter_map(|Global { name, cells, .. }| {
            Some(self.variable(name?.into(), cells.addresses, cells.is_array))
        });
        to_js(&named.collect::<Vec<_>>())
    }

    pub fn cells(&self, address: usize, count: usize) -> BigInt64Array {
        let rest = self.debugger.mass().get(address..).unwrap_or_default();
        rest[..count.min(rest.len())].into()
    }

    pub fn integers(&self, array: &str, first: u32, count: u32) -> Answer {
        let integers = self.debugger.integers(array)?;
        let (values, addresses): (Vec<i64>, Vec<u32>) = (u64::from(first)..)
            .take(count as usize)
            .map_while(|index| {
                Some((integers.value(index, self.debugger.mass())?, integers.address(index)?.0))
            })
            .unzip();
        Ok(to_js(&Integers {
            length: integers.count() as Count,
            width: integers.width().map(|width| width as Count),
            values: values[..].into(),
            addresses,
        }))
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
    fn variable(&self, name: String, cells: Range<u32>, is_array: bool) -> Variable {
        let values = self.cells(cells.start as usize, cells.len().min(FIRST_VALUES));
        let length = cells.len() as u32;
        Variable { name, address: cells.start, length, is_array, values, typed: None }
    }

    fn c_variables(&self, variables: Vec<debug::Variable>) -> Vec<Variable> {
        let convert = |debug::Variable { name, type_name, value, cells, .. }| {
            let variable = self.variable(name, cells, type_name.ends_with(']'));
            Variable { typed: Some(Typed { r#type: type_name, value }), ..variable }
        };
        variables.into_iter().map(convert).collect()
    }
}

fn local_variable(local: &Local) -> Variable {
    Variable {
        name: local.name.into(),
        address: local.address.0,
        length: 1,
        is_array: false,
        values: local.value.as_slice().into(),
        typed: None,
    }
}
