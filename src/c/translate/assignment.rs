//! Assignments, `++` and `--`, and the first values of locals.
//!
//! C leaves the order open, and old programs depend on what gcc does. So the value is evaluated
//! before the place, unless it is just a call.

use super::arithmetic::works_on_low_bytes;
use super::builder::converts_freely;
use super::function::Translator;
use super::places::Place;
use super::pointer::Pointer;
use crate::c::tree::{ExpressionId, ExpressionKind, GlobalId, Initialise, Update};
use crate::c::types::{Integer, TypeId};
use crate::kernel::NodeId;

/// Copying or clearing more bytes than this is left to the library.
const LARGEST_INLINE_COPY: u64 = 64;

/// What the surroundings want of an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Effect,
}

impl Translator<'_, '_> {
    pub fn assign(&mut self, target: ExpressionId, source: ExpressionId, wanted: Wanted) -> NodeId {
        let ty = self.tree.expressions[target].ty;
        let Some(integer) = self.tree.types.scalar(ty) else {
            return self.assign_record(target, source, wanted);
        };
        let mut effects = Vec::new();
        if let Some(cell) = self.cell_of_variable(target) {
            effects.push(self.evaluate_into(cell, source));
            let stored = self.builder().read(cell);
            return self.conclude(effects, stored, wanted);
        }
        if matches!(self.tree.expressions[source].kind, ExpressionKind::Call { .. }) {
            let place = self.place(target);
            let place = place.map_term(|term| self.save(term, &mut effects));
            let value = self.value(source);
            let value = self.save(value, &mut effects);
            return self.finish_assignment(effects, place, ty, value, wanted);
        }
        let value =
            if wanted == Wanted::Value { self.value(source) } else { self.low_bytes(source) };
        let saved = self.reusable(value, &mut effects);
        let place = self.place(target);
        let is_read_once = wanted == Wanted::Effect && place.is_within_a_cell(integer);
        if is_read_once && !self.builder().acts(value) && self.is_reusable(place, integer) {
            return self.put(place, ty, value);
        }
        let place = if place.is_a_cell(integer) {
            place
        } else {
            self.reusable_place(place, integer, &mut effects)
        };
        self.finish_assignment(effects, place, ty, saved, wanted)
    }

    pub fn update(&mut self, update: Update, wanted: Wanted) -> NodeId {
        let ty = self.tree.expressions[update.target].ty;
        let integer = self.integer(ty);
        let working = self.integer(update.working_type);
        let mut effects = Vec::new();
        let mut operand = if works_on_low_bytes(update.op) {
            self.low_bytes(update.operand)
        } else {
            self.value(update.operand)
        };
        if self.builder().acts(operand) {
            operand = self.save(operand, &mut effects);
        }
        let place = self.place(update.target);
        let place = self.reusable_place(place, integer, &mut effects);
        let mut old = self.fetch(place, ty);
        let yields_old = update.yields_old_value && wanted == Wanted::Value;
        if yields_old {
            old = self.save(old, &mut effects);
        }

        let left = self.builder().convert(old, integer, working);
        let mut new = self.operate(left, update.op, operand, working);
        if works_on_low_bytes(update.op)
            && (converts_freely(working, integer) || integer == Integer::Bool)
        {
            new = self.builder().wrap(new, working);
        }
        new = self.builder().convert(new, working, integer);
        if !matches!(place, Place::Cell(_)) {
            new = self.reusable(new, &mut effects);
        }
        if yields_old {
            effects.push(self.put(place, ty, new));
            return self.builder().after(effects, old);
        }
        self.finish_assignment(effects, place, ty, new, wanted)
    }

    /// Stores `value` after `effects`. Unless the place is a variable's cell, it must be reusable.
    fn finish_assignment(
        &mut self,
        mut effects: Vec<NodeId>,
        place: Place,
        ty: TypeId,
        value: NodeId,
        wanted: Wanted,
    ) -> NodeId {
        effects.push(self.put(place, ty, value));
        let is_signed = self.integer(ty).is_signed();
        let stored = match place {
            Place::Cell(cell) => self.builder().read(cell),
            Place::Bytes(_) => value,
            Place::Bits(_, bits) => self.builder().extend(value, bits.width, is_signed),
        };
        self.conclude(effects, stored, wanted)
    }

    /// `effects`, and then `value` if that is wanted.
    fn conclude(&mut self, effects: Vec<NodeId>, value: NodeId, wanted: Wanted) -> NodeId {
        match wanted {
            Wanted::Effect => self.builder().sequence(effects),
            Wanted::Value => self.builder().after(effects, value),
        }
    }

    fn assign_record(
        &mut self,
        target: ExpressionId,
        source: ExpressionId,
        wanted: Wanted,
    ) -> NodeId {
        let mut effects = Vec::new();
        let from = self.address_of(source);
        let from = self.stable_pointer(from, &mut effects);
        let to = self.address_of(target);
        let to = self.stable_pointer(to, &mut effects);
        // A string that initialises an array may be longer than it, or shorter.
        let [room, size] = [target, source].map(|id| self.size_of(self.tree.expressions[id].ty));
        self.copy(to, from, size.min(room), &mut effects);
        let address = to.value(self.builder());
        self.conclude(effects, address, wanted)
    }

    pub fn initialise(&mut self, initialise: &Initialise) -> NodeId {
        let mut effects = Vec::new();
        if initialise.clears {
            let size = self.size_of(self.tree.locals[initialise.local].ty);
            match self.place_of_local(initialise.local) {
                Place::Cell(cell) => effects.push(self.builder().write(cell, 0)),
                Place::Bytes(object) | Place::Bits(object, _) => {
                    self.clear(object, size, &mut effects)
                }
            }
        }
        effects.push(self.effects(&initialise.assignments));
        self.builder().sequence(effects)
    }

    /// Adds the effects that copy `size` bytes. Both pointers must be stable.
    pub fn copy(&mut self, to: Pointer, from: Pointer, size: u64, effects: &mut Vec<NodeId>) {
        if size > LARGEST_INLINE_COPY {
            return self.call_helper(self.survey.runtime.copy, &[to, from], size, effects);
        }
        let piece = self.temporary();
        let builder = self.builder();
        for (offset, size) in pieces(size) {
            let bytes = builder.load(from.offset_by(offset), size);
            effects.push(builder.write(piece, bytes));
            let bytes = builder.read(piece);
            effects.push(builder.store(to.offset_by(offset), size, bytes));
        }
    }

    fn clear(&mut self, object: Pointer, size: u64, effects: &mut Vec<NodeId>) {
        if size > LARGEST_INLINE_COPY {
            return self.call_helper(self.survey.runtime.clear, &[object], size, effects);
        }
        let builder = self.builder();
        for (offset, size) in pieces(size) {
            let zero = builder.number(0);
            effects.push(builder.store(object.offset_by(offset), size, zero));
        }
    }

    /// The helpers call nothing, so they cannot lead back here, and nothing need be kept.
    fn call_helper(
        &mut self,
        helper: GlobalId,
        pointers: &[Pointer],
        size: u64,
        effects: &mut Vec<NodeId>,
    ) {
        let Self { registers, survey, .. } = *self;
        let builder = self.builder();
        for (position, pointer) in pointers.iter().enumerate() {
            let address = pointer.value(builder);
            effects.push(builder.write(registers.argument(position), address));
        }
        effects.push(builder.write(registers.argument(pointers.len()), size as i64));
        effects.push(self.call_state(survey.state_of(helper)));
    }
}

/// The offset and the size of each piece of up to eight bytes.
fn pieces(size: u64) -> impl Iterator<Item = (i64, u64)> {
    (0..size).step_by(8).map(move |offset| (offset as i64, (size - offset).min(8)))
}
