//! The tokens of the notation. `logos` makes the lexer from their patterns.

use logos::Logos;

use crate::kernel::{BinaryOp, Logic};

/// The kind of a token. Its text stays in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
// Odd spaces come with text from a web page, and a byte order mark with files that were joined.
#[logos(skip r"[ \t\n\x0b\x0c\u{a0}\u{2000}-\u{200b}\u{202f}\u{3000}\u{feff}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    /// This takes letters too, so that `12ab` is one bad number and not a number and a name.
    #[regex("[0-9][A-Za-z0-9_]*")]
    Number,
    /// A string, with its double quotes. It may span lines.
    #[regex(r#""([^"\\]|\\[^\n]|\\\n)*""#)]
    Text,
    /// Anything in single quotes.
    #[regex(r"'([^'\\\n]|\\[^\n])*'")]
    Character,

    #[token("let")]
    Let,
    #[token("else")]
    Else,

    /// A binary operator. `-` and `&` can also stand in front of an operand.
    #[token("*", |_| BinaryOp::Mul)]
    #[token("/", |_| BinaryOp::Div)]
    #[token("%", |_| BinaryOp::Rem)]
    #[token("+", |_| BinaryOp::Add)]
    #[token("-", |_| BinaryOp::Sub)]
    #[token("<<", |_| BinaryOp::Shl)]
    #[token(">>", |_| BinaryOp::Shr)]
    #[token(">>>", |_| BinaryOp::Ushr)]
    #[token("<", |_| BinaryOp::Lt)]
    #[token("<=", |_| BinaryOp::Le)]
    #[token(">", |_| BinaryOp::Gt)]
    #[token(">=", |_| BinaryOp::Ge)]
    #[token("==", |_| BinaryOp::Eq)]
    #[token("!=", |_| BinaryOp::Ne)]
    #[token("&", |_| BinaryOp::And)]
    #[token("^", |_| BinaryOp::Xor)]
    #[token("|", |_| BinaryOp::Or)]
    Binary(BinaryOp),

    #[token("&&", |_| Logic::And)]
    #[token("||", |_| Logic::Or)]
    Logic(Logic),

    /// A compound assignment, with the operator that it applies.
    #[token("*=", |_| BinaryOp::Mul)]
    #[token("/=", |_| BinaryOp::Div)]
    #[token("%=", |_| BinaryOp::Rem)]
    #[token("+=", |_| BinaryOp::Add)]
    #[token("-=", |_| BinaryOp::Sub)]
    #[token("<<=", |_| BinaryOp::Shl)]
    #[token(">>=", |_| BinaryOp::Shr)]
    #[token(">>>=", |_| BinaryOp::Ushr)]
    #[token("&=", |_| BinaryOp::And)]
    #[token("^=", |_| BinaryOp::Xor)]
    #[token("|=", |_| BinaryOp::Or)]
    Update(BinaryOp),

    #[token("=")]
    Equals,
    #[token("!")]
    Not,
    #[token("~")]
    Tilde,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token("@")]
    At,
    #[token("->")]
    Arrow,
    #[token("=>")]
    FatArrow,
    #[token(".")]
    Dot,
    #[token("..")]
    Dots,

    /// Text that is no token. A quote after a backslash opens no string.
    #[token("\\\"")]
    Stray,
    /// The end of the input.
    End,
}

/// A word that starts an item. Anywhere else it is an ordinary name, so it is no [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKeyword {
    Do,
    Main,
    Start,
    Memory,
    Private,
    Cell,
    Def,
    Use,
    Option,
    Enum,
    Record,
    Test,
}

impl ItemKeyword {
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "do" => Self::Do,
            "main" => Self::Main,
            "start" => Self::Start,
            "memory" => Self::Memory,
            "private" => Self::Private,
            "cell" => Self::Cell,
            "def" => Self::Def,
            "use" => Self::Use,
            "option" => Self::Option,
            "enum" => Self::Enum,
            "record" => Self::Record,
            "test" => Self::Test,
            _ => return None,
        })
    }

    /// Whether its item declares names, and so can be `private`.
    pub fn declares_names(self) -> bool {
        matches!(self, Self::Do | Self::Cell | Self::Def | Self::Option | Self::Enum | Self::Record)
    }
}
