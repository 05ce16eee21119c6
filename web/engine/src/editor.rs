//! The answers for the page's editor, and the bundled files.

use mass::editor::{self, Analysis, Position};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, Refusal, from_js, to_js, variant_name};
use crate::offsets::{Offsets, Place, Range};
use crate::project::{self, Project};

#[derive(Serialize)]
struct BundledProgram {
    name: &'static str,
    main: String,
    about: String,
}

#[derive(Serialize)]
struct Token {
    from: u32,
    to: u32,
    kind: String,
}

#[derive(Serialize)]
struct Diagnostic {
    severity: String,
    place: Place,
    message: String,
    hint: Option<String>,
    related: Option<Related>,
}

#[derive(Serialize)]
struct Related {
    place: Place,
    message: String,
}

#[derive(Serialize)]
struct Hover {
    from: u32,
    to: u32,
    markdown: String,
}

#[derive(Serialize)]
struct Completion {
    name: String,
    kind: String,
    declaration: String,
    comment: String,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Editor {
    /// The project that was last asked about. Most questions are about the same one.
    analysed: Option<(Project, Analysis)>,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = bundledPrograms)]
    pub fn bundled_programs(&self) -> JsValue {
        let programs = editor::bundled_programs().map(|program| BundledProgram {
            name: program.name,
            main: program.main.name,
            about: program.about,
        });
        to_js(&programs.collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = bundledText)]
    pub fn bundled_text(&self, name: &str) -> JsValue {
        to_js(&project::bundled_text(name))
    }

    pub fn files(&mut self, project: JsValue) -> Answer {
        let project: Project = from_js(project)?;
        if project.is_c() {
            return Ok(to_js(&project.files.iter().map(|file| &file.name).collect::<Vec<_>>()));
        }
        Ok(to_js(&self.analyse(project)?.files().collect::<Vec<_>>()))
    }

    pub fn tokens(&self, text: &str) -> JsValue {
        let offsets = Offsets::new(text);
        let tokens = editor::highlights(text).into_iter().map(|(highlight, bytes)| {
            let Range { from, to } = offsets.of_bytes(bytes);
            Token { from, to, kind: variant_name(highlight) }
        });
        to_js(&tokens.collect::<Vec<_>>())
    }

    pub fn format(&self, text: &str) -> String {
        editor::format(text)
    }

    pub fn diagnostics(&mut self, project: JsValue) -> Answer {
        let project: Project = from_js(project)?;
        if project.is_c() {
            let main = project.main_source()?;
            let found = editor::c_diagnostics(main, &project.c_options(), &mut &project);
            return Ok(diagnostics(found, |file| project.text(file)));
        }
        let analysis = self.analyse(project)?;
        Ok(diagnostics(analysis.diagnostics(), |file| analysis.text(file)))
    }

    pub fn hover(&mut self, project: JsValue, file: &str, offset: u32) -> Answer {
        let analysis = self.analyse(from_js(project)?)?;
        let hover = analysis.hover(file, position(analysis, file, offset)).map(|hover| {
            let Range { from, to } = offsets(analysis, file).of_range(hover.range);
            Hover { from, to, markdown: hover.markdown }
        });
        Ok(to_js(&hover))
    }

    pub fn completions(&mut self, project: JsValue, file: &str, offset: u32) -> Answer {
        let analysis = self.analyse(from_js(project)?)?;
        let completions = analysis.completions(file, position(analysis, file, offset));
        let completions = completions.into_iter().map(|completion| Completion {
            name: completion.name,
            kind: variant_name(completion.kind),
            declaration: completion.declaration,
            comment: completion.comment,
        });
        Ok(to_js(&completions.collect::<Vec<_>>()))
    }

    pub fn definitions(&mut self, project: JsValue, file: &str, offset: u32) -> Answer {
        let analysis = self.analyse(from_js(project)?)?;
        let definitions = analysis.definitions(file, position(analysis, file, offset));
        Ok(to_js(
            &definitions.iter().map(|it| place(it, analysis.text(&it.file))).collect::<Vec<_>>(),
        ))
    }
}

impl Editor {
    fn analyse(&mut self, project: Project) -> Result<&Analysis, Refusal> {
        let analysed = match self.analysed.take() {
            Some(analysed) if analysed.0 == project => analysed,
            _ => {
                let analysis = Analysis::new(project.main_source()?, &mut &project);
                (project, analysis)
            }
        };
        Ok(&self.analysed.insert(analysed).1)
    }
}

fn offsets(analysis: &Analysis, file: &str) -> Offsets {
    Offsets::new(analysis.text(file).unwrap_or_default())
}

fn position(analysis: &Analysis, file: &str, offset: u32) -> Position {
    offsets(analysis, file).position(offset)
}

fn diagnostics<'a>(
    found: Vec<editor::Diagnostic>,
    text_of: impl Fn(&str) -> Option<&'a str>,
) -> JsValue {
    let place = |it: &editor::Place| place(it, text_of(&it.file));
    let diagnostics = found.into_iter().map(|diagnostic| Diagnostic {
        severity: variant_name(diagnostic.severity),
        place: place(&diagnostic.place),
        message: diagnostic.message,
        hint: diagnostic.hint,
        related: diagnostic
            .related
            .map(|(other, message)| Related { place: place(&other), message }),
    });
    to_js(&diagnostics.collect::<Vec<_>>())
}

/// `text` is that of the place's file.
fn place(place: &editor::Place, text: Option<&str>) -> Place {
    let range = Offsets::new(text.unwrap_or_default()).of_range(place.range);
    Place::new(&place.file, range, place.range.start.line + 1)
}
