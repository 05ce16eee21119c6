//! The words that could stand at the cursor.
//!
//! Half a word, or none, is seldom good syntax. So the cursor gets a whole name, as `p.` becomes
//! `p.cursor_`, and the walk that looks that name up says what it could have found there.

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::answers::{Completion, Kind};
use super::built_ins::{BUILT_INS, ITEM_KEYWORDS, STATEMENT_KEYWORDS};
use super::describe::{Describer, kind_of};
use super::edited::Edited;
use super::position::{Position, text_of};
use super::tokens::{tokens, word_at};
use crate::notation::{Index, Probe, Token, Visible};

const PLACEHOLDER: &str = "cursor_";

impl Analysis {
    /// The names that are visible at `position`, the nearest first. After a `.` they are the fields
    /// of that record, or the items of that module. It leaves to the editor which of them fit the
    /// letters that have been typed.
    pub fn completions(&self, file: &str, position: Position) -> Vec<Completion> {
        let Some((file, offset)) = self.locate(file, position) else { return Vec::new() };
        let Some(word) = word_at(&file.text, offset) else { return Vec::new() };
        let before = &file.text[..word.start];

        let mut edited = Edited::new(&self.sources);
        edited.replace(file, format!("{before}{PLACEHOLDER}{}", &file.text[word.end..]));
        let index = edited.index(Some(Probe { file: &file.name, offset: word.start }));
        let previous = tokens(before).last();
        match (&index.table.visible, previous) {
            (_, Some((_, range))) if &before[range.clone()] == "private" => {
                keywords(ITEM_KEYWORDS).collect()
            }
            // What stands before the `.` could not be read.
            (Some(visible), Some((Token::Dot, _))) if visible.has_built_ins => Vec::new(),
            (Some(visible), _) => visible_names(&index, visible),
            (None, None | Some((Token::Semicolon | Token::CloseBrace, _))) => {
                keywords(ITEM_KEYWORDS).collect()
            }
            (None, _) => Vec::new(),
        }
    }
}

fn visible_names(index: &Index, visible: &Visible) -> Vec<Completion> {
    let mut describer = Describer::new(index);
    let mut completions = Vec::new();
    for &name in &visible.definitions {
        let Some(definition) = index.table.definitions.get(&name) else { continue };
        let kind = kind_of(definition);
        let declaration = match kind {
            Kind::Macro | Kind::State => describer.signature(name).text,
            _ => describer.declaration(name).split_whitespace().collect::<Vec<_>>().join(" "),
        };
        let comment = describer.comment(name);
        let name = text_of(&index.sources, name).into();
        completions.push(Completion { name, kind, declaration, comment });
    }
    if visible.has_built_ins {
        completions.extend(BUILT_INS.iter().map(|built_in| Completion {
            name: built_in.name().into(),
            kind: Kind::BuiltIn,
            declaration: built_in.form.into(),
            comment: built_in.meaning.into(),
        }));
        completions.extend(keywords(STATEMENT_KEYWORDS));
    }
    // The nearest of a name stands for those that it hides, and for its overloads.
    let mut seen = FxHashSet::default();
    completions.retain(|completion| seen.insert(completion.name.clone()));
    completions
}

fn keywords(list: &[(&str, &str)]) -> impl Iterator<Item = Completion> {
    list.iter().map(|&(name, form)| Completion {
        name: name.into(),
        kind: Kind::Keyword,
        declaration: form.into(),
        comment: String::new(),
    })
}
