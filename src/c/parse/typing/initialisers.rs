//! Which part of an object each value of an initialiser is for.
//!
//! Within one pair of braces, a [`Path`] leads from the braces' object to the part that is next.
//! A designator sets the path. A value that does not suit an array or a record goes to its first
//! part, which is how inner braces can be left out. After each value, the path moves on to the
//! next part, and leaves each aggregate that is full.

use std::collections::BTreeMap;
use std::ops::Range;

use super::derived_types::MAX_SIZE;
use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{Definition, ExpressionId, ExpressionKind};
use crate::c::types::{BitField, Type, TypeId, from_little_endian};

/// About how much memory it takes to hold one value of an initialiser.
const BYTES_PER_VALUE: u64 = 64;

/// An object that is being initialised, or a part of it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub ty: TypeId,
    pub offset: u64,
    pub bits: Option<BitField>,
}

impl Slot {
    pub fn whole(ty: TypeId) -> Self {
        Self { ty, offset: 0, bits: None }
    }

    fn first_bit(self) -> u64 {
        8 * self.offset + self.bits.map_or(0, |bits| bits.first.into())
    }
}

/// The values that an initialiser has given so far.
#[derive(Default)]
pub struct Initialiser {
    /// Each has been converted to its slot's type. The key is the slot's first bit. The elements
    /// of a range share one expression, which is to be evaluated only once.
    values: BTreeMap<u64, (Slot, ExpressionId)>,
}

impl Initialiser {
    /// The values in the order of their addresses.
    pub(super) fn values(&self) -> impl Iterator<Item = (Slot, ExpressionId)> {
        self.values.values().copied()
    }
}

/// The way from the object of a pair of braces to one of its parts.
pub struct Path {
    /// Each aggregate on the way, with the index of the part that is taken. It is never empty.
    steps: Vec<(Slot, u64)>,
    /// How many parts of the outermost aggregate have been reached.
    pub length: u64,
}

impl Path {
    pub fn new(object: Slot) -> Self {
        Self { steps: vec![(object, 0)], length: 0 }
    }

    /// Goes back to the outermost aggregate, for a new list of designators.
    pub fn restart(&mut self) {
        self.steps.truncate(1);
    }

    fn last(&mut self) -> &mut (Slot, u64) {
        self.steps.last_mut().expect("a path is never empty")
    }
}

impl Typer<'_> {
    /// The part that `path` leads to. There is none past the end of its object.
    pub fn slot_at(&self, path: &mut Path) -> Option<Slot> {
        let (outer, index) = *path.last();
        match self.tree.types[outer.ty] {
            Type::Array { element, length } => {
                let offset = outer.offset + index.checked_mul(self.tree.types.size(element)?)?;
                (index < length.unwrap_or(u64::MAX)).then_some(Slot {
                    ty: element,
                    offset,
                    bits: None,
                })
            }
            Type::Record(_) => {
                let member = self.tree.types.layout(outer.ty)?.members.get(index as usize)?;
                Some(Slot {
                    ty: member.ty,
                    offset: outer.offset + member.offset,
                    bits: member.bits,
                })
            }
            // A scalar may have braces too.
            _ => (index == 0).then_some(outer),
        }
    }

    /// Leads `path` into the part that it has reached.
    pub fn enter_part(&self, path: &mut Path) {
        if let Some(slot) = self.slot_at(path) {
            path.steps.push((slot, 0));
        }
    }

    /// Moves `path` past the part that it has reached.
    pub fn next_part(&self, path: &mut Path) {
        path.length = path.length.max(path.steps[0].1 + 1);
        loop {
            let (outer, index) = path.last();
            *index = match self.tree.types.layout(outer.ty) {
                Some(layout) if self.is_union(outer.ty) => layout.members.len() as u64,
                _ => *index + 1,
            };
            if path.steps.len() == 1 || self.slot_at(path).is_some() {
                return;
            }
            path.steps.pop();
        }
    }

    fn is_union(&self, ty: TypeId) -> bool {
        matches!(self.tree.types[ty], Type::Record(record) if self.tree.types[record].is_union)
    }

    /// The designator `[index]`.
    pub fn select_element(&self, path: &mut Path, index: i64, at: TokenRange) -> Result<()> {
        let (array, selected) = path.last();
        let Type::Array { element, length } = self.tree.types[array.ty] else {
            return Err(self.error(at, format!("`{}` has no elements", self.spell(array.ty))));
        };
        if index < 0 || length.is_some_and(|length| index as u64 >= length) {
            let message = format!("`{}` has no element {index}", self.spell(array.ty));
            return Err(self.error(at, message));
        }
        *selected = index as u64;
        self.check_size(selected.saturating_mul(self.require_size(element, at)?.max(1)), at)
    }

    /// The designator `.name`, which leads through any anonymous members.
    pub fn select_member(&self, path: &mut Path, name: Name) -> Result<()> {
        loop {
            let (record, selected) = path.last();
            let missing = || self.no_member(record.ty, name);
            let layout = self.tree.types.layout(record.ty).ok_or_else(missing)?;
            let index = *layout.indexes.get(name.text).ok_or_else(missing)?;
            *selected = index as u64;
            if layout.members[index].name.is_some() {
                return Ok(());
            }
            self.enter_part(path);
        }
    }

    /// Forgets the values within `slot`, which is about to get new ones.
    pub fn clear_slot(&self, initialiser: &mut Initialiser, slot: Slot) {
        let mut stale = self.bits_of(slot);
        // A scalar that reaches into the slot was for another member of a union.
        if let Some((_, &(earlier, _))) = initialiser.values.range(..stale.start).next_back()
            && self.tree.types.scalar(earlier.ty).is_some()
            && self.bits_of(earlier).end > stale.start
        {
            stale.start = earlier.first_bit();
        }
        initialiser.values.extract_if(stale, |_, _| true).for_each(drop);
    }

    /// The bits that `slot` takes in its object. An array without a length may take all the rest.
    fn bits_of(&self, slot: Slot) -> Range<u64> {
        let size = self.tree.types.size(slot.ty).unwrap_or(MAX_SIZE);
        let width = slot.bits.map_or(8 * size, |bits| bits.width.into());
        slot.first_bit()..slot.first_bit() + width
    }

    /// Gives `value` to the part that `path` leads to, or to the first part of it that it suits.
    /// As in gcc, a value past the end of the object is dropped.
    pub fn initialise_next(
        &mut self,
        initialiser: &mut Initialiser,
        path: &mut Path,
        value: ExpressionId,
    ) -> Result<()> {
        while let Some(slot) = self.slot_at(path) {
            let is_aggregate =
                matches!(self.tree.types[slot.ty], Type::Array { .. } | Type::Record(_));
            let is_same_record =
                self.tree.types.layout(slot.ty).is_some() && self.type_of(value) == slot.ty;
            if !is_aggregate || is_same_record || self.is_string_for(slot.ty, value) {
                return self.initialise_slot(initialiser, slot, value).map(drop);
            }
            self.enter_part(path);
        }
        Ok(())
    }

    /// Gives `value` to all of `slot`. Returns the number of elements that a string has, or else 1.
    pub fn initialise_slot(
        &mut self,
        initialiser: &mut Initialiser,
        slot: Slot,
        value: ExpressionId,
    ) -> Result<u64> {
        self.clear_slot(initialiser, slot);
        let at = self.tokens_of(value);
        let Some(bytes) = self.string_for(slot.ty, value).map(<[u8]>::to_vec) else {
            let value = self.convert(value, slot.ty)?;
            initialiser.values.insert(slot.first_bit(), (slot, value));
            return Ok(1);
        };
        self.charge_memory(BYTES_PER_VALUE * bytes.len() as u64, at)?;
        let mut path = Path::new(slot);
        let mut rest = &bytes[..];
        while let Some(element) = self.slot_at(&mut path)
            && let Type::Integer(integer) = self.tree.types[element.ty]
            && let Some(unit) = rest.split_off(..integer.size() as usize)
        {
            let unit = self.number(integer.convert(from_little_endian(unit)), integer, at);
            initialiser.values.insert(element.first_bit(), (element, unit));
            self.next_part(&mut path);
        }
        Ok(path.length)
    }

    /// Whether `value` is a string literal that can fill an `array`.
    pub fn is_string_for(&self, array: TypeId, value: ExpressionId) -> bool {
        self.string_for(array, value).is_some()
    }

    fn string_for(&self, array: TypeId, value: ExpressionId) -> Option<&[u8]> {
        let unit_size = |array| match self.tree.types[array] {
            Type::Array { element, .. } => match self.tree.types[element] {
                Type::Integer(integer) => Some(integer.size()),
                _ => None,
            },
            _ => None,
        };
        let ExpressionKind::Global(global) = *self.kind_of(value) else { return None };
        let global = &self.tree.globals[global];
        let Definition::Object(object) = &global.definition else { return None };
        (global.name.is_none() && unit_size(array)? == unit_size(global.ty)?)
            .then_some(&object.bytes)
    }

    /// Copies the values of `last` to the `count` elements before it, for GNU C's `[low ... high]`.
    pub fn repeat_element(
        &mut self,
        initialiser: &mut Initialiser,
        last: Slot,
        count: u64,
        at: TokenRange,
    ) -> Result<()> {
        let size = self.require_size(last.ty, at)?;
        let values: Vec<_> =
            initialiser.values.range(self.bits_of(last)).map(|(_, &it)| it).collect();
        self.charge_memory(count.saturating_mul(BYTES_PER_VALUE * values.len().max(1) as u64), at)?;
        for distance in (1..=count).map(|index| index * size) {
            self.clear_slot(initialiser, Slot { offset: last.offset - distance, ..last });
            for &(slot, value) in &values {
                let copy = Slot { offset: slot.offset - distance, ..slot };
                initialiser.values.insert(copy.first_bit(), (copy, value));
            }
        }
        Ok(())
    }
}
