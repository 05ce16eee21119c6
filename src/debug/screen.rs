//! The program's own screen: what a terminal would show of its output.

use std::fmt;

/// The size of a terminal, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenSize {
    /// The width.
    pub columns: u16,
    /// The height.
    pub rows: u16,
}

impl ScreenSize {
    /// The size of a terminal. The debugger holds each side to between 2 and 1,000 characters.
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { columns, rows }
    }
}

/// The program's output up to the current step, with its escape codes honoured.
#[derive(Clone, Copy)]
pub struct Screen<'a>(pub(super) &'a vt100::Screen);

impl<'a> Screen<'a> {
    /// Its size, which never changes.
    pub fn size(&self) -> ScreenSize {
        let (rows, columns) = self.0.size();
        ScreenSize { columns, rows }
    }

    /// Where the next character would be written.
    pub fn cursor(&self) -> Cursor {
        let (row, column) = self.0.cursor_position();
        Cursor { row, column, is_visible: !self.0.hide_cursor() }
    }

    /// What is at one place, counted from 0 at the top left. `None` if that is off the screen.
    pub fn cell(&self, row: u16, column: u16) -> Option<ScreenCell<'a>> {
        let cell = self.0.cell(row, column)?;
        let style = Style {
            foreground: color_of(cell.fgcolor()),
            background: color_of(cell.bgcolor()),
            bold: cell.bold(),
            dim: cell.dim(),
            italic: cell.italic(),
            underline: cell.underline(),
            inverse: cell.inverse(),
        };
        let is_wide_continuation = cell.is_wide_continuation();
        Some(ScreenCell { text: cell.contents(), is_wide_continuation, style })
    }

    /// Its lines as plain text, without the blank space to their right and below them.
    pub fn text(&self) -> String {
        self.0.contents()
    }

    /// The output that clears a terminal of this size and draws this screen on it, with its cursor.
    pub fn escape_codes(&self) -> Vec<u8> {
        self.0.contents_formatted()
    }
}

impl fmt::Debug for Screen<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Screen").field(&self.text()).finish()
    }
}

/// The cursor of a [`Screen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cursor {
    /// Its row, from 0 at the top.
    pub row: u16,
    /// Its column, from 0 at the left.
    pub column: u16,
    /// This is false while the program hides it.
    pub is_visible: bool,
}

/// One place on a [`Screen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScreenCell<'a> {
    /// A character with its combining marks. It is empty if nothing was written here.
    pub text: &'a str,
    /// Whether this is the right half of a wide character, which the cell before it holds.
    pub is_wide_continuation: bool,
    /// How it is drawn.
    pub style: Style,
}

/// How a [`ScreenCell`] is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The colour of the text.
    pub foreground: Color,
    /// The colour behind the text.
    pub background: Color,
    /// Whether the text is bold.
    pub bold: bool,
    /// Whether the text is faint.
    pub dim: bool,
    /// Whether the text is italic.
    pub italic: bool,
    /// Whether the text is underlined.
    pub underline: bool,
    /// Whether the two colours are swapped.
    pub inverse: bool,
}

/// A colour, as a terminal is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Color {
    /// The terminal's own colour for text, or for the background.
    #[default]
    Default,
    /// One of the 256 colours of the terminal's palette.
    Indexed(u8),
    /// Red, green and blue.
    Rgb(u8, u8, u8),
}

fn color_of(color: vt100::Color) -> Color {
    match color {
        vt100::Color::Default => Color::Default,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    }
}
