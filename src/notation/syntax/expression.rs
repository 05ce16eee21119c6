//! The grammar of expressions and blocks.

use super::hints::{COUNTING_LOOP, NO_STEPS};
use super::parser::{Parsed, Parser, Reported};
use super::token::Token;
use super::{Expr, ExprId, Statement, literal};
use crate::kernel::{BinaryOp, Precedence, UnaryOp};
use crate::source::Diagnostic;

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<ExprId> {
        let start = self.span;
        let place = self.binary(None)?;
        let op = match self.token {
            Token::Equals => None,
            Token::Update(op) => Some(op),
            _ => return Ok(place),
        };
        self.advance();
        let value = self.binary(None)?;
        if matches!(self.token, Token::Equals | Token::Update(_)) {
            let error = Diagnostic::error(self.span, "assignments cannot be chained");
            return Err(self.error(error.hint("an assignment yields 0: write `y = 5; x = y;`")));
        }
        Ok(self.finish(Expr::Assign { place, op, value }, start))
    }

    /// An expression whose operators all bind tighter than `floor`.
    pub fn binary(&mut self, floor: Option<Precedence>) -> Parsed<ExprId> {
        let start = self.span;
        let mut left = self.unary()?;
        while let level @ Some(_) = self.precedence()
            && level > floor
        {
            let expr = if let Token::Logic(logic) = self.token {
                let mut operands = vec![left];
                while self.eat(Token::Logic(logic)) {
                    operands.push(self.binary(level)?);
                }
                Expr::Logic(logic, operands)
            } else {
                let mut rest = Vec::with_capacity(1);
                while let Token::Binary(op) = self.token
                    && self.precedence() == level
                {
                    self.warn_if_line_continues(op);
                    self.advance();
                    rest.push((op, self.binary(level)?));
                }
                Expr::Chain { first: left, rest }
            };
            left = self.finish(expr, start);
        }
        Ok(left)
    }

    fn precedence(&self) -> Option<Precedence> {
        match self.token {
            Token::Binary(op) => Some(op.precedence()),
            Token::Logic(logic) => Some(logic.precedence()),
            _ => None,
        }
    }

    fn warn_if_line_continues(&mut self, op: BinaryOp) {
        let could_start = matches!(op, BinaryOp::Sub | BinaryOp::And);
        if could_start && self.previous == Token::CloseBrace && self.starts_line() {
            let message =
                format!("this `{}` continues the expression that ends in `}}` above", op.symbol());
            self.warn(self.span, message, "put `;` after the `}` to start a new statement");
        }
    }

    fn unary(&mut self) -> Parsed<ExprId> {
        let build: fn(ExprId) -> Expr = match self.token {
            Token::Not => |x| Expr::Unary(UnaryOp::Not, x),
            Token::Tilde => |x| Expr::Unary(UnaryOp::Complement, x),
            Token::Binary(BinaryOp::Sub) => |x| Expr::Unary(UnaryOp::Negate, x),
            Token::Binary(BinaryOp::And) => Expr::AddressOf,
            _ => return self.element(),
        };
        let is_decrement = self.rest().starts_with("--");
        let start = self.advance();
        let operand = self.nested(Self::unary)?;
        if is_decrement {
            self.warn(
                start.to(self.previous_span),
                "this negates twice and changes nothing",
                NO_STEPS,
            );
        }
        Ok(self.finish(build(operand), start))
    }

    fn element(&mut self) -> Parsed<ExprId> {
        let start = self.span;
        let array = self.primary()?;
        if self.previous == Token::CloseBrace || !self.eat(Token::OpenBracket) {
            return Ok(array);
        }
        let index = self.nested(Self::expression)?;
        self.expect(Token::CloseBracket, "`]`")?;
        Ok(self.finish(Expr::Index { array, index }, start))
    }

    fn primary(&mut self) -> Parsed<ExprId> {
        let start = self.span;
        let expr = match self.token {
            Token::Number | Token::Character => Expr::Number(self.number()),
            Token::Text => Expr::Text(self.string_bytes()),
            Token::Name => return self.name_or_call(),
            Token::OpenBrace => return self.block(),
            Token::OpenParen => {
                self.advance();
                let inner = self.nested(Self::expression)?;
                self.expect(Token::CloseParen, "`)`")?;
                Expr::Parenthesised(inner)
            }
            _ => return Err(self.unexpected("an expression")),
        };
        Ok(self.finish(expr, start))
    }

    /// The current token, which is a number or a character.
    pub fn number(&mut self) -> i64 {
        if self.token == Token::Character {
            return self.literal(literal::character);
        }
        let looks_octal = matches!(self.text().as_bytes(), [b'0', b'0'..=b'9', ..]);
        let number = self.literal(literal::number);
        if looks_octal && number > 9 {
            let message = format!("this is {number}, not octal");
            self.warn(self.previous_span, message, "leave out the leading 0");
        }
        number
    }

    fn string_bytes(&mut self) -> Vec<u8> {
        if literal::looks_octal(self.text()) {
            let message = "`\\0` is a 0 cell, which ends a string: there are no octal escapes";
            self.warn(self.span, message, "write `\\e` for `\\033`, or `\\xHH`");
        }
        self.literal(literal::bytes)
    }

    fn name_or_call(&mut self) -> Parsed<ExprId> {
        let name = self.name()?;
        let mut arguments = match self.token {
            Token::OpenParen => self.nested(Self::arguments)?,
            Token::OpenBrace => Vec::new(),
            _ => return Ok(self.finish(Expr::Name(name), name.span)),
        };
        if self.token == Token::OpenBrace {
            arguments.push(self.block()?);
            if self.eat(Token::Else) {
                arguments.push(self.after_else()?);
            }
        } else if matches!(&self.ast[name.symbol], "if" | "while" | "for" | "when")
            && matches!(self.token, Token::Name | Token::Let)
        {
            let error = self.mismatch("`{`");
            return Err(self.error(error.hint("a body always has braces")));
        }
        Ok(self.finish(Expr::Call { name, arguments }, name.span))
    }

    fn arguments(&mut self) -> Parsed<Vec<ExprId>> {
        let is_for = self.text_of(self.previous_span) == "for";
        self.advance();
        self.list(Token::CloseParen, |parser| {
            let argument =
                (parser.token != Token::Semicolon || !is_for).then(|| parser.expression());
            match argument {
                Some(argument) if parser.token != Token::Semicolon || !is_for => argument,
                _ => {
                    let error = Diagnostic::error(parser.span, "`for` takes commas, not `;`");
                    Err(parser.error(error.hint(COUNTING_LOOP)))
                }
            }
        })
    }

    fn after_else(&mut self) -> Parsed<ExprId> {
        match self.token {
            Token::OpenBrace => return self.block(),
            Token::Name => {}
            _ => return Err(self.unexpected("a block, or a call with a block, after `else`")),
        }
        let call = self.nested(Self::name_or_call)?;
        if self.previous != Token::CloseBrace {
            let message = "expected a block, or a call with a block, after `else`";
            return Err(self.error(Diagnostic::error(self.ast.span(call), message)));
        }
        Ok(call)
    }

    pub fn block(&mut self) -> Parsed<ExprId> {
        let start = self.span;
        self.expect(Token::OpenBrace, "`{`")?;
        let (braces, brackets) = (self.braces, self.brackets);
        let mut statements = Vec::new();
        let mut value = None;
        let mut has_skipped = false;
        self.nested(|parser| {
            while !parser.eat(Token::CloseBrace) {
                if parser.token == Token::End || parser.at_item() {
                    // If text was skipped after an error, the `}` may have been in it.
                    let error = Diagnostic::error(start, "this `{` is never closed");
                    return Err(if has_skipped { Reported } else { parser.error(error) });
                }
                statements.extend(value.take().map(Statement::Discard));
                match parser.statement(&mut statements) {
                    Ok(last) => value = last,
                    Err(Reported) => {
                        has_skipped = true;
                        if !parser.at_item() {
                            parser.skip_statement(braces, brackets);
                        }
                    }
                }
            }
            Ok(())
        })?;
        Ok(self.finish(Expr::Block { statements, value }, start))
    }

    /// Adds a statement to `statements`, or returns an expression that no `;` follows.
    fn statement(&mut self, statements: &mut Vec<Statement>) -> Parsed<Option<ExprId>> {
        if self.eat(Token::Semicolon) {
            return Ok(None);
        }
        let statement = if self.eat(Token::Let) {
            Statement::Let(self.comma_separated(|parser| {
                let name = parser.name()?;
                parser.expect_equals(match parser.token {
                    Token::OpenBracket => {
                        "a local is one value; an array is an item, `cell row[9];`"
                    }
                    _ => "a local has a first value: `let x = 0;`",
                })?;
                Ok((name, parser.expression()?))
            })?)
        } else {
            let expr = self.expression()?;
            if self.token == Token::CloseBrace {
                return Ok(Some(expr));
            }
            Statement::Discard(expr)
        };
        statements.push(statement);
        if self.token != Token::CloseBrace {
            self.end_of_statement()?;
        }
        Ok(None)
    }

    /// One element or more, with commas between them and perhaps one before the `;`.
    pub fn comma_separated<T>(
        &mut self,
        element: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut elements = vec![element(self)?];
        while self.eat(Token::Comma) && self.token != Token::Semicolon {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    /// After an error, skips to where the next statement of the block most likely starts.
    fn skip_statement(&mut self, braces: usize, brackets: usize) {
        while self.token != Token::End && (self.token != Token::CloseBrace || self.braces > braces)
        {
            self.advance();
            let ended = match self.previous {
                Token::Semicolon => self.brackets <= brackets || self.starts_line(),
                Token::CloseBrace => self.starts_line() && self.token != Token::Else,
                _ => false,
            };
            if ended && self.braces <= braces {
                break;
            }
        }
        self.brackets = brackets;
    }
}
