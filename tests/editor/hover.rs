//! What is shown for a name.

use pretty_assertions::assert_eq;

use crate::support::Fixture;

/// The paragraphs, without the fences of the code.
fn hover(written: &str) -> Vec<String> {
    let Fixture { analysis, file, cursor, .. } = Fixture::new(written);
    let markdown = analysis.hover(&file, cursor).map(|hover| hover.markdown).unwrap_or_default();
    let bare = markdown.replace("```mass\n", "").replace("\n```", "");
    bare.split_terminator("\n\n").map(String::from).collect()
}

#[test]
fn a_cell_has_its_comment_and_its_address() {
    let items = "memory 100;\n# The score.\ncell x, row[9] @ 32;\ncell y;  # Its own.\n";
    let of = |name| hover(&format!("{items}do 1 {{ put(‸{name}); }}"));
    assert_eq!(of("x"), ["cell x", "The score.", "Address 100."]);
    assert_eq!(of("row"), ["cell row[9] @ 32", "The score.", "Addresses 32 to 40: 9 cells."]);
    assert_eq!(of("y"), ["cell y", "Its own.", "Address 101."]);
    assert_eq!(
        hover("option ‸be_quiet @ 5: \"say less\";"),
        ["option be_quiet @ 5: \"say less\";", "Address 5. Set by `--be-quiet`."]
    );
}

#[test]
fn a_state_has_the_number_that_it_has_in_a_run() {
    let written =
        "test \"first\" { loop { break; } }\n# One.\n# Two.\ndo g(x) -> r { }\ndo 1 { ‸g(1); }";
    assert_eq!(hover(written), ["do g(x) -> r", "One.\nTwo.", "State 1000."]);
    assert_eq!(hover("# Not h's.\ndo g { }\ndo 13 ‸h { }"), ["do 13 h", "State 13."]);
}

#[test]
fn a_constant_has_its_value_and_a_record_its_size() {
    assert_eq!(hover("def W = 8; def ‸AREA = W * W;"), ["def AREA = W * W;", "Value 64."]);
    assert_eq!(hover("def ‸W = 8;"), ["def W = 8;"]);
    assert_eq!(hover("cell x; def ‸now = x + 1;"), ["def now = x + 1;"]);
    assert_eq!(hover("# Tags.\nenum { A = 10, ‸B }"), ["B", "Tags.", "Value 11."]);
    assert_eq!(hover("record ‸r { x, ys[3] }"), ["record r { x, ys[3] }", "4 cells."]);
    assert_eq!(hover("do 1 { put(‸KEY_TAB); }").last().unwrap(), "Value 9.");
    assert_eq!(
        hover("use \"m.mass\" as m; def N = 1; do 1 { put(m.‸N); }\n--- m.mass\ndef N = 2 + 3;"),
        ["def N = 2 + 3;", "Value 5."]
    );
}

#[test]
fn a_field_a_parameter_a_local_a_module_and_a_built_in_say_what_they_are() {
    let record = "# A piece.\nrecord r {\n    x,\n    next: &r,  # Or 0.\n}\n";
    let of = |rest| hover(&format!("{record}{rest}"));
    assert_eq!(of("do g(p: &r) { p.‸next }"), ["next: &r", "Or 0.", "A field of `r`."]);
    assert_eq!(of("do g(p: &r) { p.‸x }"), ["x", "A field of `r`."]);
    assert_eq!(of("do g(p: &r) { ‸p.x }"), ["p: &r", "A parameter of `g`."]);
    assert_eq!(of("do g -> n { ‸n = 1; }"), ["n", "The result of `g`."]);
    assert_eq!(of("do g { let q: &r = 0; ‸q.x }"), ["let q: &r"]);
    assert_eq!(of("do g { ‸random(6) }"), ["random(n)", "A uniform number from 0 to `n` - 1."]);
    assert_eq!(
        hover("use \"m.mass\" as ‸m;\n--- m.mass\n# The well.\n\ncell x;"),
        ["use \"m.mass\" as m;", "The well."]
    );
}

#[test]
fn a_use_of_a_macro_shows_what_it_becomes() {
    let shown = hover("cell n @ 0; do 1 { ‸while (n > 0 || n < -5) { n -= 1; } }");
    assert!(shown[1].starts_with("Loops."), "{shown:?}");
    assert_eq!(
        shown[2..],
        [
            "This use becomes:",
            "f(state((n > 0 || n < -5) && !{ n -= 1; } && { f(a); }))",
            "In the kernel:",
            "f(1000)\na - 1000 || (R(0) > 0 || R(0) < -5) && !W(0, R(0) - 1) && f(a) & 0",
        ]
    );
}

#[test]
fn macros_in_a_macro_are_written_out_too() {
    let items = "def sq(x) = x * x; def sum(x, y) = sq(x) + sq(y + 1);\n";
    let shown = hover(&format!("{items}do 1 {{ put(‸sum(1 + 2, sq(3))); }}"));
    assert_eq!(shown[2], "((1 + 2) * (1 + 2)) + ((sq(3) + 1) * (sq(3) + 1))");
    let shown = hover("do 1 { ‸if (1) {\n put(1);\n } }");
    assert!(shown.contains(&"{ 1 && { … }; }".into()), "{shown:?}");
}

#[test]
fn an_error_elsewhere_takes_away_only_the_numbers() {
    assert_eq!(hover("# The score.\ncell x;\ndo 1 { ‸x = ; }"), ["cell x", "The score."]);
    assert_eq!(hover("def sq(x) = x * x; do 1 { ‸sq(2); ) }")[2], "2 * 2");
    assert_eq!(hover("def r(x) = r(x) + r(x); do 1 { ‸r(1); }"), ["def r(x) = r(x) + r(x);"]);
    assert_eq!(hover("do 1 { ‸nothing; }"), [""; 0]);
}
