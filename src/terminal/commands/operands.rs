//! The operands of one call, as an outline.

use rustc_hash::FxHashMap;

use crate::debug::report::text::shortened;
use crate::debug::{Code, Debugger, Error, OperandMark};
use crate::host::Host;
use crate::kernel::NodeId;

/// How much of an operand's text the list shows.
const MAX_CHARACTERS: usize = 48;
/// Beyond so many levels the indentation stays.
const MAX_INDENT: usize = 12;

/// An operand of the selected call, with its place in the outline.
pub struct OutlinedOperand {
    pub code: Code,
    pub mark: OperandMark,
    /// How many operands it is inside.
    pub level: usize,
    /// Whether it is the guard of a `do` or a loop, which the source does not spell out.
    pub is_unwritten_guard: bool,
}

/// Every operand of the selected call. Each comes before those that are inside it.
pub fn outline(debugger: &mut Debugger<impl Host>) -> Result<Vec<OutlinedOperand>, Error> {
    let marks = debugger.operand_marks()?;
    let chains = debugger.symbols().chains();
    let kernel = &debugger.symbols().image.kernel;
    let mut levels: FxHashMap<NodeId, usize> = FxHashMap::default();
    let mut outline = Vec::with_capacity(marks.len());
    for marked in marks {
        let node = marked.code.0.node;
        let Some(link) = chains.link(node) else { continue };
        let level = link.parent.and_then(|parent| levels.get(&parent)).map_or(0, |outer| outer + 1);
        levels.insert(node, level);
        // Such a guard has the position of its whole state.
        let guarded = link.guard_of.and_then(|state| kernel.names.state(state));
        let is_unwritten_guard = guarded.is_some_and(|state| state.span == kernel.tree.span(node));
        let code = marked.code;
        outline.push(OutlinedOperand { code, mark: marked.mark, level, is_unwritten_guard });
    }
    Ok(outline)
}

/// A line for each operand, with `>` at the one just evaluated. What is inside an operand that was
/// skipped or is still to come has the same mark, and is left out.
pub fn list(debugger: &mut Debugger<impl Host>) -> Result<String, Error> {
    let outline = outline(debugger)?;
    let symbols = debugger.symbols();
    let current = debugger.last_operand().filter(|_| debugger.selected_frame() == 0);
    let position = |code| symbols.line_of(code).map(|line| line.to_string()).unwrap_or_default();

    let mut shown = Vec::new();
    let mut hidden_below = usize::MAX;
    for operand in &outline {
        if operand.level <= hidden_below {
            let is_unreached = matches!(operand.mark, OperandMark::Skipped | OperandMark::ToCome);
            hidden_below = if is_unreached { operand.level } else { usize::MAX };
            shown.push(operand);
        }
    }
    let Some(width) = shown.iter().map(|operand| position(operand.code).len()).max() else {
        return Ok("there is no && or || here".into());
    };
    let mut lines = Vec::new();
    for operand in shown {
        let is_current = current.as_ref().is_some_and(|current| current.code == operand.code);
        let pointer = if is_current { '>' } else { ' ' };
        let mark = mark_name(operand.mark);
        let position = position(operand.code);
        let indent = "  ".repeat(operand.level.min(MAX_INDENT));
        let text = shortened(&symbols.text_of(operand.code), MAX_CHARACTERS);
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
