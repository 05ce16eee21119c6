//! The picture after a sequence of keys. `tests/debugger` has the screen on a real terminal.

use std::time::Duration;

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::bars::Activity;
use super::play;
use super::view::View;
use crate::host::MemoryHost;
use crate::terminal::commands::tests::{BUSY, finish, start};
use crate::terminal::commands::{Reply, Session};

const WIDE: Size = Size::new(160, 40);

struct Screen {
    session: Session<MemoryHost>,
    view: View,
}

impl Screen {
    fn new(source: &str) -> Self {
        let mut session = start(source, MemoryHost::new("input"));
        let mut view = View::default();
        view.answer(&Reply::Text(String::new()), &mut session);
        Self { session, view }
    }

    fn press(&mut self, keys: &str) {
        for key in keys.bytes() {
            if let Some(reply) = self.view.press(key.into(), &mut self.session) {
                let reply = finish(&mut self.session, reply);
                self.view.answer(&reply, &mut self.session);
            }
        }
    }

    /// The characters alone, as a terminal without any attributes would show them.
    fn text(&mut self, size: Size) -> String {
        let mut picture = Buffer::empty(Rect::new(0, 0, size.width, size.height));
        self.view.draw(&self.session, Activity::Stopped, &mut picture);
        characters(&picture)
    }

    #[track_caller]
    fn check(&mut self, keys: &str, expected: &[&str]) {
        self.press(keys);
        let text = self.text(WIDE);
        for piece in expected {
            assert!(text.contains(piece), "no {piece:?} after {keys:?} in:\n{text}");
        }
    }
}

fn characters(picture: &Buffer) -> String {
    let mut text = String::new();
    for row in picture.content.chunks(picture.area.width.max(1).into()) {
        text.extend(row.iter().map(|cell| cell.symbol()));
        text.push('\n');
    }
    text
}

#[test]
fn a_call_runs_down_the_guards_in_the_source_and_in_the_expansion() {
    let mut screen =
        Screen::new("cell x;\nstart 2;\ndo 1 { x = 1; }\ndo 2 { x = 2; }\ndo 3 { x = 3; }");
    screen.check("s", &["·[·a - 1] do 1 { ·x = 1; }", "✓ true ✗ false » skipped · to come"]);
    screen.check("o", &["▸[✓a - 1] do 1 { »x = 1; }", "`a - 1` is 1 (true), skips 1"]);
    screen.check("oo", &["✓[✓a - 1] do 1", "▸[✗a - 2] do 2 { ·x = 2; }", "·[·a - 3] do 3"]);
    screen.check("e", &["✓a - 1 || »W(4096, 1))", "✗a - 2 || ·W(4096, 2))"]);
    screen.check("oo", &["✗a - 2 || ✗W(4096, 2))"]);
    screen.check("OOO", &["·a - 2 || ·W(4096, 2))"]);
    screen.check("m", &["(a - 1 || W(4096, 1))"]);
}

#[test]
fn a_branch_that_was_not_taken_shows_why() {
    let source = "cell x = 5, y;\nstart 1;\ndo 1 {\nif (x > 0 && x < 3 && y) { y = 1; }\ny = 2;\n}";
    Screen::new(source).check("ss", &["✓x > 0 && ✗x < 3 && »y) { »y = 1; }", "▸y = 2;"]);
}

#[test]
fn a_macro_has_the_marks_of_the_use_that_is_running() {
    let source =
        "cell x, y;\ndef bump = { x += 1; y += 1; };\nstart 1;\ndo 1 { bump; bump; x = 0; }";
    let mut screen = Screen::new(source);
    screen.check("sso", &["✗x += 1; ·y += 1;"]);
    screen.check("so", &["✗x += 1; ✗y += 1;", "✗bump; ·bump;"]);
    screen.check("so", &["✗x += 1; ·y += 1;"]);
}

#[test]
fn a_call_is_running_while_its_parameters_are_set() {
    let source = "cell x;\nstart 1;\ndo 1 { x = square(3); }\ndo square(n) -> r { r = n * n; }";
    let mut screen = Screen::new(source);
    screen.check("s", &["·x = ·square(3);"]);
    screen.check("so", &["▸x = ▸square(3);"]);
    screen.check("so", &["▸x = ▸square(3);"]);
    screen.check("no", &["▸x = ✗square(3);"]);
}

#[test]
fn a_game_that_fills_the_window_shows_the_way_out_at_first() {
    let mut screen =
        Screen::new(r#"do 1 { for (row, 0, 24) { print("\e[%dH%079d", row + 1, 7); } }"#);
    screen.press("c");
    let game = screen.session.debugger().screen().unwrap();
    let picture_after = |seconds| {
        let mut picture = Buffer::empty(Rect::new(0, 0, 80, 24));
        play::draw(&game, Line::default(), Duration::from_secs(seconds), &mut picture);
        characters(&picture)
    };
    assert!(picture_after(0).ends_with("000 Esc interrupts \n"), "{}", picture_after(0));
    assert_eq!(picture_after(10), format!("{:079} \n", 7).repeat(24));
}

#[test]
fn an_outer_frame_has_its_own_marks() {
    let source = "cell x;\nstart 1;\ndo 1 { f(2); x = 1; }\ndo 2 { x = 2; }";
    let mut screen = Screen::new(source);
    screen.check("sss", &["[✓a - 1] do 1 { »f(2);", "[✗a - 2] do 2"]);
    screen.check("u", &["[✗a - 1] do 1 { ▸f(2); ·x = 1; }", "[·a - 2] do 2", "▶ 1 test.mass:3"]);
}

#[test]
fn the_current_line_is_wrapped_or_else_scrolled_to() {
    for (statements, expected) in [(12, "↳ "), (200, "✗x = 1; ▸x = 2;")] {
        let mut screen =
            Screen::new(&format!("cell x;\ndo 1 {{ {}x = 2; }}", "x = 1; ".repeat(statements)));
        screen.press("wx if x == 2\nc");
        let text = screen.text(Size::new(80, 24));
        assert!(text.contains(expected) && text.contains("▸x = 2;"), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_step_is_shown_after_any_keys_at_any_size(
        keys in "([sboOnNfFcrUud<>\\[\\]emzjkhlJKG+?\t\x1b-]|\
                 :grid ring 7\n|:b sum\n|:goto 777\n|:bt\n|:ops\n|Dn\n){30}",
        width in 0..130u16,
        height in 0..50u16,
    ) {
        let mut screen = Screen::new(BUSY);
        for key in keys.chars() {
            screen.press(&key.to_string());
            let text = screen.text(Size::new(width, height));
            let step = screen.session.debugger().moment().step;
            let shows_step = [':', ','].iter().any(|end| text.starts_with(&format!(" step {step}{end}")));
            prop_assert_eq!(shows_step, width >= 40 && height >= 12);
        }
    }
}
