//! What an assignment that the user typed would do to the MASS.

use super::evaluation::Evaluation;
use super::objects::Target;
use super::spacing::on_one_line;
use super::values::BRIEF;
use super::variables::{Shown, Value};
use crate::c::tree::{ExpressionId, ExpressionKind};
use crate::debug::bits::Bits;
use crate::debug::dialect::Assignment;
use crate::debug::error::Error;
use crate::kernel::Address;

impl Evaluation<'_, '_> {
    pub fn assignment(&self, id: ExpressionId) -> Result<Assignment, Error> {
        let (target, number) = match self.tree.expressions[id].kind {
            ExpressionKind::Assign { target, value } => (target, self.number(value)?),
            ExpressionKind::Update(update) => (update.target, self.updated(update)?),
            _ => return Err(Error::NotAnAssignment),
        };
        let bits = self.bits_to_set(target)?;
        let cells = bits.cells();
        if cells.len() > 1 {
            return Err(Error::BadExpression("that lies in two cells; set its bytes".into()));
        }
        let address = Address(cells.start);
        let mask = bits.mask_in(address);
        let value =
            self.paused.memory.cell(address) & !mask | number << mask.trailing_zeros() & mask;

        let integer = self.integer(self.type_of(target))?;
        let new = self.text_of(target, bits.integer(integer.is_signed(), |_| value));
        let old = self.text_of(target, self.number(target)?);
        let tokens = self.tree.expressions[target].tokens;
        let name = on_one_line(&self.tree.tokens, tokens, BRIEF);
        Ok(Assignment { address, value, text: format!("{name} = {new} (was {old})") })
    }

    fn bits_to_set(&self, target: ExpressionId) -> Result<Bits, Error> {
        let ty = self.type_of(target);
        let bits = match self.value(target)? {
            Value::Number(_) => return Err(Error::NotAnAssignment),
            Value::Cell { address, kept: Some(_) } => return Err(Error::CellInUse(address)),
            Value::Cell { address, kept: None } => Bits::of_cell(address),
            Value::Bytes { address, field } => {
                let bits = self.bits(address, self.integer(ty)?.size(), field)?;
                match self.paused.index.static_target(address) {
                    // The program may read such a global as its whole cell.
                    Target::Variable(global) if global.ty == ty && global.address == address => {
                        Bits::of_cells(bits.cells())
                    }
                    _ => bits,
                }
            }
        };
        if !self.paused.memory.is_overlaid(Address(bits.cells().start)) {
            return Ok(bits);
        }
        // The call has yet to copy its arguments, so a parameter is set by setting its argument.
        self.argument_for(target).map(Bits::of_cell).ok_or_else(|| {
            Error::BadExpression("the call has yet to set that up; make a step first".into())
        })
    }

    fn argument_for(&self, target: ExpressionId) -> Option<Address> {
        let ExpressionKind::Local(local) = self.tree.expressions[target].kind else { return None };
        let parameters = &self.tree.function(self.frame?.function?)?.parameters;
        let position = parameters.iter().position(|&parameter| parameter == local)?;
        Some(self.paused.index.info.registers.argument(position))
    }

    fn text_of(&self, target: ExpressionId, number: i64) -> String {
        self.paused.text_of(&Shown {
            value: Value::Number(number),
            ty: self.type_of(target),
            tree: self.tree,
            viewer: self.paused.context.frame,
            frame: self.frame,
            room: BRIEF,
        })
    }
}
