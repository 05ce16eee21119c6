//! Where the object is that an expression names, and how it is read and written.

use super::builder::low_mask;
use super::output::Output;
use super::pointer::Pointer;
use super::translator::Translator;
use crate::c::debug_info::{Storage, Store};
use crate::c::tree::{ExpressionId, ExpressionKind, GlobalId, LocalId};
use crate::c::types::{BitField, Integer, TypeId};
use crate::kernel::{Address, BinaryOp, ByteAddress, NodeId};

/// Where an object is, which C calls an lvalue.
#[derive(Clone, Copy)]
pub enum Place {
    /// A scalar that fills a cell, extended by its sign.
    Cell(Address),
    /// An object that is packed in the bytes at the pointer.
    Bytes(Pointer),
    /// Some bits of the integer at the pointer.
    Bits(Pointer, BitField),
}

impl Translator<'_, '_> {
    /// The place that `id` names. For a record that is only a value, as in `f().x`, it is where
    /// that value is held.
    pub fn place(&mut self, id: ExpressionId) -> Place {
        let expression = &self.tree.expressions[id];
        self.at(expression.tokens, |this| match expression.kind {
            ExpressionKind::Local(local) => this.place_of_local(local),
            ExpressionKind::Global(global) => this.place_of_global(this.tree.resolve(global)),
            ExpressionKind::Dereference(pointer) => Place::Bytes(this.pointer(pointer)),
            ExpressionKind::Member { record, offset, bits } => {
                let pointer = this.address_of(record).offset_by(offset as i64);
                bits.map_or(Place::Bytes(pointer), |bits| Place::Bits(pointer, bits))
            }
            ExpressionKind::Comma(ref operands) => {
                let (&last, earlier) = operands.split_last().expect("a comma has operands");
                let effect = this.effects(earlier);
                Place::Bytes(this.address_of(last).after(this.builder(), effect))
            }
            _ => Place::Bytes(Pointer::computed(this.value(id))),
        })
    }

    pub fn place_of_local(&mut self, local: LocalId) -> Place {
        match self.frame.storage[&local] {
            Storage::Cell(cell) => Place::Cell(cell),
            Storage::Frame(offset) => Place::Bytes(self.in_frame(offset)),
        }
    }

    fn place_of_global(&mut self, global: GlobalId) -> Place {
        let address = self.statics.addresses[&global];
        match address.cell_among(self.statics.cells) {
            Some(cell) if self.analysis.fills_a_cell(self.tree, global) => Place::Cell(cell),
            _ => Place::Bytes(Pointer::constant(address)),
        }
    }

    /// The cell that `id` names, if it is a variable that fills one.
    pub fn cell_of_variable(&mut self, id: ExpressionId) -> Option<Address> {
        let is_variable = matches!(
            self.tree.expressions[id].kind,
            ExpressionKind::Local(_) | ExpressionKind::Global(_)
        );
        if is_variable && let Place::Cell(cell) = self.place(id) { Some(cell) } else { None }
    }

    /// Whether `id` is a local that only its own function can change.
    pub fn is_local_in_a_cell(&mut self, id: ExpressionId) -> bool {
        self.cell_of_variable(id).is_some_and(|cell| cell.0 >= self.statics.cells)
    }

    pub fn address_of(&mut self, id: ExpressionId) -> Pointer {
        self.place(id).pointer()
    }

    pub fn address_of_local(&mut self, local: LocalId) -> Pointer {
        self.place_of_local(local).pointer()
    }

    pub fn value_of_local(&mut self, local: LocalId) -> NodeId {
        let place = self.place_of_local(local);
        self.load(place, self.tree.locals[local].ty)
    }

    /// The value of a pointer, or of a `long` that is added to one, in its parts.
    fn pointer(&mut self, id: ExpressionId) -> Pointer {
        let expressions = &self.tree.expressions;
        let expression = &expressions[id];
        let is_wide = |this: &Self, id: ExpressionId| this.integer(expressions[id].ty).size() == 8;
        self.at(expression.tokens, |this| match expression.kind {
            _ if !is_wide(this, id) => Pointer::computed(this.value(id)),
            ExpressionKind::Number(address) => Pointer::constant(ByteAddress(address)),
            ExpressionKind::AddressOf(place) => this.address_of(place),
            ExpressionKind::Cast(operand) => this.pointer(operand),
            ExpressionKind::Binary(BinaryOp::Add, left, right) => {
                let left = this.pointer(left);
                let right = this.pointer(right);
                left.plus(this.builder(), right)
            }
            ExpressionKind::Binary(BinaryOp::Mul, index, size)
                if let ExpressionKind::Number(size) = expressions[size].kind =>
            {
                let index = this.value(index);
                Pointer::scaled(this.builder(), index, size)
            }
            _ => Pointer::computed(this.value(id)),
        })
    }

    /// The same place of an `integer`, evaluated by `effects` if need be, so that it can be used
    /// more than once.
    pub fn reusable_place(
        &mut self,
        place: Place,
        integer: Integer,
        effects: &mut Vec<NodeId>,
    ) -> Place {
        if self.is_reusable(place, integer) {
            return place;
        }
        place.map_term(|term| self.reusable(term, effects))
    }

    /// The same for just one load or store. That of a whole cell evaluates its address only once.
    pub fn place_for_one_access(
        &mut self,
        place: Place,
        integer: Integer,
        effects: &mut Vec<NodeId>,
    ) -> Place {
        if place.is_a_cell(integer) { place } else { self.reusable_place(place, integer, effects) }
    }

    /// An access within one cell needs the address only two or three times. If that is a short
    /// formula, repeating it is better than a write to a temporary: the optimiser computes it once.
    pub fn is_reusable(&mut self, place: Place, integer: Integer) -> bool {
        let term = place.pointer().term;
        place.is_within_a_cell(integer)
            && term.is_none_or(|term| self.builder().is_short_formula(term))
    }

    /// The value of type `ty` at `place`.
    pub fn load(&mut self, place: Place, ty: TypeId) -> NodeId {
        let low_bytes = self.load_low_bytes(place, ty);
        let integer = self.integer(ty);
        match place {
            Place::Bytes(_) => self.builder().wrap(low_bytes, integer),
            Place::Cell(_) | Place::Bits(..) => low_bytes,
        }
    }

    /// A value whose low bytes are those of the value of type `ty` at `place`.
    pub fn load_low_bytes(&mut self, place: Place, ty: TypeId) -> NodeId {
        let Some(integer) = self.tree.types.scalar(ty) else {
            return place.pointer().value(self.builder());
        };
        let mut effects = Vec::new();
        let place = self.place_for_one_access(place, integer, &mut effects);
        let builder = self.builder();
        let value = match place {
            Place::Cell(cell) => builder.read(cell),
            Place::Bytes(pointer) => builder.load(pointer, integer.size()),
            Place::Bits(pointer, bits) => {
                let whole = builder.load(pointer, integer.size());
                let lowered = builder.binary(whole, BinaryOp::Ushr, i64::from(bits.first));
                builder.extend(lowered, bits.width, integer.is_signed())
            }
        };
        builder.after(effects, value)
    }

    /// The effect of storing the low bytes of `value` as a `ty`. Unless the place is a whole cell, it
    /// and the value must be reusable.
    pub fn store(&mut self, place: Place, ty: TypeId, mut value: NodeId) -> NodeId {
        let size = self.size_of(ty);
        let (pointer, bits) = match place {
            Place::Cell(cell) => return self.builder().write(cell, value),
            Place::Bytes(pointer) if size == 8 && pointer.is_a_cell() => {
                return self.builder().store(pointer, size, value);
            }
            Place::Bytes(pointer) => (pointer, None),
            Place::Bits(pointer, bits) => (pointer, Some(bits)),
        };
        let mut effects = Vec::new();
        if let Some(bits) = bits {
            let builder = self.builder();
            let whole = builder.load(pointer, size);
            let raised = builder.binary(value, BinaryOp::Shl, i64::from(bits.first));
            let mask = builder.number(low_mask(bits.width) << bits.first);
            let merged = builder.merge(whole, raised, mask);
            value = self.save(merged, &mut effects);
        }
        let Output { builder, info, .. } = &mut *self.output;
        let store = builder.store(pointer, size, value);
        let meaning = Store { address: pointer.value(builder), ty, bits };
        info.stores.extend(builder.writes_in(store).map(|write| (write, meaning)));
        effects.push(store);
        builder.sequence(effects)
    }
}

impl Place {
    /// Whether an `integer` here is one whole cell, so that an access evaluates its operands once.
    fn is_a_cell(self, integer: Integer) -> bool {
        match self {
            Self::Cell(_) => true,
            Self::Bytes(pointer) => integer.size() == 8 && pointer.is_a_cell(),
            Self::Bits(..) => false,
        }
    }

    /// Whether an `integer` here is sure not to run over into a second cell.
    pub fn is_within_a_cell(self, integer: Integer) -> bool {
        match self {
            Self::Cell(_) => true,
            Self::Bytes(pointer) => pointer.is_within_a_cell(integer.size()),
            Self::Bits(..) => false,
        }
    }

    /// The same place, with another node for the computed part of its address.
    pub fn map_term(mut self, new: impl FnOnce(NodeId) -> NodeId) -> Self {
        if let Self::Bytes(pointer) | Self::Bits(pointer, _) = &mut self {
            pointer.term = pointer.term.map(new);
        }
        self
    }

    fn pointer(self) -> Pointer {
        match self {
            Self::Bytes(pointer) | Self::Bits(pointer, _) => pointer,
            // Only another file's mistaken declaration of a scalar leads here.
            Self::Cell(cell) => Pointer::constant(ByteAddress::of_cell(cell.0.into())),
        }
    }
}
