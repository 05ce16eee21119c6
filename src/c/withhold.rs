//! Keeps the words of a file that may not be quoted out of messages.
//!
//! A message about a place in such a file is withheld, as it is for `use`. But C can carry a word
//! elsewhere: a macro may be defined in that file and used in another, and `#` and `##` make new
//! words of it. So once a program includes such a file, a message may quote only what also stands
//! in a file that may be quoted.

use rustc_hash::FxHashSet;

use crate::source::{Diagnostic, SourceMap};

/// `diagnostic`, without its text if that might tell what a file that may not be quoted holds.
pub fn withhold_if_revealing(diagnostic: Diagnostic, sources: &SourceMap) -> Diagnostic {
    let words_of_files = |are_quotable: bool| -> FxHashSet<&str> {
        let files = sources.files().iter().filter(|file| file.may_be_quoted() == are_quotable);
        files.flat_map(|file| words(&file.text).chain(words(&file.name))).collect()
    };
    let secret = words_of_files(false);
    if secret.is_empty() {
        return diagnostic;
    }
    let public = words_of_files(true);
    let is_revealing = |text: &String| {
        let quoted = text.split('`').skip(1).step_by(2).flat_map(words);
        let mut suspect = quoted.chain(words(text).filter(|word| secret.contains(word)));
        suspect.any(|word| !public.contains(word))
    };
    if is_revealing(&diagnostic.message) || diagnostic.hint.iter().any(is_revealing) {
        return diagnostic.withheld_as_included();
    }
    diagnostic
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    text.split(is_separator).filter(|word| !word.is_empty())
}
