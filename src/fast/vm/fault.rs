//! Describing a fault: what went wrong, which expression is to blame, and what the stack holds.

use super::core::Core;
use super::instruction::Opcode;
use crate::fast::flow::PointId;
use crate::kernel::{Fault, FaultCause, FaultSite, Node, Position};
use crate::source::Span;

impl Core {
    /// The report of a fault at the current instruction. No header may be missing from the stack.
    pub fn fault(&self, cause: &FaultCause) -> Fault {
        let frames = self.frames().map(|frame| (frame.state, self.position(frame.point)));
        let site = FaultSite { blamed: self.blamed(), depth: self.stack.depth, frames };
        Fault::new(cause, site, &self.image.kernel.names, self.image.sources.clone())
    }

    /// The cause of a `VmStop::OutOfRange` at the current instruction.
    pub(super) fn out_of_range(&self) -> FaultCause {
        let instruction = self.instruction();
        let index = self.slot(instruction.c);
        let length = match instruction.opcode {
            Opcode::Check => self.slot(instruction.b),
            _ => instruction.length.into(),
        };
        match self.image.kernel.tree[self.position(self.origin().point).node] {
            Node::Within(..) => FaultCause::BadIndex { index, length },
            _ => FaultCause::BadAddress { address: index, layout: self.image.flow.layout },
        }
    }

    /// The expression to show for a fault at the current instruction.
    fn blamed(&self) -> Position {
        let current = self.position(self.origin().point);
        // Nobody wrote the code that reports a missing state, so the call of that state is blamed.
        let is_generated = current.span == Span::NOWHERE && self.stack.depth > 0;
        match self.last_general_call {
            Some(call) if is_generated => {
                self.position(self.optimised.origin(&self.plain, call).point)
            }
            _ => current,
        }
    }

    fn position(&self, point: PointId) -> Position {
        self.image.flow.code_map[point].position()
    }
}
