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
//! The source is harder, since one piece of it can stand for many operands:
//!
//! - The guard of a `do` or a loop is not written at all. It is shown in brackets, as in
//!   `✓[✓a - 1] do 1 { »x = 3; }`.
//! - All the operands that one use of a prelude macro makes have the position of that use.
//! - The body of the program's own macro stands for every use of it, and each use for all of the body.
//!
//! Such a piece gets one mark, that of the operand with the greatest [`Relevance`].
//!
//! A call with arguments, such as `square(3)`, is several operands in a row. It is marked as
//! running from when the first of them has its value until the last has.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::document::{Document, DocumentId};
use crate::debug::{Code, OperandMark, Symbols};
use crate::terminal::commands::{OutlinedOperand, mark_name};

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

/// Bytes of a document that stand for operands. A piece sorts before the pieces inside it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    start: usize,
    end: Reverse<usize>,
}

/// How much an operand deserves to speak for its piece of source. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    /// How many macro uses it shares with the current expression, from the outermost inwards.
    shared_uses: usize,
    /// An operand that is running counts most, and one that is still to come least.
    progress: u8,
    /// An outer operand sums up those inside it.
    level: Reverse<usize>,
}

impl Marks {
    /// Places the marks of `operands`. The run has just done `current`.
    pub fn new(
        symbols: &Symbols,
        document: &Document,
        operands: &[OutlinedOperand],
        current: Code,
    ) -> Self {
        let mut pieces: BTreeMap<Piece, Vec<&OutlinedOperand>> = BTreeMap::new();
        let mut guards: BTreeMap<usize, Vec<&OutlinedOperand>> = BTreeMap::new();
        for operand in operands {
            let own_bytes = document.find(symbols, operand.code);
            if operand.is_unwritten_guard && document.id != DocumentId::Expansion {
                if let Some(bytes) = own_bytes {
                    guards.entry(bytes.start).or_default().push(operand);
                }
                continue;
            }
            for bytes in own_bytes.into_iter().chain(document.macro_uses(symbols, operand.code)) {
                let piece = Piece { start: bytes.start, end: Reverse(bytes.end) };
                pieces.entry(piece).or_default().push(operand);
            }
        }

        let mut marks = Self::default();
        for (Piece { start, end: Reverse(end) }, operands) in pieces {
            if let Some(operand) = most_relevant(symbols, &operands, current) {
                let is_half_done = is_half_done(symbols, operand, &operands);
                let mark = if is_half_done { OperandMark::Evaluating } else { operand.mark };
                marks.add_mark(start..end, mark);
            }
        }
        for (offset, operands) in guards {
            if let Some(guard) = most_relevant(symbols, &operands, current) {
                marks.add_guard(offset, guard, symbols.text_of(guard.code), current);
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

    fn add_guard(&mut self, offset: usize, guard: &OutlinedOperand, text: String, current: Code) {
        let is_current = guard.code == current;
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

/// Whether `chosen` has its value, while another part of the same use of its piece is still to come.
fn is_half_done(symbols: &Symbols, chosen: &OutlinedOperand, piece: &[&OutlinedOperand]) -> bool {
    if !matches!(chosen.mark, OperandMark::True | OperandMark::False) {
        return false;
    }
    let uses = |operand: &OutlinedOperand| -> Vec<_> {
        let lines = symbols.macro_uses(operand.code);
        lines.iter().map(|line| (line.file_index, line.bytes())).collect()
    };
    piece.iter().any(|other| {
        other.mark == OperandMark::ToCome
            && other.parent == chosen.parent
            && uses(other) == uses(chosen)
    })
}

/// Of operands that are equally relevant, the last is chosen.
fn most_relevant<'a>(
    symbols: &Symbols,
    operands: &[&'a OutlinedOperand],
    current: Code,
) -> Option<&'a OutlinedOperand> {
    if let [only] = operands {
        return Some(only);
    }
    let current_uses = symbols.macro_uses(current);
    let shared_uses = |code| {
        if current_uses.is_empty() {
            return 0;
        }
        let uses = symbols.macro_uses(code);
        let pairs = uses.iter().rev().zip(current_uses.iter().rev());
        pairs.take_while(|(x, y)| x.file_index == y.file_index && x.bytes() == y.bytes()).count()
    };
    operands.iter().copied().max_by_key(|operand| Relevance {
        shared_uses: shared_uses(operand.code),
        progress: match operand.mark {
            OperandMark::Evaluating => 3,
            OperandMark::True | OperandMark::False => 2,
            OperandMark::Skipped => 1,
            OperandMark::ToCome => 0,
        },
        level: Reverse(operand.level),
    })
}
