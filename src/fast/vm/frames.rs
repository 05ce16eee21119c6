//! The stack as the kernel sees it, whichever code pushed it.

use std::iter;

use super::bytecode::Opcode;
use super::core::Core;
use super::stack::Header;
use crate::fast::flow::{CallSiteId, CodeMap, HeldId, PointId, Slot, StateId};
use crate::kernel::{Address, StateNumber};

/// A state that is running, or waiting for a call to return.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub state: StateNumber,
    /// What it does next, or the call that it waits for.
    pub point: PointId,
    /// Its kept cells and pending operands, the latest last.
    values: &'a [i64],
    code_map: &'a CodeMap,
}

impl Frame<'_> {
    /// The cells that this frame's `keep`s will restore, each with its value, the innermost first.
    pub fn kept_cells(&self) -> impl Iterator<Item = (Address, i64)> {
        let lots = iter::successors(Some(self.code_map[self.point].held), |&id| {
            Some(self.code_map[id].below)
        });
        lots.take_while(|&id| id != HeldId::NOTHING).flat_map(|id| {
            let held = self.code_map[id];
            let values =
                self.values.iter().skip(held.total - held.count as usize).take(held.count as usize);
            held.cells_from
                .into_iter()
                .flat_map(move |from| (from.0..).map(Address).zip(values.clone().copied()))
        })
    }
}

impl Core {
    /// The frames from the running state outwards. None before the first call and after the last return.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let flow = &self.image.flow;
        let code_map = &flow.code_map;
        let register = Slot::running_state(flow.layout);
        let is_about_to_restore_a =
            self.instruction().opcode == Opcode::Restore && self.instruction().a == register;

        let mut words = self.stack.in_use();
        let mut point = self.origin().point;
        let mut already_popped = self.cells_restored as usize;
        let mut running = Some(self.slot(register)).filter(|_| !is_about_to_restore_a);
        let mut inlined_in: Option<CallSiteId> = None;
        iter::from_fn(move || {
            if code_map[point].state == StateId::START || self.is_poisoned {
                return None;
            }
            let values;
            (words, values) = words.split_at(
                words.len() + std::mem::take(&mut already_popped) - code_map.held_at(point),
            );
            let general = running.take().or(values.last().copied()).map(StateNumber);
            let state = flow.state(code_map[point].state).number.or(general)?;
            let frame = Frame { state, point, values, code_map };
            let caller =
                code_map[inlined_in.or_else(|| Some(Header(*words.split_off_last()?).site()))?];
            (point, inlined_in) = (caller.point, caller.inlined_in);
            Some(frame)
        })
    }
}
