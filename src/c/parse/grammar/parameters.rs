//! Lists of parameters, in the old style and the new.

use std::mem;

use super::cursor::is_name;
use super::parser::Parser;
use crate::c::parse::typing::{Name, Result};
use crate::c::tree::{Binding, ExpressionId, LocalId, Tree};
use crate::c::types::{Integer, Signature, Type, TypeId};

/// What is between the parentheses of a function's declarator.
#[derive(Default)]
pub struct Parameters<'a> {
    pub list: Vec<(Option<Name<'a>>, LocalId)>,
    /// Whether it gives their types.
    is_prototype: bool,
    pub is_variadic: bool,
    /// The assignments that compute the sizes of variable-length arrays, and the locals they need.
    pub sizes: Vec<ExpressionId>,
    pub other_locals: Vec<LocalId>,
    /// The tags and the enumerators that their types declare, which a body sees too.
    pub other_names: Vec<Binding>,
}

impl Parameters<'_> {
    pub fn signature(&self, result: TypeId, tree: &Tree) -> Signature {
        let types = || self.list.iter().map(|&(_, local)| tree.locals[local].ty).collect();
        Signature {
            result,
            parameters: self.is_prototype.then(types),
            is_variadic: self.is_variadic,
        }
    }

    /// Whether it is an old-style list of names, whose declarations may follow.
    pub fn is_list_of_names(&self) -> bool {
        !self.is_prototype && !self.list.is_empty()
    }
}

impl<'a> Parser<'a> {
    pub(super) fn parameters(&mut self) -> Result<Parameters<'a>> {
        self.expect("(")?;
        let outer_locals = mem::take(&mut self.typer.locals);
        self.typer.scopes.open();
        let is_prototype = self.is_specifier(self.peek());
        let mut parameters = Parameters { is_prototype, ..Parameters::default() };
        while self.text() != ")" {
            if parameters.is_prototype && self.eat("...") {
                parameters.is_variadic = true;
                break;
            }
            self.parameter(&mut parameters)?;
            self.comma_unless_before(")")?;
        }
        parameters.other_names = self.typer.scopes.tags_and_enumerators();
        self.typer.close_scope(self.position);
        self.typer.locals = outer_locals;
        self.expect(")")?;
        Ok(parameters)
    }

    fn parameter(&mut self, parameters: &mut Parameters<'a>) -> Result<()> {
        let start = self.here();
        self.refuse_unknown_type()?;
        if is_name(self.peek()) && !self.is_specifier(self.peek()) && self.second_text() == "*" {
            return Err(self.unknown_type());
        }
        let (name, ty) = if parameters.is_prototype {
            if !self.is_specifier(self.peek()) && !is_name(self.peek()) {
                return Err(self.expected("a parameter"));
            }
            let base = self.specifiers()?.ty;
            let declarator = self.parameter_declarator(base)?;
            parameters.sizes.extend(declarator.sizes);
            parameters.other_locals.append(&mut self.typer.locals);
            (declarator.name, self.typer.parameter_type(declarator.ty))
        } else {
            (Some(self.name()?), self.typer.integer(Integer::Int))
        };
        if self.typer.tree.types[ty] == Type::Void {
            if name.is_none() && parameters.list.is_empty() && self.text() == ")" {
                return Ok(());
            }
            return Err(self.typer.error(self.since(start), "a parameter cannot be `void`"));
        }
        let local = match name {
            Some(name) => self.typer.declare_local(name, ty)?,
            None => self.typer.add_local(None, ty, start),
        };
        self.typer.locals.clear();
        parameters.list.push((name, local));
        Ok(())
    }
}
