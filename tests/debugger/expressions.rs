//! `print`, `set` and `grid`.

use crate::{check, check_refused};

const SOURCE: &str = r#"
    option speed in 1..9 = 3: "how fast";
    cell x @ 15 = 7, word[] = "hi", big[100_000], list[] = [4, 5, 6];
    def twice(v) = 2 * v;
    def middle = list[1];
    def digits = "0123";
    def bump = x += 1;
    do 1 { let x = 1; { let hidden = 2; } { let x = 20; big[99_999] = x; } helper(min(x, 5)); }
    do 40 helper(p) { put('\n'); }
"#;

#[test]
fn the_whole_notation_has_its_value() {
    let cases = [
        ("x", 7),
        ("R(15) + &x", 22),
        ("speed", 3),
        ("list[2] - len(list)", 3),
        ("twice(middle + 1)", 12),
        ("digits[2] - '0'", 2),
        ("helper", 40),
        ("KEY_UP", 256),
        ("-1 >>> 60 & ~1 | popcount(0b11 << 3)", 14),
        ("0 && 1 / 0 || '#'", 1),
        ("max(min(x, 9), abs(-8)) + choose(x, 1, 2)", 9),
        ("all(i, 0, len(big), !big[i]) + any(i, 0, 3, list[i] == 9)", 1),
        ("{ let y = x; y == 7 }", 1),
        ("argc() + chosen", 1),
    ];
    let script: String = cases.iter().map(|case| format!("print {}\n", case.0)).collect();
    let lines = cases.map(|(text, value)| format!("{text} = {value}"));
    check(SOURCE, &script, &lines.each_ref().map(String::as_str));
}

#[test]
fn other_forms() {
    let expected = ["-x = 0xfffffffffffffff9", "word[0] = 'h'", "word = \"hi\""];
    check(SOURCE, "p/x -x;;p/c word[0]  # a comment;;print/s word", &expected);
    check(
        SOURCE,
        "set big[4] = -10;;grid big 3",
        &["0:   0   0   0", "3:   0 -10   0", "... 99994 more, all 0"],
    );
}

#[test]
fn a_name_means_the_nearest_local() {
    let all = crate::answers(crate::debug(SOURCE, &"step;;print x;;".repeat(12)));
    let values: Vec<_> = all.iter().filter_map(|line| line.strip_prefix("x = ")).collect();
    assert_eq!(values[..8], ["7", "7", "1", "1", "20", "20", "1", "1"]);
    check(SOURCE, "b helper;;c;;p a + p", &["a + p = 41"]);
    check_refused(SOURCE, "goto 5;;print hidden", "the local `hidden` is not in scope");
}

#[test]
fn any_place_can_be_set() {
    let script = "set middle *= 2;;set R(15) = max(1, 2);;goto 3;;set x = 30;;p middle + R(15) + x";
    check(SOURCE, script, &["middle + R(15) + x = 42"]);
}

#[test]
fn effects_and_mistakes_are_refused() {
    for (command, reason) in [
        ("print x = 1", "writes a cell"),
        ("print bump", "writes a cell"),
        ("print helper(1)", "calls a state"),
        ("print f(x)", "calls a state"),
        ("print random(5)", "calls `random`"),
        ("set x = get()", "calls `get`"),
        ("print 1 / 0", "division by zero"),
        ("print list[3]", "index 3 is out of range"),
        ("print R(1 << 40)", "is out of range"),
        ("print a", "no state is running"),
        ("print 1 +", "found the end of the line"),
        ("print 1 2", "found `2`"),
        ("print lst", "did you mean `list`?"),
        ("set x == 1", "usage: set PLACE = EXPR"),
        ("set list = 1", "cannot assign"),
        ("grid list 0", "a width is from 1"),
    ] {
        check_refused(SOURCE, command, reason);
    }
    let deep = format!("print {}1", "(".repeat(20_000));
    check_refused(SOURCE, &deep, "nesting");
}
