//! Declarators, such as `*name[3]`.
//!
//! A declarator is read from its name outwards: `*name[3]` is an array of pointers. Its steps are
//! collected in that order, and then applied to the specifiers' type from the last to the first.

use super::parameters::Parameters;
use super::parser::Parser;
use crate::c::parse::typing::{Name, Placement, Result};
use crate::c::token::TokenRange;
use crate::c::tree::ExpressionId;
use crate::c::types::{Integer, TypeId};

pub struct Declarator<'a> {
    pub name: Option<Name<'a>>,
    pub ty: TypeId,
    /// If it declares a function, these are the parameters that a body would see.
    pub parameters: Option<Parameters<'a>>,
    /// The assignments that compute the sizes of its variable-length arrays.
    pub sizes: Vec<ExpressionId>,
    pub placement: Placement,
}

/// One step from a type to a type that is made from it.
enum Derivation<'a> {
    Pointer,
    Array(Option<ExpressionId>),
    Function(Parameters<'a>),
}

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Required,
    Optional,
    Forbidden,
}

impl<'a> Parser<'a> {
    pub(super) fn named_declarator(&mut self, base: TypeId) -> Result<(Name<'a>, Declarator<'a>)> {
        let declarator = self.declarator(base, Naming::Required)?;
        Ok((declarator.name.expect("a name is required"), declarator))
    }

    pub(super) fn parameter_declarator(&mut self, base: TypeId) -> Result<Declarator<'a>> {
        self.declarator(base, Naming::Optional)
    }

    /// A type as a cast names it.
    pub(super) fn type_name(&mut self) -> Result<Declarator<'a>> {
        if !self.is_specifier(self.peek()) {
            return Err(self.expected("a type"));
        }
        let base = self.specifiers()?.ty;
        self.declarator(base, Naming::Forbidden)
    }

    /// The name of a type that has no variable-length array in it.
    pub(super) fn fixed_type_name(&mut self) -> Result<TypeId> {
        let declarator = self.type_name()?;
        self.require_fixed(&declarator)?;
        Ok(declarator.ty)
    }

    pub(super) fn require_fixed(&self, declarator: &Declarator) -> Result<()> {
        let Some(&size) = declarator.sizes.first() else { return Ok(()) };
        let message = "the length of this array must be a constant";
        Err(self.typer.error(self.typer.tokens_of(size), message))
    }

    fn declarator(&mut self, base: TypeId, naming: Naming) -> Result<Declarator<'a>> {
        let start = self.here();
        let mut derivations = Vec::new();
        let name = self.derivations(naming, &mut derivations)?;
        let at = self.since(start);
        let placement = self.attributes()?;
        let mut declarator =
            Declarator { name, ty: base, parameters: None, sizes: Vec::new(), placement };
        for derivation in derivations.into_iter().rev() {
            self.derive(&mut declarator, derivation, at)?;
        }
        Ok(declarator)
    }

    fn derive(
        &mut self,
        declarator: &mut Declarator<'a>,
        derivation: Derivation<'a>,
        at: TokenRange,
    ) -> Result<()> {
        let inner = declarator.ty;
        (declarator.ty, declarator.parameters) = match derivation {
            Derivation::Pointer => (self.typer.pointer_to(inner), None),
            Derivation::Array(length) => {
                (self.typer.array_type(inner, length, &mut declarator.sizes, at)?, None)
            }
            Derivation::Function(parameters) => {
                let signature = parameters.signature(inner, self.typer.tree);
                (self.typer.function_type(signature, at)?, Some(parameters))
            }
        };
        self.typer.check_depth(declarator.ty, at)
    }

    /// Adds the steps of a declarator to `derivations`, and returns its name.
    fn derivations(
        &mut self,
        naming: Naming,
        derivations: &mut Vec<Derivation<'a>>,
    ) -> Result<Option<Name<'a>>> {
        let mut pointers = 0;
        self.attributes()?;
        while self.eat("*") {
            pointers += 1;
            self.qualifiers()?;
        }
        let name = match naming {
            _ if self.is_at_inner_declarator(naming)? => {
                self.in_parentheses(|parser| parser.derivations(naming, derivations))?
            }
            Naming::Required => Some(self.name()?),
            Naming::Optional => self.eat_name(),
            Naming::Forbidden => None,
        };
        loop {
            derivations.push(match self.text() {
                "[" => Derivation::Array(self.nested(Self::array_length)?),
                "(" => Derivation::Function(self.nested(Self::parameters)?),
                _ => break,
            });
        }
        derivations.extend((0..pointers).map(|_| Derivation::Pointer));
        Ok(name)
    }

    /// Whether a parenthesis is next that groups a declarator, and does not start parameters.
    fn is_at_inner_declarator(&mut self, naming: Naming) -> Result<bool> {
        let start = self.position;
        if !self.eat("(") {
            return Ok(false);
        }
        self.skip_attributes()?;
        let could_be_parameters = self.text() == ")" || self.is_specifier(self.peek());
        self.position = start;
        Ok(naming == Naming::Required || !could_be_parameters)
    }

    fn array_length(&mut self) -> Result<Option<ExpressionId>> {
        self.expect("[")?;
        self.qualifiers()?;
        self.eat("static");
        self.qualifiers()?;
        let length = match (self.text(), self.second_text()) {
            ("]", _) => None,
            // Only a prototype can have `[*]`, so any length will do.
            ("*", "]") => {
                let any = self.typer.number(1, Integer::Int, self.here());
                self.advance();
                Some(any)
            }
            _ => Some(self.assignment()?),
        };
        self.expect("]")?;
        Ok(length)
    }
}
