//! The pieces that the rules of the grammar take: tokens, names, types, literals and lists.

use super::hints;
use super::literal::{self, BadLiteral};
use super::node::NodeKind;
use super::parser::Parser;
use super::recovery::is_at_item;
use super::token::Token;
use super::tree::{Name, RecordType};
use crate::kernel::BinaryOp;
use crate::source::Diagnostic;

/// Single tokens. In these, `described` is what an error says was expected.
impl Parser<'_> {
    /// Whether the current token is `token`.
    pub fn is_at(&self, token: Token) -> bool {
        self.cursor.token == token
    }

    /// Takes the current token if it is `token`, and says whether it was.
    pub fn eat(&mut self, token: Token) -> bool {
        self.cursor.eat(token)
    }

    /// Whether the current token is a name, and not the keyword of the next item.
    pub fn is_at_name(&self) -> bool {
        self.is_at(Token::Name) && !(self.cursor.is_at_left_margin() && is_at_item(&self.cursor))
    }

    /// Takes the current token, which must be `token`, and says whether it was.
    pub fn expect(&mut self, token: Token, described: &str) -> bool {
        let is_there = self.eat(token);
        if !is_there {
            self.unexpected(described);
        }
        is_there
    }

    /// Takes the `;` after a statement or an item. It may be left out after `}`.
    pub fn semicolon(&mut self) {
        if self.eat(Token::Semicolon) || self.cursor.previous == Token::CloseBrace {
            return;
        }
        let is_only_forgotten = self.cursor.starts_line()
            && !self.is_at(Token::Stray)
            && hints::guess(&self.cursor).is_none();
        if is_only_forgotten {
            // Going on as if it were there finds the next mistake, and invents none.
            self.error(Diagnostic::error(self.cursor.previous_span, "expected `;` after this"));
        } else {
            self.unexpected("`;`");
        }
    }

    pub fn name(&mut self) -> Name {
        self.name_of("a name")
    }

    pub fn name_of(&mut self, described: &str) -> Name {
        if !self.is_at_name() {
            return self.missing_name(described);
        }
        let symbol = self.ast.intern(self.cursor.text());
        let span = self.cursor.advance();
        Name { symbol, span }
    }

    /// Takes `: point` or `: &point`, if it is there, as the type of the name `declared`.
    pub fn record_type(&mut self, declared: Name) -> Option<RecordType> {
        let start = self.cursor.span;
        if !self.eat(Token::Colon) {
            return None;
        }
        let is_address = self.eat(Token::Binary(BinaryOp::And));
        let mut module = None;
        let mut name = self.name_of("the name of a record");
        if self.eat(Token::Dot) {
            module = Some(name);
            name = self.name();
        }
        self.note(NodeKind::Type, start);
        let record_type = RecordType { is_address, module, name };
        self.ast.set_record_type(declared, record_type);
        Some(record_type)
    }

    /// Takes the name of a local, a parameter or a result, and its type if it has one.
    pub fn local_name(&mut self) -> Name {
        let name = self.name();
        if let Some(RecordType { is_address: false, name: record, .. }) = self.record_type(name) {
            let error = Diagnostic::error(record.span, "a local is one value, not a record");
            self.error(error.hint("it can hold the address of one, as in `p: &point`"));
        }
        name
    }

    /// Takes the current token, which is a number or a character.
    pub fn number(&mut self) -> i64 {
        if self.is_at(Token::Character) {
            return self.literal(literal::character);
        }
        let has_leading_zero = literal::has_leading_zero(self.cursor.text());
        let number = self.literal(literal::number);
        // One digit means the same in every base.
        if has_leading_zero && number > 9 {
            let message = format!("this is {number}, not octal");
            self.warn(self.cursor.previous_span, message, "leave out the leading 0");
        }
        number
    }

    /// Takes the current token, which is a string that the program will have in its cells.
    pub fn string_bytes(&mut self) -> Vec<u8> {
        if literal::has_octal_escape(self.cursor.text()) {
            let message = "`\\0` is a 0 cell, which ends a string: there are no octal escapes";
            self.warn(self.cursor.span, message, "write `\\e` for `\\033`, or `\\xHH`");
        }
        self.literal(literal::bytes)
    }

    /// Takes a string that the compiler itself needs as text, such as a path.
    pub fn string(&mut self, described: &str) -> String {
        if !self.is_at(Token::Text) {
            self.unexpected(described);
            return String::new();
        }
        let bytes = self.literal(literal::bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Takes the current token as a literal. A bad one is reported and stands for 0 or an empty
    /// string, since the text around it can still be parsed.
    fn literal<T: Default>(&mut self, value_of: fn(&str) -> Result<T, BadLiteral>) -> T {
        let value = value_of(self.cursor.text());
        let span = self.cursor.span;
        if let Err(bad) = &value {
            self.error(Diagnostic::error(span, bad.to_string()));
        }
        self.cursor.advance();
        value.unwrap_or_default()
    }
}

/// Lists. Any of them may end in a comma.
impl Parser<'_> {
    /// Takes the elements that follow an opening bracket, and the `close` that ends them.
    pub fn list<T>(&mut self, close: Token, mut element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let described = match close {
            Token::CloseParen => "`,` or `)`",
            Token::CloseBrace => "`,` or `}`",
            _ => "`,` or `]`",
        };
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self));
            if !self.is_at(close) && !self.expect(Token::Comma, described) {
                break;
            }
        }
        // A source can hold millions of short lists.
        elements.shrink_to_fit();
        elements
    }

    /// Takes the one or more declarations of a `let` or a `cell`, but not the `;` after them.
    pub fn declarations<T>(&mut self, declaration: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut declarations = vec![self.node(NodeKind::Declaration, &declaration)];
        while self.eat(Token::Comma) && !self.is_at(Token::Semicolon) {
            declarations.push(self.node(NodeKind::Declaration, &declaration));
        }
        declarations
    }
}
