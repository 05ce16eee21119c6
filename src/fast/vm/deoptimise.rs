//! Deoptimisation: leaving optimised code for the same point of plain code.
//!
//! An inlined call pushes no header, although the inlined state pushes the values that it holds as
//! usual. So the stack of optimised code is that of plain code with some headers missing. Before
//! the machine pauses, grows its stack or reports a fault, it puts them in:
//!
//! 1. The current instruction's [`Origin`] gives a point of plain code, and the inlined call that
//!    the instruction is in, if there is one.
//! 2. The code map says how many values the state holds at that point. The header of the inlined
//!    call is inserted below them.
//! 3. That call is itself at a point, and may be in another inlined call. Step 2 repeats from
//!    there.
//! 4. The program counter moves to the plain instruction for the point of step 1.
//!
//! Say that the optimised code of A has inlined B, and C within B, and stops in C. A and C each
//! hold one value, and B holds two:
//!
//! ```text
//!        before                    after
//!                            ┌────────────────┐
//!                            │ c1             │
//!   ┌────────────────┐       │ header: B → C  │ inserted first
//!   │ c1             │       │ b2             │
//!   │ b2             │       │ b1             │
//!   │ b1             │       │ header: A → B  │ inserted second
//!   │ a1             │       │ a1             │
//!   │ header: … → A  │       │ header: … → A  │
//!   └────────────────┘       └────────────────┘
//!   depth d                  depth d + 2
//!   in A's optimised code    in C's plain code
//! ```
//!
//! The new headers name sites of plain code, so C returns into plain B, and B into plain A. Any
//! call enters optimised code again.
//!
//! Frames further down are left alone. Had C made a real call, it would have pushed one header that
//! stands for all three calls. Only an observed run, which cannot return into optimised code, needs
//! such a header taken apart, and [`Stack::unfold_top_frame`] does that just before the return.

use super::core::Core;
use super::stack::{Header, Stack};
use crate::fast::flow::{CodeMap, Origin};

impl Core {
    /// Moves from a call or a host call to the same one in plain code. If the machine is in plain
    /// code already, nothing changes.
    pub(super) fn deoptimise(&mut self) {
        let origin = self.origin();
        self.stack.add_inlined_frames(origin, &self.image.flow.code_map);
        self.pc = self.plain.resumptions[origin.point.0 as usize];
    }
}

impl Stack {
    /// Inserts the headers that are missing when optimised code is at `origin`. The room for them
    /// is part of the stack's reserve.
    pub(super) fn add_inlined_frames(&mut self, mut origin: Origin, code_map: &CodeMap) {
        let mut position = self.top;
        while let Some(site) = origin.inlined_in {
            let call = code_map[site];
            position -= code_map.held_at(origin.point);
            self.insert_header(position, Header::new(call.plain, call.forced));
            origin = Origin { point: call.point, inlined_in: call.inlined_in };
        }
    }

    /// Replaces the header on top, which optimised code pushed, with those that plain code would
    /// have pushed.
    pub(super) fn unfold_top_frame(&mut self, code_map: &CodeMap) {
        self.top -= 1;
        let header = Header(self.words[self.top]);
        let call = code_map[header.site()];
        self.depth -= u64::from(call.depth);

        let origin = Origin { point: call.point, inlined_in: call.inlined_in };
        self.add_inlined_frames(origin, code_map);
        self.insert_header(self.top, Header::new(call.plain, header.forced()));
    }

    /// Inserts the header of one frame at `position`, moving the words above it up.
    fn insert_header(&mut self, position: usize, header: Header) {
        self.words.copy_within(position..self.top, position + 1);
        self.words[position] = header.0;
        self.top += 1;
        self.depth += 1;
    }
}
