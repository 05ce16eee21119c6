//! Initialisers, with their braces and designators.

use super::parser::Parser;
use crate::c::parse::typing::{Initialiser, Path, Result, Slot};
use crate::c::types::{Type, TypeId};

/// GNU C's designator `[low ... high]`.
struct DesignatedRange {
    last: Slot,
    /// How many elements come before the last.
    others: u64,
}

impl Parser<'_> {
    /// The initialiser of an object of type `ty`, and that type with any length that it lacked.
    pub(super) fn initialiser(&mut self, mut ty: TypeId) -> Result<(TypeId, Initialiser)> {
        let start = self.here();
        let open_array = match self.typer.tree.types[ty] {
            Type::Array { element, length: None } if !self.typer.is_variable_array(ty) => {
                Some(element)
            }
            _ => {
                self.typer.require_size(ty, start)?;
                None
            }
        };
        let mut initialiser = Initialiser::default();
        let length = if self.text() == "{" {
            self.braces(&mut initialiser, Slot::whole(ty))?
        } else {
            let value = self.assignment()?;
            self.typer.initialise_slot(&mut initialiser, Slot::whole(ty), value)?
        };
        if let Some(element) = open_array {
            ty = self.typer.fixed_array(element, length, self.since(start))?;
        }
        Ok((ty, initialiser))
    }

    /// The values of `object`, in braces. Returns how many of its parts they reach.
    fn braces(&mut self, initialiser: &mut Initialiser, object: Slot) -> Result<u64> {
        self.expect("{")?;
        self.typer.clear_slot(initialiser, object);
        let mut path = Path::new(object);
        while !self.eat("}") {
            self.nested(|parser| parser.item(initialiser, object, &mut path))?;
            self.comma_unless_before("}")?;
        }
        Ok(path.length)
    }

    /// One value or pair of braces within those of `object`, with its designators.
    fn item(&mut self, initialiser: &mut Initialiser, object: Slot, path: &mut Path) -> Result<()> {
        let start = self.here();
        let ranges = self.designators(path)?;
        if self.text() == "{" {
            // As in gcc, braces past the end of the object are read and dropped.
            match self.typer.slot_at(path) {
                Some(slot) => self.braces(initialiser, slot)?,
                None => self.braces(&mut Initialiser::default(), object)?,
            };
        } else {
            let value = self.assignment()?;
            // A string may have braces of its own, as in `char text[] = {"abc"}`.
            if path.length == 0 && self.typer.is_string_for(object.ty, value) {
                path.length = self.typer.initialise_slot(initialiser, object, value)?;
                return Ok(());
            }
            self.typer.initialise_next(initialiser, path, value)?;
        }
        // The path has led to the last element of each range, so that is the one to copy.
        for DesignatedRange { last, others } in ranges.into_iter().rev() {
            self.typer.repeat_element(initialiser, last, others, self.since(start))?;
        }
        self.typer.next_part(path);
        Ok(())
    }

    /// Leads `path` to the part that any designators name, and returns the ranges among them.
    fn designators(&mut self, path: &mut Path) -> Result<Vec<DesignatedRange>> {
        let mut ranges = Vec::new();
        // GNU C once wrote `.name =` as `name:`.
        if self.second_text() == ":"
            && let Some(name) = self.eat_name()
        {
            self.advance();
            path.restart();
            self.typer.select_member(path, name)?;
        } else if matches!(self.text(), "." | "[") {
            path.restart();
            ranges.extend(self.designator(path)?);
            while matches!(self.text(), "." | "[") {
                self.typer.enter_part(path);
                ranges.extend(self.designator(path)?);
            }
            self.eat("=");
        }
        Ok(ranges)
    }

    fn designator(&mut self, path: &mut Path) -> Result<Option<DesignatedRange>> {
        let start = self.here();
        if self.eat(".") {
            let name = self.name()?;
            return self.typer.select_member(path, name).map(|()| None);
        }
        self.expect("[")?;
        let (low, high) = self.constant_range()?;
        self.expect("]")?;
        let at = self.since(start);
        if high < low {
            return Err(self.typer.error(at, "this range is empty"));
        }
        self.typer.select_element(path, low, at)?;
        self.typer.select_element(path, high, at)?;
        let last = self.typer.slot_at(path).filter(|_| low < high);
        Ok(last.map(|last| DesignatedRange { last, others: (high - low) as u64 }))
    }
}
