//! The operators that compute a value and change nothing.

use super::typer::{Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{ExpressionId, ExpressionKind};
use crate::c::types::{Integer, Type, TypeId};
use crate::kernel::{BinaryOp, Logic, UnaryOp};
use crate::source::Diagnostic;

impl Typer<'_> {
    /// `!operand`, `-operand` or `~operand`.
    pub fn unary(
        &mut self,
        op: UnaryOp,
        operand: ExpressionId,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let (operand, ty) = if op == UnaryOp::Not {
            (self.condition(operand)?, self.integer(Integer::Int))
        } else {
            let operand = self.unary_plus(operand)?;
            (operand, self.type_of(operand))
        };
        Ok(self.add_operator(ExpressionKind::Unary(op, operand), ty, at))
    }

    /// The count of ones, trailing zeros or leading zeros in `operand`, taken as an `integer`.
    pub fn count_bits(
        &mut self,
        op: UnaryOp,
        operand: ExpressionId,
        integer: Integer,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let ty = self.integer(integer);
        let wide = self.integer(Integer::UnsignedLong);
        let int = self.integer(Integer::Int);
        let operand = self.convert(operand, ty)?;
        let operand = self.convert_scalar(operand, wide);
        let count = self.add_folded(ExpressionKind::Unary(op, operand), wide, at);
        let count = self.convert_scalar(count, int);
        if op != UnaryOp::Clz || integer.size() == 8 {
            return Ok(count);
        }
        let added_zeros = self.number(32, Integer::Int, at);
        self.binary(BinaryOp::Sub, count, added_zeros)
    }

    /// `+operand`.
    pub fn unary_plus(&mut self, operand: ExpressionId) -> Result<ExpressionId> {
        match self.shape_of(operand) {
            Type::Floating { .. } => Ok(self.rvalue(operand)),
            _ => self.integer_rvalue(operand),
        }
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Result<ExpressionId> {
        let at = self.tokens_of(left).to(self.tokens_of(right));
        let (left, right) = (self.promote(left), self.promote(right));
        let is_sum = matches!(op, BinaryOp::Add | BinaryOp::Sub);
        let (left, right) = match (self.shape_of(left), self.shape_of(right)) {
            (&Type::Pointer(target), Type::Integer(_)) if is_sum => {
                (left, self.bytes_for(right, target)?)
            }
            (Type::Integer(_), &Type::Pointer(target)) if op == BinaryOp::Add => {
                (right, self.bytes_for(left, target)?)
            }
            (&Type::Pointer(target), Type::Pointer(_)) if op == BinaryOp::Sub => {
                return self.difference(left, right, target, at);
            }
            (Type::Pointer(_), Type::Pointer(_) | Type::Integer(_)) if op.compares() => {
                (left, self.convert_scalar(right, self.type_of(left)))
            }
            (Type::Integer(_), Type::Pointer(_)) if op.compares() => {
                (self.convert_scalar(left, self.type_of(right)), right)
            }
            _ => {
                let (ty, right) = self.arithmetic(op, left, right)?;
                (self.convert(left, ty)?, right)
            }
        };
        let ty = if op.compares() { self.integer(Integer::Int) } else { self.type_of(left) };
        if let Type::Floating { .. } = self.shape_of(left) {
            return Ok(self.floating_point(ty, at));
        }
        Ok(self.add_folded(ExpressionKind::Binary(op, left, right), ty, at))
    }

    /// The type in which `op` is done on two promoted numbers, and its converted right operand.
    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        left: ExpressionId,
        right: ExpressionId,
    ) -> Result<(TypeId, ExpressionId)> {
        let Some(common) = self.common_type(left, right) else {
            return Err(self.wrong_operands(op.symbol(), left, right));
        };
        match op {
            BinaryOp::Shl | BinaryOp::Shr => Ok((self.type_of(left), self.integer_rvalue(right)?)),
            _ => Ok((common, self.convert(right, common)?)),
        }
    }

    /// The bytes that `count` objects of type `target` take, as a `long`.
    pub(super) fn bytes_for(
        &mut self,
        count: ExpressionId,
        target: TypeId,
    ) -> Result<ExpressionId> {
        self.scale(BinaryOp::Mul, count, target)
    }

    fn difference(
        &mut self,
        left: ExpressionId,
        right: ExpressionId,
        target: TypeId,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let right = self.convert_scalar(right, self.type_of(left));
        let long = self.integer(Integer::Long);
        let bytes = self.add_folded(ExpressionKind::Binary(BinaryOp::Sub, left, right), long, at);
        self.scale(BinaryOp::Div, bytes, target)
    }

    /// Multiplies or divides an integer by the size of `ty`.
    fn scale(&mut self, op: BinaryOp, number: ExpressionId, ty: TypeId) -> Result<ExpressionId> {
        let at = self.tokens_of(number);
        let long = self.integer(Integer::Long);
        let number = self.convert_scalar(number, long);
        if self.tree.types.size(ty) == Some(1) {
            return Ok(number);
        }
        let size = self.size_of(ty, at)?;
        let size = self.convert_scalar(size, long);
        Ok(self.add_folded(ExpressionKind::Binary(op, number, size), long, at))
    }

    /// A chain of `&&` or of `||`.
    pub fn logic(
        &mut self,
        logic: Logic,
        mut operands: Vec<ExpressionId>,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        for operand in &mut operands {
            *operand = self.condition(*operand)?;
        }
        let int = self.integer(Integer::Int);
        Ok(self.add(ExpressionKind::Logic(logic, operands), int, at))
    }

    /// The values of `before`, which are dropped, and then that of `last`.
    pub fn comma(
        &mut self,
        before: Vec<ExpressionId>,
        last: ExpressionId,
        at: TokenRange,
    ) -> ExpressionId {
        if before.is_empty() {
            return last;
        }
        let operands: Vec<_> = before.into_iter().chain([last]).map(|it| self.rvalue(it)).collect();
        let ty = self.type_of(operands[operands.len() - 1]);
        self.add(ExpressionKind::Comma(operands), ty, at)
    }

    pub fn conditional(
        &mut self,
        test: ExpressionId,
        then: ExpressionId,
        otherwise: ExpressionId,
    ) -> Result<ExpressionId> {
        let at = self.tokens_of(test).to(self.tokens_of(otherwise));
        let test = self.condition(test)?;
        let (then, otherwise) = (self.promote(then), self.promote(otherwise));
        let ty = self.type_of_branches(then, otherwise)?;
        let (then, otherwise) = (self.convert(then, ty)?, self.convert(otherwise, ty)?);
        Ok(self.add_operator(ExpressionKind::Conditional { test, then, otherwise }, ty, at))
    }

    /// GNU C's `first ?: otherwise`, which evaluates `first` once.
    pub fn binary_conditional(
        &mut self,
        first: ExpressionId,
        otherwise: ExpressionId,
    ) -> Result<ExpressionId> {
        let first = self.rvalue(first);
        let (ty, at) = (self.type_of(first), self.tokens_of(first));
        if let ExpressionKind::Number(value) = *self.kind_of(first) {
            let again = self.add(ExpressionKind::Number(value), ty, at);
            return self.conditional(first, again, otherwise);
        }
        let kept = self.add_local(None, ty, at);
        let (target, again) = (self.local(kept, at), self.local(kept, at));
        let test = self.assign(target, first)?;
        self.conditional(test, again, otherwise)
    }

    fn type_of_branches(&mut self, then: ExpressionId, otherwise: ExpressionId) -> Result<TypeId> {
        let (then_type, other_type) = (self.type_of(then), self.type_of(otherwise));
        // A null pointer takes the type of the other branch, and any other `void *` prevails.
        let is_null = |branch| matches!(self.kind_of(branch), ExpressionKind::Number(0));
        let is_void = |target: &TypeId| self.tree.types[*target] == Type::Void;
        match (self.shape_of(then), self.shape_of(otherwise)) {
            _ if then_type == other_type => Ok(then_type),
            (Type::Void, _) | (Type::Pointer(_), Type::Integer(_)) => Ok(then_type),
            (_, Type::Void) | (Type::Integer(_), Type::Pointer(_)) => Ok(other_type),
            (Type::Pointer(it), Type::Pointer(_)) if is_void(it) && is_null(then) => Ok(other_type),
            (Type::Pointer(_), Type::Pointer(it)) if is_void(it) && !is_null(otherwise) => {
                Ok(other_type)
            }
            (Type::Pointer(_), Type::Pointer(_)) => Ok(then_type),
            _ => self
                .common_type(then, otherwise)
                .ok_or_else(|| self.wrong_operands("?:", then, otherwise)),
        }
    }

    /// Adds an operator whose result may be of a floating type.
    fn add_operator(&mut self, kind: ExpressionKind, ty: TypeId, at: TokenRange) -> ExpressionId {
        match self.tree.types[ty] {
            Type::Floating { .. } => self.floating_point(ty, at),
            _ => self.add_folded(kind, ty, at),
        }
    }

    fn wrong_operands(&self, symbol: &str, left: ExpressionId, right: ExpressionId) -> Diagnostic {
        let at = self.tokens_of(left).to(self.tokens_of(right));
        let (left, right) = (self.spell(self.type_of(left)), self.spell(self.type_of(right)));
        self.error(at, format!("`{symbol}` cannot take `{left}` and `{right}`"))
    }
}
