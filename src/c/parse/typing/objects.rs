//! The first values of objects: bytes for globals, and assignments for locals.

use rustc_hash::FxHashMap;

use super::constants::Constant;
use super::initialisers::{Initialiser, Slot};
use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::*;
use crate::c::types::{Integer, TypeId, from_little_endian};

/// A short initialiser can reach far into an array, so a unit's initialisers have a limit in all.
const MAX_INITIALISER_MIB: u64 = 128;

impl Typer<'_> {
    /// A string literal with these `units`, and a 0 after them.
    pub fn string(&mut self, units: &[i64], unit: Integer, at: TokenRange) -> Result<ExpressionId> {
        let element = self.integer(unit);
        let ty = self.fixed_array(element, units.len() as u64 + 1, at)?;
        let bytes_of = |value: &i64| value.to_le_bytes().into_iter().take(unit.size() as usize);
        let bytes = units.iter().chain([&0]).flat_map(bytes_of).collect();
        Ok(self.literal(ty, Object { bytes, ..Object::default() }, at))
    }

    /// A compound literal, which lasts for the whole run or else for the call.
    pub fn compound_literal(
        &mut self,
        ty: TypeId,
        initialiser: &Initialiser,
        is_static: bool,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        if is_static {
            let object = self.object_from(initialiser)?;
            return Ok(self.literal(ty, object, at));
        }
        let local = self.add_local(None, ty, at);
        let operands =
            vec![self.initialise_local(local, ty, initialiser, at)?, self.local(local, at)];
        Ok(self.add(ExpressionKind::Comma(operands), ty, at))
    }

    fn literal(&mut self, ty: TypeId, object: Object, at: TokenRange) -> ExpressionId {
        let global = self.add_global(None, ty, at);
        self.define(global, ty, Definition::Object(object), at);
        self.add(ExpressionKind::Global(global), ty, at)
    }

    /// The expression that gives a local its first value. The initialiser has completed `ty`.
    pub fn initialise_local(
        &mut self,
        local: LocalId,
        ty: TypeId,
        initialiser: &Initialiser,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        self.tree.locals[local].ty = ty;
        let size = self.require_size(ty, at)?;
        let mut assignments = Vec::new();
        let mut given_bytes = 0;
        let mut first_slots = FxHashMap::default();
        for (slot, mut value) in initialiser.values() {
            let tokens = self.tokens_of(value);
            let part_size = if slot.bits.is_none() { self.require_size(slot.ty, at)? } else { 0 };
            if slot.offset + part_size > size || slot.bits.is_some() && slot.offset >= size {
                let message = "only a static object can have values for a flexible array member";
                return Err(self.error(tokens, message));
            }
            given_bytes += part_size;
            // The later elements of a range are copies of the first.
            let first = *first_slots.entry(value).or_insert(slot);
            if first.offset != slot.offset {
                value = self.part_of(local, first);
            }
            let target = self.part_of(local, slot);
            assignments.push(self.add(ExpressionKind::Assign { target, value }, slot.ty, tokens));
        }
        let initialise = Initialise { local, clears: given_bytes != size, assignments };
        let void = self.void();
        Ok(self.add(ExpressionKind::Initialise(initialise), void, at))
    }

    fn part_of(&mut self, local: LocalId, slot: Slot) -> ExpressionId {
        let Slot { ty, offset, bits } = slot;
        let at = TokenRange::single(self.tree.locals[local].scope.first);
        let whole = self.local(local, at);
        if self.type_of(whole) == ty {
            return whole;
        }
        self.add(ExpressionKind::Member { record: whole, offset, bits }, ty, at)
    }

    /// Defines an object that lasts for the whole run. The initialiser has completed `ty`.
    pub fn initialise_global(
        &mut self,
        global: GlobalId,
        name: Name,
        ty: TypeId,
        initialiser: &Initialiser,
    ) -> Result<()> {
        self.claim_definition(global, name)?;
        let object = self.object_from(initialiser)?;
        self.define(global, ty, Definition::Object(object), name.at);
        self.bind(name, Meaning::Global(global, ty))
    }

    /// Evaluates the initialiser of an object that lasts for the whole run.
    fn object_from(&mut self, initialiser: &Initialiser) -> Result<Object> {
        let mut object = Object::default();
        let mut evaluations = FxHashMap::default();
        for (slot, value) in initialiser.values() {
            let at = self.tokens_of(value);
            match *evaluations.entry(value).or_insert_with(|| self.evaluate(value)) {
                Ok(constant) => self.write(&mut object, slot, constant, at)?,
                Err(culprit) => match *self.kind_of(culprit) {
                    ExpressionKind::Unsupported(_) => {
                        object.unsupported = object.unsupported.or(Some(culprit))
                    }
                    ExpressionKind::Global(literal) if culprit == value => {
                        self.copy_literal(&mut object, slot, literal, value)?;
                    }
                    _ => return Err(self.not_constant(culprit)),
                },
            }
        }
        Ok(object)
    }

    /// Puts `constant` into the bits of `slot`.
    fn write(
        &mut self,
        object: &mut Object,
        slot: Slot,
        constant: Constant,
        at: TokenRange,
    ) -> Result<()> {
        let size = self.require_size(slot.ty, at)?;
        let (first, width) =
            slot.bits.map_or((0, 8 * size as u32), |bits| (bits.first, bits.width));
        let mask = u64::MAX >> (64 - width) << first;
        let bits = (constant.value as u64) << first & mask;
        let bytes = self.bytes_at(object, slot.offset, (first + width).div_ceil(8).into(), at)?;
        let merged = from_little_endian(bytes) as u64 & !mask | bits;
        bytes.copy_from_slice(&merged.to_le_bytes()[..bytes.len()]);
        if let Some(target) = constant.base {
            if slot.bits.is_some() {
                return Err(self.error(at, "an address cannot be the first value of a bit-field"));
            }
            object.relocations.push(Relocation {
                offset: slot.offset,
                size,
                target,
                written_at: at,
            });
        }
        Ok(())
    }

    /// GNU C takes a compound literal as the constant value of a record.
    fn copy_literal(
        &mut self,
        object: &mut Object,
        slot: Slot,
        literal: GlobalId,
        value: ExpressionId,
    ) -> Result<()> {
        let Global { name: None, definition: Definition::Object(source), .. } =
            &self.tree.globals[literal]
        else {
            return Err(self.not_constant(value));
        };
        let Object { bytes, relocations, unsupported } = source.clone();
        let at = self.tokens_of(value);
        self.bytes_at(object, slot.offset, bytes.len() as u64, at)?.copy_from_slice(&bytes);
        let moved = |it: Relocation| Relocation { offset: slot.offset + it.offset, ..it };
        object.relocations.extend(relocations.into_iter().map(moved));
        object.unsupported = object.unsupported.or(unsupported);
        Ok(())
    }

    /// Some bytes of `object`, which grows to have them.
    fn bytes_at<'o>(
        &mut self,
        object: &'o mut Object,
        offset: u64,
        size: u64,
        at: TokenRange,
    ) -> Result<&'o mut [u8]> {
        let end = offset + size;
        if let Some(growth) = end.checked_sub(object.bytes.len() as u64) {
            self.charge_memory(growth, at)?;
            object.bytes.resize(end as usize, 0);
        }
        Ok(&mut object.bytes[offset as usize..end as usize])
    }

    /// Counts `bytes` against the limit on the unit's strings and initialisers.
    pub fn charge_memory(&mut self, bytes: u64, at: TokenRange) -> Result<()> {
        self.initialiser_bytes = self.initialiser_bytes.saturating_add(bytes);
        if self.initialiser_bytes > MAX_INITIALISER_MIB << 20 {
            let message = format!(
                "the strings and initialisers of this file are over the limit of {MAX_INITIALISER_MIB} MiB"
            );
            return Err(self.error(at, message));
        }
        Ok(())
    }
}
