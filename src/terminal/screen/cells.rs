//! The MASS by name, and an array as a grid, with recent writes highlighted.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use rustc_hash::FxHashMap;

use super::{Pane, View};
use crate::debug::names::RegionKind;
use crate::debug::session::{Grid, Session};
use crate::debug::timeline::Timeline;
use crate::host::Host;
use crate::kernel::{Address, Event};

/// For how many moves a change counts as recent.
const MOVES_REMEMBERED: u64 = 4;
/// Among so many first cells, those that have a value but no name are listed too.
const UNNAMED_CELLS: usize = 4096;
const WIDE_GRID: usize = 16;
const LONGEST_NAME: usize = 16;

/// Notices changes in the cells that are in sight. That costs a run nothing.
#[derive(Default)]
pub struct Changes {
    step: u64,
    moves: u64,
    /// By this step.
    written: Option<Address>,
    seen: FxHashMap<Address, Sighting>,
}

struct Sighting {
    value: i64,
    /// The moves at which it was last seen, and last seen to change.
    at: u64,
    changed_at: Option<u64>,
}

impl Changes {
    pub fn look_at(&mut self, timeline: &Timeline<impl Host>) {
        if std::mem::replace(&mut self.step, timeline.step()) != timeline.step() {
            self.seen.retain(|_, sighting| sighting.at == self.moves);
            self.moves += 1;
        }
        self.written = timeline.last().and_then(|last| match last.seen.event {
            Event::Write { address, .. } => Some(address),
            _ => None,
        });
    }

    pub fn style(&mut self, address: Address, timeline: &Timeline<impl Host>) -> Style {
        let (value, at) = (timeline.mass()[address.index()], self.moves);
        let seen = self.seen.entry(address).or_insert(Sighting { value, at, changed_at: None });
        let is_written = self.written == Some(address);
        let changed_at = (is_written || seen.value != value).then_some(at).or(seen.changed_at);
        *seen = Sighting { value, at, changed_at };
        match changed_at {
            _ if is_written => Style::new().yellow().bold().reversed(),
            Some(then) if at - then < MOVES_REMEMBERED => Style::new().yellow().bold(),
            _ if value == 0 => Style::new().dim(),
            _ => Style::new(),
        }
    }
}

/// A line of the MASS pane.
struct Entry {
    name: String,
    first: u32,
    length: u32,
}

fn entries(session: &Session<impl Host>, written: Option<Address>) -> Vec<Entry> {
    let (symbols, mass) = (&session.symbols, session.timeline.mass());
    let regions = symbols.regions.iter().filter(|it| !matches!(it.kind, RegionKind::Local(_)));
    let named = regions.clone().filter_map(|region| {
        let (name, length) = (region.name.clone()?, region.length.unwrap_or(1));
        Some(Entry { name, first: region.address.0, length })
    });
    let public = symbols.image.flow.layout.public;
    let used = (0..public).zip(mass).take(UNNAMED_CELLS).filter(|cell| *cell.1 != 0);
    let unnamed = used.map(|cell| cell.0).chain(written.map(|it| it.0).filter(|&it| it < public));
    let is_text =
        |cell: &u32| regions.clone().any(|it| it.name.is_none() && it.cells().contains(cell));
    let unnamed = unnamed.filter(|&cell| symbols.cell(Address(cell)).is_none() && !is_text(&cell));
    let unnamed = unnamed.map(|first| Entry { name: format!("R({first})"), first, length: 1 });
    let mut all: Vec<_> = named.chain(unnamed).collect();
    all.sort_by_key(|entry| entry.first);
    all.dedup_by(|x, y| x.name == y.name && x.first == y.first);
    all
}

impl View {
    pub(super) fn draw_mass(
        &mut self,
        session: &Session<impl Host>,
        area: Rect,
        to: &mut Buffer,
    ) -> String {
        let (timeline, written) = (&session.timeline, self.changes.written);
        let entries = entries(session, written);
        let index_in = |entry: &Entry| {
            written?.0.checked_sub(entry.first).filter(|&index| index < entry.length)
        };
        let focus = entries.iter().rposition(|entry| index_in(entry).is_some());
        let window = &mut self.windows[Pane::Mass as usize];
        let focus = focus.map(|row| (timeline.step(), row));
        let shown = &entries[window.rows.show(entries.len(), area.height, focus)];
        let longest = shown.iter().map(|entry| entry.length as usize).max().unwrap_or(0);
        let scrolled = window.columns.show(longest, 1, None).start as u32;
        let margin = entries.iter().map(|it| it.name.len()).max().unwrap_or(0).min(LONGEST_NAME);
        for (entry, row) in shown.iter().zip(area.rows()) {
            let from = index_in(entry).map_or(scrolled, |index| index.saturating_sub(1));
            let from = from.min(entry.length.saturating_sub(1));
            let mut line = Line::from(format!("{:margin$}", entry.name));
            line.extend((from > 0).then(|| format!(" [{from}]").dim()));
            for address in (entry.first + from..entry.first + entry.length).map(Address) {
                let value = timeline.mass()[address.index()].to_string();
                let is_last = address.0 + 1 == entry.first + entry.length;
                if line.width() + value.len() + if is_last { 1 } else { 3 } > area.width.into() {
                    line.push_span(" …".dim());
                    break;
                }
                line.extend([
                    " ".into(),
                    Span::styled(value, self.changes.style(address, timeline)),
                ]);
            }
            line.render(row, to);
        }
        "MASS".into()
    }

    pub(super) fn draw_grid(
        &mut self,
        session: &Session<impl Host>,
        area: Rect,
        to: &mut Buffer,
    ) -> String {
        let Some(Grid { name, cells, width }) = &session.grid else { return String::new() };
        let (timeline, width) = (&session.timeline, *width as usize);
        let all = &timeline.mass()[cells.start as usize..cells.end as usize];
        let written = self.changes.written.filter(|address| cells.contains(&address.0));
        let index = written.map(|address| (address.0 - cells.start) as usize);
        let focus = |part: fn(usize, usize) -> usize| Some((timeline.step(), part(index?, width)));
        let window = &mut self.windows[Pane::Grid as usize];
        let rows = window.rows.show(all.len().div_ceil(width), area.height, focus(|i, w| i / w));
        let values = all.chunks(width).skip(rows.start).take(rows.len()).flatten();
        let (least, most) =
            values.clone().fold((0, 0), |(low, high), &it| (it.min(low), it.max(high)));
        // A board with one value besides 0 is a picture, and needs no gaps.
        let is_picture = (most <= 1 || width >= WIDE_GRID)
            && values.into_iter().all(|&value| value == 0 || value == most);
        let digits = least.to_string().len().max(most.to_string().len());
        let pitch = digits as u16 + u16::from(!is_picture);
        let columns = window.columns.show(width, area.width / pitch, focus(|i, w| i % w));
        for (number, row) in rows.clone().zip(area.rows()) {
            let indexes = columns.clone().map(|column| number * width + column);
            let mut line = Line::default();
            for index in indexes.take_while(|&index| index < all.len()) {
                let text = match all[index] {
                    0 if is_picture => "·".into(),
                    _ if is_picture => "█".into(),
                    value => format!("{value:digits$}"),
                };
                let style = self.changes.style(Address(cells.start + index as u32), timeline);
                line.push_span(Span::styled(text, style));
                line.extend((!is_picture).then(|| Span::raw(" ")));
            }
            line.render(row, to);
        }
        let legend =
            if is_picture && most > 1 { format!(", █ is {most}") } else { String::new() };
        match rows.start * width + columns.start {
            0 => format!("{name}, {width} wide{legend}"),
            corner => format!("{name}, {width} wide{legend}, from {corner}"),
        }
    }
}
