//! The tables of `lib/unicode/widths.mass`, against the crate that they come from.

use unicode_width::UnicodeWidthChar;

use crate::script::run_source;

const CODE_POINTS: u32 = 0x11_0000;

/// A control character takes the one column of the sign in its place. No terminal gives three.
fn width(code_point: u32) -> usize {
    char::from_u32(code_point).and_then(UnicodeWidthChar::width).map_or(1, |width| width.min(2))
}

/// The ranges of the code points that have this width.
fn ranges(wanted: usize) -> String {
    let is_edge = |&c: &u32| (width(c) == wanted) != (width(c - 1) == wanted);
    let edges: Vec<_> = (1..=CODE_POINTS).filter(is_edge).collect();
    edges.chunks(2).map(|range| format!("{:x}-{:x} ", range[0], range[1] - 1)).collect()
}

#[test]
fn every_code_point_has_the_width_that_the_crate_gives() {
    let source = format!(
        r#"use "lib/unicode.mass" as unicode;
        do 1 {{ for (c, 0, {CODE_POINTS}) {{ put(unicode.width(c)); }} }}"#
    );
    let expected: Vec<_> = (0..CODE_POINTS).map(|c| width(c) as u8).collect();
    let widths = run_source(&source, "").success();
    assert!(widths.as_bytes() == expected, "zero: {}\ndouble: {}", ranges(0), ranges(2));
}

#[test]
fn the_pen_moves_by_that_width() {
    let source = r#"
        use "lib/display.mass" as display;
        use "lib/unicode.mass" as unicode;
        do 1 {
            display.resize(4, 1);
            for (c, ' ', 0xd800) {
                display.move_to(0, 0);
                display.write_character(c);
                assert_eq(display.pen_column, unicode.width(c));
            }
        }"#;
    run_source(source, "").success();
}
