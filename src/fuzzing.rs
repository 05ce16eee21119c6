//! What the targets in `fuzz/` need of the inside. Only a fuzzer's build has it, and it is no API.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::debug::report::disasm::{Listing, Variant};
use crate::debug::report::map;
use crate::debug::{Replay, ScreenSize, Symbols};
use crate::fast::vm::Observation;
pub use crate::terminal::commands::{PausableClock, Reply, Session};
use crate::terminal::screen::Activity;
pub use crate::terminal::screen::View;
use crate::{Config, Event, Host, Machine, Outcome, Program};

/// Runs with `fuel`, and shows `see` each event with the index of its instruction. The result is
/// `None` if `see` said not to go on.
pub fn watch(
    machine: &mut Machine<impl Host>,
    fuel: u64,
    mut see: impl FnMut(Event, usize) -> bool,
) -> Option<Outcome> {
    let mut observer = |observation: Observation| see(observation.event, observation.pc.index());
    machine.run_observed(fuel, &mut observer)
}

/// What `mass map`, `mass map --dot` and `mass disasm` print for a program.
pub fn listings(program: &Program) -> std::io::Result<Vec<u8>> {
    let symbols = &Symbols::new(program);
    let mut text = Vec::new();
    map::write_map(symbols, &mut text)?;
    map::write_dot(symbols, &mut text)?;
    Listing { symbols, variant: Variant::Optimised, states: Default::default() }
        .write(&mut text)?;
    Ok(text)
}

/// Gives a replay another config and at most `fuel`, since a recording can ask for any limits.
/// Returns the most calls that it can then make.
pub fn limit_replay(replay: &mut Replay, config: Config, fuel: u64) -> u64 {
    let fuel = replay.fuel.map_or(fuel, |recorded| recorded.min(fuel));
    replay.config = config;
    replay.fuel = Some(fuel);
    fuel.min(replay.recording.last_call())
}

/// The host with which `mass replay` runs a recording.
pub fn player(replay: &Replay) -> impl Host + use<> {
    replay.recording.player()
}

/// The text of all the cells of the debugger's screen.
pub fn draw(view: &mut View, session: &Session<impl Host>, size: ScreenSize) -> String {
    let mut picture = Buffer::empty(Rect::new(0, 0, size.columns, size.rows));
    view.draw(session, Activity::Stopped, &mut picture);
    picture.content.iter().map(|cell| cell.symbol()).collect()
}
