//! The specifiers of structs, unions and enums.

use super::parser::Parser;
use super::specifiers::Specifiers;
use crate::c::parse::typing::{MemberDeclaration, Name, Result};
use crate::c::tree::Meaning;
use crate::c::types::{Integer, RecordId, Type, TypeId};
use crate::source::Diagnostic;

impl<'a> Parser<'a> {
    /// What follows `struct` or `union`.
    pub(super) fn record(&mut self, is_union: bool) -> Result<TypeId> {
        let mut placement = self.attributes()?;
        let start = self.here();
        let tag = self.tag()?;
        let record = self.tagged_record(tag, is_union)?;
        if self.eat("{") {
            let members = self.nested(Self::members)?;
            // As in gcc, the `#pragma pack` that counts is the one in force at the closing brace.
            let max_alignment = self.tokens[self.previous().first as usize].max_alignment;
            placement |= self.attributes()?;
            let types = &mut self.typer.tree.types;
            if types[record].layout.is_some() {
                let ty = types.id_of(Type::Record(record));
                let message = format!("`{}` is defined twice", types.spell(ty));
                return Err(self.typer.error(start, message));
            }
            self.typer.lay_out(record, &members, placement, max_alignment.map(u64::from))?;
        }
        Ok(self.typer.tree.types.id_of(Type::Record(record)))
    }

    /// The tag may be left out only before braces.
    fn tag(&mut self) -> Result<Option<Name<'a>>> {
        if self.text() == "{" { Ok(None) } else { self.name().map(Some) }
    }

    /// The record that a tag means, which is declared if it is new.
    fn tagged_record(&mut self, tag: Option<Name>, is_union: bool) -> Result<RecordId> {
        let known = tag.and_then(|tag| match self.text() {
            "{" | ";" => self.typer.scopes.tagged_here(tag.text),
            _ => self.typer.scopes.tagged(tag.text),
        });
        let types = &mut self.typer.tree.types;
        let ty = known.unwrap_or_else(|| types.add_record(tag.map(|it| it.text.clone()), is_union));
        if let (Some(tag), None) = (tag, known) {
            self.typer.bind(tag, Meaning::Tag(ty))?;
        }
        let types = &self.typer.tree.types;
        match types[ty] {
            Type::Record(record) if types[record].is_union == is_union => Ok(record),
            _ => Err(self.wrong_tag()),
        }
    }

    /// The error for the tag that was just taken.
    fn wrong_tag(&self) -> Diagnostic {
        self.typer.error(self.previous(), "this tag already belongs to another kind of type")
    }

    /// The members up to the closing brace.
    fn members(&mut self) -> Result<Vec<MemberDeclaration<'a>>> {
        let mut members = Vec::new();
        while !self.eat("}") {
            self.member_declaration(&mut members)?;
        }
        Ok(members)
    }

    fn member_declaration(&mut self, members: &mut Vec<MemberDeclaration<'a>>) -> Result<()> {
        if self.text() == "_Static_assert" {
            return self.static_assertion();
        }
        let start = self.here();
        self.refuse_unknown_type()?;
        let known_records = self.typer.tree.types.record_count();
        let Specifiers { ty: base, placement, .. } = self.specifiers()?;
        let unnamed = MemberDeclaration { name: None, ty: base, width: None, placement, at: start };
        if self.eat(";") {
            // Only a record that is defined right here, without a tag, is an anonymous member.
            let types = &self.typer.tree.types;
            if matches!(types[base], Type::Record(record) if types[record].tag.is_none())
                && types.record_count() > known_records
            {
                members.push(unnamed);
            }
            return Ok(());
        }
        loop {
            let start = self.here();
            let mut member = unnamed;
            if self.text() != ":" {
                let (name, declarator) = self.named_declarator(base)?;
                self.require_fixed(&declarator)?;
                (member.name, member.ty) = (Some(name), declarator.ty);
                member.placement |= declarator.placement;
            }
            if self.eat(":") {
                member.width = Some(self.constant()?);
            }
            member.at = self.since(start);
            member.placement |= self.attributes()?;
            members.push(member);
            if !self.eat(",") {
                // Old compilers let the last member go without its semicolon.
                return if self.text() == "}" { Ok(()) } else { self.expect(";") };
            }
        }
    }

    /// What follows `enum`.
    pub(super) fn enumeration(&mut self) -> Result<TypeId> {
        let mut placement = self.attributes()?;
        let tag = self.tag()?;
        if self.text() != "{" {
            return match tag.and_then(|tag| self.typer.scopes.tagged(tag.text)) {
                Some(ty) if self.typer.tree.types.scalar(ty).is_some() => Ok(ty),
                Some(_) => Err(self.wrong_tag()),
                None => Ok(self.typer.integer(Integer::UnsignedInt)),
            };
        }
        self.advance();
        let values = self.nested(Self::enumerators)?;
        placement |= self.attributes()?;
        let ty = self.typer.enum_type(&values, placement.is_packed);
        if let Some(tag) = tag {
            self.typer.bind(tag, Meaning::Tag(ty))?;
        }
        Ok(ty)
    }

    /// Declares the enumerators up to the closing brace, and returns their values.
    fn enumerators(&mut self) -> Result<Vec<i64>> {
        let mut values: Vec<i64> = Vec::new();
        while !self.eat("}") {
            let name = self.name()?;
            self.attributes()?;
            let next = values.last().map_or(0, |last| last.wrapping_add(1));
            let value = if self.eat("=") { self.constant()? } else { next };
            self.typer.declare_enumerator(name, value)?;
            values.push(value);
            self.comma_unless_before("}")?;
        }
        Ok(values)
    }
}
