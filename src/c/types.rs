//! C's types, with the sizes and alignments that they have on x86-64.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::kernel::BinaryOp;

/// The index of a type in [`Types`]. Equal types have equal ids. Qualifiers are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

/// The index of a struct or a union in [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(u32);

/// An integer type. An enum is one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Integer {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
}

impl Integer {
    /// Its size in bytes.
    pub fn size(self) -> u64 {
        match self {
            Self::Bool | Self::Char | Self::SignedChar | Self::UnsignedChar => 1,
            Self::Short | Self::UnsignedShort => 2,
            Self::Int | Self::UnsignedInt => 4,
            Self::Long | Self::UnsignedLong | Self::LongLong | Self::UnsignedLongLong => 8,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(
            self,
            Self::Char | Self::SignedChar | Self::Short | Self::Int | Self::Long | Self::LongLong
        )
    }

    /// What `value` becomes when it is converted to this type, extended to 64 bits again.
    pub fn convert(self, value: i64) -> i64 {
        let unused_bits = 64 - 8 * self.size();
        match self {
            Self::Bool => (value != 0).into(),
            _ if self.is_signed() => value << unused_bits >> unused_bits,
            _ => ((value as u64) << unused_bits >> unused_bits) as i64,
        }
    }

    /// `x op y`, where `x` has this type. It is not yet converted, and there is none for `x / 0`.
    pub fn apply(self, op: BinaryOp, x: i64, y: i64) -> Option<i64> {
        match op {
            _ if self.is_signed() => op.apply(x, y),
            BinaryOp::Shr => BinaryOp::Ushr.apply(x, y),
            BinaryOp::Div => (x as u64).checked_div(y as u64).map(u64::cast_signed),
            BinaryOp::Rem => (x as u64).checked_rem(y as u64).map(u64::cast_signed),
            // With their top bits flipped, unsigned numbers compare as signed ones do.
            _ if op.compares() => op.apply(x ^ i64::MIN, y ^ i64::MIN),
            _ => op.apply(x, y),
        }
    }
}

/// The number that up to eight bytes make.
pub fn from_little_endian(bytes: &[u8]) -> i64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte))
}

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Integer(Integer),
    /// It can be declared and measured, but no value of it can be used.
    Floating {
        size: u64,
    },
    Pointer(TypeId),
    /// An array has no length if it is incomplete, or if only the run knows its length.
    Array {
        element: TypeId,
        length: Option<u64>,
    },
    Function(Signature),
    Record(RecordId),
}

/// The type of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    /// A function without a prototype says nothing of its parameters.
    pub parameters: Option<Vec<TypeId>>,
    pub is_variadic: bool,
}

/// A struct or a union.
#[derive(Clone, Debug)]
pub struct Record {
    pub tag: Option<Arc<str>>,
    pub is_union: bool,
    /// It has none until its definition is complete.
    pub layout: Option<RecordLayout>,
}

/// Where the members of a record are.
#[derive(Clone, Debug)]
pub struct RecordLayout {
    /// A bit-field without a name is only padding, and is not among them.
    pub members: Vec<Member>,
    /// For each name, the index of the member that has it, or of the anonymous one that holds it.
    pub indexes: FxHashMap<Arc<str>, usize>,
    pub size: u64,
    pub alignment: u64,
}

/// One member of a record.
#[derive(Clone, Debug)]
pub struct Member {
    /// An anonymous struct or union has none.
    pub name: Option<Arc<str>>,
    pub ty: TypeId,
    /// For a bit-field, this is the offset of the whole `ty` that holds it.
    pub offset: u64,
    pub bits: Option<BitField>,
}

/// The bits of an integer that a bit-field takes, counted from the least significant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    pub first: u32,
    pub width: u32,
}

/// All the types of a program.
#[derive(Clone, Debug, Default)]
pub struct Types {
    types: Vec<Type>,
    /// For each type, how many levels it has. A pointer to a record does not count those within it.
    depths: Vec<usize>,
    ids: FxHashMap<Type, TypeId>,
    records: Vec<Record>,
}

impl Types {
    /// The id of `ty`, which is added if it is new.
    pub fn id_of(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let id = self.add_distinct(ty.clone());
        self.ids.insert(ty, id);
        id
    }

    /// A new id that is equal to no other, as the type of each variable-length array needs.
    pub fn add_distinct(&mut self, ty: Type) -> TypeId {
        self.depths.push(match ty {
            Type::Pointer(target) if matches!(self[target], Type::Record(_)) => 1,
            Type::Pointer(inner)
            | Type::Array { element: inner, .. }
            | Type::Function(Signature { result: inner, .. }) => self.depth(inner) + 1,
            _ => 0,
        });
        self.types.push(ty);
        TypeId(self.types.len() as u32 - 1)
    }

    pub fn depth(&self, ty: TypeId) -> usize {
        self.depths[ty.0 as usize]
    }

    /// The type of a new struct or union, which is incomplete.
    pub fn add_record(&mut self, tag: Option<Arc<str>>, is_union: bool) -> TypeId {
        self.records.push(Record { tag, is_union, layout: None });
        self.id_of(Type::Record(RecordId(self.records.len() as u32 - 1)))
    }

    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    pub fn complete_record(&mut self, record: RecordId, layout: RecordLayout) {
        let deepest = layout.members.iter().map(|member| self.depth(member.ty)).max();
        let ty = self.id_of(Type::Record(record));
        self.depths[ty.0 as usize] = deepest.unwrap_or(0) + 1;
        self.records[record.0 as usize].layout = Some(layout);
    }

    /// The layout of `ty`, if it is a complete struct or union.
    pub fn layout(&self, ty: TypeId) -> Option<&RecordLayout> {
        match self[ty] {
            Type::Record(record) => self[record].layout.as_ref(),
            _ => None,
        }
    }

    /// The member of `record` with this name. If it is within anonymous members, its offset still
    /// counts from the start of `record`.
    pub fn member(&self, mut record: TypeId, name: &str) -> Option<Member> {
        let mut offset = 0;
        loop {
            let layout = self.layout(record)?;
            let member = &layout.members[*layout.indexes.get(name)?];
            offset += member.offset;
            if member.name.is_some() {
                return Some(Member { offset, ..member.clone() });
            }
            record = member.ty;
        }
    }

    /// The size in bytes. An incomplete type has none.
    pub fn size(&self, ty: TypeId) -> Option<u64> {
        match self[ty] {
            // As in GNU C, so that their pointers can count bytes.
            Type::Void | Type::Function(_) => Some(1),
            Type::Integer(integer) => Some(integer.size()),
            Type::Floating { size } => Some(size),
            Type::Pointer(_) => Some(8),
            Type::Array { element, length } => self.size(element)?.checked_mul(length?),
            Type::Record(record) => Some(self[record].layout.as_ref()?.size),
        }
    }

    /// The alignment in bytes.
    pub fn alignment(&self, ty: TypeId) -> u64 {
        match self[ty] {
            Type::Array { element, .. } => self.alignment(element),
            Type::Record(record) => self[record].layout.as_ref().map_or(1, |it| it.alignment),
            _ => self.size(ty).unwrap_or(1),
        }
    }

    /// The integer type that holds the values of `ty`, if those are integers or pointers.
    pub fn scalar(&self, ty: TypeId) -> Option<Integer> {
        match self[ty] {
            Type::Integer(integer) => Some(integer),
            Type::Pointer(_) => Some(Integer::Long),
            _ => None,
        }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.0 as usize]
    }
}

impl Index<RecordId> for Types {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.0 as usize]
    }
}
