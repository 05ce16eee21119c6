//! Evaluates a typed expression over a paused machine, by walking its tree.

use super::frames::{Frame, Paused};
use super::memory::offset_from;
use super::variables::Value;
use crate::c::tree::{ExpressionId, ExpressionKind, GlobalId, LocalId, Tree, Update};
use crate::c::types::{BitField, Integer, Type, TypeId};
use crate::debug::bits::{Bits, Elements};
use crate::debug::error::Error;
use crate::kernel::{BinaryOp, ByteAddress, FaultCause, Logic};
use crate::source::with_stack;

/// The evaluation of expressions in one frame.
pub struct Evaluation<'a, 'm> {
    pub paused: &'a Paused<'m>,
    /// The program's tree, with the expressions added.
    pub tree: &'a Tree,
    /// There is none before the first call and after the last return.
    pub frame: Option<&'a Frame>,
}

impl Evaluation<'_, '_> {
    /// What an expression stands for. An object that it names is not read.
    pub fn value(&self, id: ExpressionId) -> Result<Value, Error> {
        with_stack(|| match self.tree.expressions[id].kind {
            ExpressionKind::Global(global) => self.global(global),
            ExpressionKind::Local(local) => self.local(local),
            ExpressionKind::Dereference(pointer) => Ok(Value::at(self.pointer(pointer)?)),
            ExpressionKind::Member { record, offset, bits } => {
                let address = offset_from(self.address_of(record)?, offset);
                Ok(Value::Bytes { address, field: bits })
            }
            ExpressionKind::Conditional { test, then, otherwise } => {
                self.value(if self.number(test)? != 0 { then } else { otherwise })
            }
            ExpressionKind::Comma(ref operands) => self.value(operands[operands.len() - 1]),
            _ => self.calculate(id).map(Value::Number),
        })
    }

    /// The value of an integer or a pointer. An array or a function yields its address.
    pub fn number(&self, id: ExpressionId) -> Result<i64, Error> {
        let ty = self.type_of(id);
        match self.value(id)? {
            Value::Number(number) | Value::Cell { kept: Some(number), .. } => Ok(number),
            Value::Cell { address, kept: None } => Ok(self.paused.memory.cell(address)),
            Value::Bytes { address, .. }
                if matches!(self.tree.types[ty], Type::Array { .. } | Type::Function(_)) =>
            {
                Ok(address.0)
            }
            Value::Bytes { address, field } => {
                let integer = self.integer(ty)?;
                Ok(self.paused.memory.integer(self.bits(address, integer.size(), field)?, integer))
            }
        }
    }

    /// Like [`Self::value`], but an object must be one that the program could read.
    pub fn readable_value(&self, id: ExpressionId) -> Result<Value, Error> {
        let value = self.value(id)?;
        let ty = &self.tree.types[self.type_of(id)];
        if let Value::Bytes { address, .. } = value
            && !matches!(ty, Type::Function(_))
        {
            self.bits(address, 1, None)?;
        }
        Ok(value)
    }

    /// Where the object is that an expression names.
    pub fn location(&self, id: ExpressionId) -> Result<Bits, Error> {
        match self.value(id)? {
            Value::Cell { address, .. } => Ok(Bits::of_cell(address)),
            Value::Bytes { address, field } => {
                self.bits(address, self.size_of(self.type_of(id)).unwrap_or(0), field)
            }
            Value::Number(_) => Err(Error::BadExpression(
                "that is a value, not an object; `*p` is what a pointer `p` points to".into(),
            )),
        }
    }

    /// The integers of an array, or those from a pointer on.
    pub fn elements(&self, id: ExpressionId) -> Result<Elements, Error> {
        let types = &self.tree.types;
        let ty = self.type_of(id);
        let (Type::Array { mut element, .. } | Type::Pointer(mut element)) = types[ty] else {
            let ty = types.spell(ty);
            return Err(Error::BadExpression(format!(
                "expected an array or a pointer, found `{ty}`"
            )));
        };
        let mut row_bytes = None;
        while let Type::Array { element: inner, .. } = types[element] {
            row_bytes = self.size_of(element);
            element = inner;
        }
        let integer = self.integer(element)?;
        let bytes = self.size_of(ty).filter(|_| matches!(types[ty], Type::Array { .. }));
        Ok(Elements {
            first: self.bits(self.pointer(id)?, integer.size(), None)?,
            is_signed: integer.is_signed(),
            count: bytes.map(|bytes| bytes / integer.size()),
            width: row_bytes.map(|bytes| bytes / integer.size()),
        })
    }

    pub fn pointer(&self, id: ExpressionId) -> Result<ByteAddress, Error> {
        self.number(id).map(ByteAddress)
    }

    /// The value that `target op= operand` would store.
    pub fn updated(&self, update: Update) -> Result<i64, Error> {
        let working_type = self.integer(update.working_type)?;
        let old = working_type.convert(self.number(update.target)?);
        let new = apply(update.op, working_type, old, self.number(update.operand)?)?;
        Ok(self.integer(self.type_of(update.target))?.convert(working_type.convert(new)))
    }

    /// Where an object is in the MASS. It is a fault if the program could not reach it.
    pub fn bits(
        &self,
        address: ByteAddress,
        size: u64,
        field: Option<BitField>,
    ) -> Result<Bits, Error> {
        self.paused.memory.bits(address, size, field).ok_or_else(|| {
            let is_null = (ByteAddress(0)..ByteAddress::FIRST).contains(&address);
            let pointer = if is_null { "null" } else { "wild" };
            Error::Fault(format!("a {pointer} pointer: there is no object at {address}"))
        })
    }

    pub fn type_of(&self, id: ExpressionId) -> TypeId {
        self.tree.expressions[id].ty
    }

    pub fn integer(&self, ty: TypeId) -> Result<Integer, Error> {
        self.tree.types.scalar(ty).ok_or_else(|| {
            let ty = self.tree.types.spell(ty);
            Error::BadExpression(format!("expected an integer or a pointer, found `{ty}`"))
        })
    }

    fn size_of(&self, ty: TypeId) -> Option<u64> {
        self.paused.size_of(ty, self.tree, self.frame)
    }

    /// The value of an expression that names no object.
    fn calculate(&self, id: ExpressionId) -> Result<i64, Error> {
        let number = match self.tree.expressions[id].kind {
            ExpressionKind::Number(number) => number,
            ExpressionKind::AddressOf(place) => self.address_of(place)?.0,
            ExpressionKind::Cast(operand) => self.number(operand)?,
            ExpressionKind::Unary(op, operand) => op.apply(self.number(operand)?),
            ExpressionKind::Binary(op, left, right) => {
                let operands = self.integer(self.type_of(left))?;
                apply(op, operands, self.number(left)?, self.number(right)?)?
            }
            ExpressionKind::Logic(logic, ref operands) => self.truth(logic, operands)?.into(),
            ExpressionKind::Unsupported(ref why) => return Err(Error::BadExpression(why.clone())),
            _ => return Err(Error::BadExpression("only the program can evaluate that".into())),
        };
        Ok(self.integer(self.type_of(id))?.convert(number))
    }

    fn truth(&self, logic: Logic, operands: &[ExpressionId]) -> Result<bool, Error> {
        let deciding = logic.deciding_truth();
        for &operand in operands {
            if (self.number(operand)? != 0) == deciding {
                return Ok(deciding);
            }
        }
        Ok(!deciding)
    }

    fn address_of(&self, place: ExpressionId) -> Result<ByteAddress, Error> {
        match self.value(place)? {
            Value::Bytes { address, .. } => Ok(address),
            Value::Number(_) | Value::Cell { .. } => Err(Error::BadExpression(
                "that local has no address, since the program never takes it".into(),
            )),
        }
    }

    fn global(&self, id: GlobalId) -> Result<Value, Error> {
        let id = self.tree.resolve(id);
        let global = &self.tree.globals[id];
        let address = self.paused.index.info.globals.get(&id).ok_or_else(|| {
            Error::BadExpression(match (&global.name, &self.tree.types[global.ty]) {
                (None, _) => "a literal here is in no memory; compare characters instead".into(),
                (Some(name), Type::Function(_)) => {
                    format!("`{name}` has no address, since the program never takes it")
                }
                (Some(name), _) => format!("`{name}` is in no memory, since no code uses it"),
            })
        })?;
        Ok(Value::at(*address))
    }

    fn local(&self, id: LocalId) -> Result<Value, Error> {
        let place = self.frame.and_then(|frame| self.paused.place_of(id, frame));
        place.ok_or_else(|| match &self.tree.locals[id].name {
            Some(name) => Error::NotInScope(name.to_string()),
            None => Error::BadExpression("only the program can evaluate that".into()),
        })
    }
}

/// `left op right`, where the left operand has the type `operands`.
fn apply(op: BinaryOp, operands: Integer, left: i64, right: i64) -> Result<i64, Error> {
    operands
        .apply(op, left, right)
        .ok_or_else(|| Error::Fault(FaultCause::DivisionByZero.to_string()))
}
