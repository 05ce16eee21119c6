//! Where the members of a record go, by the rules of the System V ABI for x86-64.

use std::ops::BitOrAssign;

use rustc_hash::FxHashMap;

use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::types::{BitField, Member, RecordId, RecordLayout, Type, TypeId};

/// What attributes and `_Alignas` ask of the place of a member, or of a whole record.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Whether the alignment of a member's type is to be ignored.
    pub is_packed: bool,
    /// The least alignment, if one is asked for.
    pub alignment: Option<u64>,
}

impl Placement {
    pub const NATURAL: Self = Self { is_packed: false, alignment: None };
    pub const PACKED: Self = Self { is_packed: true, alignment: None };

    /// An alignment of 0 asks for nothing.
    pub fn aligned(alignment: u64) -> Self {
        Self { is_packed: false, alignment: (alignment > 0).then_some(alignment) }
    }
}

impl BitOrAssign for Placement {
    fn bitor_assign(&mut self, other: Self) {
        self.is_packed |= other.is_packed;
        self.alignment = self.alignment.max(other.alignment);
    }
}

/// A member as it is written.
#[derive(Clone, Copy)]
pub struct MemberDeclaration<'a> {
    pub name: Option<Name<'a>>,
    pub ty: TypeId,
    /// Only a bit-field has one.
    pub width: Option<i64>,
    pub placement: Placement,
    pub at: TokenRange,
}

impl Typer<'_> {
    /// Completes a struct or a union. `max_alignment` is the limit that `#pragma pack` has set for
    /// its members.
    pub fn lay_out(
        &mut self,
        record: RecordId,
        declarations: &[MemberDeclaration],
        placement: Placement,
        max_alignment: Option<u64>,
    ) -> Result<()> {
        let (indexes, alignment) = (FxHashMap::default(), placement.alignment.unwrap_or(1));
        let mut layout = RecordLayout { members: Vec::new(), indexes, size: 0, alignment };
        let limited = |alignment: u64| max_alignment.map_or(alignment, |max| alignment.min(max));
        let mut next_bit: u64 = 0;
        for declaration in declarations {
            self.check_depth(declaration.ty, declaration.at)?;
            if self.tree.types[record].is_union {
                next_bit = 0;
            }
            // Under `#pragma pack` gcc packs every bit-field, and yet aligns the record for its type.
            let is_under_pragma = declaration.width.is_some() && max_alignment.is_some();
            let is_packed =
                !is_under_pragma && (placement.is_packed || declaration.placement.is_packed);
            let natural = if is_packed { 1 } else { self.tree.types.alignment(declaration.ty) };
            let asked = declaration.placement.alignment.map(limited);
            if let Some(asked) = asked {
                next_bit = next_bit.next_multiple_of(8 * asked);
            }
            let alignment = limited(natural).max(asked.unwrap_or(1));
            let member = match declaration.width {
                Some(width) => self.place_bits(
                    declaration,
                    width,
                    is_packed || is_under_pragma,
                    &mut next_bit,
                )?,
                None => self.place_whole(declaration, alignment, &mut next_bit)?,
            };
            if !member.is_padding() {
                layout.alignment = layout.alignment.max(alignment);
            }
            layout.size = layout.size.max(next_bit.div_ceil(8));
            self.check_size(layout.size.next_multiple_of(layout.alignment), declaration.at)?;
            self.add_member(&mut layout, member, declaration.at)?;
        }
        layout.size = layout.size.next_multiple_of(layout.alignment);
        self.tree.types.complete_record(record, layout);
        Ok(())
    }

    fn place_whole(
        &self,
        declaration: &MemberDeclaration,
        alignment: u64,
        next_bit: &mut u64,
    ) -> Result<Member> {
        let &MemberDeclaration { name, ty, at, .. } = declaration;
        let size = match self.tree.types[ty] {
            Type::Array { length: None, .. } if !self.is_variable_array(ty) => 0,
            Type::Void | Type::Function(_) => {
                return Err(self.error(at, format!("a member cannot be `{}`", self.spell(ty))));
            }
            _ => self.require_size(ty, at)?,
        };
        let offset = next_bit.div_ceil(8).next_multiple_of(alignment);
        *next_bit = 8 * (offset + size);
        Ok(Member { name: name.map(|name| name.text.clone()), ty, offset, bits: None })
    }

    /// A bit-field takes the next bits that lie within one aligned integer of its type.
    fn place_bits(
        &self,
        declaration: &MemberDeclaration,
        width: i64,
        is_packed: bool,
        next_bit: &mut u64,
    ) -> Result<Member> {
        let &MemberDeclaration { name, ty, at, .. } = declaration;
        let Type::Integer(integer) = self.tree.types[ty] else {
            return Err(self.error(at, format!("a bit-field cannot be `{}`", self.spell(ty))));
        };
        let (least, most) = (u64::from(name.is_some()), 8 * integer.size());
        let Some(width) = u64::try_from(width).ok().filter(|it| (least..=most).contains(it)) else {
            let message = format!("this bit-field's width must be from {least} to {most}");
            return Err(self.error(at, message));
        };
        let alignment = if is_packed { 1 } else { integer.size() };
        let straddles = *next_bit % (8 * alignment) + width > most;
        if straddles && is_packed {
            let message = "a packed bit-field must lie within as many bytes as its type has";
            return Err(self.error(at, message));
        }
        if straddles || width == 0 {
            *next_bit = next_bit.next_multiple_of(most);
        }
        let offset = *next_bit / (8 * alignment) * alignment;
        let bits = BitField { first: (*next_bit - 8 * offset) as u32, width: width as u32 };
        *next_bit += width;
        Ok(Member { name: name.map(|name| name.text.clone()), ty, offset, bits: Some(bits) })
    }

    fn add_member(&self, layout: &mut RecordLayout, member: Member, at: TokenRange) -> Result<()> {
        let anonymous = self.tree.types.layout(member.ty).filter(|_| member.name.is_none());
        for name in member.name.iter().chain(anonymous.iter().flat_map(|it| it.indexes.keys())) {
            if layout.indexes.insert(name.clone(), layout.members.len()).is_some() {
                return Err(self.error(at, format!("there is already a member `{name}`")));
            }
        }
        if !member.is_padding() {
            layout.members.push(member);
        }
        Ok(())
    }
}

impl Member {
    fn is_padding(&self) -> bool {
        self.name.is_none() && self.bits.is_some()
    }
}
