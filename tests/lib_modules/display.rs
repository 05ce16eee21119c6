//! Random painting: a terminal that gets the changes shows what a plain model of the frame holds.

use rand::RngExt;
use unicode_width::UnicodeWidthChar;
use vt100::Color;

use crate::script::{Random, Script, pick, random, run_source};

const WIDTH: i64 = 13;
const HEIGHT: i64 = 4;
const UNDERLINE: i64 = 4;
const INVERSE: i64 = 8;
const MARK: char = '\u{301}';

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Style {
    /// The bits of BOLD, DIM, UNDERLINE and INVERSE.
    attributes: i64,
    foreground: Color,
    background: Color,
}

impl Style {
    fn random(random: &mut Random) -> Self {
        let mut color = || match random.random_range(0..3) {
            0 => Color::Default,
            1 => Color::Idx(random.random_range(0..17)),
            _ => Color::Idx(random.random()),
        };
        let (foreground, background) = (color(), color());
        // The terminal here cannot be both bold and dim.
        let attributes = pick(random, &[0, 1, 2])
            | pick(random, &[0, 0, UNDERLINE, INVERSE, UNDERLINE | INVERSE]);
        Self { attributes, foreground, background }
    }

    fn of(cell: &vt100::Cell) -> Self {
        let flags = [cell.bold(), cell.dim(), cell.underline(), cell.inverse()];
        let attributes = (0..).zip(flags).map(|(bit, flag)| i64::from(flag) << bit).sum();
        Self { attributes, foreground: cell.fgcolor(), background: cell.bgcolor() }
    }

    /// What can be seen of this style in a blank.
    fn in_a_blank(self) -> Self {
        let has_ink = self.attributes & (UNDERLINE | INVERSE) != 0;
        if has_ink { self } else { Self { background: self.background, ..Self::default() } }
    }

    fn numbers(self) -> [i64; 3] {
        let number = |color| if let Color::Idx(index) = color { i64::from(index) } else { -1 };
        [self.attributes, number(self.foreground), number(self.background)]
    }
}

/// One column. The right half of a wide character has no text.
#[derive(Clone, Debug, PartialEq)]
struct Spot {
    text: String,
    style: Style,
}

impl Spot {
    fn blank(style: Style) -> Self {
        Self { text: " ".into(), style }
    }
}

#[derive(Clone)]
struct Model(Vec<Vec<Spot>>);

impl Model {
    fn new() -> Self {
        Self(vec![vec![Spot::blank(Style::default()); WIDTH as usize]; HEIGHT as usize])
    }

    fn paint(&mut self, column: i64, row: i64, character: char, style: Style) {
        let Some(spots) = self.0.get_mut(row as usize) else { return };
        if character == MARK {
            let Some(spot) = spots.get(column as usize) else { return };
            let base = column as usize - usize::from(spot.text.is_empty());
            if !spots[base].text.ends_with(MARK) {
                spots[base].text.push(MARK);
            }
            return;
        }

        let width = character.width().unwrap();
        let columns = (column..).take(width).filter(|column| (0..WIDTH).contains(column));
        let columns: Vec<_> = columns.map(|column| column as usize).collect();
        for &column in &columns {
            for right in [column, column + 1] {
                if let Some(half) = spots.get(right).filter(|spot| spot.text.is_empty()) {
                    let blank = Spot::blank(half.style);
                    spots[right - 1..=right].fill(blank);
                }
            }
            spots[column] = Spot::blank(style);
        }
        if columns.len() == width {
            for (&column, text) in columns.iter().zip([character.to_string(), String::new()]) {
                spots[column].text = text;
            }
        }
    }

    fn text(&self) -> String {
        let line = |spots: &[Spot]| spots.iter().map(|spot| spot.text.as_str()).collect::<String>();
        self.0.iter().map(|spots| format!("{}\n", line(spots).trim_end_matches(' '))).collect()
    }

    #[track_caller]
    fn assert_on(&self, screen: &vt100::Screen, has_color: bool) {
        for (row, spots) in (0..).zip(&self.0) {
            for (column, spot) in (0..).zip(spots) {
                let cell = screen.cell(row, column).unwrap();
                let place = format!("column {column} of row {row} in\n{}", self.text());
                assert_eq!(cell.is_wide_continuation(), spot.text.is_empty(), "{place}");
                if !cell.is_wide_continuation() {
                    let text = if cell.has_contents() { cell.contents() } else { " " };
                    let colorless = Style { attributes: spot.style.attributes, ..Style::default() };
                    let style = if has_color { spot.style } else { colorless };
                    let seen = |style: Style| if text == " " { style.in_a_blank() } else { style };
                    assert_eq!(
                        (text, seen(Style::of(cell))),
                        (&*spot.text, seen(style)),
                        "{place}"
                    );
                }
            }
        }
    }
}

/// A script, and the frame at each of its `show`s.
fn painting() -> (Script, Vec<Model>) {
    let characters = ['a', 'b', ' ', 'é', '█', '⣿', 'Ω', '𝄞', '漢', '字', '🦀', MARK];
    let mut random = random();
    let (mut script, mut model, mut frames) = (Script::default(), Model::new(), Vec::new());
    script.command('r', &[WIDTH, HEIGHT]);
    for _ in 0..6000 {
        let (column, row) = (random.random_range(-2..=WIDTH), random.random_range(-1..=HEIGHT));
        let character = pick(&mut random, &characters);
        let style =
            if random.random_bool(0.3) { Style::default() } else { Style::random(&mut random) };
        match random.random_range(0..200) {
            0 => {
                script.command('c', &[]);
                model = Model::new();
            }
            1 => {
                script.command('r', &[WIDTH, HEIGHT]);
                model = Model::new();
            }
            2 => _ = script.command('z', &[]),
            3..10 => {
                let (across, down) = (random.random_range(0..7), random.random_range(0..3));
                script.command('f', &[column, row, across, down, character as i64]);
                script.numbers(&style.numbers());
                let step = character.width().unwrap().max(1);
                for row in row..row + down {
                    for column in (column..=column + across - step as i64).step_by(step) {
                        model.paint(column, row, character, style);
                    }
                }
            }
            10..50 => {
                script.command('s', &[]);
                frames.push(model.clone());
            }
            _ => {
                script.command('p', &[column, row, character as i64]).numbers(&style.numbers());
                model.paint(column, row, character, style);
            }
        }
    }
    (script, frames)
}

#[track_caller]
fn check_frames(output: &str, frames: &[Model], has_color: bool) {
    let parts: Vec<_> = output.split_terminator('\0').collect();
    assert_eq!(parts.len(), 2 * frames.len());
    let mut terminal = vt100::Parser::new(HEIGHT as u16, WIDTH as u16, 0);
    for (parts, frame) in parts.chunks(2).zip(frames) {
        terminal.process(parts[0].as_bytes());
        frame.assert_on(terminal.screen(), has_color);
        assert_eq!(parts[1].replace('\r', ""), frame.text());
    }
}

#[test]
fn without_color_the_attributes_remain() {
    let (script, frames) = painting();
    check_frames(&script.run("display"), &frames, false);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_the_colors_are_there_too() {
    let (script, frames) = painting();
    let folder = crate::common::Folder::new();
    let input = folder.file("script", script.input());
    let arguments = Script::arguments("display").map(|word| format!("'{word}'")).join(" ");
    let mut pty = crate::common::pty::Pty::shell(&format!("\"$MASS\" {arguments} < '{input}'"));
    assert_eq!(pty.finish(), 0);
    let (output, _) = str::from_utf8(pty.transcript()).unwrap().rsplit_once('\0').unwrap();
    check_frames(output, &frames, true);
}

#[test]
fn no_control_character_is_sent() {
    let source = r#"
        use "lib/display.mass" as display;
        do 1 {
            display.resize(400, 1);
            for (c, 0, 0x100) { display.paint(c, 0, c, display.PLAIN); }
            for (c, 0x2028, 0x2070) { display.paint(c - 0x2028 + 0x100, 0, c, display.PLAIN); }
            display.print_rows(0, 1);
        }"#;
    let output = run_source(source, "").success();
    let line = output.strip_suffix('\n').unwrap();
    let steers = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!line.chars().any(|c| c.is_control() || steers(c)), "{line:?}");
    assert_eq!(line.matches(char::REPLACEMENT_CHARACTER).count(), 32 + 33 + 2);
}
