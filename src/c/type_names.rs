//! Types, spelt as C spells them.

use super::types::{Integer, Signature, Type, TypeId, Types};

/// Parameters within more lists than this are left out, as typedefs can double them at each level.
const MAX_NESTED_LISTS: usize = 2;

impl Integer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "_Bool",
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned int",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
        }
    }
}

impl Types {
    /// The type as a cast names it, such as `char *(*)[3]`.
    pub fn spell(&self, ty: TypeId) -> String {
        self.spell_declaration(ty, "")
    }

    /// The declaration that gives `name` this type, such as `char *(*name)[3]`.
    pub fn spell_declaration(&self, ty: TypeId, name: &str) -> String {
        self.spell_within(ty, name.into(), 0)
    }

    /// Wraps `declarator` from the inside out, within so many `lists` of parameters.
    fn spell_within(&self, mut ty: TypeId, mut declarator: String, lists: usize) -> String {
        let base = loop {
            (ty, declarator) = match &self[ty] {
                &Type::Pointer(target) => match self[target] {
                    Type::Array { .. } | Type::Function(_) => (target, format!("(*{declarator})")),
                    _ => (target, format!("*{declarator}")),
                },
                &Type::Array { element, length } => {
                    let length = length.map_or(String::new(), |length| length.to_string());
                    (element, format!("{declarator}[{length}]"))
                }
                Type::Function(signature) => {
                    let parameters = self.spell_parameters(signature, lists);
                    (signature.result, format!("{declarator}({parameters})"))
                }
                Type::Void => break "void".into(),
                Type::Integer(integer) => break integer.name().into(),
                Type::Floating { size: 4 } => break "float".into(),
                Type::Floating { size: 8 } => break "double".into(),
                Type::Floating { .. } => break "long double".into(),
                &Type::Record(record) => {
                    let keyword = if self[record].is_union { "union" } else { "struct" };
                    break format!("{keyword} {}", self[record].tag.as_deref().unwrap_or("{...}"));
                }
            };
        };
        let space = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
        base + space + &declarator
    }

    fn spell_parameters(&self, signature: &Signature, lists: usize) -> String {
        match signature.parameters.as_deref() {
            None => String::new(),
            Some([]) => "void".into(),
            Some(_) if lists == MAX_NESTED_LISTS => "...".into(),
            Some(parameters) => {
                let spell = |&ty| self.spell_within(ty, String::new(), lists + 1);
                let rest = signature.is_variadic.then(|| "...".into());
                parameters.iter().map(spell).chain(rest).collect::<Vec<_>>().join(", ")
            }
        }
    }
}
