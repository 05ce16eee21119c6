//! The source or the expansion, with the current expression marked; and the stack.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{self, Line};
use ratatui::widgets::Widget;

use super::{Pane, View};
use crate::debug::names::Symbols;
use crate::debug::session::Session;
use crate::host::Host;
use crate::kernel;
use crate::source::{File, FileRole, SourceMap, Span, acts_on_terminal};

const TAB: &str = "    ";

pub struct Expansion {
    /// Holds the text as its one file.
    sources: SourceMap,
    /// By node.
    ranges: Vec<Range<u32>>,
}

impl Expansion {
    pub fn new(symbols: &Symbols) -> Self {
        let printed = kernel::print(&symbols.image.kernel, "").map(|it| (it.text, it.ranges));
        let (text, ranges) = printed.unwrap_or(("# It is too long to show.".into(), Vec::new()));
        let mut sources = SourceMap::default();
        sources.add(FileRole::Main, "expansion".into(), text);
        Self { sources, ranges }
    }

    fn span(&self, session: &Session<impl Host>) -> (&File, Span) {
        let node = session.symbols.image.flow.code_map[session.timeline.point()].node;
        let (file, range) = (&self.sources.files()[0], self.ranges.get(node.index()));
        let Range { start, end } = range.cloned().unwrap_or_default();
        (file, Span { start: file.base + start, end: file.base + end })
    }
}

impl View {
    /// Like all that draw a pane, it returns the title.
    pub(super) fn draw_code(
        &mut self,
        session: &Session<impl Host>,
        area: Rect,
        to: &mut Buffer,
    ) -> String {
        let sources = &session.symbols.image.sources;
        let (file, span) = match (&self.expansion, sources.file_of(session.span())) {
            (Some(expansion), _) => expansion.span(session),
            (None, Some(file)) => (file, session.span()),
            (None, None) => {
                let main = sources.main_file().expect("a program has a main file");
                (main, Span { start: main.base, end: main.base })
            }
        };
        let (current, marked) = (file.line_of(span), file.range(span));
        let end = file.base + file.text.trim_end().len() as u32;
        let lines = file.line_of(Span { start: end, end }).max(current);
        let stops = session.breakpoints.iter().flat_map(|breakpoint| &breakpoint.spans);
        let stops =
            stops.filter(|&&at| sources.file_of(at).is_some_and(|it| std::ptr::eq(it, file)));
        let stops: Vec<_> = stops.map(|&at| file.line_of(at)).collect();

        let (window, step) = (&mut self.windows[Pane::Code as usize], session.timeline.step());
        let shown = window.rows.show(lines, area.height, Some((step, current - 1)));
        let digits = lines.to_string().len();
        let room = area.width.saturating_sub(digits as u16 + 3);
        let whole = file.line_range(current);
        let length = characters(file, marked.start..marked.end.min(whole.end)).count();
        let column = characters(file, whole.start..marked.start).count();
        let column = column + length.min(usize::from(room) / 2) * 2 / 3;
        let widest = shown.clone().map(|line| file.line_range(line + 1).len() + TAB.len()).max();
        let columns = window.columns.show(widest.unwrap_or(0), room, Some((step, column)));

        for (number, row) in (shown.start + 1..=shown.end).zip(area.rows()) {
            let mut line = Line::from(vec![
                if stops.contains(&number) { "●".red() } else { " ".into() },
                format!("{number:digits$}").dim(),
                if number == current && !marked.is_empty() { "▶ ".green() } else { "  ".into() },
            ]);
            let range = file.line_range(number);
            let text = &file.text[range.clone()];
            let is_comment = text.trim_start().starts_with('#');
            let comment = if is_comment { Some(0) } else { text.find("  # ") };
            let style = |at: usize| match marked.contains(&at) {
                true if number == current => Style::new().green().reversed(),
                true => Style::new().green(),
                false if comment.is_some_and(|start| at >= range.start + start) => {
                    Style::new().dim()
                }
                false => Style::new(),
            };
            let visible = characters(file, range.clone()).skip(columns.start).take(room.into());
            line.extend(visible.map(|(at, c)| text::Span::styled(c.to_string(), style(at))));
            line.render(row, to);
        }
        match session.symbols.line(span).filter(|_| self.expansion.is_none()) {
            Some(line) => line.to_string(),
            None => file.name.clone(),
        }
    }

    pub(super) fn draw_stack(
        &mut self,
        session: &Session<impl Host>,
        area: Rect,
        to: &mut Buffer,
    ) -> String {
        // A stack may be millions deep, so it scrolls by frames and only the first are looked at.
        let depth = session.timeline.core().stack.depth as usize;
        let first = self.windows[Pane::Stack as usize].rows.show(depth, 1, None).start;
        let mut lines = Vec::new();
        for frame in session.frames().skip(first).take(area.height.into()) {
            let at = session.line_of(&frame).unwrap_or_default();
            let state = session.symbols.state(frame.state).to_string();
            let is_long = state.len() + at.len() >= area.width.into();
            let at = &at[at.rfind(':').filter(|_| is_long).unwrap_or(0)..];
            lines.push(Line::from(vec![state.bold(), format!(" {at}").dim()]));
            let mut line = Line::from(" ");
            for (name, address, value) in frame.locals {
                let text = value.map_or("?".into(), |value| value.to_string());
                if line.spans.len() > 1
                    && line.width() + name.len() + text.len() + 2 > area.width.into()
                {
                    lines.push(std::mem::replace(&mut line, Line::from(" ")));
                }
                let is_current = value == Some(session.timeline.mass()[address.index()]);
                let style = if is_current {
                    self.changes.style(address, &session.timeline)
                } else {
                    Style::new()
                };
                line.extend([format!(" {name}=").into(), text::Span::styled(text, style)]);
            }
            lines.extend((line.spans.len() > 1).then_some(line));
        }
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, to));
        format!("stack, {depth} deep")
    }
}

/// The characters to show for a part of `file`, each with its offset.
fn characters(file: &File, range: Range<usize>) -> impl Iterator<Item = (usize, char)> {
    let text = file.text.get(range.clone()).unwrap_or_default();
    text.char_indices().flat_map(move |(at, c)| {
        let (shown, count) = match c {
            '\t' => (' ', TAB.len()),
            c if acts_on_terminal(c) => ('\u{fffd}', 1),
            c => (c, 1),
        };
        std::iter::repeat_n((range.start + at, shown), count)
    })
}
