//! What is offered at the cursor.

use mass::editor::{Completion, Kind};

use crate::support::Fixture;

const MODULE: &str = "\n--- m.mass\n\
    def WIDTH = 9; do drop(x) { } do drop(x, y) { } private cell secret;\n\
    record piece { x } private record hidden { x }";

fn completions(written: &str) -> Vec<Completion> {
    let Fixture { analysis, file, cursor, .. } = Fixture::new(&format!("{written}{MODULE}"));
    analysis.completions(&file, cursor)
}

fn names(written: &str) -> Vec<String> {
    completions(written).into_iter().map(|completion| completion.name).collect()
}

#[test]
fn locals_come_first_then_items_then_the_prelude_and_the_built_ins() {
    let names = names(
        "use \"m.mass\" as m; cell total;\n\
         do g(n) -> r { { let gone = 1; } let x = 1; for (i, 0, n) { to‸ } let later = 2; }",
    );
    assert_eq!(names[..7], ["i", "x", "r", "n", "total", "g", "m"]);
    for offered in ["while", "KEY_UP", "print", "size_of", "return", "let", "match"] {
        assert_eq!(names.iter().filter(|name| *name == offered).count(), 1, "{offered}");
    }
    for hidden in ["gone", "later", "first", "WIDTH", "secret", "to"] {
        assert!(!names.iter().any(|name| name == hidden), "{hidden}");
    }
}

#[test]
fn a_macro_sees_its_parameters_and_not_the_locals_of_its_user() {
    for user in ["", "do 1 { let outer = 1; g(1, 2); }"] {
        let names = names(&format!("def g(p, q) = {{ let t = p; ‸ }}; {user}"));
        assert_eq!(names[..4], ["t", "q", "p", "g"]);
        assert!(!names.contains(&"outer".into()));
    }
}

#[test]
fn a_module_offers_its_public_items() {
    for rest in ["m.‸", "m.‸ }", "put(m.‸", "m.dr‸op(1); }", "m.‸\n    put(1);\n}"] {
        assert_eq!(names(&format!("use \"m.mass\" as m; do 1 {{ {rest}")), ["WIDTH", "drop"]);
    }
}

#[test]
fn a_value_offers_the_fields_of_its_record() {
    let items = "record point { x, y } record piece { at: point, next: &piece }\n\
                 cell pieces[9]: piece; def top = pieces[0];\n";
    let fields = |rest: &str| names(&format!("{items}{rest}"));
    assert_eq!(fields("do 1 { pieces[1].‸ }"), ["at", "next"]);
    assert_eq!(fields("do 1 { if (top.next.at.‸"), ["x", "y"]);
    assert_eq!(fields("do g(p: &piece) { let n = p.a‸; }"), ["at", "next"]);
    assert_eq!(fields("def left(p) = p.‸;\ndo 1 { left(top.at); }"), ["x", "y"]);
    assert_eq!(fields("do 1 { let n = 1; n.‸ }"), [""; 0]);
}

#[test]
fn a_type_offers_records() {
    let items = "use \"m.mass\" as m; record point { x }\n";
    for rest in ["cell p: ‸", "do g(p: &‸) { }", "do 1 { let p: &‸", "def N = size_of(‸);"]
    {
        assert_eq!(names(&format!("{items}{rest}")), ["point", "m"], "{rest}");
    }
    assert_eq!(names(&format!("{items}cell p: m.‸;")), ["piece"]);
}

#[test]
fn between_items_it_offers_the_words_that_start_one() {
    for written in ["‸", "cell x;\nd‸", "do 1 { }\n‸\ndo 2 { }", "private ‸"] {
        assert_eq!(names(written)[..3], ["do", "cell", "def"], "{written}");
    }
}

#[test]
fn nothing_is_offered_for_a_new_name_or_in_a_comment_or_a_literal() {
    for rest in ["let ‸", "let x‸ = 1;", "# to‸", "print(\"to‸\");", "print(\"to‸", "1‸"]
    {
        assert_eq!(names(&format!("cell total; do 1 {{ {rest}")), [""; 0], "{rest}");
    }
}

#[test]
fn it_works_in_and_after_a_damaged_statement() {
    for rest in ["let x = 1; 1 + ; ‸ }", "let x = 1; put(1 2, ‸); }", "let x = ; if (‸"] {
        assert_eq!(names(&format!("do 1 {{ {rest}"))[0], "x", "{rest}");
    }
}

#[test]
fn an_offer_has_its_declaration_and_its_comment() {
    let offers = completions("# Adds.\ndo add(x, y) -> sum { }\ncell row[9];\ndo 1 { ‸ }");
    let facts = |index: usize| {
        let offer: &Completion = &offers[index];
        (offer.kind, offer.declaration.as_str(), offer.comment.as_str())
    };
    assert_eq!(facts(0), (Kind::State, "add(x, y) -> sum", "Adds."));
    assert_eq!(facts(1), (Kind::Array, "cell row[9]", ""));
}
