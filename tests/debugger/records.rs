//! Records and modules, by their names.

use crate::common::{Folder, mass};
use crate::{answers, check, check_refused};

const SOURCE: &str = "
    record point { x, y }
    record piece { at: point, cells[2], next: &piece }
    cell origin: point = [1, 2], pieces[3]: piece;
    do 1 { pieces[1].next = &pieces[2]; nudge(&pieces[1]); nudge(&pieces[2]); look(origin); }
    do nudge(p: &piece) { p.at.y += 5; put('\\n'); }
    do look(p: &point) { put('\\n'); }
";

#[test]
fn fields_have_values() {
    let script = "break host put;;c;;p p.at.y;;p p.next == pieces[2];;p size_of(piece);;p p[0]";
    let whole = "p[0] = 4103 { at.x = 0, at.y = 5, cells = [0, 0], next = 4108 }";
    check(SOURCE, script, &["p.at.y = 5", "p.next == pieces[2] = 1", "size_of(piece) = 5", whole]);
}

#[test]
fn a_field_can_be_set() {
    check(SOURCE, "set origin.y = 9;;p origin", &["origin = 4096 { x = 1, y = 9 }"]);
    check_refused(SOURCE, "p origin.z", "has no field `z`");
}

#[test]
fn a_watchpoint_covers_a_whole_record() {
    let said = answers(crate::debug(SOURCE, "watch pieces[2];;c")).join("\n");
    assert!(said.contains("pieces[2].at.y") && said.contains("0 -> 5"), "{said}");
}

#[test]
fn a_condition_finds_the_layout_that_a_local_has_where_it_is_tested() {
    check(SOURCE, "break nudge if !p.next;;c;;p p == pieces[2]", &["p == pieces[2] = 1"]);
}

#[test]
fn every_module_is_open_and_the_running_one_needs_no_alias() {
    let folder = Folder::new();
    folder.file("counter.mass", "private cell total = 5; do count { total += 1; put('\\n'); }");
    folder.file("well.mass", r#"use "counter.mass" as counter; do drop { counter.count(); }"#);
    let main = r#"use "well.mass" as well; cell total = 50, mine = 7; do 1 { well.drop(); }"#;
    let program = folder.file("main.mass", main);
    let script = "p total\np counter.total\nbreak counter.count\nc\np total\np mine\n";
    let said = answers(mass(&["debug", "--script", &folder.file("script", script), &program]));
    let values: Vec<_> = said.iter().filter(|line| line.contains(" = ")).collect();
    assert_eq!(values, ["total = 50", "counter.total = 5", "total = 5", "mine = 7"]);
}
