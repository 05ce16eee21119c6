//! The stack as the kernel sees it, whichever code pushed it.

use std::iter;

use super::bytecode::Opcode;
use super::core::Core;
use super::stack::Header;
use crate::compile::{HeldId, Places, PointId, SiteId, Slot, StateId};
use crate::kernel::{Address, StateNumber};

/// A state that is running, or waiting for a call to return.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub state: StateNumber,
    /// What it does next, or the call that it waits for.
    pub point: PointId,
    /// Its kept cells and pending operands, the latest last.
    values: &'a [i64],
    places: &'a Places,
}

impl Frame<'_> {
    /// The cells that this frame's `keep`s will restore, each with its value, the innermost first.
    pub fn kept_cells(&self) -> impl Iterator<Item = (Address, i64)> {
        let lots =
            iter::successors(Some(self.places[self.point].held), |&id| Some(self.places[id].below));
        lots.take_while(|&id| id != HeldId::NOTHING).flat_map(|id| {
            let held = self.places[id];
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
        let places = &flow.places;
        let register = Slot::running_state(flow.layout);
        let is_about_to_restore_a =
            self.instruction().opcode == Opcode::Restore && self.instruction().a == register;

        let mut words = self.stack.in_use();
        let mut point = self.place().point;
        let mut already_popped = self.cells_restored as usize;
        let mut running = Some(self.slot(register)).filter(|_| !is_about_to_restore_a);
        let mut inlined_in: Option<SiteId> = None;
        iter::from_fn(move || {
            if places[point].state == StateId::START || self.is_torn {
                return None;
            }
            let values;
            (words, values) = words.split_at(
                words.len() + std::mem::take(&mut already_popped) - places.held_at(point),
            );
            let general = running.take().or(values.last().copied()).map(StateNumber);
            let state = flow.state(places[point].state).number.or(general)?;
            let frame = Frame { state, point, values, places };
            let caller =
                places[inlined_in.or_else(|| Some(Header(*words.split_off_last()?).site()))?];
            (point, inlined_in) = (caller.point, caller.inlined_in);
            Some(frame)
        })
    }
}
