//! Gives a definition and all its uses another name.
//!
//! There is no list of the ways in which a new name can go wrong. The edit is made on a copy, and
//! the copy's table is compared with the original's: every name must mean what it meant before. That
//! finds a capture in either direction, and a change in which overload or which module's item wins.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::Analysis;
use super::answers::RenameError;
use super::edited::Edited;
use super::position::{Place, Position, Range, text_of};
use super::tokens::{is_name, tokens};
use crate::notation::{Table, Target, Token};
use crate::source::Span;

impl Analysis {
    /// The range of the name at `position`, if it is one that may be renamed.
    pub fn name_to_rename(&self, file: &str, position: Position) -> Result<Range, RenameError> {
        let (name, _) = self.renamable(file, position)?;
        Ok(Place::of(&self.sources, name).map(|place| place.range).unwrap_or_default())
    }

    /// The places at which to write `new_name`, so as to rename what the name at `position` means.
    /// `others` are the other programs that share files with this one, and may be empty.
    ///
    /// It refuses if any name in any of the programs would change its meaning, if one of them would
    /// get a new error, or if a bundled file would have to change.
    pub fn rename(
        &self,
        file: &str,
        position: Position,
        new_name: &str,
        others: &[&Self],
    ) -> Result<Vec<Place>, RenameError> {
        let (name, definition) = self.renamable(file, position)?;
        if !is_name(new_name) {
            return Err(RenameError(format!(
                "`{new_name}` is not a name: a name is ASCII letters, digits and `_`, does not \
                 start with a digit, and is neither `let` nor `else`"
            )));
        }
        let programs = || [self].into_iter().chain(others.iter().copied());
        let mut places = BTreeSet::new();
        for Place { file, range } in self.places(vec![definition]) {
            places.extend(programs().flat_map(|program| program.references(&file, range.start)));
        }
        let old_name = text_of(&self.sources, name);
        for program in programs() {
            let names = places.iter().filter_map(|it| program.name_at(&it.file, it.range.start));
            let mut names: Vec<Span> = names.collect();
            names.sort_unstable();
            if !names.is_empty() {
                Renaming { program, names, old_name, new_name }.check()?;
            }
        }
        Ok(places.into_iter().collect())
    }

    /// The name at `position`, and its definition.
    fn renamable(&self, file: &str, position: Position) -> Result<(Span, Span), RenameError> {
        let name = self.name_at(file, position);
        let name = name.ok_or_else(|| RenameError("there is no name here".into()))?;
        let refusal = |why| Err(RenameError(format!("`{}` {why}", text_of(&self.sources, name))));
        match self.table().definitions_of(name)[..] {
            [] if self.table().names.contains(&(name, Target::BuiltIn)) => refusal("is built in"),
            [] => refusal("has no definition"),
            [one] if self.is_bundled(one) => refusal("is defined in a bundled file"),
            [one] => Ok((name, one)),
            _ => refusal("means several things here; rename one of them where it is defined"),
        }
    }
}

/// A rename as one program sees it.
struct Renaming<'a> {
    program: &'a Analysis,
    /// The names to replace, in the order of the source.
    names: Vec<Span>,
    old_name: &'a str,
    new_name: &'a str,
}

impl Renaming<'_> {
    fn check(&self) -> Result<(), RenameError> {
        let Self { program, old_name, new_name, .. } = *self;
        if let Some(&bundled) = self.names.iter().find(|&&name| program.is_bundled(name)) {
            return Err(self.refusal(bundled, format!("a bundled file uses `{old_name}`")));
        }
        if let Some(unread) = self.unread_name() {
            let why = format!("`{old_name}` also stands in code that has a syntax error");
            return Err(self.refusal(unread, why));
        }

        let mut edited = self.edited();
        let index = edited.index(None);
        if index.diagnostics.count() > program.index().diagnostics.count() {
            let clash =
                index.diagnostics.messages(&index.sources).into_iter().find_map(|message| {
                    let is_new_name = text_of(&index.sources, message.span) == new_name;
                    is_new_name.then_some(message.text)
                });
            return Err(new_error(clash.as_deref()));
        }
        if let Some(changed) = self.changed_name(&index.table) {
            let why = format!("`{}` would change its meaning", text_of(&program.sources, changed));
            return Err(self.refusal(changed, why));
        }
        if !program.diagnostics.has_errors()
            && let Some(error) = edited.expand(program.purpose).diagnostics.first_error()
        {
            return Err(new_error(Some(&error.message)));
        }
        Ok(())
    }

    fn refusal(&self, at: Span, why: String) -> RenameError {
        match self.program.sources.locate(at) {
            Some(location) => RenameError(format!("{why}, at {location}")),
            None => RenameError(why),
        }
    }

    /// A word like the old name in text that the parser skipped. No one knows what it means.
    fn unread_name(&self) -> Option<Span> {
        let Analysis { sources, .. } = self.program;
        let index = self.program.index();
        if !index.diagnostics.has_errors() {
            return None;
        }
        let messages = index.diagnostics.messages(sources);
        let damaged = sources
            .files()
            .iter()
            .filter(|file| messages.iter().any(|message| file.contains(message.span)));
        let mut words = damaged.flat_map(|file| {
            let names = tokens(&file.text).filter(|(token, _)| *token == Token::Name);
            names.map(|(_, range)| file.span(range))
        });
        words.find(|&word| {
            text_of(sources, word) == self.old_name && index.table.name_at(word.start) != Some(word)
        })
    }

    fn edited(&self) -> Edited<'_> {
        let sources = &self.program.sources;
        let mut edited = Edited::new(sources);
        for file in sources.files() {
            let mut text = String::new();
            let mut copied = 0;
            for &name in self.names.iter().filter(|&&name| file.contains(name)) {
                text += &file.text[copied..file.range(name).start];
                text += self.new_name;
                copied = file.range(name).end;
            }
            if copied > 0 {
                edited.replace(file, text + &file.text[copied..]);
            }
        }
        edited
    }

    /// The first name that has other meanings in `new` than it had.
    fn changed_name(&self, new: &Table) -> Option<Span> {
        let old = self.program.table();
        let moved = |target| match target {
            Target::Definition(name) => Target::Definition(self.moved(name)),
            other => other,
        };
        let mut expected: BTreeMap<Span, Vec<Target>> = BTreeMap::new();
        for &(name, target) in &old.names {
            expected.entry(name).or_default().push(moved(target));
        }
        let is_changed = |(name, targets): &(Span, Vec<Target>)| {
            let found = new.names_within(self.moved(*name)).map(|(_, target)| target);
            !found.eq(targets.iter().copied())
        };
        expected.into_iter().find(is_changed).map(|(name, _)| name)
    }

    /// Where a name is after the edit. The files lie end to end, so all that follows an edit moves.
    fn moved(&self, name: Span) -> Span {
        let moved = |offset: u32| {
            let edits_before = self.names.partition_point(|name| name.end <= offset);
            let added = edits_before * self.new_name.len();
            (offset as usize + added - edits_before * self.old_name.len()) as u32
        };
        Span { start: moved(name.start), end: moved(name.end) }
    }
}

fn new_error(message: Option<&str>) -> RenameError {
    let message = message.unwrap_or("the name is a word of the grammar there");
    RenameError(format!("that would be an error: {message}"))
}
