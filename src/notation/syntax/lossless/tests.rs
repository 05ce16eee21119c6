use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{LeafKind, NodeKind, Step, SyntaxTree};
use crate::source::{FileRole, Source, SourceMap};

const SAMPLE: &str = r#"#!/usr/bin/env mass
use "m.mass" as m;  # Ünïcode
enum { A, B = 2, }
private record point { x, ys[2], next: &m.point }
cell ps[]: point @ 8 = [[1, [2, 3]], ["two
lines"]], c = '█';
option side in ["l", "r"] = "l": "help";
def twice(x) = { x; x };
do 7 g(p: &point) -> r {
    let q = -p.ys[1] * (2 + r), s = &c;
    if (q) { return m.h(q); } else if (!q) {} else { r += 1; }
    match (q) { 1, 2..3 => g(p), _ => { break; } }
}
test "t" { assert(g(0) == 0); }
"#;

/// What a slip of the finger, or a half-typed line, puts into a text.
const SLIPS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "\\",
    "#",
    ",",
    ";",
    ".",
    "..",
    "=",
    "=>",
    ":",
    "-",
    "\n",
    " ",
    "\u{a0}",
    "é",
    "\0",
    "let ",
    "else ",
    "\ndo ",
    "\nenum ",
    "return ",
    "match (x) { ",
];

fn with_tree<T>(text: &str, look: impl FnOnce(&SyntaxTree) -> T) -> T {
    let mut sources = SourceMap::default();
    let source = Source { name: "t.mass".into(), bytes: text.into() };
    look(&SyntaxTree::parse(sources.add_source(FileRole::Main, source).unwrap()))
}

/// The leaves spell the text, and each node lies in its parent, from one token to another.
fn assert_lossless(tree: &SyntaxTree) {
    let text = &tree.file.text;
    let mut spelt = String::new();
    let mut nodes = tree.nodes.iter().map(|node| tree.file.range(node.span));
    let mut open = Vec::new();
    for step in tree.walk() {
        match step {
            Step::Enter(_) => open.push(nodes.next().unwrap()),
            Step::Leave => assert_eq!(open.pop().unwrap().end, spelt.len()),
            Step::Leaf(leaf) => {
                assert!(!leaf.range.is_empty());
                let is_trivia = matches!(leaf.kind, LeafKind::Space | LeafKind::Comment);
                assert!(is_trivia || !open.is_empty() || &text[leaf.range.clone()] == ";");
                assert!(!is_trivia || open.last().is_none_or(|node| node.start < spelt.len()));
                spelt += &text[leaf.range];
            }
        }
    }
    assert_eq!(&spelt, text);
    assert!(open.is_empty() && nodes.next().is_none());
    let has_damage = tree.nodes.iter().any(|node| node.kind == NodeKind::DamagedItem);
    assert_eq!(has_damage, tree.diagnostics.has_errors());
}

/// The tree with each node as `Kind<…>`, and without its spaces.
fn shape(text: &str) -> String {
    with_tree(text, |tree| {
        let steps = tree.walk().map(|step| match step {
            Step::Enter(NodeKind::Item(_)) => "Item<".into(),
            Step::Enter(kind) => format!("{kind:?}<"),
            Step::Leaf(leaf) => text[leaf.range].trim().to_owned(),
            Step::Leave => ">".into(),
        });
        steps.collect()
    })
}

#[test]
fn every_prefix_and_every_suffix_is_kept() {
    assert!(with_tree(SAMPLE, |tree| !tree.diagnostics.has_errors()));
    for (cut, _) in SAMPLE.char_indices() {
        with_tree(&SAMPLE[..cut], assert_lossless);
        with_tree(&SAMPLE[cut..], assert_lossless);
    }
}

proptest! {
    #[test]
    fn damaged_text_is_kept(
        slips in prop::collection::vec((any::<Index>(), 0..6_usize, select(SLIPS)), 1..30),
    ) {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for (place, removed, slip) in slips {
            let start = place.index(text.len());
            text.splice(start..text.len().min(start + removed), slip.chars());
        }
        let text = format!("   {}", String::from_iter(text));
        with_tree(&text, assert_lossless);
        // Had formatting round the damaged items changed a token, the text would come back whole.
        #[cfg(feature = "editor")]
        prop_assert!(!crate::notation::format_sound_items(&text).starts_with(' '));
    }

    #[test]
    fn any_text_is_kept(text in "\\PC*") {
        with_tree(&text, assert_lossless);
    }
}

#[test]
fn a_bad_statement_leaves_its_neighbours_and_its_item() {
    assert_eq!(
        shape("main { x = 1; 2 + ; y = 3; }"),
        "DamagedItem<mainBlock<{Assignment<x=1>;DamagedStatement<Chain<2+>;>Assignment<y=3>;}>>",
    );
}

#[test]
fn half_typed_code_keeps_its_shape_and_the_next_item_is_found() {
    for (typed, expected) in [
        ("p.", "DamagedStatement<Selection<p.>>"),
        ("g(1, ", "DamagedStatement<Call<gArguments<(1,>>>"),
        ("let x = ", "DamagedStatement<Let<letDeclaration<x=>>>"),
        ("if (p.) { q }", "DamagedStatement<Call<ifArguments<(Selection<p.>)>Block<{q}>>>"),
        ("g(\"text", "DamagedStatement<Call<gArguments<(>>\"text>"),
    ] {
        let next = "Item<defn=\"n\";>";
        assert_eq!(
            shape(&format!("main {{\n{typed}\n}}\ndef n = \"n\";")),
            format!("DamagedItem<mainBlock<{{{expected}}}>>{next}"),
        );
        assert_eq!(
            shape(&format!("main {{\n{typed}\ndef n = \"n\";")),
            format!("DamagedItem<mainBlock<{{{expected}>>{next}"),
        );
    }
}

#[test]
fn any_item_ends_a_block_that_is_never_closed() {
    for item in ["enum { A }", "main {}", "start -1;", "test \"t\" {}", "    private cell x;"] {
        let shape = shape(&format!("do 1 {{\n    x;\n{item}"));
        assert!(shape.starts_with("DamagedItem<do1Block<{x;>>Item<"), "{shape}");
    }
}
