//! What the targets in `fuzz/` need of the inside. Only a fuzzer's build has it; it is no API.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use crate::debug::{disasm, map, names, replay, session, timeline};
use crate::fast::vm::Observation;
pub use crate::terminal::screen;
use crate::{Event, Host, Machine, Outcome};

/// Runs with `fuel`, and shows `see` each event with the index of its instruction. `None` if `see`
/// said not to go on.
pub fn watch(
    machine: &mut Machine<impl Host>,
    fuel: u64,
    mut see: impl FnMut(Event, usize) -> bool,
) -> Option<Outcome> {
    machine.run_observed(fuel, &mut |seen: Observation| see(seen.event, seen.pc.index()))
}

/// The text of all the cells of the debugger's screen.
pub fn draw(
    view: &mut screen::View,
    session: &session::Session<impl Host>,
    (columns, rows): (u16, u16),
) -> String {
    let mut picture = Buffer::empty(Rect::new(0, 0, columns, rows));
    view.draw(session, screen::Activity::Stopped, &mut picture);
    picture.content.iter().map(|cell| cell.symbol()).collect()
}
