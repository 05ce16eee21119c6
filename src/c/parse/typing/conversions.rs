//! Conversions: from places to values, the promotions, and casts.

use super::typer::{Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{ExpressionId, ExpressionKind};
use crate::c::types::{BitField, Integer, Type, TypeId};

impl Typer<'_> {
    /// An expression as an operand: an array or a function becomes its address.
    pub fn rvalue(&mut self, expression: ExpressionId) -> ExpressionId {
        let (ty, at) = (self.type_of(expression), self.tokens_of(expression));
        match self.tree.types[ty] {
            Type::Array { element, .. } => self.address_as(expression, element, at),
            Type::Function(_) => self.address_as(expression, ty, at),
            Type::Floating { .. } if !self.is_unsupported(expression) => {
                self.floating_point(ty, at)
            }
            _ => expression,
        }
    }

    /// The value of an expression that is tested for truth.
    pub fn condition(&mut self, expression: ExpressionId) -> Result<ExpressionId> {
        let value = self.rvalue(expression);
        match self.shape_of(value) {
            Type::Integer(_) | Type::Pointer(_) => Ok(value),
            _ => self.integer_rvalue(value),
        }
    }

    /// The promoted value of an expression that must be an integer.
    pub fn integer_rvalue(&mut self, expression: ExpressionId) -> Result<ExpressionId> {
        let value = self.promote(expression);
        match self.shape_of(value) {
            Type::Integer(_) => Ok(value),
            Type::Floating { .. } => {
                let int = self.integer(Integer::Int);
                Ok(self.floating_point(int, self.tokens_of(value)))
            }
            _ => Err(self.wrong_type(value, "an integer")),
        }
    }

    /// The value of an expression, as an `int` if it is a narrower integer.
    pub fn promote(&mut self, expression: ExpressionId) -> ExpressionId {
        let value = self.rvalue(expression);
        let Type::Integer(integer) = *self.shape_of(value) else { return value };
        let width = self.bit_field(value).map_or(8 * integer.size(), |bits| bits.width.into());
        if width >= 32 {
            return value;
        }
        let int = self.integer(Integer::Int);
        self.convert_scalar(value, int)
    }

    /// The bit-field whose value an expression has.
    pub(super) fn bit_field(&self, expression: ExpressionId) -> Option<BitField> {
        match *self.kind_of(expression) {
            ExpressionKind::Member { bits, .. } => bits,
            ExpressionKind::Assign { target, .. } => self.bit_field(target),
            ExpressionKind::Update(update) => self.bit_field(update.target),
            ExpressionKind::Comma(ref operands) => self.bit_field(*operands.last()?),
            _ => None,
        }
    }

    /// The type that the usual arithmetic conversions give to two promoted values, if both are numbers.
    pub(super) fn common_type(
        &mut self,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Option<TypeId> {
        let common = match (self.shape_of(left), self.shape_of(right)) {
            (&Type::Integer(left), &Type::Integer(right)) => Type::Integer(common(left, right)),
            (&Type::Floating { size: left }, &Type::Floating { size: right }) => {
                Type::Floating { size: left.max(right) }
            }
            (floating @ Type::Floating { .. }, Type::Integer(_))
            | (Type::Integer(_), floating @ Type::Floating { .. }) => floating.clone(),
            _ => return None,
        };
        Some(self.tree.types.id_of(common))
    }

    /// Converts as an assignment or a cast does. Any integer or pointer converts to any other.
    pub fn convert(&mut self, expression: ExpressionId, ty: TypeId) -> Result<ExpressionId> {
        let value = self.rvalue(expression);
        let at = self.tokens_of(value);
        match (self.shape_of(value), &self.tree.types[ty]) {
            _ if self.type_of(value) == ty => Ok(value),
            (_, Type::Void) => Ok(self.add(ExpressionKind::Cast(value), ty, at)),
            (Type::Integer(_) | Type::Pointer(_), Type::Integer(_) | Type::Pointer(_)) => {
                Ok(self.convert_scalar(value, ty))
            }
            (Type::Floating { .. }, Type::Integer(_) | Type::Floating { .. })
            | (Type::Integer(_), Type::Floating { .. }) => Ok(self.floating_point(ty, at)),
            _ => Err(self.wrong_type(value, &format!("`{}`", self.spell(ty)))),
        }
    }

    /// Converts a value that is an integer or a pointer to another such type.
    pub(super) fn convert_scalar(&mut self, value: ExpressionId, ty: TypeId) -> ExpressionId {
        if self.type_of(value) == ty {
            return value;
        }
        self.add_folded(ExpressionKind::Cast(value), ty, self.tokens_of(value))
    }

    /// `(ty) operand`.
    pub fn cast(
        &mut self,
        operand: ExpressionId,
        ty: TypeId,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let mut converted = self.convert(operand, ty)?;
        // Even a cast that changes nothing makes a place or a bit-field into a plain value.
        if converted == operand && self.tree.types.scalar(ty).is_some() {
            converted = self.add_folded(ExpressionKind::Cast(operand), ty, at);
        }
        self.tree.expressions[converted].tokens = at;
        Ok(converted)
    }

    fn is_unsupported(&self, expression: ExpressionId) -> bool {
        matches!(self.kind_of(expression), ExpressionKind::Unsupported(_))
    }
}

/// The common type of two promoted integers.
fn common(left: Integer, right: Integer) -> Integer {
    use Integer::*;
    let either_is = |integer| left == integer || right == integer;
    // A `long long` is no wider than an `unsigned long`, so it cannot hold all its values.
    if either_is(LongLong) && either_is(UnsignedLong) {
        return UnsignedLongLong;
    }
    let by_rank = [UnsignedLongLong, LongLong, UnsignedLong, Long, UnsignedInt];
    by_rank.into_iter().find(|&integer| either_is(integer)).unwrap_or(Int)
}
