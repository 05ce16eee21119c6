//! The expressions that name an object, and their addresses.

use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{ExpressionId, ExpressionKind, LocalId, Meaning};
use crate::c::types::{Type, TypeId};
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

impl Typer<'_> {
    /// The variable, function or enumerator that `name` means.
    pub fn named(&mut self, name: Name) -> Result<ExpressionId> {
        let Name { text, at } = name;
        match self.scopes.meaning(text) {
            Some(Meaning::Global(global, ty)) => {
                Ok(self.add(ExpressionKind::Global(global), ty, at))
            }
            Some(Meaning::Local(local)) => Ok(self.local(local, at)),
            Some(Meaning::VariableArray(pointer)) => {
                let pointer = self.local(pointer, at);
                self.dereference(pointer, at)
            }
            Some(Meaning::Enumerator(value, ty)) => {
                Ok(self.add(ExpressionKind::Number(value), ty, at))
            }
            Some(Meaning::Typedef(_) | Meaning::Tag(_)) => {
                Err(self.error(at, format!("`{text}` is a type, but a value is needed here")))
            }
            None => Err(self.error(at, format!("`{text}` is not declared"))),
        }
    }

    pub(super) fn local(&mut self, local: LocalId, at: TokenRange) -> ExpressionId {
        self.add(ExpressionKind::Local(local), self.tree.locals[local].ty, at)
    }

    /// `*pointer`.
    pub fn dereference(&mut self, pointer: ExpressionId, at: TokenRange) -> Result<ExpressionId> {
        let pointer = self.rvalue(pointer);
        let Type::Pointer(target) = *self.shape_of(pointer) else {
            return Err(self.wrong_type(pointer, "a pointer"));
        };
        Ok(self.add(ExpressionKind::Dereference(pointer), target, at))
    }

    /// `array[index]`, which may as well be written `index[array]`.
    pub fn element(
        &mut self,
        array: ExpressionId,
        index: ExpressionId,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let (array, index) = (self.rvalue(array), self.rvalue(index));
        let address = match (self.shape_of(array), self.shape_of(index)) {
            (Type::Pointer(_), _) => {
                let index = self.integer_rvalue(index)?;
                self.binary(BinaryOp::Add, array, index)?
            }
            (_, Type::Pointer(_)) => self.binary(BinaryOp::Add, array, index)?,
            _ => return Err(self.wrong_type(array, "an array or a pointer")),
        };
        self.tree.expressions[address].tokens = at;
        self.dereference(address, at)
    }

    /// `record.name`.
    pub fn member(&mut self, record: ExpressionId, name: Name) -> Result<ExpressionId> {
        let ty = self.type_of(record);
        let Type::Record(_) = self.tree.types[ty] else {
            return Err(self.wrong_type(record, "a struct or a union"));
        };
        let member =
            self.tree.types.member(ty, name.text).ok_or_else(|| self.no_member(ty, name))?;
        let kind = ExpressionKind::Member { record, offset: member.offset, bits: member.bits };
        Ok(self.add(kind, member.ty, self.tokens_of(record).to(name.at)))
    }

    pub(super) fn no_member(&self, ty: TypeId, name: Name) -> Diagnostic {
        let state = if self.tree.types.size(ty).is_none() { "is incomplete, so it " } else { "" };
        self.error(name.at, format!("`{}` {state}has no member `{}`", self.spell(ty), name.text))
    }

    /// `&place`.
    pub fn address_of(&mut self, place: ExpressionId, at: TokenRange) -> Result<ExpressionId> {
        if !self.is_place(place) {
            return Err(self.error(at, "this has no address, as it is not an object"));
        }
        if self.bit_field(place).is_some() {
            return Err(self.error(at, "a bit-field has no address"));
        }
        Ok(self.address_as(place, self.type_of(place), at))
    }

    /// The address of `place`, as a pointer to `target`.
    pub(super) fn address_as(
        &mut self,
        place: ExpressionId,
        target: TypeId,
        at: TokenRange,
    ) -> ExpressionId {
        let ty = self.pointer_to(target);
        match *self.kind_of(place) {
            // `&*` cancels out, and reads nothing.
            ExpressionKind::Dereference(pointer) => {
                self.add_folded(ExpressionKind::Cast(pointer), ty, at)
            }
            _ => self.add(ExpressionKind::AddressOf(place), ty, at),
        }
    }

    pub(super) fn is_place(&self, expression: ExpressionId) -> bool {
        match self.kind_of(expression) {
            ExpressionKind::Global(_)
            | ExpressionKind::Local(_)
            | ExpressionKind::Dereference(_)
            | ExpressionKind::Member { .. } => true,
            // Of all commas, only a compound literal names an object. It starts with `Initialise`.
            ExpressionKind::Comma(operands) => {
                matches!(self.kind_of(operands[0]), ExpressionKind::Initialise(_))
            }
            _ => false,
        }
    }
}
