//! Pointer, array and function types, and the sizes of types.

use super::typer::{Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::{ExpressionId, ExpressionKind};
use crate::c::types::{Integer, Signature, Type, TypeId};
use crate::kernel::BinaryOp;

/// Every address is below 2^31, so nothing can be larger.
pub const MAX_SIZE: u64 = (1 << 31) - 1;

/// Measuring, comparing and spelling a type go through all its levels, so those are limited.
const MAX_DEPTH: usize = 256;

impl Typer<'_> {
    pub fn pointer_to(&mut self, target: TypeId) -> TypeId {
        self.tree.types.id_of(Type::Pointer(target))
    }

    pub fn check_depth(&self, ty: TypeId, at: TokenRange) -> Result<()> {
        if self.tree.types.depth(ty) > MAX_DEPTH {
            let message = format!("this type is deeper than the limit of {MAX_DEPTH} levels");
            return Err(self.error(at, message));
        }
        Ok(())
    }

    pub fn function_type(&mut self, signature: Signature, at: TokenRange) -> Result<TypeId> {
        if let Type::Array { .. } | Type::Function(_) = self.tree.types[signature.result] {
            let result = self.spell(signature.result);
            return Err(self.error(at, format!("a function cannot return `{result}`")));
        }
        Ok(self.tree.types.id_of(Type::Function(signature)))
    }

    /// The type that a parameter has when it is declared as `ty`.
    pub fn parameter_type(&mut self, ty: TypeId) -> TypeId {
        match self.tree.types[ty] {
            Type::Array { element, .. } => self.pointer_to(element),
            Type::Function(_) => self.pointer_to(ty),
            _ => ty,
        }
    }

    /// The type `element[length]`. If only the run knows its size, the assignment that computes
    /// that is added to `sizes`.
    pub fn array_type(
        &mut self,
        element: TypeId,
        length: Option<ExpressionId>,
        sizes: &mut Vec<ExpressionId>,
        at: TokenRange,
    ) -> Result<TypeId> {
        if let Type::Void | Type::Function(_) = self.tree.types[element] {
            let element = self.spell(element);
            return Err(self.error(at, format!("an array cannot hold `{element}`")));
        }
        let element_size = self.size_of(element, at)?;
        let unknown_length = Type::Array { element, length: None };
        let Some(length) = length else { return Ok(self.tree.types.id_of(unknown_length)) };
        let is_signed =
            self.tree.types.scalar(self.type_of(length)).is_some_and(Integer::is_signed);
        match self.integer_constant(length) {
            Ok(..0) if is_signed => {
                Err(self.error(self.tokens_of(length), "an array's length is negative"))
            }
            Ok(length) if !self.is_variable_array(element) => {
                self.fixed_array(element, length as u64, at)
            }
            Err(error) if self.scopes.is_at_file_scope() => Err(error),
            _ => {
                let length = self.integer_rvalue(length)?;
                let size = self.binary(BinaryOp::Mul, length, element_size)?;
                let local = self.add_local(None, self.type_of(element_size), at);
                let target = self.local(local, at);
                sizes.push(self.assign(target, size)?);
                let ty = self.tree.types.add_distinct(unknown_length);
                self.tree.array_sizes.insert(ty, local);
                Ok(ty)
            }
        }
    }

    pub fn fixed_array(&mut self, element: TypeId, length: u64, at: TokenRange) -> Result<TypeId> {
        let size = self.require_size(element, at)?.saturating_mul(length);
        self.check_size(size.max(length), at)?;
        Ok(self.tree.types.id_of(Type::Array { element, length: Some(length) }))
    }

    pub fn is_variable_array(&self, ty: TypeId) -> bool {
        self.tree.array_sizes.contains_key(&ty)
    }

    /// The value of `sizeof`, which is a number unless `ty` is a variable-length array.
    pub fn size_of(&mut self, ty: TypeId, at: TokenRange) -> Result<ExpressionId> {
        if let Some(&size) = self.tree.array_sizes.get(&ty) {
            return Ok(self.add(ExpressionKind::Local(size), self.tree.locals[size].ty, at));
        }
        let size = self.require_size(ty, at)?;
        Ok(self.number(size as i64, Integer::UnsignedLong, at))
    }

    /// The size of `ty`, or an error if it is incomplete or only the run knows its size.
    pub fn require_size(&self, ty: TypeId, at: TokenRange) -> Result<u64> {
        self.tree.types.size(ty).ok_or_else(|| {
            if self.is_variable_array(ty) {
                return self.error(at, "the length of this array must be a constant");
            }
            self.error(at, format!("`{}` is incomplete, so it has no size", self.spell(ty)))
        })
    }

    pub(super) fn check_size(&self, size: u64, at: TokenRange) -> Result<()> {
        if size > MAX_SIZE {
            return Err(self.error(at, "this is too large: all of memory is 2 GiB"));
        }
        Ok(())
    }
}
