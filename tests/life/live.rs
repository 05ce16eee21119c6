//! The live board on a simulated terminal, whose clock moves only when the program waits.

use std::collections::VecDeque;

use mass::{Engine, Host, Machine, Outcome, Question, Stream, Suspend};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::native::{Board, Edges, Rule};
use crate::support::*;

const TIMEOUT: i64 = -2;

struct Terminal {
    parser: vt100::Parser,
    written: Vec<u8>,
    keys: VecDeque<u8>,
    clock: i64,
    /// The machine is suspended when it asks for a key after this time and there is none.
    until: i64,
}

impl Host for Terminal {
    fn write(&mut self, _: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        self.parser.process(bytes);
        self.written.extend(bytes);
        Ok(())
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        let (rows, columns) = self.parser.screen().size();
        Ok(match question {
            Question::Key(wait) => match self.keys.pop_front() {
                Some(key) => key.into(),
                None if self.clock >= self.until => return Err(Suspend),
                None => {
                    self.clock += wait.map_or(0, u64::cast_signed);
                    TIMEOUT
                }
            },
            Question::Sleep(milliseconds) => {
                self.clock += milliseconds.cast_signed();
                0
            }
            Question::Time => self.clock,
            Question::Columns => columns.into(),
            Question::Rows => rows.into(),
            Question::Tty(_) => 1,
            _ => 0,
        })
    }
}

struct Live(Machine<Terminal>);

impl Live {
    fn new(line: &str, columns: u16, rows: u16) -> Self {
        let parser = vt100::Parser::new(rows, columns, 0);
        let host = Terminal { parser, written: vec![], keys: [].into(), clock: 0, until: 0 };
        let mut live = Self(LIFE.machine(line, host, Engine::Interpreter));
        live.wait(0);
        live
    }

    #[track_caller]
    fn wait(&mut self, milliseconds: i64) {
        let host = self.0.host_mut();
        host.until = host.clock + milliseconds;
        assert_eq!(self.0.run(100_000_000), Outcome::Suspended);
    }

    #[track_caller]
    fn press(&mut self, keys: &str) {
        self.0.host_mut().keys.extend(keys.bytes());
        self.wait(1);
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        self.0.host_mut().parser.screen_mut().set_size(rows, columns);
        self.wait(1);
    }

    fn screen(&self) -> &vt100::Screen {
        self.0.host().parser.screen()
    }

    /// The number that follows `label` in the status line.
    fn status(&self, label: &str) -> usize {
        let text = self.screen().contents();
        let rest = text.split_once(label).unwrap_or_else(|| panic!("no {label} in {text}")).1;
        rest.trim_start().split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
    }

    /// The dots of the whole view, at so many to a character.
    fn dots(&self, across: usize, down: usize) -> Board {
        let (rows, columns) = self.screen().size();
        Board::from_fn(usize::from(columns) * across, usize::from(rows - 2) * down, |x, y| {
            let cell = self.screen().cell((y / down) as u16, (x / across) as u16).unwrap();
            match cell.contents().chars().next().unwrap_or(' ') {
                '█' => true,
                '▀' => y % 2 == 0,
                '▄' => y % 2 == 1,
                braille @ '⠀'..='⣿' => {
                    u32::from(braille) >> [[0, 3], [1, 4], [2, 5], [6, 7]][y % 4][x % 2] & 1 == 1
                }
                _ => false,
            }
        })
    }

    fn half_blocks(&self) -> Board {
        self.dots(1, 2)
    }
}

#[derive(Clone, Debug)]
enum Action {
    Flip(usize, usize),
    Steps(usize),
    Clear,
}

fn any_action() -> impl Strategy<Value = Action> {
    // Flips near the corner and the tiles' edges meet each other, also across the board's edges.
    let place = || prop_oneof![0..2usize, 62..66usize];
    prop_oneof![
        12 => (place(), place()).prop_map(|(x, y)| Action::Flip(x, y)),
        4 => (1..5usize).prop_map(Action::Steps),
        1 => Just(Action::Clear),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn drawing_between_steps_matches_rust(
        rule in any_rule(), edges in any_edges(), actions in prop::collection::vec(any_action(), 0..40),
    ) {
        let mut board = Board::from_fn(66, 66, |_, _| false);
        let mut live = Live::new(&format!("{} --density=0 --paused", world(&board, rule, edges)), 66, 35);
        live.press("d");
        for action in actions {
            match action {
                Action::Flip(x, y) => {
                    live.press(&["hk".repeat(66), "l".repeat(x), "j".repeat(y), " ".into()].concat());
                    board.flip(x, y);
                }
                Action::Steps(count) => {
                    live.press(&"n".repeat(count));
                    board = board.after(count, rule, edges);
                }
                Action::Clear => {
                    live.press("c");
                    board = Board::from_fn(66, 66, |_, _| false);
                }
            }
            assert_eq!(live.status("population"), board.population());
        }
        live.press("d");
        assert_eq!(live.half_blocks(), board);
    }

    #[test]
    fn no_key_faults_on_any_screen(
        start in "|glider|--size=1x1|acorn --size=700x300|--rule=B0/S8", keys in "[ dnhjkliofr0c?.x-]{0,40}",
        sizes in [(1..90u16, 1..30u16), (1..90u16, 1..30u16)],
    ) {
        let mut live = Live::new(&start, sizes[0].0, sizes[0].1);
        live.press(&keys);
        live.resize(sizes[1].0, sizes[1].1);
        live.press(&keys);
        live.0.host_mut().keys.push_back(b'q');
        assert_eq!(live.0.run(100_000_000), Outcome::Exited(0));
    }
}

#[test]
fn it_keeps_to_its_speed_and_pauses() {
    let mut live = Live::new("pulsar --speed=30", 80, 24);
    let mut steps_in_two_seconds = |keys| {
        live.press(keys);
        let before = live.status("generation");
        live.wait(2000);
        live.status("generation") - before
    };
    for (keys, expected) in [("", 60), ("+", 120), ("--", 30), (" ", 0), (" ", 30), ("n", 0)] {
        let steps = steps_in_two_seconds(keys);
        assert!(steps.abs_diff(expected) <= expected / 20, "{keys:?}: {steps}");
    }
}

#[test]
fn every_zoom_shows_the_same_board() {
    let soup = "--size=160x88 --density=4";
    let board = LIFE.board(soup, "");
    let part = |left: usize, top: usize, width, height, scale: usize| {
        Board::from_fn(width, height, |x, y| board.get(left + x / scale, top + y))
    };
    let mut live = Live::new(&format!("{soup} --paused"), 80, 24);
    assert_eq!(live.half_blocks(), part(40, 22, 80, 44, 1));
    live.press("l");
    assert_eq!(live.half_blocks(), part(50, 22, 80, 44, 1));
    live.press(&"hk".repeat(20));
    assert_eq!(live.half_blocks(), part(0, 0, 80, 44, 1));
    live.press("f");
    assert_eq!(live.dots(2, 4), board);
    live.press("ii");
    assert_eq!(live.dots(1, 1), part(60, 33, 80, 22, 2));
}

#[test]
fn far_out_a_dot_shows_any_life_in_its_square() {
    for (side, density) in [(4, "2"), (128, "0.002")] {
        let size = format!("--size={}x{}", 16 * side, 8 * side);
        let board = LIFE.board(&format!("{size} --density={density}%"), "");
        let mut expected = Board::from_fn(16, 8, |_, _| false);
        for (x, y) in board.live_cells() {
            if !expected.get(x / side, y / side) {
                expected.flip(x / side, y / side);
            }
        }
        let mut live = Live::new(&format!("{size} --density={density}% --paused"), 8, 4);
        live.press("f");
        assert!((10..118).contains(&expected.population()));
        assert_eq!(live.dots(2, 4), expected);
    }
}

#[test]
fn a_soup_fills_the_terminal_and_grows_with_it() {
    let mut live = Live::new("--paused", 60, 20);
    live.press("nnn");
    let before = live.half_blocks();
    assert_eq!(before, LIFE.board("--size=60x36 --generations=3", ""));

    live.resize(70, 36);
    live.press("nnnn");
    let grown = Board::from_fn(70, 68, |x, y| before.get(x, y));
    assert_eq!(live.half_blocks(), grown.after(4, Rule::conway(), Edges::Torus));

    live.resize(50, 12);
    live.press("r");
    let fresh = live.half_blocks();
    assert_eq!((live.status("generation"), live.status("population")), (0, fresh.population()));
    live.press("nnnn");
    assert_eq!(live.half_blocks(), fresh.after(4, Rule::conway(), Edges::Torus));
}

#[test]
fn zero_brings_back_the_pattern() {
    let mut live = Live::new("acorn --paused", 80, 24);
    let first = live.half_blocks();
    live.press("nnnrnnn0");
    assert_eq!(live.half_blocks(), first);
    live.press("nnn");
    assert_eq!(live.half_blocks(), first.after(3, Rule::conway(), Edges::Torus));
}

#[test]
fn only_changes_are_sent_but_all_is_repainted_each_second() {
    let mut live = Live::new("blinker --paused", 80, 24);
    live.0.host_mut().written.clear();
    live.press("n");
    assert!(live.0.host().written.len() < 100);

    let picture = live.screen().contents();
    live.0.host_mut().parser.process(b"\x1b[2J");
    live.wait(1000);
    assert_eq!(live.screen().contents(), picture);
    assert!(!live.0.host().written.windows(3).any(|code| code == b"[2J"), "clearing flickers");
}
