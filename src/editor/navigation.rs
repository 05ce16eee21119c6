//! From a name to its definition, and to all its uses.

use std::mem;

use super::analysis::Analysis;
use super::position::{Place, Position, Range};
use super::tokens::tokens;
use crate::notation::Token;
use crate::source::Span;

impl Analysis {
    /// Where the name at `position` is defined; for the path of a `use`, the top of that file.
    /// There can be several places, as for a field in a macro that is given different records.
    pub fn definitions(&self, file: &str, position: Position) -> Vec<Place> {
        match self.name_at(file, position) {
            Some(name) => self.places(self.table().definitions_of(name)),
            None => Vec::from_iter(self.used_file(file, position)),
        }
    }

    /// Every name that means what the one at `position` does, the definition's included.
    pub fn references(&self, file: &str, position: Position) -> Vec<Place> {
        let Some(name) = self.name_at(file, position) else { return Vec::new() };
        let table = self.table();
        let definitions = table.definitions_of(name);
        self.places(definitions.into_iter().flat_map(|it| table.names_of(it)).collect())
    }

    /// The places of `spans`, each once and in the order of the source.
    pub(super) fn places(&self, mut spans: Vec<Span>) -> Vec<Place> {
        spans.sort_unstable();
        spans.dedup();
        spans.into_iter().filter_map(|span| Place::of(&self.sources, span)).collect()
    }

    fn used_file(&self, file: &str, position: Position) -> Option<Place> {
        let (file, offset) = self.locate(file, position)?;
        let mut previous = "";
        let (_, range) = tokens(&file.text).find(|(token, range)| {
            let follows_use = mem::replace(&mut previous, &file.text[range.clone()]) == "use";
            follows_use && *token == Token::Text && range.contains(&offset)
        })?;
        let path = file.text[range].trim_matches('"');
        Some(Place { file: file.uses.get(path)?.to_string(), range: Range::default() })
    }
}
