//! What `format(buffer, "…", …)` becomes: a call of one of the prelude's private states for each
//! piece of the format.
//!
//! ```text
//! format(line, "score %5d", n)
//!
//! format_begin(line, len(line)); format_copy("score %5d", 6);
//! format_field(5, 0, 0); format_decimal(n); format_end()
//! ```
//!
//! All the values are evaluated first, since one of them may use `format` too.

use std::ops::Range;

use super::builder::Builder;
use super::calls::call_by_name;
use crate::kernel::{BinaryOp, Conversion, Field, Format, Node, NodeId, Piece, Width};
use crate::notation::draft::Number;
use crate::notation::report::Attempt;
use crate::notation::resolve::Resolver;
use crate::source::{Diagnostic, Span};

/// A `format` whose operands have been expanded.
pub struct FormatCall<'f> {
    pub buffer: NodeId,
    pub capacity: Number,
    pub format: &'f Format,
    /// The address of the format's text in the MASS.
    pub text: NodeId,
    pub values: Vec<NodeId>,
    pub span: Span,
}

impl FormatCall<'_> {
    /// Makes the calls. The whole yields the length of the text.
    pub fn expand<'a>(self, builder: &mut Builder<'a>, resolver: &Resolver<'a>) -> Attempt<NodeId> {
        let Self { buffer, capacity, format, text, mut values, span } = self;
        let mut steps = Vec::new();
        let buffer = builder.hold_unless_number(buffer, &mut steps, span)?;
        for value in &mut values {
            *value = builder.hold_unless_number(*value, &mut steps, span)?;
        }
        let mut calls = Calls { builder, resolver, steps, values: values.into_iter(), span };

        let capacity = calls.builder.number(capacity, span)?;
        calls.add("format_begin", vec![buffer, capacity])?;
        let mut position = 0;
        for piece in &format.pieces {
            match piece {
                Piece::Text(plain) => {
                    // A `%` stands twice in the format, and the first of the two is copied.
                    for run in plain.split_inclusive(|&byte| byte == b'%') {
                        calls.copy(text, position..position + run.len())?;
                        position += run.len() + usize::from(run.ends_with(b"%"));
                    }
                }
                Piece::Field(field) => {
                    calls.fill(*field)?;
                    // A field ends at its first letter.
                    let rest = format.text[position..].iter();
                    position += rest.take_while(|byte| !byte.is_ascii_alphabetic()).count() + 1;
                }
            }
        }
        let length = calls.call("format_end", Vec::new())?;
        calls.builder.value_after(calls.steps, length, span)
    }
}

/// The calls that have been made so far.
struct Calls<'a, 'b> {
    builder: &'b mut Builder<'a>,
    resolver: &'b Resolver<'a>,
    steps: Vec<NodeId>,
    /// The values that no field has taken yet.
    values: std::vec::IntoIter<NodeId>,
    span: Span,
}

impl Calls<'_, '_> {
    /// Copies the cells that are in `range`, counted from the address `text`.
    fn copy(&mut self, text: NodeId, range: Range<usize>) -> Attempt {
        let offset = self.builder.literal(range.start as i64, self.span)?;
        let start = self.builder.node(Node::Binary(BinaryOp::Add, text, offset), self.span)?;
        let count = self.builder.literal(range.len() as i64, self.span)?;
        self.add("format_copy", vec![start, count])
    }

    /// Sets the width and the flags for the next conversion alone.
    fn set_width(&mut self, field: Field) -> Attempt {
        let width = match field.width {
            Width::Fixed(width) => self.builder.literal(width as i64, self.span)?,
            Width::Argument => self.next_value(),
        };
        let is_left_aligned = self.builder.literal(field.left_aligned.into(), self.span)?;
        let is_zero_padded = self.builder.literal(field.zero_padded.into(), self.span)?;
        self.add("format_field", vec![width, is_left_aligned, is_zero_padded])
    }

    fn fill(&mut self, field: Field) -> Attempt {
        if field.width != Width::Fixed(0) {
            self.set_width(field)?;
        }
        let state = match field.conversion {
            Conversion::Decimal => "format_decimal",
            Conversion::Hex => "format_hex",
            Conversion::Byte => "format_character",
            Conversion::String => "format_string",
        };
        let value = self.next_value();
        self.add(state, vec![value])
    }

    fn next_value(&mut self) -> NodeId {
        self.values.next().expect("a format has been checked against its values")
    }

    fn add(&mut self, state: &str, arguments: Vec<NodeId>) -> Attempt {
        let call = self.call(state, arguments)?;
        self.steps.push(self.builder.discard(call)?);
        Ok(())
    }

    /// A recording brings its own prelude, which may lack the state.
    fn call(&mut self, state: &str, arguments: Vec<NodeId>) -> Attempt<NodeId> {
        let Resolver { ast, items, .. } = *self.resolver;
        let Some(id) = items.prelude_state(ast, state, arguments.len()) else {
            let message = format!("`format` needs the prelude's state `{state}`");
            return Err(Diagnostic::error(self.span, message).into());
        };
        let callee = self.builder.signature(id, &items[id].syntax, ast).clone();
        call_by_name(self.builder, &callee, arguments, self.span)
    }
}
