//! Lists of parameters, and the definitions of functions, in the old style and the new.

use std::mem;

use super::cursor::is_name;
use super::declarators::Naming;
use super::specifiers::Specifiers;
use super::{Parser, Result};
use crate::c::parse::typing::{Jumps, Name};
use crate::c::token::TokenRange;
use crate::c::tree::*;
use crate::c::types::{Integer, Signature, Type, TypeId};

/// What is between the parentheses of a function's declarator.
#[derive(Default)]
pub struct Parameters<'a> {
    list: Vec<(Option<Name<'a>>, LocalId)>,
    /// Whether it gives their types.
    is_prototype: bool,
    is_variadic: bool,
    /// The assignments that compute the sizes of variable-length arrays, and the locals they need.
    sizes: Vec<ExpressionId>,
    other_locals: Vec<LocalId>,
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

/// The function whose body is being read.
pub struct OpenFunction<'a> {
    pub name: Name<'a>,
    pub result: TypeId,
    pub jumps: Jumps,
}

impl<'a> Parser<'a> {
    pub(super) fn parameters(&mut self) -> Result<Parameters<'a>> {
        self.expect("(")?;
        let outer_locals = mem::take(&mut self.typer.locals);
        self.typer.open_scope();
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
        self.typer.close_scope(self.position);
        self.typer.locals = outer_locals;
        self.expect(")")?;
        Ok(parameters)
    }

    fn parameter(&mut self, parameters: &mut Parameters<'a>) -> Result<()> {
        let start = self.here();
        self.refuse_unknown_type()?;
        if is_name(self.peek())
            && !self.is_specifier(self.peek())
            && &*self.peek_ahead(1).text == "*"
        {
            return Err(self.unknown_type());
        }
        let (name, ty) = if parameters.is_prototype {
            if !self.is_specifier(self.peek()) && !is_name(self.peek()) {
                return Err(self.expected("a parameter"));
            }
            let base = self.specifiers()?.ty;
            let declarator = self.declarator(base, Naming::Optional)?;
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

    /// What follows the declarator in the definition of a function.
    pub(super) fn function_definition(
        &mut self,
        specifiers: Specifiers,
        name: Name<'a>,
        ty: TypeId,
        parameters: Parameters<'a>,
    ) -> Result<()> {
        let Type::Function(Signature { result, .. }) = self.typer.tree.types[ty] else {
            unreachable!("only a function's declarator has parameters")
        };
        self.typer.fixed_size(result, name.at)?;
        let global = self.typer.declare_linked(name, ty, specifiers.storage)?;
        // Each unit that includes a header may have its own copy of an inline function.
        if !specifiers.is_inline {
            self.typer.claim_definition(global, name)?;
        }
        self.function = Some(OpenFunction { name, result, jumps: Jumps::default() });
        self.literals_are_static = false;
        let function = self.function_body(name, parameters)?;
        self.literals_are_static = true;
        if let Some(finished) = self.function.take() {
            self.typer.check_labels(&finished.jumps)?;
        }
        self.typer.define(global, ty, Definition::Function(function), name.at);
        Ok(())
    }

    fn function_body(&mut self, name: Name, parameters: Parameters<'a>) -> Result<Function> {
        let Parameters { list, mut sizes, other_locals, is_variadic, .. } = parameters;
        self.typer.locals = other_locals;
        self.typer.open_scope();
        for &(name, local) in &list {
            if let Some(name) = name {
                self.typer.bind(name, Meaning::Local(local))?;
            }
        }
        while self.text() != "{" {
            self.parameter_declaration(&mut sizes)?;
        }
        let parameters: Vec<_> = list.into_iter().map(|(_, local)| local).collect();
        for &parameter in &parameters {
            let Local { ty, scope, .. } = self.typer.tree.locals[parameter];
            self.typer.fixed_size(ty, TokenRange::single(scope.first))?;
        }
        let start = self.here();
        let mut statements = sizes.into_iter().map(|it| self.expression_statement(it)).collect();
        self.block_items(&mut statements)?;
        self.typer.close_scope(self.position - 1);
        let mut body = self.add_statement(StatementKind::Block(statements), start);
        if is_variadic && !self.typer.is_library {
            let void = self.typer.void();
            let refusal = self.typer.unsupported("defining a variadic function", void, name.at);
            body = self.expression_statement(refusal);
        }
        Ok(Function { parameters, locals: mem::take(&mut self.typer.locals), body })
    }

    /// A declaration before an old-style body, which gives some parameters their types.
    fn parameter_declaration(&mut self, sizes: &mut Vec<ExpressionId>) -> Result<()> {
        if !self.is_specifier(self.peek()) {
            return Err(self.expected("`{`"));
        }
        let base = self.specifiers()?.ty;
        while !self.eat(";") {
            let (name, declarator) = self.named_declarator(base)?;
            let Some(Meaning::Local(local)) = self.typer.meaning_here(name.text) else {
                return Err(self
                    .typer
                    .error(name.at, format!("`{}` is not a parameter", name.text)));
            };
            if self.typer.tree.types[declarator.ty] == Type::Void {
                return Err(self.typer.error(name.at, "a parameter cannot be `void`"));
            }
            self.typer.tree.locals[local].ty = self.typer.parameter_type(declarator.ty);
            sizes.extend(declarator.sizes);
            self.comma_unless_before(";")?;
        }
        Ok(())
    }
}
