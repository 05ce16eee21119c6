//! GNU C's `__attribute__((…))`, and `_Alignas`.
//!
//! Most attributes are advice to an optimiser, and are skipped. Those that shape a record are
//! heeded. The few others that would change what a program does are refused.

use super::keywords::{Keyword, keyword};
use super::parser::Parser;
use crate::c::parse::typing::{Placement, Result};

/// What `aligned` asks for if it has no operand: the strictest alignment of any type.
const GREATEST_ALIGNMENT: u64 = 16;

impl Parser<'_> {
    /// Takes any attributes, and returns what they ask of a layout.
    pub(super) fn attributes(&mut self) -> Result<Placement> {
        let mut placement = Placement::NATURAL;
        while self.eat_attribute_keyword() {
            self.expect("(")?;
            placement |= self.in_parentheses(Self::attribute_list)?;
            self.expect(")")?;
        }
        Ok(placement)
    }

    /// Passes over any attributes without reading them, so as to look at what follows.
    pub(super) fn skip_attributes(&mut self) -> Result<()> {
        while self.eat_attribute_keyword() {
            self.skip_parentheses()?;
        }
        Ok(())
    }

    /// The operand of `_Alignas` or of `aligned`.
    pub(super) fn alignment(&mut self) -> Result<Placement> {
        if self.is_specifier(self.peek()) {
            let ty = self.fixed_type_name()?;
            return Ok(Placement::aligned(self.typer.tree.types.alignment(ty)));
        }
        let start = self.here();
        match u32::try_from(self.constant()?) {
            Ok(alignment) if alignment.count_ones() <= 1 => {
                Ok(Placement::aligned(alignment.into()))
            }
            _ => {
                let message = "an alignment must be a power of 2 that fits in 32 bits";
                Err(self.typer.error(self.since(start), message))
            }
        }
    }

    fn eat_attribute_keyword(&mut self) -> bool {
        keyword(self.text()) == Some(Keyword::Attribute) && self.eat(self.text())
    }

    /// Any item of the list may be empty.
    fn attribute_list(&mut self) -> Result<Placement> {
        let mut placement = Placement::NATURAL;
        while self.text() != ")" {
            if self.text() != "," {
                placement |= self.attribute()?;
            }
            self.comma_unless_before(")")?;
        }
        Ok(placement)
    }

    fn attribute(&mut self) -> Result<Placement> {
        let (name, at) = (self.text().trim_matches('_'), self.here());
        self.advance();
        let has_operands = self.text() == "(";
        match name {
            "packed" => Ok(Placement::PACKED),
            "aligned" if has_operands => self.in_parentheses(Self::alignment),
            "aligned" => Ok(Placement::aligned(GREATEST_ALIGNMENT)),
            "cleanup"
            | "constructor"
            | "destructor"
            | "mode"
            | "ms_struct"
            | "scalar_storage_order"
            | "vector_size" => {
                Err(self.typer.error(at, format!("the attribute `{name}` is not supported")))
            }
            _ if has_operands => self.skip_parentheses().map(|()| Placement::NATURAL),
            _ => Ok(Placement::NATURAL),
        }
    }
}
