//! The time that a program sees. It stands still while the run is paused.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The milliseconds since the worker started.
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    pub fn real_time() -> f64;
}

#[derive(Default)]
pub struct Clock {
    /// The milliseconds that it had counted when it was last stopped.
    counted: f64,
    /// The real time at which it was started, if it is running.
    started_at: Option<f64>,
}

impl Clock {
    pub fn start(&mut self) {
        self.started_at.get_or_insert_with(real_time);
    }

    pub fn stop(&mut self) {
        self.counted = self.now();
        self.started_at = None;
    }

    /// The milliseconds for which it has run.
    pub fn now(&self) -> f64 {
        self.counted + self.started_at.map_or(0.0, |started_at| real_time() - started_at)
    }
}
