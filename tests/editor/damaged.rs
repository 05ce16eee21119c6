//! No text is too broken, too deep or too costly to ask about.

use std::thread;

use mass::editor::{Analysis, Position, format};
use proptest::prelude::*;

use crate::support::{MAIN, position_of};

/// It has every form of the notation.
const SAMPLE: &str = r#"use "lib/text.mass" as t;
# Größe 😀
enum { A, B = 2 } record r { x, ys[B], next: &r }
private cell p: r = [1, [2]], n @ 3; option o in 0..9 = 1: "o";
def each(i, e) = for (i, 0, size_of(r)) { e; };
do g(q: &r) -> v { each (k) { if (q.next.ys[k]) { return k; } else { break; } } }
do 1 { let c = '█'; match (g(&p)) { A, 3..4 => print("é%d", c), _ => { n += 1; } } }
test "t" { assert_eq(call(g, p), 0); } start 1; main { !a }
"#;

fn ask_everything(analysis: &Analysis, position: Position) {
    analysis.diagnostics();
    analysis.definitions(MAIN, position);
    analysis.references(MAIN, position);
    analysis.hover(MAIN, position);
    analysis.completions(MAIN, position);
    analysis.signatures(MAIN, position);
    let _ = analysis.rename(MAIN, position, "other", &[]);
    for symbol in analysis.symbols(MAIN) {
        assert!(!symbol.name.is_empty());
        assert!(symbol.whole.start <= symbol.name_range.start, "{symbol:?}");
        assert!(symbol.name_range.end <= symbol.whole.end, "{symbol:?}");
    }
}

#[test]
fn every_question_at_the_end_of_every_prefix() {
    assert_eq!(Analysis::of_text(MAIN, SAMPLE).diagnostics(), []);
    for (end, _) in SAMPLE.char_indices() {
        let text = &SAMPLE[..end];
        ask_everything(&Analysis::of_text(MAIN, text), position_of(text, end));
        format(text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_question_near_any_edit(
        start in 0..SAMPLE.len(),
        removed in 0..12usize,
        inserted in "[(){}\\[\\];,.:=&\"'#\r\n é😀ax]{0,3}",
        shift in 0..20u32,
    ) {
        let start = SAMPLE.floor_char_boundary(start);
        let end = SAMPLE.floor_char_boundary(start + removed);
        let text = format!("{}{inserted}{}", &SAMPLE[..start], &SAMPLE[end..]);
        let Position { line, column } = position_of(&text, start);
        let position = Position { line, column: (column + shift).saturating_sub(10) };
        ask_everything(&Analysis::of_text(MAIN, &text), position);
        format(&text);
    }
}

#[test]
fn a_position_beyond_the_text_means_its_end() {
    let analysis = Analysis::of_text(MAIN, "cell x\n; def y = x");
    for position in [(0, u32::MAX), (u32::MAX, 0), (2, 0)] {
        let position = Position { line: position.0, column: position.1 };
        assert_eq!(analysis.references(MAIN, position).len(), 2);
    }
}

#[test]
fn deep_nesting_fits_a_small_stack() {
    let text = format!("cell x; do 1 {{ {}x{} }}", "if (1) { (".repeat(3000), ") }".repeat(3000));
    let ask = move || {
        let analysis = Analysis::of_text(MAIN, &text);
        assert_eq!(analysis.references(MAIN, Position { line: 0, column: 5 }).len(), 2);
        ask_everything(&analysis, Position { line: 0, column: 15 });
    };
    thread::Builder::new().stack_size(1 << 20).spawn(ask).unwrap().join().unwrap();
}

#[test]
fn macros_that_stand_for_endless_code_are_still_indexed() {
    let nested = format!("{}x{}", "twice(".repeat(60), ")".repeat(60));
    let text = format!("cell x; def twice(e) = e + e; def unused = {nested}; def last = x;");
    let analysis = Analysis::of_text(MAIN, &text);
    assert_eq!(analysis.references(MAIN, Position { line: 0, column: 5 }).len(), 3);
}
