//! The operators that change an object.

use super::typer::{Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{ExpressionId, ExpressionKind, Update};
use crate::c::types::{Integer, Type};
use crate::kernel::BinaryOp;

/// Whether `++` or `--` stands before its operand or after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Postfix,
}

impl Typer<'_> {
    /// `target = value`.
    pub fn assign(&mut self, target: ExpressionId, value: ExpressionId) -> Result<ExpressionId> {
        self.check_target(target)?;
        let (ty, at) = (self.type_of(target), self.tokens_of(target).to(self.tokens_of(value)));
        let value = self.convert(value, ty)?;
        Ok(self.add(ExpressionKind::Assign { target, value }, ty, at))
    }

    /// `target op= operand`.
    pub fn update(
        &mut self,
        op: BinaryOp,
        target: ExpressionId,
        operand: ExpressionId,
    ) -> Result<ExpressionId> {
        let at = self.tokens_of(target).to(self.tokens_of(operand));
        let update = self.check_update(op, target, operand)?;
        Ok(self.add_update(update, at))
    }

    /// `++` or `--`, which is `target op= 1`.
    pub fn increment(
        &mut self,
        op: BinaryOp,
        target: ExpressionId,
        fixity: Fixity,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let one = self.number(1, Integer::Int, at);
        let update = self.check_update(op, target, one)?;
        Ok(self.add_update(Update { yields_old_value: fixity == Fixity::Postfix, ..update }, at))
    }

    fn check_update(
        &mut self,
        op: BinaryOp,
        target: ExpressionId,
        operand: ExpressionId,
    ) -> Result<Update> {
        self.check_target(target)?;
        let (old, operand) = (self.promote(target), self.promote(operand));
        let counts_bytes = |ty| self.tree.types.size(ty) == Some(1);
        let (working_type, operand) = match (op, self.shape_of(old), self.shape_of(operand)) {
            (BinaryOp::Add | BinaryOp::Sub, &Type::Pointer(element), Type::Integer(_)) => {
                (self.type_of(old), self.bytes_for(operand, element)?)
            }
            // gcc lets the result turn from an integer into a pointer, or back.
            (BinaryOp::Add, Type::Integer(_), &Type::Pointer(element))
            | (BinaryOp::Sub, &Type::Pointer(element), Type::Pointer(_))
                if counts_bytes(element) =>
            {
                let long = self.integer(Integer::Long);
                (long, self.convert_scalar(operand, long))
            }
            _ => self.arithmetic(op, old, operand)?,
        };
        Ok(Update { target, op, operand, working_type, yields_old_value: false })
    }

    fn add_update(&mut self, update: Update, at: TokenRange) -> ExpressionId {
        let ty = self.type_of(update.target);
        match self.tree.types[update.working_type] {
            Type::Floating { .. } => self.floating_point(ty, at),
            _ => self.add(ExpressionKind::Update(update), ty, at),
        }
    }

    fn check_target(&self, target: ExpressionId) -> Result<()> {
        let (ty, at) = (self.type_of(target), self.tokens_of(target));
        if !self.is_place(target) {
            return Err(self.error(at, "this cannot be assigned to, as it is not an object"));
        }
        if let Type::Array { .. } | Type::Function(_) | Type::Void = self.tree.types[ty] {
            let ty = self.spell(ty);
            return Err(self.error(at, format!("this cannot be assigned to, as it is `{ty}`")));
        }
        self.require_size(ty, at).map(drop)
    }
}
