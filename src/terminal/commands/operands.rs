//! The operands of one call, as an outline.

use crate::debug::marks::{OutlinedOperand, Spellings, without_unreached_parts};
use crate::debug::report::text::shortened;
use crate::debug::{Debugger, Error, OperandMark};
use crate::host::Host;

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
        let text = spellings.of(operand).unwrap_or_else(|| symbols.text_of(operand.code));
        let text = shortened(&text, MAX_CHARACTERS);
        lines.push(format!("{pointer}{mark:>8}  {position:width$}  {indent}{text}"));
    }
    Ok(lines.join("\n"))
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
