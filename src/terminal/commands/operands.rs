//! The operands of one call, as an outline.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::debug::marks::{OutlinedOperand, without_unreached_parts};
use crate::debug::report::text::shortened;
use crate::debug::{Code, Debugger, Error, OperandMark, Symbols};
use crate::host::Host;
use crate::kernel::NodeId;

/// How much of an operand's text the list shows.
const MAX_CHARACTERS: usize = 48;
/// Beyond so many levels the indentation stays.
const MAX_INDENT: usize = 12;

/// Every operand of the selected call. Each comes before those that are inside it.
pub fn outline(debugger: &mut Debugger<impl Host>) -> Result<Vec<OutlinedOperand>, Error> {
    let marks = debugger.operand_marks()?;
    Ok(debugger.symbols().outline(&marks))
}

/// A line for each operand, with `>` at the one just evaluated. What is inside an operand that was
/// skipped or is still to come has the same mark, and is left out.
pub fn list(debugger: &mut Debugger<impl Host>) -> Result<String, Error> {
    let outline = outline(debugger)?;
    let symbols = debugger.symbols();
    let current = debugger.last_operand().filter(|_| debugger.selected_frame() == 0);
    let position = |code| symbols.line_of(code).map(|line| line.to_string()).unwrap_or_default();

    let shown: Vec<_> = without_unreached_parts(&outline).collect();
    let Some(width) = shown.iter().map(|operand| position(operand.code).len()).max() else {
        return Ok("there is no && or || here".into());
    };
    let spellings = Spellings::new(symbols, &outline);
    let mut lines = Vec::new();
    for operand in shown {
        let is_current = current.as_ref().is_some_and(|current| current.code == operand.code);
        let pointer = if is_current { '>' } else { ' ' };
        let mark = mark_name(operand.mark);
        let position = position(operand.code);
        let indent = "  ".repeat(operand.level.min(MAX_INDENT));
        let text = shortened(&spellings.of(operand), MAX_CHARACTERS);
        lines.push(format!("{pointer}{mark:>8}  {position:width$}  {indent}{text}"));
    }
    Ok(lines.join("\n"))
}

/// Spells an operand as the source does, `hp > 0`, if it has a piece of the source to itself.
///
/// Many have not. The call `square(3)` is three operands, which set the parameter, clear the result
/// and call, and a guard has the position of its whole state. Those are spelt as in the expansion.
struct Spellings<'a> {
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
    fn new(symbols: &'a Symbols, outline: &[OutlinedOperand]) -> Self {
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

    fn of(&self, operand: &OutlinedOperand) -> String {
        self.in_source(operand).unwrap_or_else(|| self.symbols.text_of(operand.code))
    }

    /// Of an operand that goes on over several lines, this is the first.
    fn in_source(&self, operand: &OutlinedOperand) -> Option<String> {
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

/// The word for a mark.
pub fn mark_name(mark: OperandMark) -> &'static str {
    match mark {
        OperandMark::True => "true",
        OperandMark::False => "false",
        OperandMark::Skipped => "skipped",
        OperandMark::Evaluating => "running",
        OperandMark::ToCome => "to come",
    }
}
