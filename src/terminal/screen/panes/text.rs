//! A pane of plain lines: the displays, the help or a long answer.

use ratatui::text::Line;

use super::canvas::Canvas;

/// Draws the lines that are in sight, and returns whether more follow below.
pub fn draw(lines: &[String], mut canvas: Canvas) -> bool {
    let rows = canvas.window.rows.show(lines.len(), canvas.area.height, None);
    let shown = &lines[rows.clone()];
    let widest = shown.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let columns = canvas.window.columns.show(widest, canvas.area.width, None);
    let in_sight = |line: &String| line.chars().skip(columns.start).collect::<String>();
    canvas.draw_lines(shown.iter().map(in_sight).map(Line::from));
    rows.end < lines.len()
}
