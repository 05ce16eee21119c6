//! Values and failures on their way to and from JavaScript.

use std::fmt::{Debug, Display};
use std::panic;

use mass::debug::{self, ReplayError};
use mass::{CompileError, SetupError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

/// What a request gives: a value of the protocol, or a [`Refusal`], which JavaScript gets thrown.
pub type Answer = Result<JsValue, Refusal>;

/// A count of steps or calls. As a `u64` it would cross as a `bigint`, and no run lasts long enough
/// to need one.
pub type Count = f64;

/// Why a request failed. The engine can serve further ones.
#[derive(Serialize)]
#[serde(tag = "error", content = "message", rename_all = "camelCase")]
pub enum Refusal {
    Compile(String),
    Usage(String),
    Limit(String),
}

impl Refusal {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

impl From<CompileError> for Refusal {
    fn from(error: CompileError) -> Self {
        Self::Compile(error.to_string())
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::OutOfMemory(_) => Self::Limit(error.to_string()),
            _ => Self::usage(error),
        }
    }
}

impl From<debug::Error> for Refusal {
    fn from(error: debug::Error) -> Self {
        match error {
            debug::Error::OutOfMemory => Self::Limit(error.to_string()),
            _ => Self::usage(error),
        }
    }
}

impl From<ReplayError> for Refusal {
    fn from(error: ReplayError) -> Self {
        Self::usage(format_args!("the file {error}"))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        to_js(&refusal)
    }
}

/// `None` becomes `null`, and a number of 64 bits a `bigint`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = Serializer::new()
        .serialize_missing_as_null(true)
        .serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).expect("JavaScript has a form for each type of the protocol")
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, Refusal> {
    serde_wasm_bindgen::from_value(value).map_err(Refusal::usage)
}

/// The protocol's word for a variant of one of the library's enums, such as `builtIn` for `BuiltIn`.
pub fn variant_name(variant: impl Debug) -> String {
    let mut name = format!("{variant:?}");
    name[..1].make_ascii_lowercase();
    name
}

/// Has `report` called with the message of a panic. The trap that follows says nothing of it.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(
    #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] report: js_sys::Function,
) {
    panic::set_hook(Box::new(move |panic| {
        _ = report.call1(&JsValue::NULL, &panic.to_string().into());
    }));
}
