//! Places and arrays: what can be assigned to, indexed, and have an address.

use super::items::Named;
use super::lint::Usage;
use super::scope::{LocalId, Meaning, Scope};
use super::{Expanded, Expander, Placeholder};
use crate::kernel::{BinaryOp, Effects, Node, NodeId};
use crate::notation::syntax::{Expr, ExprId};
use crate::source::{Diagnostic, Span};

enum Place {
    Local(LocalId),
    At(NodeId),
    Array(NodeId),
    /// Something that only has a value.
    None,
}

impl<'a> Expander<'a> {
    fn place(&mut self, id: ExprId, scope: &Scope<'a>) -> Expanded<Place> {
        let (id, scope) = &self.resolve(id, scope)?;
        let span = scope.span_of(self.ast, *id);
        Ok(match &self.ast[*id] {
            Expr::Text(text) => Place::Array(self.string_address(*id, text, span)?),
            Expr::Index { array, index } => Place::At(self.element(*array, *index, scope, span)?),
            Expr::Name(name) => match self.meaning(name.symbol, scope) {
                Meaning::Local(local) => Place::Local(local),
                Meaning::Item(Named::Cell(cell)) if self.is_array(cell) => {
                    Place::Array(self.cell_address(cell, span)?)
                }
                Meaning::Item(Named::Cell(cell)) => Place::At(self.cell_address(cell, span)?),
                Meaning::Unknown => Place::At(self.invalid(self.unknown_name(*name, scope))?),
                _ => Place::None,
            },
            Expr::Call { name, arguments }
                if let ("R", &[address]) = (&self.ast[name.symbol], &arguments[..])
                    && self.items.callable(name.symbol, 1, scope.author).is_none() =>
            {
                Place::At(self.expression(address, scope, Usage::Number)?)
            }
            _ => Place::None,
        })
    }

    pub(super) fn address_of(&mut self, id: ExprId, scope: &Scope<'a>, span: Span) -> Expanded {
        let error = match self.place(id, scope)? {
            Place::At(address) | Place::Array(address) => return Ok(address),
            Place::Local(_) => {
                Diagnostic::error(span, "a local has no address").hint("declare it with `cell`")
            }
            Place::None => {
                Diagnostic::error(span, "only a cell, an array or an element has an address")
            }
        };
        self.invalid(error)
    }

    pub(super) fn assign(
        &mut self,
        target: ExprId,
        op: Option<BinaryOp>,
        value: ExprId,
        scope: &Scope<'a>,
        span: Span,
    ) -> Expanded {
        let mut steps = Vec::new();
        let place = self.place(target, scope)?;
        let address = match place {
            Place::Local(local) => {
                self.locals.note_assigned(local, span);
                self.placeholder(Placeholder::Local(local), span)?
            }
            // It is needed twice, and must happen once.
            Place::At(address) if op.is_some() && self.tree.has(address, Effects::ACTS) => {
                let held = self.temporary(span);
                steps.push(self.write_local(held, address, span)?);
                self.read_local(held, span)?
            }
            Place::At(address) => address,
            Place::Array(_) | Place::None => {
                let hint = match place {
                    Place::Array(_) => "assign to an array's elements, one at a time",
                    _ => {
                        "a place is a cell, a local, an element or `R(address)`; to compare, write `==`"
                    }
                };
                let error =
                    Diagnostic::error(self.written_at(target, scope), "cannot assign to this");
                self.invalid(error.hint(hint))?
            }
        };
        let mut value = self.expression(value, scope, Usage::Number)?;
        if let Some(op) = op {
            let old = self.node(Node::Read(address), span)?;
            value = self.node(Node::Binary(op, old, value), span)?;
        }
        steps.push(self.node(Node::Write(address, value), span)?);
        self.sequence(steps, span)
    }

    /// The address `array + within(index, length)`.
    pub(super) fn element(
        &mut self,
        array: ExprId,
        index: ExprId,
        scope: &Scope<'a>,
        span: Span,
    ) -> Expanded {
        let Some(length) = self.length(array, scope)? else {
            return self.expression(index, scope, Usage::Number);
        };
        let base = self.address_of(array, scope, span)?;
        let index = self.expression(index, scope, Usage::Number)?;
        let length = self.number(length.into(), span)?;
        let checked = self.node(Node::Within(index, length), span)?;
        self.node(Node::Binary(BinaryOp::Add, base, checked), span)
    }

    /// The length of the array or string that `id` stands for; `None` once it is reported to be neither.
    pub(super) fn length(&mut self, id: ExprId, scope: &Scope<'a>) -> Expanded<Option<u32>> {
        let (resolved, inner) = self.resolve(id, scope)?;
        let not_an_array = Diagnostic::error(self.written_at(id, scope), "this is not an array")
            .hint("declare one with `cell name[length];`; the cell at a computed address is `R(address + i)`");
        let error = match &self.ast[resolved] {
            Expr::Text(text) => return Ok(Some(text.len() as u32 + 1)),
            Expr::Name(name) => match self.meaning(name.symbol, &inner) {
                Meaning::Item(Named::Cell(cell)) if self.is_array(cell) => {
                    return self.cell_length(cell).map(Some);
                }
                Meaning::Unknown => self.unknown_name(*name, &inner),
                _ => not_an_array,
            },
            _ => not_an_array,
        };
        self.report(error).map(|()| None)
    }

    /// Where `id` was written, looking through parameters: a bad argument is the caller's mistake.
    fn written_at(&self, mut id: ExprId, scope: &Scope<'a>) -> Span {
        let mut scope = scope.clone();
        while let Expr::Name(name) = self.ast[id]
            && let Meaning::Argument(argument, caller) = self.meaning(name.symbol, &scope)
        {
            (id, scope) = (argument, caller);
        }
        scope.span_of(self.ast, id)
    }
}
