//! The user's expressions have their values, and no effect.

use mass::debug::{Effect, Error, Move};

use crate::support::*;

const SOURCE: &str = r#"
    option speed in 1..9 = 3: "how fast";
    cell x @ 15 = 7, word[] = "hi", big[100_000], list[] = [4, 5, 6];
    def twice(v) = 2 * v;
    def bump = x += 1;
    do 1 { let x = 1; { let hidden = 2; } helper(min(x, 5)); }
    do 40 helper(p) { put('\n'); }
"#;

#[test]
fn the_whole_notation_has_its_value_and_leaves_no_trace() {
    let mut debugger = debug(SOURCE);
    let mass = debugger.mass().to_vec();
    for (text, value) in [
        ("R(15) + &x", 22),
        ("speed", 3),
        ("twice(list[1] + 1)", 12),
        ("\"0123\"[2] - '0'", 2),
        ("helper", 40),
        ("0 && 1 / 0 || '#'", 1),
        ("max(min(x, 9), abs(-8)) + choose(x, 1, 2)", 9),
        ("all(i, 0, len(big), !big[i]) + any(i, 0, 3, list[i] == 9)", 1),
        ("{ let y = x; y == 7 }", 1),
        ("argc() + chosen", 1),
    ] {
        assert_eq!(debugger.evaluate(text), Ok(value), "{text}");
    }
    assert_eq!(debugger.mass(), mass);
}

#[test]
fn strings_and_cells() {
    let mut debugger = debug(SOURCE);
    assert_eq!(debugger.string("word").unwrap(), b"hi");
    assert_eq!(debugger.string("\"own\" + 1").unwrap(), b"wn");
    let list = debugger.cells("list").unwrap();
    assert_eq!((list.addresses.len(), list.is_array), (3, true));
    assert_eq!(debugger.cells("list[2]").unwrap().addresses.end, list.addresses.end);
    assert_eq!(debugger.cells("x").unwrap().addresses, 15..16);
    assert_eq!(debugger.cells("10 + 5").unwrap().addresses, 15..16);
    assert!(debugger.symbols().globals().any(|it| it.name == Some("list") && it.cells == list));
}

#[test]
fn effects_and_mistakes_are_refused_by_type() {
    let mut debugger = debug(SOURCE);
    let cells = debugger.mass().len() as u32;
    for (text, error) in [
        ("x = 1", Error::Effect(Effect::Write)),
        ("bump", Error::Effect(Effect::Write)),
        ("helper(1)", Error::Effect(Effect::Call)),
        ("keep(0, 1, 1)", Error::Effect(Effect::Keep)),
        ("random(5)", Error::Effect(Effect::HostCall("random"))),
        ("1 / 0", Error::Fault("division by zero".into())),
        ("R(1 << 40)", Error::NoSuchCell { address: 1 << 40, cells }),
        ("a", Error::NoStateRunning),
        ("hidden", Error::NotInScope("hidden".into())),
    ] {
        assert_eq!(debugger.evaluate(text), Err(error), "{text}");
    }
    let Err(Error::BadExpression(message)) = debugger.evaluate("lst") else { panic!("accepted") };
    assert!(message.contains("did you mean `list`?"), "{message}");
    assert_eq!(debugger.set("x == 1"), Err(Error::NotAnAssignment));
    assert_eq!(debugger.set("x = get()"), Err(Error::Effect(Effect::HostCall("get"))));
}

#[test]
fn an_expression_cannot_reach_the_running_state_or_loop_for_ever() {
    let mut debugger = debug(SOURCE);
    go(&mut debugger, Move::Goto(3));
    assert_eq!(debugger.evaluate("a + x"), Ok(2));
    assert_eq!(debugger.evaluate("any(i, 0, 1, 0) + f(a)"), Err(Error::Effect(Effect::Call)));
    assert!(matches!(debugger.evaluate("all(i, 0, 1 << 60, 1)"), Err(Error::Endless(_))));
}

#[test]
fn a_check_allows_any_local() {
    let mut debugger = debug(SOURCE);
    assert_eq!(debugger.check("hidden + p + list[0]"), Ok(()));
    assert_eq!(debugger.check("hidden = 1"), Err(Error::Effect(Effect::Write)));
    assert!(matches!(debugger.check("hidden + nothing"), Err(Error::BadExpression(_))));
}
