//! Where in a text the marks of a call's operands belong.
//!
//! In the expansion, every operand has text of its own. The source is harder, since one piece of it
//! can stand for many operands:
//!
//! - The guard of a `do` or a loop is not written at all. It belongs just before its state.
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

use super::outline::{OutlinedOperand, without_unreached_parts};
use crate::debug::names::{Code, Line, Symbols};
use crate::debug::operands::OperandMark;
use crate::debug::step::MarkedOperand;

/// One of the texts that show a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DocumentId {
    /// The index of a file among [`Symbols::files`].
    File(usize),
    /// [`Symbols::expansion`].
    Expansion,
    /// [`Symbols::preprocessed`].
    Preprocessed,
}

/// A mark, and the text that it is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedMark {
    /// The bytes of the text. For a guard, they are the empty range at which it would stand.
    pub bytes: Range<usize>,
    /// What has become of the operands that the text stands for.
    pub mark: OperandMark,
    /// The operand, if it is the guard of a `do` or a loop, which the source does not spell out.
    pub guard: Option<Code>,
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

impl Symbols {
    /// Places the [marks](crate::debug::Debugger::operand_marks) of a call that is at `current`.
    ///
    /// A piece of text comes before the pieces inside it, and the guards come last. What is inside
    /// an operand that was skipped or is still to come has no mark of its own.
    pub fn place_marks(
        &self,
        document: DocumentId,
        marks: &[MarkedOperand],
        current: Code,
    ) -> Vec<PlacedMark> {
        self.place_operands(document, without_unreached_parts(&self.outline(marks)), current)
    }

    pub(crate) fn place_operands<'a>(
        &self,
        document: DocumentId,
        operands: impl IntoIterator<Item = &'a OutlinedOperand>,
        current: Code,
    ) -> Vec<PlacedMark> {
        let mut pieces: BTreeMap<Piece, Vec<&OutlinedOperand>> = BTreeMap::new();
        let mut guards: BTreeMap<usize, Vec<&OutlinedOperand>> = BTreeMap::new();
        for operand in operands {
            let own_bytes = document.find(self, operand.code);
            if operand.is_unwritten_guard && document != DocumentId::Expansion {
                if let Some(bytes) = own_bytes {
                    guards.entry(bytes.start).or_default().push(operand);
                }
                continue;
            }
            for bytes in own_bytes.into_iter().chain(document.macro_uses(self, operand.code)) {
                let piece = Piece { start: bytes.start, end: Reverse(bytes.end) };
                pieces.entry(piece).or_default().push(operand);
            }
        }

        let mut placed = Vec::new();
        for (Piece { start, end: Reverse(end) }, operands) in pieces {
            if let Some(operand) = most_relevant(self, &operands, current) {
                let is_half_done = is_half_done(self, operand, &operands);
                let mark = if is_half_done { OperandMark::Evaluating } else { operand.mark };
                placed.push(PlacedMark { bytes: start..end, mark, guard: None });
            }
        }
        for (offset, operands) in guards {
            if let Some(guard) = most_relevant(self, &operands, current) {
                let bytes = offset..offset;
                placed.push(PlacedMark { bytes, mark: guard.mark, guard: Some(guard.code) });
            }
        }
        placed
    }
}

impl DocumentId {
    /// The bytes that `code` has in this text, if it is in it.
    pub(crate) fn find(self, symbols: &Symbols, code: Code) -> Option<Range<usize>> {
        match self {
            Self::File(_) => self.bytes_of(&symbols.line_of(code)?),
            Self::Expansion => symbols.in_expansion(code),
            Self::Preprocessed => symbols.in_preprocessed(code),
        }
    }

    /// The uses of macros in this text that `code` came from.
    fn macro_uses(self, symbols: &Symbols, code: Code) -> Vec<Range<usize>> {
        if !matches!(self, Self::File(_)) {
            return Vec::new();
        }
        symbols.macro_uses(code).iter().filter_map(|line| self.bytes_of(line)).collect()
    }

    fn bytes_of(self, line: &Line) -> Option<Range<usize>> {
        let is_here = self == Self::File(line.file_index) && !line.bytes().is_empty();
        is_here.then(|| line.bytes())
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
