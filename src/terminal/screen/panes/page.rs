//! A document as it is drawn: with line numbers, breakpoints, marks and the current expression.

use std::ops::Range;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::Canvas;
use super::document::Document;
use super::marks::{Marks, current_style};
use crate::debug::Debugger;
use crate::debug::report::text::comment_start;
use crate::host::Host;
use crate::source::acts_on_terminal;
use crate::terminal::screen::window::Focus;

const TAB_WIDTH: usize = 4;
/// The columns around a line's number: one for a breakpoint, and two for the pointer.
const GUTTER: usize = 3;

/// A document with all that is painted on it.
pub struct Page<'a> {
    pub document: &'a Document,
    pub marks: &'a Marks,
    /// The bytes of the current expression, if it is in this document.
    pub current: Option<Range<usize>>,
}

/// One row of the pane.
struct Row {
    line: usize,
    /// Which row of a wrapped line it is, from 0.
    part: usize,
}

impl Row {
    /// Row `index` of a document whose line `wrapped` takes `extra_rows` more than one.
    fn at(index: usize, wrapped: Option<usize>, extra_rows: usize) -> Self {
        match wrapped {
            Some(line) if index > line + extra_rows => Self { line: index - extra_rows, part: 0 },
            Some(line) if index > line => Self { line, part: index - line },
            _ => Self { line: index, part: 0 },
        }
    }
}

/// One column of a line.
struct Glyph {
    character: char,
    style: Style,
    /// The offset in the document of the character, or of the one that this inlay stands before.
    offset: usize,
}

impl Page<'_> {
    /// The current line is wrapped, so that all of it is seen without shifting the others. Only if
    /// it is too long for that does the pane scroll sideways to the current expression.
    pub fn draw(&self, debugger: &Debugger<impl Host>, mut canvas: Canvas) {
        let document = self.document;
        let digits = document.line_count().to_string().len();
        let room = canvas.area.width.saturating_sub((digits + GUTTER) as u16).max(1);
        let focus = |index| Focus::at(debugger.moment(), index);

        let current_line = self.current_line();
        let wrapped_rows = self.wrapped_rows(room, canvas.area.height);
        let extra_rows = wrapped_rows.map_or(0, |rows| rows - 1);
        let total_rows = document.line_count() + extra_rows;
        let row_focus = current_line.map(|line| focus(line + extra_rows / 2));
        let rows = canvas.window.rows.show(total_rows, canvas.area.height, row_focus);
        let rows: Vec<Row> = rows.map(|row| Row::at(row, current_line, extra_rows)).collect();

        let focal_column = if wrapped_rows.is_some() { Some(0) } else { self.focal_column(room) };
        let widest = rows.iter().map(|row| self.glyphs(row.line).count()).max().unwrap_or(0);
        let columns = canvas.window.columns.show(widest, room, focal_column.map(focus));

        let stops = debugger.breakpoints().flat_map(|breakpoint| &breakpoint.code);
        let stops = stops.filter_map(|&code| document.find(debugger.symbols(), code));
        let stop_lines: Vec<usize> = stops.map(|bytes| document.line_at(bytes.start)).collect();

        canvas.draw_lines(rows.iter().map(|row| {
            let mut line = if row.part > 0 {
                Line::from(format!(" {:digits$}↳ ", "").green())
            } else {
                Line::from(vec![
                    if stop_lines.contains(&row.line) { "●".red() } else { " ".into() },
                    format!("{:digits$}", row.line + 1).dim(),
                    if current_line == Some(row.line) { "▶ ".green() } else { "  ".into() },
                ])
            };
            let first_column = columns.start + row.part * usize::from(room);
            for glyph in self.glyphs(row.line).skip(first_column).take(room.into()) {
                line.push_span(Span::styled(glyph.character.to_string(), glyph.style));
            }
            line
        }));
    }

    /// The rows that the current line takes when it is wrapped, unless that is half the pane.
    fn wrapped_rows(&self, room: u16, height: u16) -> Option<usize> {
        let rows = self.glyphs(self.current_line()?).count().div_ceil(room.into()).max(1);
        (rows == 1 || rows <= usize::from(height / 2)).then_some(rows)
    }

    fn current_line(&self) -> Option<usize> {
        self.current.as_ref().map(|bytes| self.document.line_at(bytes.start))
    }

    /// The column to keep in sight. It is a little way into the current expression, so that the
    /// start of a long one is seen with some of what follows.
    fn focal_column(&self, room: u16) -> Option<usize> {
        let current = self.current.as_ref()?;
        let line = self.current_line()?;
        let start = self.glyphs(line).take_while(|glyph| glyph.offset < current.start).count();
        let length = self.glyphs(line).filter(|glyph| current.contains(&glyph.offset)).count();
        Some(start + length.min(usize::from(room) / 2) * 2 / 3)
    }

    /// The columns of a line, with its inlays.
    fn glyphs(&self, index: usize) -> impl Iterator<Item = Glyph> {
        let bytes = self.document.line(index);
        let text = &self.document.text[bytes.clone()];
        let comment =
            comment_start(text).filter(|_| self.document.is_notation).unwrap_or(text.len());
        let is_current_line = self.current_line() == Some(index);
        text.char_indices().flat_map(move |(at, character)| {
            let offset = bytes.start + at;
            let inlays = self.marks.inlays_at(offset).flat_map(move |inlay| {
                let style = inlay.span.style;
                inlay.span.content.chars().map(move |character| Glyph { character, style, offset })
            });
            let style = if at >= comment {
                Style::new().dim()
            } else {
                self.style_at(offset, is_current_line)
            };
            inlays.chain(shown_as(character).map(move |character| Glyph {
                character,
                style,
                offset,
            }))
        })
    }

    /// Of a current expression that has many lines, only the first is inverted.
    fn style_at(&self, offset: usize, is_current_line: bool) -> Style {
        let is_current = !self.marks.has_current
            && self.current.as_ref().is_some_and(|bytes| bytes.contains(&offset));
        if is_current && is_current_line {
            current_style()
        } else if self.marks.is_skipped(offset) {
            Style::new().dim()
        } else if is_current {
            Style::new().green()
        } else {
            Style::new()
        }
    }
}

/// The characters that are safe to draw in place of `character`.
fn shown_as(character: char) -> impl Iterator<Item = char> {
    match character {
        '\t' => std::iter::repeat_n(' ', TAB_WIDTH),
        _ if acts_on_terminal(character) => std::iter::repeat_n(char::REPLACEMENT_CHARACTER, 1),
        _ => std::iter::repeat_n(character, 1),
    }
}
