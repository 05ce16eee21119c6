//! The interpreter without the debugger, to be measured beside the native binary.

use mass::{Machine, Outcome, Stream};
use wasm_bindgen::prelude::*;

use crate::boundary::{Refusal, from_js};
use crate::launch::Launch;

/// A run comes back after so many calls. Only then can the browser swap in its optimised code.
const CALLS_PER_SLICE: u64 = 100_000;

/// Runs a program to its end as `mass run --engine interpreter` does, and gives its standard output.
#[wasm_bindgen]
pub fn interpret(launch: JsValue) -> Result<Vec<u8>, Refusal> {
    let (program, config, mut host) = from_js::<Launch>(launch)?.prepare()?;
    host.clock.start();
    let mut machine = Machine::new(&program, host, &config)?;
    let mut output = Vec::new();
    loop {
        let outcome = machine.run(CALLS_PER_SLICE);
        for chunk in machine.host_mut().output.take() {
            if chunk.stream == Stream::Output {
                output.extend(chunk.bytes);
            }
        }
        match outcome {
            Outcome::OutOfFuel | Outcome::Suspended => {}
            Outcome::Exited(0) => return Ok(output),
            outcome => return Err(Refusal::usage(format_args!("the run ended as {outcome:?}"))),
        }
    }
}
