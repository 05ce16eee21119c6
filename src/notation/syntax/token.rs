//! The lexer.

use logos::Logos;

use crate::kernel::{BinaryOp, Logic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
// Text copied from a web page brings odd spaces, and joined files a byte order mark.
#[logos(skip r"[ \t\n\x0b\x0c\u{a0}\u{2000}-\u{200b}\u{202f}\u{3000}\u{feff}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex("[0-9][A-Za-z0-9_]*")]
    Number,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    Text,
    #[regex(r"'([^'\\\n]|\\[^\n])*'")]
    Character,

    #[token("let")]
    Let,
    #[token("else")]
    Else,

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
    #[token("..")]
    Dots,

    /// Text that is no token.
    Stray,
    End,
}
