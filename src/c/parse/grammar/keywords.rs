//! The keywords, with GNU C's other spellings of them.

use crate::c::parse::typing::StorageClass;

/// What a keyword does in a declaration.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Storage(StorageClass),
    Type(TypeWord),
    Struct,
    Union,
    Enum,
    Typeof,
    Alignas,
    Const,
    Inline,
    /// A qualifier or a storage class that changes nothing here, such as `volatile`.
    Ignored,
    Attribute,
    Asm,
    /// It belongs to statements or expressions.
    Other,
}

/// A word of the name of a basic type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TypeWord {
    Signed,
    Unsigned,
    Short,
    Long,
    Void,
    Bool,
    Char,
    Int,
    Float,
    Double,
    Complex,
    VaList,
}

pub fn keyword(text: &str) -> Option<Keyword> {
    use Keyword::*;
    Some(match text {
        "typedef" => Storage(StorageClass::Typedef),
        "extern" => Storage(StorageClass::Extern),
        "static" => Storage(StorageClass::Static),
        "signed" | "__signed" | "__signed__" => Type(TypeWord::Signed),
        "unsigned" => Type(TypeWord::Unsigned),
        "short" => Type(TypeWord::Short),
        "long" => Type(TypeWord::Long),
        "void" => Type(TypeWord::Void),
        "_Bool" => Type(TypeWord::Bool),
        "char" => Type(TypeWord::Char),
        "int" => Type(TypeWord::Int),
        "float" => Type(TypeWord::Float),
        "double" => Type(TypeWord::Double),
        "_Complex" => Type(TypeWord::Complex),
        "__builtin_va_list" => Type(TypeWord::VaList),
        "struct" => Struct,
        "union" => Union,
        "enum" => Enum,
        "typeof" | "__typeof" | "__typeof__" => Typeof,
        "const" | "__const" | "__const__" => Const,
        "inline" | "__inline" | "__inline__" => Inline,
        "auto" | "register" | "volatile" | "__volatile" | "__volatile__" | "restrict"
        | "__restrict" | "__restrict__" | "_Atomic" | "_Noreturn" | "_Thread_local"
        | "__thread" => Ignored,
        "__attribute" | "__attribute__" => Attribute,
        "_Alignas" => Alignas,
        "asm" | "__asm" | "__asm__" => Asm,
        "break" | "case" | "continue" | "default" | "do" | "else" | "for" | "goto" | "if"
        | "return" | "sizeof" | "switch" | "while" | "_Alignof" | "__alignof" | "__alignof__"
        | "_Generic" | "_Static_assert" | "__extension__" => Other,
        _ => return None,
    })
}
