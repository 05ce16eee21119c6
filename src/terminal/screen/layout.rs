//! Where the bars and the panes go.
//!
//! ```text
//! status
//! code                    stack
//!                         displays
//!                         MASS
//! the program's screen    grid
//! timeline
//! message
//! hints
//! ```

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

/// The smallest window that the debugger draws in.
pub const MIN_SIZE: Size = Size::new(40, 12);
/// The widest that the column on the right gets.
const MAX_SIDE_WIDTH: u16 = 56;
/// The rows that the code keeps while the program runs.
const MIN_CODE_ROWS: u16 = 4;
/// The row that each pane has for its title.
const TITLE_ROW: u16 = 1;

/// A part of the screen with a title.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Pane {
    #[default]
    Code,
    Stack,
    Displays,
    Mass,
    Grid,
    Output,
    /// A long answer or the help, which covers the other panes.
    Sheet,
}

/// The window, cut into rows.
pub struct Rows {
    pub status: Rect,
    /// All the panes.
    pub body: Rect,
    pub timeline: Rect,
    pub message: Rect,
    pub hints: Rect,
}

impl Rows {
    pub fn new(window: Rect, message_rows: u16) -> Self {
        let heights = [Length(1), Fill(1), Length(1), Length(message_rows), Length(1)];
        let [status, body, timeline, message, hints] = Layout::vertical(heights).areas(window);
        Self { status, body, timeline, message, hints }
    }
}

/// How much the panes have to show.
pub struct Contents {
    /// The part of the program's screen that has anything on it.
    pub output: Size,
    /// Whoever plays a game needs to see it more than its code.
    pub is_running: bool,
    pub frames: u64,
    pub displays: usize,
    pub grid_rows: usize,
}

/// Whether `body` has room for the whole of the program's screen beside the other panes.
pub fn fits_beside_panes(output: Size, body: Rect) -> bool {
    let [left, _] = columns(body);
    output.width <= left.width && output.height + TITLE_ROW + MIN_CODE_ROWS <= left.height
}

/// The area of each pane that is to be seen.
pub fn arrange(body: Rect, contents: &Contents) -> Vec<(Pane, Rect)> {
    let [left, right] = columns(body);
    let height = body.height;
    let with_title = |rows: usize, max: u16| match rows {
        0 => 0,
        _ => (rows + usize::from(TITLE_ROW)).min(max.into()) as u16,
    };

    let max_output = if contents.is_running { height - MIN_CODE_ROWS } else { height / 2 };
    let output_rows = with_title(contents.output.height.max(1).into(), max_output);
    let [code, output] = Layout::vertical([Fill(1), Length(output_rows)]).areas(left);

    // A frame has a row for its state and one for its locals.
    let frame_rows = 2 * contents.frames.min(height.into()) as usize;
    let heights = [
        Length(with_title(frame_rows, height * 2 / 5).max(height / 4)),
        Length(with_title(contents.displays, height / 4)),
        Fill(1),
        Length(with_title(contents.grid_rows, height * 2 / 5)),
    ];
    let [stack, displays, mass, grid] = Layout::vertical(heights).areas(right);

    let mut panes = vec![
        (Pane::Code, code),
        (Pane::Stack, stack),
        (Pane::Displays, displays),
        (Pane::Mass, mass),
        (Pane::Grid, grid),
        (Pane::Output, output),
    ];
    panes.retain(|(_, area)| !area.is_empty());
    panes
}

fn columns(body: Rect) -> [Rect; 2] {
    let side = (body.width * 3 / 8).min(MAX_SIDE_WIDTH);
    Layout::horizontal([Fill(1), Length(side)]).spacing(1).areas(body)
}
