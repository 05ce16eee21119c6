//! Declarations, in a block or at file scope.

use std::mem;

use super::cursor::is_name;
use super::declarators::Declarator;
use super::keywords::{Keyword, keyword};
use super::parser::Parser;
use super::specifiers::Specifiers;
use crate::c::parse::typing::{Name, Result, StorageClass};
use crate::c::token::{TokenKind, TokenRange};
use crate::c::tree::{ExpressionId, GlobalId, Meaning, StatementId};
use crate::c::types::{Type, TypeId};
use crate::source::Diagnostic;

impl<'a> Parser<'a> {
    pub fn translation_unit(mut self) -> Result<()> {
        while !self.is_at_end() {
            if !self.eat(";") {
                self.declaration(&mut Vec::new())?;
            }
        }
        self.typer.finish_unit(self.position)
    }

    pub(super) fn is_at_declaration(&self) -> bool {
        let first = self.peek_ahead(usize::from(self.text() == "__extension__"));
        let is_label = is_name(self.peek()) && self.second_text() == ":";
        &*first.text == "_Static_assert" || self.is_specifier(first) && !is_label
    }

    /// A declaration, or the definition of a function. What it does at run time goes to `statements`.
    pub(super) fn declaration(&mut self, statements: &mut Vec<StatementId>) -> Result<()> {
        if self.text() == "_Static_assert" {
            return self.static_assertion();
        }
        self.refuse_unknown_type()?;
        let mut start = self.here();
        let specifiers = self.specifiers()?;
        self.refuse_unknown_type()?;
        if self.eat(";") {
            return Ok(());
        }
        loop {
            let (name, mut declarator) = self.named_declarator(specifiers.ty)?;
            self.assembler_name()?;
            if let Some(parameters) = declarator.parameters.take()
                && (self.text() == "{" || parameters.is_list_of_names() && self.is_at_declaration())
            {
                if !self.typer.scopes.is_at_file_scope() {
                    let message = "a function cannot be defined within another";
                    return Err(self.typer.error(name.at, message));
                }
                return self.function_definition(specifiers, name, declarator.ty, parameters);
            }
            for action in self.declare(specifiers, name, declarator, start)? {
                statements.push(self.expression_statement(action));
            }
            if !self.eat(",") {
                return self.expect(";");
            }
            start = self.here();
        }
    }

    /// Two names in a row can only be a declaration whose type is not known.
    pub(super) fn refuse_unknown_type(&self) -> Result<()> {
        if is_name(self.peek_ahead(1))
            && is_name(self.peek())
            && self.typer.scopes.meaning(self.text()).is_none()
        {
            return Err(self.unknown_type());
        }
        Ok(())
    }

    pub(super) fn unknown_type(&self) -> Diagnostic {
        self.typer.error(self.here(), format!("`{}` is not a type", self.text()))
    }

    /// Skips GNU C's `asm("name")` after a declarator.
    fn assembler_name(&mut self) -> Result<()> {
        if keyword(self.text()) == Some(Keyword::Asm) {
            self.advance();
            self.skip_parentheses()?;
            self.attributes()?;
        }
        Ok(())
    }

    /// Declares one name, with any initialiser that follows. Returns what that does at run time.
    fn declare(
        &mut self,
        specifiers: Specifiers,
        name: Name<'a>,
        declarator: Declarator<'a>,
        start: TokenRange,
    ) -> Result<Vec<ExpressionId>> {
        let Declarator { ty, sizes: mut actions, mut placement, .. } = declarator;
        placement |= specifiers.placement;
        match (specifiers.storage, &self.typer.tree.types[ty]) {
            (Some(StorageClass::Typedef), _)
                if placement.alignment > Some(self.typer.tree.types.alignment(ty)) =>
            {
                let message = "a stricter alignment for a typedef is not supported";
                return Err(self.typer.error(name.at, message));
            }
            (Some(StorageClass::Typedef), _) => self.typer.bind(name, Meaning::Typedef(ty))?,
            (storage, Type::Function(_)) => {
                self.typer.declare_linked(name, ty, storage)?;
            }
            (Some(StorageClass::Extern), _) if self.text() != "=" => {
                self.typer.declare_linked(name, ty, specifiers.storage)?;
            }
            (_, Type::Void) => {
                return Err(self.typer.error(name.at, "a variable cannot be `void`"));
            }
            (storage, _) if self.typer.scopes.is_at_file_scope() => {
                let global = self.typer.declare_linked(name, ty, storage)?;
                self.global_definition(global, name, specifiers)?;
            }
            (Some(_), _) => {
                if self.text() != "=" {
                    self.typer.require_size(ty, name.at)?;
                }
                let global = self.typer.declare_static_local(name, ty)?;
                self.global_definition(global, name, specifiers)?;
            }
            (None, _) => actions.extend(self.local_definition(name, ty, start)?),
        }
        Ok(actions)
    }

    fn global_definition(
        &mut self,
        global: GlobalId,
        name: Name,
        specifiers: Specifiers,
    ) -> Result<()> {
        // An earlier declaration may have given an array its length.
        let declared = self.typer.named(name)?;
        let ty = self.typer.type_of(declared);
        if !self.eat("=") {
            self.typer.define_tentatively(global, ty, name.at);
            return Ok(());
        }
        let outer = mem::replace(&mut self.literals_are_static, true);
        let (ty, initialiser) = self.initialiser(ty)?;
        self.literals_are_static = outer;
        self.typer.initialise_global(global, name, ty, &initialiser)?;
        if specifiers.is_const {
            self.typer.read_only.insert(global);
        }
        Ok(())
    }

    fn local_definition(
        &mut self,
        name: Name,
        ty: TypeId,
        start: TokenRange,
    ) -> Result<Option<ExpressionId>> {
        if self.typer.is_variable_array(ty) && self.text() != "=" {
            return self.typer.declare_variable_array(name, ty, self.since(start)).map(Some);
        }
        let local = self.typer.declare_local(name, ty)?;
        if !self.eat("=") {
            self.typer.require_size(ty, name.at)?;
            return Ok(None);
        }
        let (ty, initialiser) = self.initialiser(ty)?;
        self.typer.initialise_local(local, ty, &initialiser, self.since(start)).map(Some)
    }

    pub(super) fn static_assertion(&mut self) -> Result<()> {
        let start = self.here();
        self.advance();
        self.expect("(")?;
        let holds = self.constant()? != 0;
        let mut message = String::from("this static assertion fails");
        if self.eat(",") && self.peek().kind == TokenKind::String {
            message = format!("{message}: `{}`", String::from_utf8_lossy(&self.string_bytes()?));
        }
        self.expect(")")?;
        if !holds {
            return Err(self.typer.error(self.since(start), message));
        }
        self.expect(";")
    }
}
