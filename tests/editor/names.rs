//! Which names mean the same thing. In each program the marked names do, and no others.

use mass::editor::{Analysis, Position};

use crate::support::{Fixture, MAIN};

/// The first mark is the definition, unless the cursor is in another.
#[track_caller]
fn check_marks(Fixture { analysis, marked, file, cursor, .. }: Fixture) {
    let has_cursor = marked.iter().find(|place| place.file == file && place.range.start == cursor);
    let definition = has_cursor.unwrap_or(&marked[0]);
    for place in &marked {
        for position in [place.range.start, place.range.end] {
            assert_eq!(analysis.references(&place.file, position), marked, "from {place:?}");
            assert_eq!(
                analysis.definitions(&place.file, position),
                std::slice::from_ref(definition)
            );
        }
    }
}

#[track_caller]
fn same(written: &str) {
    check_marks(Fixture::sound(written));
}

#[track_caller]
fn same_despite_errors(written: &str) {
    let fixture = Fixture::new(written);
    assert!(fixture.files.compile(MAIN).is_err());
    check_marks(fixture);
}

#[test]
fn an_item_is_found_in_every_part_of_every_item() {
    same(
        r#"def «N» = 2; cell x @ «N» = «N», row[«N»] = [«N», 1]; memory 99 * «N»; private «N»;
        option k in «N»..9 * «N» = «N»: "k"; enum { A = «N», B } record r { cells[«N»] }
        cell rs[]: r = [[[«N», 1]]]; start «N»; main { «N» } def m(p) = p + «N»;
        do 2 { match («N») { «N» => put(«N»), 3..«N» * 9 => 0 } g(); } do g -> v { return -(«N»); }"#,
    );
}

#[test]
fn overloads_are_told_apart_by_their_argument_count() {
    same("def g(x) = x; def «g»(x, y) = g(x) + y; do g { } do 1 { «g»(1, g(2)); «g»(1) { g() } }");
    same("do «g»(x) { } cell table[] = [«g»]; do 1 { «g»(1); }");
    same("cell «g»; do g(x) { } do 1 { g(«g»); }");
}

#[test]
fn a_local_lasts_from_the_next_statement_to_the_end_of_its_block() {
    same(
        "cell x; do 1 { let «x» = x, y = x; { let x = «x»; put(x); } put(«x»); } do 2 { put(x); }",
    );
    same("do 1 { let «key» = key(1); put(«key»); }");
    same("do g(«n») -> r { r = «n»; } do h(n) { n } do 1 { }");
    same("do g(n) -> «r» { «r» = n; f(state(«r» += 1)); } do 1 { }");
}

#[test]
fn macros_are_hygienic() {
    same(
        "def swap(x, y) = { let «t» = x; x = y; y = «t»; }; do 1 { let t = 1, u = 2; swap(t, u); }",
    );
    same(
        "def swap(x, y) = { let t = x; x = y; y = t; }; do 1 { let «t» = 1, u = 2; swap(«t», u); }",
    );
    same("cell «n»; def bump = «n» += 1; do 1 { let n = 0; bump; put(n); }");
}

#[test]
fn a_let_of_a_parameter_declares_the_callers_name() {
    same("cell i; do 1 { for («i», i, i + 9) { put(«i»); } put(i); }");
    same("cell «i»; do 1 { for (i, «i», 9) { put(i); } for (7, «i», 0, 9) { put(«i»); } }");
    same("do 1 { put(all(«k», 0, 9, «k» < 5)); }");
    same(
        "def with(v, e, body) = { let v = e; body; }; do 1 { let n = 1; with («n», n) { put(«n») } }",
    );
    same(
        "def each(«i», body) = for («i», 0, 9) { put(«i»); body; }; do 1 { each (n) { put(n); } }",
    );
    same("def each(i, body) = for (i, 0, 9) { put(i); body; }; do 1 { each («n») { put(«n»); } }");
}

#[test]
fn what_the_expansion_never_visits_is_covered() {
    same(r#"cell «x»; def unused = «x»; test "t" { assert(«x» == 0); } do 1 { }"#);
    same("cell «x»; def drop(e) = 0; do 1 { drop(drop(«x»)); }");
    same("def unused(«i») = { let «i» = 0; for («i», 0, 9) { put(«i»); } }; do 1 { }");
    same("def unused = for («i», 0, 9) { put(«i»); }; do 1 { }");
}

#[test]
fn an_item_hides_the_prelude_and_the_built_ins_only_for_its_module() {
    same("def «if»(x, y) = x + y; do 1 { put(«if»(1, 2)); if (1) { } else { } }");
    same("cell «chosen»; do 1 { «chosen» = min(1, 2); }");
    same(
        "use \"m.mass\" as m; do «put»(c) { } do 1 { «put»(1); m.say(); }\n\
         --- m.mass\ndo say { put(2); }",
    );
}

#[test]
fn a_module_has_names_of_its_own() {
    same(
        "use \"m.mass\" as m; cell size; do 1 { size = m.«size» + m.twice(size); }\n\
         --- m.mass\ndef «‸size» = 3; def twice(x) = «size» * x;",
    );
    same(
        "use \"m.mass\" as m; do 1 { m.each («n») { put(«n»); } }\n\
         --- m.mass\ndef each(i, body) = for (i, 0, 3) { body; };",
    );
    same(
        "use \"m.mass\" as «m»; use \"part.mass\"; cell m, p: &«m».r;\n\
         do 1 { m = «m».g(size_of(«m».r)); }\n\
         --- m.mass\nrecord r { x } do g(x) -> y { y = x; }\n\
         --- part.mass\nuse \"m.mass\" as «m»; def h = «m».g(1);",
    );
    same_despite_errors(
        "use \"m.mass\" as m; do 1 { m.secret = 1; }\n\
         --- m.mass\nprivate cell «secret»; do g { «secret» }",
    );
}

#[test]
fn a_value_with_fields_hides_an_alias() {
    let module = "\n--- m.mass\ncell x;";
    let program =
        "use \"m.mass\" as m; record r { «x» } do 1 { m.x = 1; let m: &r = 0; m.«x» = 1; }";
    same(&format!("{program}{module}"));
}

#[test]
fn a_constant_of_an_enum_is_a_name() {
    same("enum { A, «B» = 10, C, D = «B» + 5 } do 1 { match (1) { «B» => put(C) } }");
}

#[test]
fn a_record_has_a_name_space_of_its_own() {
    same(
        "record «node» { next: &«node» } cell node: «node», n[size_of(«node»)];
         def new(r) = size_of(r); def view(v, r, e) = { let v: &r = 0; e };
         do g(p: &«node») -> q: &«node» { let s: &«node» = node; put(new(«node»)); view(v, «node», 1); }
         do 1 { }",
    );
    same("record r { x } def new(«r») = size_of(«r»); def unused(r) = new(r); do 1 { }");
}

#[test]
fn a_field_is_found_through_every_layout() {
    same(
        "record point { «x», y } record other { x } record piece { at: point, next: &piece }
         cell origin: point, stack[9]: point, pieces[2]: piece, o: other, n;
         def top = stack[n]; def left(p) = p.«x»; def as_point(v, e) = { let v: &point = 0; e };
         do after(p: &piece) -> q: &piece { q = p.next; }
         do 1 {
             origin.«x» = o.x + top.«x» + left(origin) + pieces[1].next.at.«x» + after(0).at.«x»;
             let p: &point = origin;
             p[1].«x» = as_point(v, v.«x»);
         }",
    );
    same("record point { «x» } def unused(p) = p.«x» + p[1].«x»; do 1 { }");
}

#[test]
fn a_field_in_a_macro_can_mean_several() {
    let Fixture { analysis, cursor, marked, .. } = Fixture::sound(
        "record one { «x» } record two { y, «x» } cell p: one, q: two;
         def left(r) = r.‸x; do 1 { left(p) = left(q); }",
    );
    assert_eq!(analysis.definitions(MAIN, cursor), marked);
}

#[test]
fn errors_elsewhere_change_nothing() {
    same_despite_errors("cell «x»; do 1 { «x» = nothing(«x», ; «x» += 1; } do 2 { put(«x»");
    same_despite_errors("do 1 { let «y» = ; if (1 +) { put(«y»); } put(«y»); }");
    same_despite_errors("use \"missing.mass\"; def )\ndo «g» { }\ndo 1 { «g»(); }");
    same_despite_errors("def r(«x») = r(«x») + r(«x»); do 1 { r(1); }");
}

#[test]
fn positions_count_utf_16_units_and_any_line_end() {
    same("cell «x»;\r\n# é\r\ndo 1 { print(\"é😀\"); «x» = '█'; «x» += 1; }\r\n");
    let analysis = Analysis::of_text(MAIN, "\u{feff}cell x;\rdo 1 { x = 1; }");
    let definitions = analysis.definitions(MAIN, Position { line: 1, column: 7 });
    assert_eq!(definitions[0].range.start, Position { line: 0, column: 5 });
}

#[test]
fn definitions_lead_into_the_prelude_and_the_library() {
    let cases = [
        ("do 1 { ‸while (1) { } }", "bundled:prelude.mass", "def while(test, body)"),
        ("use \"lib/‸text.mass\"; do 1 { }", "bundled:lib/text.mass", "#"),
    ];
    for (written, file, line_start) in cases {
        let Fixture { analysis, cursor, .. } = Fixture::sound(written);
        let [place] = &analysis.definitions(MAIN, cursor)[..] else { panic!("{written}") };
        assert_eq!(place.file, file);
        let line = analysis.text(file).unwrap().lines().nth(place.range.start.line as usize);
        assert!(line.unwrap().starts_with(line_start), "{line:?}");
    }
}

#[test]
fn what_is_no_name_has_no_definition() {
    for written in ["do 1 { ‸put(1); }", "cell x; # ‸x", "cell x; do 1 { print(\"‸x\"); }", "‸"]
    {
        let Fixture { analysis, cursor, .. } = Fixture::new(written);
        assert_eq!(analysis.definitions(MAIN, cursor), []);
        assert_eq!(analysis.references("other.mass", cursor), []);
    }
}
