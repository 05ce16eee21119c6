//! The outline of a file.

use mass::editor::{Kind, Place};

use crate::support::{Fixture, MAIN};

#[test]
fn it_has_every_item_with_its_extent_even_after_an_error() {
    let Fixture { analysis, files, .. } = Fixture::new(
        "use \"m.mass\" as m;\ncell x, row[9];\nprivate def N = 1;\ndef sq(x) = x * x;\n\
         enum { A = 2 }\nrecord r { y, z[2] }\noption quiet: \"q\";\ndo 1 { let n = ; }\n\
         do g(p) { }\nmain { 1 }\ntest \"it adds\" { }\n--- m.mass\ncell other;",
    );
    let text = |range| files.text_at(&Place { file: MAIN.into(), range });
    let symbols = analysis.symbols(MAIN);
    let outline: Vec<_> = symbols.iter().map(|it| (&*it.name, it.kind, text(it.whole))).collect();
    pretty_assertions::assert_eq!(
        outline,
        [
            ("m", Kind::Module, "use \"m.mass\" as m;"),
            ("x", Kind::Cell, "x"),
            ("row", Kind::Array, "row[9]"),
            ("N", Kind::Constant, "private def N = 1;"),
            ("sq", Kind::Macro, "def sq(x) = x * x;"),
            ("A", Kind::EnumConstant, "A = 2"),
            ("r", Kind::Record, "record r { y, z[2] }"),
            ("quiet", Kind::Option, "option quiet: \"q\";"),
            ("do 1", Kind::State, "do 1 { let n = ; }"),
            ("g", Kind::State, "do g(p) { }"),
            ("main", Kind::State, "main { 1 }"),
            ("it adds", Kind::Test, "test \"it adds\" { }"),
        ]
    );
    let fields = symbols[6].children.iter().map(|it| (text(it.name_range), text(it.whole)));
    assert_eq!(fields.collect::<Vec<_>>(), [("y", "y"), ("z", "z[2]")]);
}
