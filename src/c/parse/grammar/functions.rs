//! The definitions of functions, in the old style and the new.

use std::mem;

use super::parameters::Parameters;
use super::parser::{OpenFunction, Parser};
use super::specifiers::Specifiers;
use crate::c::parse::typing::{Jumps, Name, Result};
use crate::c::token::TokenRange;
use crate::c::tree::{Definition, ExpressionId, Function, Local, Meaning, StatementKind};
use crate::c::types::{Signature, Type, TypeId};

impl<'a> Parser<'a> {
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
        self.typer.require_size(result, name.at)?;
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
        let Parameters { list, mut sizes, other_locals, other_names, is_variadic, .. } = parameters;
        self.typer.locals = other_locals;
        self.typer.scopes.open();
        for binding in other_names {
            self.typer.scopes.push(binding);
        }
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
            self.typer.require_size(ty, TokenRange::single(scope.first))?;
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
            let Some(Meaning::Local(local)) = self.typer.scopes.meaning_here(name.text) else {
                let message = format!("`{}` is not a parameter", name.text);
                return Err(self.typer.error(name.at, message));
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
