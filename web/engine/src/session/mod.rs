//! One run under the debugger. The files beside this one each add the requests of one subject.
//!
//! The page's stack starts at the debugger's selected frame. That is the running one, except in C,
//! where it is the innermost that is not the library's.

mod breakpoints;
mod marks;
mod moment;
mod moving;
mod states;
mod texts;
mod variables;

use mass::debug::{Debugger, Replay, ScreenSize, Settings};
use mass::{Config, Program};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use self::breakpoints::LineBreakpoints;
use self::moving::WriteSearch;
use self::texts::Texts;
use crate::arguments;
use crate::boundary::{Refusal, from_js, to_js};
use crate::host::BrowserHost;
use crate::launch::Launch;
use crate::project::{BUNDLED, SourceFile};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunInfo<'a> {
    language: &'static str,
    main: &'a str,
    files: Vec<&'a str>,
    warnings: String,
    arguments: String,
    seed: u64,
    recorded_files: Vec<SourceFile>,
}

#[wasm_bindgen]
pub struct Session {
    program: Program,
    config: Config,
    debugger: Debugger<BrowserHost>,
    /// The recording that is being replayed, if any.
    replay: Option<Replay>,
    texts: Texts,
    breakpoints: LineBreakpoints,
    /// This is set while the move that is under way is a `lastWrite`.
    search: Option<WriteSearch>,
}

#[wasm_bindgen]
impl Session {
    pub fn start(launch: JsValue) -> Result<Self, Refusal> {
        let (program, config, host) = from_js::<Launch>(launch)?.prepare()?;
        let settings = settings_for(&host);
        let debugger = Debugger::new(&program, host, &config, &settings)?;
        Ok(Self::new(program, config, debugger))
    }

    pub fn replay(recording: &[u8], terminal: JsValue) -> Result<Self, Refusal> {
        let replay = Replay::open(recording)?;
        let host = BrowserHost::new(from_js(terminal)?, None, Vec::new());
        let settings = settings_for(&host);
        let debugger = Debugger::replay(&replay, host, &settings)?;
        let session = Self::new(replay.program().clone(), replay.config().clone(), debugger);
        Ok(Self { replay: Some(replay), ..session })
    }

    pub fn info(&self) -> JsValue {
        let files = || self.debugger.symbols().files();
        let recorded_files = files()
            .filter(|file| self.replay.is_some() && !file.name.starts_with(BUNDLED))
            .map(|file| SourceFile { name: file.name.into(), text: file.text.into() });
        to_js(&RunInfo {
            language: if self.debugger.symbols().is_c() { "c" } else { "mass" },
            main: files().find(|file| file.is_main).map_or("", |file| file.name),
            files: files().map(|file| file.name).collect(),
            warnings: self.program.warnings(),
            arguments: arguments::spell(&self.config, &self.program),
            seed: self.config.seed,
            recorded_files: recorded_files.collect(),
        })
    }

    pub fn save(&self) -> Result<Vec<u8>, Refusal> {
        Ok(self.debugger.save()?)
    }
}

impl Session {
    fn new(program: Program, config: Config, debugger: Debugger<BrowserHost>) -> Self {
        let texts = Texts::new(debugger.symbols());
        let breakpoints = LineBreakpoints::default();
        Self { program, config, debugger, replay: None, texts, breakpoints, search: None }
    }
}

fn settings_for(host: &BrowserHost) -> Settings {
    let mut settings = Settings::default();
    settings.screen = host.terminal.map(|size| ScreenSize::new(size.columns, size.rows));
    settings
}
