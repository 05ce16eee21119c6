//! Assignments, `++` and `--`, and the first values of locals.
//!
//! C leaves the order open, and old programs depend on what gcc does. So the value is evaluated
//! before the place, unless it is just a call.

use super::arithmetic::works_on_low_bytes;
use super::conversion::conversion_is_free;
use super::places::Place;
use super::translator::Translator;
use crate::c::tree::{ExpressionId, ExpressionKind, Initialise, Update};
use crate::c::types::{Integer, TypeId};
use crate::kernel::NodeId;

/// Whether the value of an assignment is used, or only its effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Effect,
}

impl Translator<'_, '_> {
    /// `target = source`.
    pub fn assign(&mut self, target: ExpressionId, source: ExpressionId, wanted: Wanted) -> NodeId {
        let ty = self.tree.expressions[target].ty;
        let mut effects = Vec::new();
        let Some(integer) = self.tree.types.scalar(ty) else {
            let address = self.assign_record(target, source, &mut effects);
            return self.effects_then(effects, address, wanted);
        };
        if let Some(cell) = self.cell_of_variable(target) {
            effects.push(self.evaluate_into(cell, source));
            let stored = self.builder().read(cell);
            return self.effects_then(effects, stored, wanted);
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
        // The temporary is not needed if nothing has a side effect and the value is used only once.
        let is_read_once = wanted == Wanted::Effect && place.is_within_a_cell(integer);
        if is_read_once
            && !self.builder().has_side_effects(value)
            && self.is_reusable(place, integer)
        {
            return self.store(place, ty, value);
        }
        let place = self.place_for_one_access(place, integer, &mut effects);
        self.finish_assignment(effects, place, ty, saved, wanted)
    }

    /// `target op= operand`, `++` or `--`.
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
        if self.builder().has_side_effects(operand) {
            operand = self.save(operand, &mut effects);
        }
        let place = self.place(update.target);
        let place = self.reusable_place(place, integer, &mut effects);
        let mut old = self.load(place, ty);
        let yields_old = update.yields_old_value && wanted == Wanted::Value;
        if yields_old {
            old = self.save(old, &mut effects);
        }

        let left = self.builder().convert(old, integer, working);
        let mut new = self.operate(left, update.op, operand, working);
        // The conversion back drops the bits of an overflow, unless it is free or tests for 0.
        if works_on_low_bytes(update.op)
            && (conversion_is_free(working, integer) || integer == Integer::Bool)
        {
            new = self.builder().wrap(new, working);
        }
        new = self.builder().convert(new, working, integer);
        if !matches!(place, Place::Cell(_)) {
            new = self.reusable(new, &mut effects);
        }
        if yields_old {
            effects.push(self.store(place, ty, new));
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
        effects.push(self.store(place, ty, value));
        let is_signed = self.integer(ty).is_signed();
        let stored = match place {
            Place::Cell(cell) => self.builder().read(cell),
            Place::Bytes(_) => value,
            Place::Bits(_, bits) => self.builder().extend(value, bits.width, is_signed),
        };
        self.effects_then(effects, stored, wanted)
    }

    /// `effects`, and then `value` if that is wanted.
    fn effects_then(&mut self, effects: Vec<NodeId>, value: NodeId, wanted: Wanted) -> NodeId {
        match wanted {
            Wanted::Effect => self.builder().sequence(effects),
            Wanted::Value => self.builder().after(effects, value),
        }
    }

    /// The effect of giving a local its first value.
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
}
