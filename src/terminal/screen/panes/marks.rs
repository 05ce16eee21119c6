//! The marks that say what has become of each operand of a call.
//!
//! A mark is a character in front of its operand, so it needs no colour. Where operands start at
//! one place, the outer one's mark comes first. Every operand always has one, so the text does not
//! shift as the call goes on. In state 2, the expansion reads:
//!
//! ```text
//! ✓(✓a - 1 || »W(0, 3)) && ▸(✗a - 2 || ·f(1))
//! ```
//!
//! The guard of a `do` or a loop is not written in the source. It is shown there in brackets, as in
//! `✓[✓a - 1] do 1 { »x = 3; }`.

use std::ops::Range;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::document::Document;
use crate::debug::marks::OutlinedOperand;
use crate::debug::{Code, OperandMark, PlacedMark, Symbols};
use crate::terminal::commands::mark_name;

/// Text that is shown in a document without being part of it.
pub struct Inlay {
    /// It stands before the byte at this offset.
    pub offset: usize,
    pub span: Span<'static>,
}

/// What the operands of a call add to a document.
#[derive(Default)]
pub struct Marks {
    /// In the order of their offsets.
    inlays: Vec<Inlay>,
    /// The bytes of the operands that were skipped, in order and without overlaps.
    skipped: Vec<Range<usize>>,
    /// Whether the current expression is an unwritten guard, so that an inlay is its only text.
    pub has_current: bool,
}

impl Marks {
    /// Places the marks of `operands`. The run has just done `current`.
    pub fn new(
        symbols: &Symbols,
        document: &Document,
        operands: &[OutlinedOperand],
        current: Code,
    ) -> Self {
        let mut marks = Self::default();
        for placed in symbols.place_operands(document.id, operands, current) {
            match placed.guard {
                None => marks.add_mark(placed.bytes, placed.mark),
                Some(guard) => marks.add_guard(&placed, symbols.text_of(guard), guard == current),
            }
        }
        marks.inlays.sort_by_key(|inlay| inlay.offset);
        marks
    }

    /// The inlays that stand before the byte at `offset`.
    pub fn inlays_at(&self, offset: usize) -> impl Iterator<Item = &Inlay> {
        let first = self.inlays.partition_point(|inlay| inlay.offset < offset);
        self.inlays[first..].iter().take_while(move |inlay| inlay.offset == offset)
    }

    /// Whether the byte at `offset` is in an operand that was skipped.
    pub fn is_skipped(&self, offset: usize) -> bool {
        let index = self.skipped.partition_point(|bytes| bytes.end <= offset);
        self.skipped.get(index).is_some_and(|bytes| bytes.contains(&offset))
    }

    fn add_mark(&mut self, bytes: Range<usize>, mark: OperandMark) {
        self.inlays.push(Inlay { offset: bytes.start, span: symbol(mark) });
        if mark == OperandMark::Skipped && !self.is_skipped(bytes.start) {
            self.skipped.push(bytes);
        }
    }

    fn add_guard(&mut self, guard: &PlacedMark, text: String, is_current: bool) {
        let offset = guard.bytes.start;
        self.has_current |= is_current;
        let style = if is_current { current_style() } else { Style::new().cyan() };
        for span in ["[".cyan(), symbol(guard.mark), Span::styled(text, style), "] ".cyan()] {
            self.inlays.push(Inlay { offset, span });
        }
    }
}

/// How the expression that the run has just done is shown.
pub fn current_style() -> Style {
    Style::new().green().reversed()
}

/// Each mark with its meaning.
pub fn legend() -> Line<'static> {
    use OperandMark::{Evaluating, False, Skipped, ToCome, True};
    let mut line = Line::default();
    for mark in [True, False, Skipped, ToCome, Evaluating] {
        line.extend([" ".into(), symbol(mark), format!(" {}", mark_name(mark)).dim()]);
    }
    line
}

fn symbol(mark: OperandMark) -> Span<'static> {
    match mark {
        OperandMark::True => "✓".green().bold(),
        OperandMark::False => "✗".red().bold(),
        OperandMark::Skipped => "»".blue(),
        OperandMark::Evaluating => "▸".yellow().bold(),
        OperandMark::ToCome => "·".into(),
    }
}
