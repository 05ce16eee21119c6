//! Reading the stack as the kernel's frames, whichever code pushed it.
//!
//! The walk goes down from the top. The code map says how many values a state holds at its point,
//! and below those is a header, which gives the caller's point. If optimised code pushed the
//! header, its site also names the inlined calls that led there. Those are frames too, with values
//! but no header of their own.

use super::core::Core;
use super::instruction::Opcode;
use super::stack::Header;
use crate::fast::flow::{CallSiteId, Flow, PointId, StateId};
use crate::kernel::StateNumber;
#[cfg(feature = "debug")]
use crate::{
    fast::flow::{CodeMap, HeldContent},
    kernel::Address,
};

/// A state that is running, or waiting for a call to return.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The value of `a`.
    pub state: StateNumber,
    /// What the state does next, or the call that it waits for.
    pub point: PointId,
    /// Its kept cells and pending operands, in the order in which they were pushed.
    pub values: &'a [i64],
    /// The truth that its caller will get whatever it returns, if a tail call has fixed one.
    pub forced: Option<bool>,
    #[cfg(feature = "debug")]
    code_map: &'a CodeMap,
}

#[cfg(feature = "debug")]
impl Frame<'_> {
    /// The cells that this frame's `keep`s will restore, each with the value that it will get. The
    /// innermost `keep` comes first.
    pub fn kept_cells(&self) -> impl Iterator<Item = (Address, i64)> {
        let keeps = self.code_map.held_values(self.point).filter_map(|held| {
            let HeldContent::Cells(first) = held.content else { return None };
            // A `keep` that is being restored has lost its last values already.
            let values = self.values.iter().take(held.total).skip(held.total - held.count as usize);
            Some((first.0..).map(Address).zip(values.copied()))
        });
        keeps.flatten()
    }
}

impl Core {
    /// The frames, from the running state outwards. There are none before the first call, after the
    /// last return, or once the machine is poisoned.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        // Just after a return to the general copy, the register still holds a callee's number.
        let instruction = self.instruction();
        let register = self.state_register();
        let is_register_stale = instruction.opcode == Opcode::Restore && instruction.a == register;
        Frames {
            flow: &self.image.flow,
            words: self.stack.in_use(),
            point: (!self.is_poisoned).then(|| self.origin().point),
            inlined_in: None,
            already_popped: self.cells_restored as usize,
            state_register: (!is_register_stale).then(|| self.slot(register)),
        }
    }
}

/// A walk down the stack. Each field is about the frame that it gives next.
struct Frames<'a> {
    flow: &'a Flow,
    /// The stack up to the end of the frame.
    words: &'a [i64],
    /// Where the frame's state is. The walk is over when there is none, or it is in the start.
    point: Option<PointId>,
    /// The call that made the frame, if it was inlined and so has no header.
    inlined_in: Option<CallSiteId>,
    /// How many of the frame's values a half-done `RestoreCells` has popped.
    already_popped: usize,
    /// The register for `a`, if it is the frame's own.
    state_register: Option<i64>,
}

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        let code_map = &self.flow.code_map;
        let point = self.point?;
        let state = code_map[point].state;
        if state == StateId::START {
            return None;
        }

        let count = code_map.held_at(point) - self.already_popped;
        let values = self.words.split_off(self.words.len() - count..)?;
        // The general copy pushes its `a` last of all before it makes a call.
        let general_state = self.state_register.or(values.last().copied()).map(StateNumber);
        let state = self.flow.state(state).number.or(general_state)?;

        let header = match self.inlined_in {
            Some(site) => Header::new(site, code_map[site].forced),
            None => Header(*self.words.split_off_last()?),
        };
        let call = code_map[header.site()];
        self.point = Some(call.point);
        self.inlined_in = call.inlined_in;
        self.already_popped = 0;
        self.state_register = None;
        Some(Frame {
            state,
            point,
            values,
            forced: header.forced(),
            #[cfg(feature = "debug")]
            code_map,
        })
    }
}
