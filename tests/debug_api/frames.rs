//! Each frame has its own locals, and the selected one is where expressions are evaluated.

use mass::debug::{Error, Move};

use crate::support::*;

const FACTORIAL: &str = "cell depth @ 0;
do 1 { let top = 7; fact(3); put(top); }
do fact(n) -> r {
    r = 1;
    if (n > 1) { let unused = n; keep(0, 1, { depth += 1; r = fact(n - 1) * n; }); }
}";

fn at_the_bottom() -> Session {
    let mut debugger = debug(FACTORIAL);
    debugger.break_at_line("", 4, Some("n == 1")).unwrap();
    go(&mut debugger, Move::Continue(1));
    debugger
}

#[test]
fn a_frame_has_what_it_kept() {
    let debugger = at_the_bottom();
    let locals: Vec<Vec<_>> = (debugger.frames())
        .map(|frame| frame.locals.iter().map(|local| (local.name, local.value)).collect())
        .collect();
    let expected = [
        vec![("n", Some(1)), ("r", Some(1))],
        vec![("n", Some(2)), ("r", None), ("unused", None)],
        vec![("n", Some(3)), ("r", None), ("unused", None)],
        vec![("top", Some(7))],
    ];
    assert_eq!(locals, expected);
    let lines = debugger.frames().map(|it| debugger.symbols().line_of(it.code).unwrap().number);
    assert!(lines.eq([4, 5, 5, 2]));
}

#[test]
fn expressions_follow_the_selected_frame() {
    let mut debugger = at_the_bottom();
    for (frame, n, depth) in [(0, 1, 2), (1, 2, 1), (2, 3, 0)] {
        debugger.select_frame(frame).unwrap();
        assert_eq!(debugger.evaluate("n * 10 + depth"), Ok(n * 10 + depth));
    }
    assert_eq!(debugger.evaluate("unused"), Err(Error::Overwritten("unused".into())));
    assert_eq!(debugger.evaluate("top"), Err(Error::NotInScope("top".into())));
    assert!(matches!(debugger.set("n = 5"), Err(Error::CellInUse(_))));

    debugger.select_frame(3).unwrap();
    assert_eq!(debugger.evaluate("a * 10 + top"), Ok(17));
    assert_eq!(debugger.select_frame(4), Err(Error::NoSuchFrame { frame: 4, depth: 4 }));
    assert_eq!(debugger.selected_frame(), 3);
    debugger.set("top = '!'").unwrap();
    go(&mut debugger, Move::Goto(u64::MAX));
    assert_eq!(debugger.host().output(), b"!");
}

#[test]
fn a_frame_names_the_lines_that_use_its_macros() {
    let source = "cell g[9];
        def at(x, y) = g[y * 3 + x];
        def clear(x, y) = { at(x, y) = 0; };
        do 1 {
            clear(1, 7);
        }";
    let mut debugger = debug(source);
    go(&mut debugger, Move::Continue(1));
    let code = debugger.frames().next().unwrap().code;
    let symbols = debugger.symbols();
    assert_eq!(symbols.line_of(code).unwrap().number, 2);
    assert!(symbols.macro_uses(code).iter().map(|line| line.number).eq([3, 5]));
}

#[test]
fn code_is_found_in_the_source_and_in_the_expansion() {
    let mut debugger = debug("cell x @ 3; do 1 { x = 4; }");
    go(&mut debugger, Move::Goto(3));
    let symbols = debugger.symbols();
    let line = symbols.line_of(debugger.code()).unwrap();
    let file = symbols.files().nth(line.file_index).unwrap();
    assert_eq!((file.name, file.is_main, &file.text[line.bytes()]), ("test.mass", true, "x = 4"));
    let range = symbols.in_expansion(debugger.code()).unwrap();
    assert_eq!(&symbols.expansion().unwrap()[range], "W(3, 4)");
}

#[test]
fn code_of_another_program_is_harmless() {
    let mut large = debug(BUSY);
    go(&mut large, Move::Goto(100));
    let small = debug("main { 1 }");
    let symbols = small.symbols();
    assert_eq!(symbols.in_expansion(large.code()), None);
    assert_eq!(symbols.text_of(large.code()), "");
    assert!(symbols.macro_uses(large.code()).is_empty());
    assert_eq!(symbols.line_of(large.code()).unwrap().quote(), "main { 1 }");
}
