//! Operands in the words of the source.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::outline::OutlinedOperand;
use crate::debug::names::{Code, Symbols};
use crate::debug::step::MarkedOperand;
use crate::kernel::NodeId;

impl Symbols {
    /// One of the operands in `marks` as the source spells it, if it has a piece of the source to
    /// itself. [`Self::text_of`] spells any.
    pub fn as_written(&self, operand: Code, marks: &[MarkedOperand]) -> Option<String> {
        let outline = self.outline(marks);
        let operand = outline.iter().find(|outlined| outlined.code == operand)?;
        Spellings::new(self, &outline).of(operand)
    }
}

/// Spells an operand as the source does, `hp > 0`, if it has a piece of the source to itself.
///
/// Many have not. The call `square(3)` is three operands, which set the parameter, clear the result
/// and call, and a guard has the position of its whole state.
pub struct Spellings<'a> {
    symbols: &'a Symbols,
    /// For each operand, how often each piece stands for it or for one directly inside it.
    claims: FxHashMap<(Option<NodeId>, Piece), usize>,
}

/// Where an expression is written.
#[derive(PartialEq, Eq, Hash)]
struct Piece {
    file_index: usize,
    bytes: Range<usize>,
}

impl Piece {
    fn of(symbols: &Symbols, code: Code) -> Option<Self> {
        let line = symbols.line_of(code)?;
        Some(Self { file_index: line.file_index, bytes: line.bytes() })
    }
}

impl<'a> Spellings<'a> {
    pub fn new(symbols: &'a Symbols, outline: &[OutlinedOperand]) -> Self {
        let mut claims = FxHashMap::default();
        for operand in outline {
            for scope in [operand.parent, Some(operand.code.0.node)] {
                if let Some(piece) = Piece::of(symbols, operand.code) {
                    *claims.entry((scope, piece)).or_default() += 1;
                }
            }
        }
        Self { symbols, claims }
    }

    /// Of an operand that goes on over several lines, this is the first.
    pub fn of(&self, operand: &OutlinedOperand) -> Option<String> {
        let piece = Piece::of(self.symbols, operand.code)?;
        let file = self.symbols.files().nth(piece.file_index)?;
        let text = &file.text[piece.bytes.clone()];
        if text.is_empty() || self.claims[&(operand.parent, piece)] > 1 {
            return None;
        }
        Some(match text.split_once('\n') {
            Some((first_line, _)) => format!("{} ...", first_line.trim_end()),
            None => text.into(),
        })
    }
}
