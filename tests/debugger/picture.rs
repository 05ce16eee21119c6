//! Makes `docs/debugger.svg` from the real screen:
//! `cargo test --test debugger -- --ignored picture`

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

use crate::common::MASS;
use crate::common::pty::Pty;

const BACKGROUND: &str = "#1c1f26";
const FOREGROUND: &str = "#d4d8e0";
const COLORS: [&str; 8] =
    [BACKGROUND, "#ef6b73", "#8fd07a", "#f0c862", "#6aa9f0", "#d08be8", "#62c8d8", FOREGROUND];
/// Of a character, in pixels.
const WIDTH: usize = 9;
const HEIGHT: usize = 19;

#[test]
#[ignore = "rewrites docs/debugger.svg"]
fn who_moved_the_hole() {
    let command = Pty::command(MASS, &["debug", "--seed", "1", "anon", "4", "4"]);
    let mut pty = Pty::start(command, 100, 28);
    for (keys, shown) in [
        ("gboard 4\r", "board, 4 wide"),
        ("cjiijklq", "ended with status 0"),
        ("Bdraw\r", "breakpoint 1"),
        ("whole\r", "watchpoint 2"),
        ("rrrrrr", "hole (15): 6 -> 5"),
        ("bbb", "target (7)"),
        ("s", "board["),
        ("s", "-> 0 in"),
        ("s", "hole (15): 6 -> 5"),
        ("Dx(hole)\r", "x(hole) = 1"),
    ] {
        pty.send(keys);
        pty.wait_for(shown);
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/debugger.svg"), svg(pty.screen()))
        .unwrap();
}

fn svg(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (width, height) = ((columns as usize + 2) * WIDTH, (rows as usize + 1) * HEIGHT);
    let mut out = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='15'>\n\
         <rect width='100%' height='100%' rx='6' fill='{BACKGROUND}'/>\n"
    );
    for row in 0..rows {
        let cells: Vec<_> = (0..columns).filter_map(|column| screen.cell(row, column)).collect();
        let (mut x, y) = (WIDTH, row as usize * HEIGHT + HEIGHT / 2);
        // Each word is placed by itself, so that no font can shift the columns.
        let look = |cell: &Cell| {
            (cell.fgcolor(), cell.bold(), cell.dim(), cell.inverse(), cell.contents().trim() == "")
        };
        for word in cells.chunk_by(|left, right| look(left) == look(right)) {
            draw(word, x, y, &mut out).unwrap();
            x += word.len() * WIDTH;
        }
    }
    out + "</svg>\n"
}

fn draw(word: &[&Cell], x: usize, y: usize, out: &mut String) -> std::fmt::Result {
    let (first, width) = (word[0], word.len() * WIDTH);
    let mut color = match first.fgcolor() {
        Color::Idx(index) => COLORS[usize::from(index) % COLORS.len()],
        _ => FOREGROUND,
    };
    if first.inverse() {
        let size = format!("width='{width}' height='{HEIGHT}' shape-rendering='crispEdges'");
        writeln!(out, "<rect x='{x}' y='{y}' {size} fill='{color}'/>")?;
        color = BACKGROUND;
    }
    let text: String = word.iter().map(|cell| cell.contents().trim()).collect();
    if text.is_empty() {
        return Ok(());
    }
    let (text, baseline) = (text.replace('&', "&amp;").replace('<', "&lt;"), y + HEIGHT * 3 / 4);
    let bold = if first.bold() { " font-weight='bold'" } else { "" };
    let dim = if first.dim() { " opacity='0.55'" } else { "" };
    let place = format!("x='{x}' y='{baseline}' textLength='{width}'");
    writeln!(out, "<text {place} fill='{color}'{bold}{dim}>{text}</text>")
}
