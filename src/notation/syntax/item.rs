//! The grammar of items.

use super::parser::{Parsed, Parser};
use super::token::Token;
use super::{Allowed, Cell, Def, Do, ExprId, FirstValue, Item, Name, OptionItem, Shape};

const ITEM_WORDS: [&str; 9] =
    ["do", "main", "start", "memory", "private", "cell", "def", "use", "option"];

impl Parser<'_> {
    pub fn items(mut self) -> Vec<Item> {
        let mut items = Vec::new();
        while self.token != Token::End {
            let start = self.span;
            if !self.eat(Token::Semicolon) && self.item(&mut items).is_err() {
                self.skip_item(self.span == start);
            }
        }
        items
    }

    /// Whether an item surely starts here, though a block is open: no statement has two names in
    /// a row.
    pub fn at_item(&self) -> bool {
        let after = &self.rest()[self.text().len()..];
        ITEM_WORDS.contains(&self.text())
            && self.at_left_margin()
            && after.trim_start_matches(' ').starts_with(|c: char| c.is_alphanumeric())
    }

    fn skip_item(&mut self, is_stuck: bool) {
        if is_stuck {
            self.advance();
        }
        while self.token != Token::End {
            let between_items =
                self.braces == 0 && matches!(self.previous, Token::Semicolon | Token::CloseBrace);
            if ITEM_WORDS.contains(&self.text()) && (between_items || self.at_left_margin()) {
                break;
            }
            self.advance();
        }
        (self.braces, self.brackets) = (0, 0);
    }

    fn item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        let word = self.text();
        if !ITEM_WORDS.contains(&word) {
            return Err(self.not_an_item());
        }
        self.advance();
        match word {
            "do" => items.push(Item::Do(self.state()?.into())),
            "main" => items.push(Item::Main(self.block()?)),
            "start" => items.push(Item::Start(self.expression()?)),
            "memory" => items.push(Item::Memory(self.expression()?)),
            "private" => items.push(Item::Private(self.expression()?)),
            "cell" => items.extend(self.comma_separated(Self::cell)?.into_iter().map(Item::Cell)),
            "def" => items.push(Item::Def(self.def()?.into())),
            "option" => items.push(Item::Option(self.option()?.into())),
            _ => items.push(Item::Use { span: self.span, path: self.string("a path in quotes")? }),
        }
        self.end_of_statement()
    }

    fn state(&mut self) -> Parsed<Do> {
        let start = self.previous_span;
        let number = matches!(self.token, Token::Number | Token::Character).then(|| self.number());
        let name = match self.token {
            Token::Name => Some(self.name()?),
            _ if number.is_some() => None,
            _ => return Err(self.unexpected("a state's number or name")),
        };
        let parameters = if name.is_some() { self.parameters()? } else { Vec::new() };
        let result =
            if name.is_some() && self.eat(Token::Arrow) { Some(self.name()?) } else { None };
        let head = start.to(self.previous_span);
        Ok(Do { number, name, parameters, result, head, body: self.block()? })
    }

    fn def(&mut self) -> Parsed<Def> {
        let (name, parameters) = (self.name()?, self.parameters()?);
        self.expect_equals("a macro is `def size = 10;` or `def twice(x) = 2 * x;`")?;
        let positions = parameters.iter().map(|it| it.symbol).zip(0..).collect();
        Ok(Def { name, parameters, positions, body: self.expression()? })
    }

    fn parameters(&mut self) -> Parsed<Vec<Name>> {
        if self.eat(Token::OpenParen) {
            self.list(Token::CloseParen, Self::name)
        } else {
            Ok(Vec::new())
        }
    }

    fn cell(&mut self) -> Parsed<Cell> {
        let cell = self.placed_name()?;
        Ok(Cell { first: self.first_value(cell.shape)?, ..cell })
    }

    /// `name[length] @ address`, or less.
    fn placed_name(&mut self) -> Parsed<Cell> {
        let name = self.name()?;
        let mut shape = Shape::Single;
        if self.eat(Token::OpenBracket) {
            shape = match self.token {
                Token::CloseBracket => Shape::Fitted,
                _ => Shape::Array(self.expression()?),
            };
            self.expect(Token::CloseBracket, "`]`")?;
        }
        let address = if self.eat(Token::At) { Some(self.constant()?) } else { None };
        Ok(Cell { name, shape, address, first: None })
    }

    fn first_value(&mut self, shape: Shape) -> Parsed<Option<FirstValue>> {
        Ok(if !self.eat(Token::Equals) {
            None
        } else if self.eat(Token::OpenBracket) {
            Some(FirstValue::List(self.list(Token::CloseBracket, Self::constant)?))
        } else if self.token == Token::OpenBrace && shape != Shape::Single {
            let error = self.mismatch("`[` or a string");
            return Err(self.error(error.hint("a list of first values is written `[1, 2, 3]`")));
        } else {
            Some(FirstValue::One(self.constant()?))
        })
    }

    fn option(&mut self) -> Parsed<OptionItem> {
        let cell = self.placed_name()?;
        let allowed = if self.text() == "in" { Some(self.allowed()?) } else { None };
        let cell = Cell { first: self.first_value(cell.shape)?, ..cell };
        self.expect(Token::Colon, "`:` and the option's help in quotes")?;
        Ok(OptionItem { cell, allowed, help: self.string("the option's help in quotes")? })
    }

    fn allowed(&mut self) -> Parsed<Allowed> {
        self.advance();
        if self.eat(Token::OpenBracket) {
            let choice = |parser: &mut Self| parser.string("a choice in quotes");
            return Ok(Allowed::Choices(self.list(Token::CloseBracket, choice)?));
        }
        let low = self.constant()?;
        self.expect(Token::Dots, "`..`")?;
        Ok(Allowed::Range(low, self.constant()?))
    }

    /// An expression that leaves a following `=` alone.
    fn constant(&mut self) -> Parsed<ExprId> {
        self.binary(None)
    }
}
