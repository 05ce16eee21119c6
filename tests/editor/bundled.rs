//! The table against the compiler, on the bundled programs: renaming changes no expansion.

use std::collections::{BTreeMap, BTreeSet};

use mass::editor::{Analysis, Place, Severity};

use crate::support::{Files, position_of};

/// No bundled name has this in it.
const TAG: &str = "_q7z";

fn main_files(files: &Files) -> Vec<&str> {
    let names = files.0.keys().map(String::as_str);
    names.filter(|name| !name.contains('/') || name.starts_with("lib/")).collect()
}

/// The definitions that the words of the user's files lead to.
fn definitions(files: &Files, analysis: &Analysis) -> Vec<BTreeSet<Place>> {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let mut found = BTreeSet::new();
    for (file, text) in analysis.files().filter_map(|file| files.0.get_key_value(file)) {
        for (offset, _) in text.match_indices(is_in_word) {
            if !text[..offset].ends_with(is_in_word) {
                let places = analysis.definitions(file, position_of(text, offset));
                let is_own_name =
                    |it: &Place| files.0.contains_key(&it.file) && it.range.start < it.range.end;
                found.insert(places.into_iter().filter(is_own_name).collect::<BTreeSet<_>>());
            }
        }
    }
    found.into_iter().filter(|places| !places.is_empty()).collect()
}

/// The expansion without its comments and without the names of its cells.
fn expansion(files: &Files, main: &str) -> Vec<String> {
    let text = files.compile(main).unwrap().expansion().unwrap();
    let without_name = |line: &str| match line.split_once(' ') {
        Some(("cell" | "option", rest)) => rest[rest.find(['[', ' ']).unwrap()..].to_string(),
        _ => line.to_string(),
    };
    let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    code.map(|line| untagged(&without_name(line))).collect()
}

/// A fault's message can hold the name of a state.
fn untagged(line: &str) -> String {
    let mut parts = line.split(TAG);
    let first = parts.next().unwrap();
    let rest = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
    [first].into_iter().chain(rest).collect()
}

fn error_count(analysis: &Analysis) -> usize {
    analysis.diagnostics().iter().filter(|it| it.severity == Severity::Error).count()
}

/// Once no two definitions are spelt alike, a use that the table has given to the wrong one, or to
/// none, changes the expansion or is an error.
#[test]
fn every_definition_can_have_a_name_of_its_own() {
    let files = Files::bundled();
    let mut renamed_in_all = 0;
    for main in main_files(&files) {
        let analysis = files.analyse(main);
        assert_eq!(error_count(&analysis), 0, "{main}");
        // Definitions that share a use, as fields can in a macro, must keep one name.
        let mut numbers = BTreeMap::new();
        let mut groups = definitions(&files, &analysis);
        groups.sort_by_key(BTreeSet::len);
        for (number, group) in groups.into_iter().enumerate() {
            numbers.extend(group.into_iter().map(|definition| (definition, number)));
        }
        renamed_in_all += numbers.len();

        let mut edits = Vec::new();
        for (definition, number) in numbers {
            let name = format!("{}{TAG}{number}", files.text_at(&definition));
            let places = analysis.references(&definition.file, definition.range.start);
            edits.extend(places.into_iter().map(|place| (place, name.clone())));
        }
        let mut renamed = files.clone();
        renamed.edit(edits);
        assert_eq!(error_count(&renamed.analyse(main)), 0, "{main} with its tests");
        assert_eq!(expansion(&renamed, main), expansion(&files, main), "{main}");
    }
    assert!(renamed_in_all > 1000, "{renamed_in_all}");
}

/// Giving a definition its neighbour's name is where captures come from.
#[test]
fn a_rename_to_a_name_in_use_is_refused_or_changes_nothing() {
    let files = Files::bundled();
    let main = "anon.mass";
    let analysis = files.analyse(main);
    let original = expansion(&files, main);
    let definitions: Vec<Place> = definitions(&files, &analysis).into_iter().flatten().collect();
    let mut accepted = 0;
    for [one, other] in definitions.array_windows() {
        let name = files.text_at(other);
        if let Ok(places) = analysis.rename(&one.file, one.range.start, name, &[]) {
            let mut renamed = files.clone();
            renamed.edit(places.into_iter().map(|place| (place, name.to_string())));
            assert_eq!(expansion(&renamed, main), original, "{one:?} to {name}");
            accepted += 1;
        }
    }
    assert!((5..definitions.len() - 5).contains(&accepted), "{accepted} of {}", definitions.len());
}
