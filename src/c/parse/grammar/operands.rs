//! Operands: names and literals, with the operators before and after them.

use super::declarators::Declarator;
use super::parser::Parser;
use crate::c::literals::{self, Number};
use crate::c::parse::typing::{Fixity, Result};
use crate::c::token::{TokenKind, TokenRange};
use crate::c::tree::ExpressionId;
use crate::c::types::{Integer, Type, TypeId};
use crate::kernel::{BinaryOp, UnaryOp};

impl<'a> Parser<'a> {
    /// An operand of a binary operator, with any casts and prefix operators.
    pub(super) fn operand(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        match self.text() {
            "++" | "--" | "&" | "*" | "+" | "-" | "~" | "!" | "__extension__" => self.prefixed(),
            "sizeof" => self.nested(Self::size_of),
            "_Alignof" | "__alignof" | "__alignof__" => self.nested(Self::align_of),
            "&&" => self.address_of_label(),
            _ if self.is_at_type_in_parentheses() => {
                let Declarator { ty, sizes, .. } = self.in_parentheses(Self::type_name)?;
                let value = if self.text() == "{" {
                    self.compound_literal(ty, start)?
                } else {
                    let operand = self.nested(Self::operand)?;
                    self.typer.cast(operand, ty, self.since(start))?
                };
                Ok(self.typer.comma(sizes, value, self.since(start)))
            }
            _ => {
                let primary = self.primary()?;
                self.suffixes(primary)
            }
        }
    }

    fn is_at_type_in_parentheses(&self) -> bool {
        self.text() == "(" && self.is_specifier(self.peek_ahead(1))
    }

    fn prefixed(&mut self) -> Result<ExpressionId> {
        let (start, operator) = (self.here(), self.text());
        self.advance();
        let operand = self.nested(Self::operand)?;
        let at = self.since(start);
        match operator {
            "++" => self.typer.increment(BinaryOp::Add, operand, Fixity::Prefix, at),
            "--" => self.typer.increment(BinaryOp::Sub, operand, Fixity::Prefix, at),
            "&" => self.typer.address_of(operand, at),
            "*" => self.typer.dereference(operand, at),
            "+" => self.typer.unary_plus(operand),
            "-" => self.typer.unary(UnaryOp::Negate, operand, at),
            "~" => self.typer.unary(UnaryOp::Complement, operand, at),
            "!" => self.typer.unary(UnaryOp::Not, operand, at),
            _ => Ok(operand),
        }
    }

    fn size_of(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let (ty, sizes) = self.measured_type()?;
        let size = self.typer.size_of(ty, self.since(start))?;
        Ok(self.typer.comma(sizes, size, self.since(start)))
    }

    fn align_of(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let (ty, _) = self.measured_type()?;
        let alignment = self.typer.tree.types.alignment(ty);
        Ok(self.typer.number(alignment as i64, Integer::UnsignedLong, self.since(start)))
    }

    /// `sizeof` or `_Alignof` and its operand. Returns the type, and what must be evaluated first.
    fn measured_type(&mut self) -> Result<(TypeId, Vec<ExpressionId>)> {
        self.advance();
        let start = self.here();
        let operand = if self.is_at_type_in_parentheses() {
            let Declarator { ty, sizes, .. } = self.in_parentheses(Self::type_name)?;
            if self.text() != "{" {
                return Ok((ty, sizes));
            }
            self.compound_literal(ty, start)?
        } else {
            self.operand()?
        };
        // Only an operand that is a variable-length array is evaluated, as in `sizeof rows[i++]`.
        let ty = self.typer.type_of(operand);
        Ok((ty, if self.typer.is_variable_array(ty) { vec![operand] } else { Vec::new() }))
    }

    /// GNU C's `&&label`.
    fn address_of_label(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        self.advance();
        self.name()?;
        let void = self.typer.void();
        let ty = self.typer.pointer_to(void);
        Ok(self.typer.unsupported("the address of a label", ty, self.since(start)))
    }

    /// The braces of a compound literal, and any suffixes.
    fn compound_literal(&mut self, ty: TypeId, start: TokenRange) -> Result<ExpressionId> {
        let (ty, initialiser) = self.initialiser(ty)?;
        let at = self.since(start);
        let literal =
            self.typer.compound_literal(ty, &initialiser, self.literals_are_static, at)?;
        self.suffixes(literal)
    }

    /// Any subscripts, calls, members, `++` and `--` after `operand`.
    pub(super) fn suffixes(&mut self, mut operand: ExpressionId) -> Result<ExpressionId> {
        let start = self.typer.tokens_of(operand);
        loop {
            operand = if self.eat("[") {
                let index = self.nested(Self::expression)?;
                self.expect("]")?;
                self.typer.element(operand, index, self.since(start))?
            } else if self.eat("(") {
                let arguments = self.arguments()?;
                self.typer.call(operand, arguments, self.since(start))?
            } else if self.eat(".") {
                let name = self.name()?;
                self.typer.member(operand, name)?
            } else if self.eat("->") {
                let name = self.name()?;
                let record = self.typer.dereference(operand, self.typer.tokens_of(operand))?;
                self.typer.member(record, name)?
            } else if self.eat("++") {
                self.typer.increment(BinaryOp::Add, operand, Fixity::Postfix, self.since(start))?
            } else if self.eat("--") {
                self.typer.increment(BinaryOp::Sub, operand, Fixity::Postfix, self.since(start))?
            } else {
                return Ok(operand);
            };
        }
    }

    /// The arguments of a call, and the parenthesis that ends them.
    pub(super) fn arguments(&mut self) -> Result<Vec<ExpressionId>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() {
                self.comma_unless_before(")")?;
            }
            arguments.push(self.nested(Self::assignment)?);
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Result<ExpressionId> {
        let (start, text) = (self.here(), self.text());
        match self.peek().kind {
            TokenKind::Number => {
                self.advance();
                Ok(match literals::number(text).map_err(|why| self.typer.error(start, why))? {
                    Number::Integer(value, integer) => self.typer.number(value, integer, start),
                    Number::Floating(size) => {
                        let ty = self.typer.tree.types.id_of(Type::Floating { size });
                        self.typer.floating_point(ty, start)
                    }
                })
            }
            TokenKind::Character => {
                self.advance();
                let (value, integer) =
                    literals::character(text).map_err(|why| self.typer.error(start, why))?;
                Ok(self.typer.number(value, integer, start))
            }
            TokenKind::String => {
                let (units, unit) = self.string_units()?;
                self.typer.string(&units, unit, self.since(start))
            }
            _ if text == "(" => self.group(),
            _ if text == "_Generic" => self.generic_selection(),
            _ => match self.eat_name() {
                Some(name) => self.name_or_builtin(name),
                None => Err(self.expected("an expression")),
            },
        }
    }

    /// An expression in parentheses, which count among its tokens.
    fn group(&mut self) -> Result<ExpressionId> {
        let start = self.here();
        let has_statements = self.second_text() == "{" && self.function.is_some();
        let inside = if has_statements { Self::statement_expression } else { Self::expression };
        let expression = self.in_parentheses(inside)?;
        self.typer.tree.expressions[expression].tokens = self.since(start);
        Ok(expression)
    }

    /// The string literals that are next, joined. One wide literal makes them all wide.
    fn string_units(&mut self) -> Result<(Vec<i64>, Integer)> {
        let rest = self.tokens[self.position as usize..].iter();
        let strings = rest.take_while(|token| token.kind == TokenKind::String);
        let unit_types = strings.clone().map(|token| literals::unit_type(&token.text));
        let unit = unit_types.max_by_key(|unit| unit.size()).unwrap_or(Integer::Char);
        let mut units = Vec::new();
        for token in strings {
            self.typer.charge_memory((token.text.len() * size_of::<i64>()) as u64, self.here())?;
            literals::decode(&token.text, unit, &mut units)
                .map_err(|why| self.typer.error(self.here(), why))?;
            self.advance();
        }
        Ok((units, unit))
    }

    /// The text of the string literals that are next.
    pub(super) fn string_bytes(&mut self) -> Result<Vec<u8>> {
        Ok(self.string_units()?.0.into_iter().map(|unit| unit as u8).collect())
    }
}
