//! Programs in memory, with a cursor and with marked names.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use mass::editor::{Analysis, Place, Position};
use mass::{DEFAULT_MAX_MEMORY, Loader, Program, Source};

pub const MAIN: &str = "main.mass";

/// Texts by their paths.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, String>);

impl Files {
    /// All of `programs/`, as if it were the user's own. The library is among them.
    pub fn bundled() -> Self {
        let mut files = Self::default();
        files.read_folder(Path::new("programs"), "");
        files
    }

    fn read_folder(&mut self, folder: &Path, prefix: &str) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = format!("{prefix}{}", path.file_name().unwrap().display());
            if path.is_dir() {
                self.read_folder(&path, &format!("{name}/"));
            } else if name.ends_with(".mass") && name != "prelude.mass" {
                self.0.insert(name, fs::read_to_string(path).unwrap());
            }
        }
    }

    pub fn source(&self, name: &str) -> Option<Source> {
        self.0.get(name).map(|text| Source { name: name.into(), bytes: text.clone().into() })
    }

    pub fn analyse(&self, main: &str) -> Analysis {
        Analysis::new(self.source(main).unwrap(), &mut &*self)
    }

    pub fn compile(&self, main: &str) -> Result<Program, mass::CompileError> {
        Program::build(self.source(main).unwrap(), &mut &*self, DEFAULT_MAX_MEMORY)
    }

    /// Writes each text at its place.
    pub fn edit(&mut self, edits: impl IntoIterator<Item = (Place, String)>) {
        for (Place { file, range }, new) in BTreeMap::from_iter(edits).into_iter().rev() {
            let text = self.0.get_mut(&file).unwrap();
            text.replace_range(offset_of(text, range.start)..offset_of(text, range.end), &new);
        }
    }

    pub fn text_at(&self, Place { file, range }: &Place) -> &str {
        let text = &self.0[file];
        &text[offset_of(text, range.start)..offset_of(text, range.end)]
    }
}

/// A path is tried beside its user, and then from the top.
impl Loader for &Files {
    fn load(&mut self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let mut parts: Vec<&str> = from.split('/').collect();
        parts.pop();
        for part in path.split('/') {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        Ok(self.source(&parts.join("/")).or_else(|| self.source(path)))
    }
}

/// A program as a test writes it. A line `--- name.mass` starts a further file, `‸` is the cursor,
/// and `«` and `»` mark text.
pub struct Fixture {
    pub files: Files,
    pub analysis: Analysis,
    /// The file that has the cursor.
    pub file: String,
    pub cursor: Position,
    /// In the order in which they are written.
    pub marked: Vec<Place>,
}

impl Fixture {
    pub fn new(written: &str) -> Self {
        let mut files = Files::default();
        let mut cursor = (MAIN.to_string(), Position::default());
        let mut marked: Vec<Place> = Vec::new();
        for part in format!("{MAIN}\n{written}").split("--- ") {
            let (name, written) = part.split_once('\n').unwrap();
            let mut text = String::new();
            for character in written.chars() {
                let here = position_of(&text, text.len());
                let range = mass::editor::Range { start: here, end: here };
                match character {
                    '‸' => cursor = (name.into(), here),
                    '«' => marked.push(Place { file: name.into(), range }),
                    '»' => marked.last_mut().unwrap().range.end = here,
                    _ => text.push(character),
                }
            }
            files.0.insert(name.into(), text);
        }
        Self { analysis: files.analyse(MAIN), files, file: cursor.0, cursor: cursor.1, marked }
    }

    /// The same for a program that the compiler must accept.
    #[track_caller]
    pub fn sound(written: &str) -> Self {
        let fixture = Self::new(written);
        fixture.files.compile(MAIN).unwrap();
        fixture
    }
}

pub fn position_of(text: &str, offset: usize) -> Position {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap();
    Position {
        line: before.matches('\n').count() as u32,
        column: line.encode_utf16().count() as u32,
    }
}

fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(position.column as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}
