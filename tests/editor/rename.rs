//! What a rename changes, and what it refuses.

use crate::support::{Fixture, MAIN};

#[track_caller]
fn renames(written: &str, new_name: &str) {
    let Fixture { analysis, file, cursor, marked, .. } = Fixture::new(written);
    let mut places = marked;
    places.sort();
    assert_eq!(analysis.rename(&file, cursor, new_name, &[]), Ok(places));
}

#[track_caller]
fn refuses(written: &str, new_name: &str, reason: &str) {
    let Fixture { analysis, file, cursor, .. } = Fixture::new(written);
    let error = analysis.rename(&file, cursor, new_name, &[]).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn it_changes_the_definition_and_every_use() {
    renames("use \"m.mass\" as m; do 1 { m.«‸g»(); }\n--- m.mass\ndo «g» { } def h = «g»;", "go");
    renames("do 1 { for («‸index», 0, 9) { put(«index»); } }", "i");
    renames("record r { «x» } cell p: r; do 1 { p.«‸x» = 1; }", "x");
}

#[test]
fn a_name_may_be_one_that_is_taken_elsewhere() {
    renames("cell y; do 1 { let «‸x» = y; put(«x»); }", "y");
    renames("do g(x) { } do «‸h»(x, y) { } do 1 { g(1); «h»(1, 2); }", "g");
    renames("cell «‸x»; do 1 { «x» = min(1, 2); }", "chosen");
    renames("def twice(e) = { let t = e; t + t }; do 1 { let «‸x» = 1; twice(«x»); }", "t");
}

#[test]
fn a_collision_is_refused() {
    refuses("cell ‸x, y;", "y", "`y` is defined twice");
    refuses("do g(‸x, y) { }", "y", "`y` is defined twice");
    refuses("record r { ‸x, y }", "y", "`y` is defined twice");
    refuses("use \"m.mass\"; def ‸g(x) = x;\n--- m.mass\ndo h(x) { }", "h", "`h` is defined twice");
}

#[test]
fn a_capture_is_refused() {
    let captured = "`y` would change its meaning, at main.mass:1:31";
    refuses("cell y; do 1 { let ‸x = 1; put(y); }", "y", captured);
    refuses("cell ‸x; do 1 { let y = 1; put(x); }", "y", "`x` would change its meaning");
    refuses("cell ‸x; def g(y) = x + y;", "y", "would change its meaning");
    refuses("do ‸g(x, y) { } do 1 { put(min(1, 2)); }", "min", "`min` would change its meaning");
    refuses("do ‸g(x) { } do 1 { put(1); }", "put", "`put` would change its meaning");
    refuses("do 1 { let ‸x = 1; f(a); }", "a", "`a` would change its meaning");
    refuses("do g(x) { } do ‸h(x, y) { } cell t = g;", "g", "`g` would change its meaning");
    refuses(
        "use \"m.mass\" as m; record r { x } cell ‸p: r; do 1 { m.x = 1; }\n--- m.mass\ncell x;",
        "m",
        "`m` would change its meaning",
    );
}

#[test]
fn a_word_of_the_language_is_refused_where_it_is_in_use() {
    refuses("cell ‸x; do 1 { loop { break; } }", "break", "`break` would change its meaning");
    refuses("cell ‸x; do g -> r { return -1; }", "return", "`return` would change its meaning");
    refuses("option ‸x: \"x\"; do 1 { }", "help", "that would be an error");
}

#[test]
fn what_is_no_name_is_refused() {
    for new_name in ["", "9x", "x y", " x", "é", "let", "else", "x.y", "x # y"] {
        refuses("cell ‸x;", new_name, "is not a name");
    }
}

#[test]
fn what_the_user_did_not_define_is_refused() {
    refuses("do 1 { ‸while (1) { } }", "w", "`while` is defined in a bundled file");
    refuses("do 1 { ‸put(1); }", "w", "`put` is built in");
    refuses("do 1 { ‸nothing(1); }", "w", "`nothing` has no definition");
    refuses("do 1 { ‸ }", "w", "there is no name here");

    let Fixture { analysis, cursor, .. } = Fixture::new("do 1 { ‸if (1) { } }");
    assert!(analysis.name_to_rename(MAIN, cursor).is_err());
}

#[test]
fn a_field_that_a_macro_shares_with_another_record_is_refused() {
    let program = |definition: &str, used: &str| {
        format!(
            "record one {{ {definition} }} record two {{ x }} cell p: one, q: two;
             def left(r) = r.{used}; do 1 {{ left(p) = left(q); }}"
        )
    };
    refuses(&program("‸x", "x"), "y", "`x` would change its meaning");
    refuses(&program("x", "‸x"), "y", "means several things");
}

#[test]
fn an_error_elsewhere_does_not_stop_it_unless_the_name_is_lost_in_it() {
    renames("cell «‸x»; do 1 { «x» = 1 +; put(«x»); }\ndo 2 { nothing(); }", "y");
    refuses("cell ‸x;\nwhat x = 1;", "y", "`x` also stands in code that has a syntax error");
}

#[test]
fn it_covers_the_other_programs_that_share_a_file() {
    let Fixture { files, analysis, file, cursor, mut marked } = Fixture::sound(
        "use \"part.mass\"; do 1 { «‸g»(); }\n\
         --- other.mass\nuse \"part.mass\"; cell taken; do 1 { «g»(); }\n\
         --- part.mass\ndo «g» { }",
    );
    let other = files.analyse("other.mass");
    marked.sort();
    assert_eq!(analysis.rename(&file, cursor, "h", &[&other]), Ok(marked));
    assert!(analysis.rename(&file, cursor, "taken", &[]).is_ok());
    assert!(analysis.rename(&file, cursor, "taken", &[&other]).is_err());
}

#[test]
fn it_refuses_to_break_a_program_that_has_its_own_definition_for_a_shared_part() {
    let Fixture { files, analysis, file, cursor, .. } = Fixture::sound(
        "use \"part.mass\"; def ‸SIZE = 1; do 1 { }\n\
         --- other.mass\nuse \"part.mass\"; def SIZE = 2; do 1 { }\n\
         --- part.mass\ncell row[SIZE];",
    );
    let error = analysis.rename(&file, cursor, "N", &[&files.analyse("other.mass")]).unwrap_err();
    assert_eq!(error.to_string(), "`SIZE` would change its meaning, at part.mass:1:10");
}
