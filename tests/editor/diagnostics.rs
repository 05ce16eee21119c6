//! Errors and warnings, and formatting in spite of them.

use mass::Source;
use mass::editor::{Analysis, Kind, Severity, format};

use crate::support::{Files, Fixture, MAIN};

fn messages(written: &str) -> Vec<String> {
    Fixture::new(written).analysis.diagnostics().into_iter().map(|it| it.message).collect()
}

#[test]
fn errors_and_warnings_have_their_places_and_hints() {
    let Fixture { analysis, marked, .. } = Fixture::new(
        "use \"part.mass\"; cell total;\r\ndo 1 { print(\"😀\"); «totl» = 1; }\r\n\
         --- part.mass\ndo g { put(«010»); }",
    );
    let [error, warning] = &analysis.diagnostics()[..] else { panic!() };
    assert_eq!((error.severity, &error.place), (Severity::Error, &marked[0]));
    assert_eq!(error.hint.as_deref(), Some("did you mean `total`?"));
    assert_eq!((warning.severity, &warning.place), (Severity::Warning, &marked[1]));
}

#[test]
fn a_second_place_is_related() {
    let Fixture { analysis, marked, .. } = Fixture::new("cell «x», «x»;");
    let error = &analysis.diagnostics()[0];
    assert_eq!((&error.place, &error.related.as_ref().unwrap().0), (&marked[1], &marked[0]));
}

#[test]
fn tests_are_checked() {
    assert_eq!(messages("do 1 { } test \"t\" { nothing = 1; }"), ["unknown name `nothing`"]);
}

#[test]
fn only_what_is_meant_to_be_a_program_must_be_able_to_start() {
    assert_eq!(messages("do helper { }"), [""; 0]);
    assert_eq!(messages(""), [""; 0]);
    assert!(messages("do main { }")[0].contains("cannot start"));
    assert!(messages("start 5;")[0].contains("cannot start"));
}

#[test]
fn what_goes_wrong_in_a_bundled_file_is_shown_in_the_users_own() {
    let library = Fixture::new("use \"lib/text.mass\";").analysis;
    let symbols = library.symbols("bundled:lib/text.mass");
    let taken = &symbols.iter().find(|symbol| symbol.kind == Kind::Cell).unwrap().name;
    let written = format!("use \"lib/text.mass\"; cell «{taken}»;");
    let Fixture { analysis, marked, .. } = Fixture::new(&written);
    let error = &analysis.diagnostics()[0];
    assert_eq!(error.place, marked[0]);
    assert_eq!(error.related.as_ref().unwrap().0.file, "bundled:lib/text.mass");
}

#[test]
fn a_file_that_cannot_be_read_has_its_error_at_its_top() {
    let source = Source { name: MAIN.into(), bytes: vec![0xff, 0xfe, b'x', 0] };
    let analysis = Analysis::new(source, &mut &Files::default());
    let error = &analysis.diagnostics()[0];
    assert!(error.message.contains("UTF-16"), "{error:?}");
    assert_eq!(error.place.file, MAIN);
}

#[test]
fn formatting_leaves_only_a_damaged_item_alone() {
    assert_eq!(
        format("cell   x ;\ndo 1 {  x = ; }\ncell  y;"),
        "cell x;\ndo 1 {  x = ; }\ncell y;\n"
    );
}
