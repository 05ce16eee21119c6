//! A position among the tokens of a file. It sees the current token and the one before.

use std::cell::{Cell, OnceCell};
use std::cmp::Ordering;

use super::lexer::Lexer;
use super::token::{ItemKeyword, Token};
use crate::source::{File, Span};

/// What the text is to the user, for messages about its end.
#[derive(Clone, Copy)]
pub enum Input {
    File,
    #[cfg(feature = "debug")]
    Line,
}

/// How many brackets of each sort are open before the current token. Recovery from an error goes
/// by these counts, since the parser has left the rules that opened the brackets.
#[derive(Clone, Copy, Default)]
pub struct Depth {
    /// The count of open `{`.
    pub braces: usize,
    /// The count of open `(` and `[` together.
    pub brackets: usize,
}

/// Lexes a file one token at a time.
pub struct Cursor<'a> {
    file: &'a File,
    lexer: Lexer<'a>,
    pub input: Input,
    /// The current token, which has not been taken yet.
    pub token: Token,
    pub span: Span,
    /// The token that was taken last. Before the first, it is [`Token::End`].
    pub previous: Token,
    pub previous_span: Span,
    pub depth: Depth,
    /// The token that recovery last took for the start of an item. Each open block asks again.
    pub known_item: Cell<Span>,
    is_abandoned: bool,
    brace_balance: OnceCell<Ordering>,
}

impl<'a> Cursor<'a> {
    /// A cursor at the first token of `file`.
    pub fn new(file: &'a File, input: Input) -> Self {
        let start = Span::empty_at(file.base);
        let mut cursor = Self {
            file,
            lexer: Lexer::new(&file.text),
            input,
            token: Token::End,
            span: start,
            previous: Token::End,
            previous_span: start,
            depth: Depth::default(),
            known_item: Cell::new(Span::NOWHERE),
            is_abandoned: false,
            brace_balance: OnceCell::new(),
        };
        cursor.advance();
        cursor
    }

    /// Takes the current token, and returns its span.
    pub fn advance(&mut self) -> Span {
        self.count_brackets();
        self.previous = self.token;
        self.previous_span = self.span;
        match self.lexer.next() {
            Some((token, range)) if !self.is_abandoned => {
                self.token = token;
                self.span = self.file.span(range);
            }
            _ => {
                // An error at the end points just past the last token, not at a blank line.
                self.token = Token::End;
                self.span = Span::empty_at(self.previous_span.end);
            }
        }
        self.previous_span
    }

    /// Takes the whole block that the current `{` opens, which is `length` bytes long.
    pub fn skip_block(&mut self, length: usize) {
        self.count_brackets();
        let end = self.file.range(self.span).start + length;
        self.token = Token::CloseBrace;
        self.span = self.file.span(end - 1..end);
        self.lexer.go_to(end);
        self.advance();
    }

    fn count_brackets(&mut self) {
        let Depth { braces, brackets } = &mut self.depth;
        match self.token {
            Token::OpenBrace => *braces += 1,
            Token::CloseBrace => *braces = braces.saturating_sub(1),
            Token::OpenParen | Token::OpenBracket => *brackets += 1,
            Token::CloseParen | Token::CloseBracket => *brackets = brackets.saturating_sub(1),
            _ => {}
        }
    }

    /// Takes the current token if it is `token`, and says whether it was.
    pub fn eat(&mut self, token: Token) -> bool {
        let is_there = self.token == token;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// The tokens after the current one, each with its text.
    pub fn ahead(&self) -> impl Iterator<Item = (Token, &'a str)> + use<'a> {
        let text: &'a str = &self.file.text;
        self.lexer.clone().map(move |(token, range)| (token, &text[range]))
    }

    /// How the whole file's count of `{` compares with its count of `}`.
    pub fn brace_balance(&self) -> Ordering {
        let count =
            |brace| Lexer::new(&self.file.text).filter(|(token, _)| *token == brace).count();
        *self.brace_balance.get_or_init(|| count(Token::OpenBrace).cmp(&count(Token::CloseBrace)))
    }

    /// The empty span at which the current token starts, or at the very end of the file.
    pub fn reach(&self) -> Span {
        match self.token {
            Token::End => self.file.span(self.file.text.len()..self.file.text.len()),
            _ => Span::empty_at(self.span.start),
        }
    }

    /// Skips the rest of the file, as if it were one stray token.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
        if self.token != Token::End {
            self.token = Token::Stray;
            self.span = self.file.span(self.file.range(self.span).start..self.file.text.len());
        }
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    /// The text of the current token.
    pub fn text(&self) -> &'a str {
        self.text_of(self.span)
    }

    /// The text of the previous token.
    pub fn previous_text(&self) -> &'a str {
        self.text_of(self.previous_span)
    }

    /// The file up to the end of the previous token.
    pub fn text_taken(&self) -> &'a str {
        &self.file.text[..self.file.range(self.previous_span).end]
    }

    /// The file from the start of the current token.
    pub fn text_left(&self) -> &'a str {
        &self.file.text[self.file.range(self.span).start..]
    }

    fn text_of(&self, span: Span) -> &'a str {
        &self.file.text[self.file.range(span)]
    }

    /// The keyword that the current token would be at the start of an item.
    pub fn item_keyword(&self) -> Option<ItemKeyword> {
        ItemKeyword::from_word(self.text())
    }

    /// Whether the current token is on a later line than the previous one.
    pub fn starts_line(&self) -> bool {
        let gap = Span { start: self.previous_span.end, end: self.span.start };
        self.text_of(gap).contains('\n')
    }

    /// Whether the current token starts a line after the first, with no indentation.
    pub fn is_at_left_margin(&self) -> bool {
        self.file.text.as_bytes()[..self.file.range(self.span).start].last() == Some(&b'\n')
    }
}
