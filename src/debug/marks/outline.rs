//! The operands of one call, with how they nest.

use rustc_hash::FxHashMap;

use crate::debug::names::{Code, Symbols};
use crate::debug::operands::OperandMark;
use crate::debug::step::MarkedOperand;
use crate::kernel::NodeId;

/// An operand of a call, with its place in the outline.
pub struct OutlinedOperand {
    pub code: Code,
    pub mark: OperandMark,
    /// The operand that it is directly inside.
    pub parent: Option<NodeId>,
    /// How many operands it is inside.
    pub level: usize,
    /// Whether it is the guard of a `do` or a loop, which the source does not spell out.
    pub is_unwritten_guard: bool,
}

impl Symbols {
    /// Every operand of a call. Each comes before those that are inside it.
    pub(crate) fn outline(&self, marks: &[MarkedOperand]) -> Vec<OutlinedOperand> {
        let kernel = &self.image.kernel;
        let mut levels: FxHashMap<NodeId, usize> = FxHashMap::default();
        let mut outline = Vec::with_capacity(marks.len());
        for marked in marks.iter().filter(|marked| self.has(marked.code)) {
            let node = marked.code.0.node;
            let Some(link) = self.chains().link(node) else { continue };
            let level =
                link.parent.and_then(|parent| levels.get(&parent)).map_or(0, |outer| outer + 1);
            levels.insert(node, level);
            // Such a guard has the position of its whole state.
            let guarded = link.guard_of.and_then(|state| kernel.names.state(state));
            let is_unwritten_guard =
                guarded.is_some_and(|state| state.span == kernel.tree.span(node));
            outline.push(OutlinedOperand {
                code: marked.code,
                mark: marked.mark,
                parent: link.parent,
                level,
                is_unwritten_guard,
            });
        }
        outline
    }
}

/// Leaves out what is inside an operand that was skipped or is still to come, and so has its mark.
pub fn without_unreached_parts(
    outline: &[OutlinedOperand],
) -> impl Iterator<Item = &OutlinedOperand> {
    let mut hidden_below = usize::MAX;
    outline.iter().filter(move |operand| {
        let is_shown = operand.level <= hidden_below;
        if is_shown {
            let is_unreached = matches!(operand.mark, OperandMark::Skipped | OperandMark::ToCome);
            hidden_below = if is_unreached { operand.level } else { usize::MAX };
        }
        is_shown
    })
}
