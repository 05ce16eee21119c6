//! The specifiers that start a declaration, such as `static unsigned long`.

use smallvec::SmallVec;

use super::keywords::{Keyword, TypeWord, keyword};
use super::parser::Parser;
use crate::c::parse::typing::{Placement, Result, StorageClass};
use crate::c::token::Token;
use crate::c::tree::Meaning;
use crate::c::types::{Integer, Type, TypeId};

#[derive(Clone, Copy)]
pub struct Specifiers {
    pub ty: TypeId,
    pub storage: Option<StorageClass>,
    pub is_const: bool,
    pub is_inline: bool,
    /// Only a member heeds it.
    pub placement: Placement,
}

impl Parser<'_> {
    /// Whether a declaration or the name of a type can start with `token`.
    pub(super) fn is_specifier(&self, token: &Token) -> bool {
        match keyword(&token.text) {
            Some(keyword) => !matches!(keyword, Keyword::Asm | Keyword::Other),
            None => self.typedef(token).is_some(),
        }
    }

    fn typedef(&self, token: &Token) -> Option<TypeId> {
        match self.typer.scopes.meaning(&token.text)? {
            Meaning::Typedef(ty) => Some(ty),
            _ => None,
        }
    }

    /// There need not be any: the type is then `int`.
    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let start = self.here();
        let (mut storage, mut is_const, mut is_inline) = (None, false, false);
        let mut placement = Placement::NATURAL;
        let mut words = SmallVec::<[TypeWord; 4]>::new();
        let mut named = SmallVec::<[TypeId; 1]>::new();
        loop {
            placement |= self.attributes()?;
            let Some(keyword) = keyword(self.text()) else {
                // After a type, even the name of a typedef is the name that is being declared.
                match self.typedef(self.peek()) {
                    Some(ty) if words.is_empty() && named.is_empty() => named.push(ty),
                    _ => break,
                }
                self.advance();
                continue;
            };
            if matches!(keyword, Keyword::Asm | Keyword::Other) && self.text() != "__extension__" {
                break;
            }
            self.advance();
            match keyword {
                Keyword::Storage(class) => storage = Some(class),
                Keyword::Type(word) => words.push(word),
                Keyword::Struct | Keyword::Union => {
                    named.push(self.record(keyword == Keyword::Union)?)
                }
                Keyword::Enum => named.push(self.enumeration()?),
                Keyword::Typeof => named.push(self.in_parentheses(Self::typeof_operand)?),
                Keyword::Alignas => placement |= self.in_parentheses(Self::alignment)?,
                Keyword::Const => is_const = true,
                Keyword::Inline => is_inline = true,
                Keyword::Ignored | Keyword::Attribute | Keyword::Asm | Keyword::Other => {}
            }
        }
        let ty = match named[..] {
            [] => self.basic_type(&mut words),
            [ty] if words.is_empty() => Some(ty),
            _ => None,
        };
        let no_type = || self.typer.error(self.since(start), "these words do not make one type");
        Ok(Specifiers { ty: ty.ok_or_else(no_type)?, storage, is_const, is_inline, placement })
    }

    /// The type that `words` name, in any order.
    fn basic_type(&mut self, words: &mut [TypeWord]) -> Option<TypeId> {
        use TypeWord::*;
        words.sort_unstable();
        let ty = match *words {
            [Void] => Type::Void,
            [Bool] => Type::Integer(Integer::Bool),
            [Char] => Type::Integer(Integer::Char),
            [Signed, Char] => Type::Integer(Integer::SignedChar),
            [Unsigned, Char] => Type::Integer(Integer::UnsignedChar),
            [Float] => Type::Floating { size: 4 },
            [Double] | [Long, Float] | [Float, Complex] => Type::Floating { size: 8 },
            [Long, Double] | [.., Complex] => Type::Floating { size: 16 },
            [VaList] => Type::Pointer(self.typer.integer(Integer::Char)),
            _ => Type::Integer(match words.strip_suffix(&[Int]).unwrap_or(words) {
                [] | [Signed] => Integer::Int,
                [Unsigned] => Integer::UnsignedInt,
                [Short] | [Signed, Short] => Integer::Short,
                [Unsigned, Short] => Integer::UnsignedShort,
                [Long] | [Signed, Long] => Integer::Long,
                [Unsigned, Long] => Integer::UnsignedLong,
                [Long, Long] | [Signed, Long, Long] => Integer::LongLong,
                [Unsigned, Long, Long] => Integer::UnsignedLongLong,
                _ => return None,
            }),
        };
        Some(self.typer.tree.types.id_of(ty))
    }

    fn typeof_operand(&mut self) -> Result<TypeId> {
        if self.is_specifier(self.peek()) {
            return self.fixed_type_name();
        }
        let operand = self.expression()?;
        let ty = self.typer.type_of(operand);
        self.typer.check_depth(ty, self.typer.tokens_of(operand))?;
        Ok(ty)
    }

    /// Skips any qualifiers and attributes.
    pub(super) fn qualifiers(&mut self) -> Result<()> {
        loop {
            self.attributes()?;
            match keyword(self.text()) {
                Some(Keyword::Const | Keyword::Ignored) => self.advance(),
                _ => return Ok(()),
            }
        }
    }
}
