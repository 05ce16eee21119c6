//! The operands that are not values: the place of an assignment, an array, and the name in a `let`.

use super::builder::Builder;
use crate::kernel::{BinaryOp, Effects, Node, NodeId};
use crate::notation::draft::{LocalIndex, Number};
use crate::notation::items::CellId;
use crate::notation::report::{Attempt, Reporter};
use crate::notation::resolve::{Environment, Meaning, Resolver, unknown_name};
use crate::notation::syntax::{Expr, ExprId, Name};
use crate::source::{Diagnostic, Span};

/// What an expression is when it is assigned to, or its address is taken.
#[derive(Clone, Copy)]
pub enum Place {
    Local(LocalIndex),
    /// The cell at this address.
    Cell(NodeId),
    /// The array or the string at this address.
    Array(NodeId),
    /// The expression has only a value.
    None,
}

impl Place {
    /// The value of `&place`, which is written at `span`.
    pub fn address(self, span: Span) -> Result<NodeId, Diagnostic> {
        match self {
            Self::Cell(address) | Self::Array(address) => Ok(address),
            Self::Local(_) => {
                Err(Diagnostic::error(span, "a local has no address")
                    .hint("declare it with `cell`"))
            }
            Self::None => {
                Err(Diagnostic::error(span, "only a cell, an array or an element has an address"))
            }
        }
    }

    /// The error for assigning to an array, or to no place, which is written at `span`.
    pub fn not_assignable(self, span: Span) -> Diagnostic {
        Diagnostic::error(span, "cannot assign to this").hint(match self {
            Self::Array(_) => "assign to an array's elements, one at a time",
            _ => "a place is a cell, a local, an element or `R(address)`; to compare, write `==`",
        })
    }
}

/// An assignment whose place is known, and whose value is yet to be expanded.
pub struct PendingAssignment {
    /// What must be done before the value is evaluated.
    steps: Vec<NodeId>,
    address: NodeId,
    /// The operator of `+=` and the like.
    op: Option<BinaryOp>,
    span: Span,
}

impl PendingAssignment {
    /// Begins an assignment to the cell at `address`.
    pub fn begin(
        builder: &mut Builder,
        mut address: NodeId,
        op: Option<BinaryOp>,
        span: Span,
    ) -> Attempt<Self> {
        let mut steps = Vec::new();
        // `+=` needs the address twice, and its effects must happen once.
        if op.is_some() && builder.draft.tree.has(address, Effects::ACTS) {
            address = builder.hold(address, &mut steps, span)?;
        }
        Ok(Self { steps, address, op, span })
    }

    /// `W(address, value)`, or `W(address, R(address) + value)` and the like.
    pub fn finish(self, builder: &mut Builder, mut value: NodeId) -> Attempt<NodeId> {
        let Self { mut steps, address, op, span } = self;
        if let Some(op) = op {
            let old = builder.node(Node::Read(address), span)?;
            value = builder.node(Node::Binary(op, old, value), span)?;
        }
        steps.push(builder.node(Node::Write(address, value), span)?);
        builder.sequence(steps, span)
    }
}

/// Something that can be indexed and has a length.
pub struct Array<'a> {
    kind: ArrayKind<'a>,
    /// Where its name or its literal is.
    span: Span,
}

enum ArrayKind<'a> {
    Item(CellId),
    Text(ExprId, &'a [u8]),
}

impl<'a> Array<'a> {
    /// Whether it is an item and not a string literal.
    #[cfg(feature = "debug")]
    pub fn has_name(&self) -> bool {
        matches!(self.kind, ArrayKind::Item(_))
    }

    /// The number of its cells.
    pub fn length(&self, builder: &mut Builder) -> Number {
        match self.kind {
            ArrayKind::Item(id) => Number::Length(builder.cell(id)),
            ArrayKind::Text(_, bytes) => Number::Literal(bytes.len() as i64 + 1),
        }
    }

    /// The address of its first cell.
    pub fn address(&self, builder: &mut Builder<'a>) -> Attempt<NodeId> {
        let cell = match self.kind {
            ArrayKind::Item(id) => builder.cell(id),
            ArrayKind::Text(id, bytes) => builder.text(id, bytes, self.span),
        };
        builder.number(Number::Address(cell), self.span)
    }
}

/// The array or the string that `id` stands for, if it stands for one.
pub fn find_array<'a>(
    resolver: &mut Resolver<'a>,
    id: ExprId,
    environment: &Environment<'a>,
) -> Attempt<Option<Array<'a>>> {
    let ast = resolver.ast;
    let (id, environment) = resolver.look_through(id, environment)?;
    let kind = match &ast[id] {
        Expr::Text(bytes) => ArrayKind::Text(id, bytes),
        Expr::Name(name) => match resolver.meaning(name.symbol, &environment) {
            Meaning::Cell(cell) if resolver.items[cell].is_array() => ArrayKind::Item(cell),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    Ok(Some(Array { kind, span: environment.span_of(ast, id) }))
}

/// The same where there must be one. If there is none, that has been reported.
pub fn expect_array<'a>(
    resolver: &mut Resolver<'a>,
    reporter: &mut Reporter,
    id: ExprId,
    environment: &Environment<'a>,
) -> Attempt<Option<Array<'a>>> {
    if let Some(array) = find_array(resolver, id, environment)? {
        return Ok(Some(array));
    }
    let (found, inner) = resolver.look_through(id, environment)?;
    let error = match resolver.ast[found] {
        Expr::Name(name) if matches!(resolver.meaning(name.symbol, &inner), Meaning::Unknown) => {
            unknown_name(resolver, name, &inner, reporter.diagnostics())
        }
        _ => Diagnostic::error(resolver.written_at(id, environment), "this is not an array").hint(
            "declare one with `cell name[length];`; \
             the cell at a computed address is `R(address + i)`",
        ),
    };
    reporter.error(error)?;
    Ok(None)
}

/// Declares the local of `let name`, which lasts to the end of `block`. If the name is a parameter
/// of a macro, it declares the name that the caller gave, for the caller, until the macro ends.
pub fn declare_local<'a>(
    resolver: &mut Resolver<'a>,
    builder: &mut Builder<'a>,
    reporter: &mut Reporter,
    mut name: Name,
    environment: &Environment<'a>,
    block: Span,
) -> Attempt<LocalIndex> {
    let ast = resolver.ast;
    let mut environment = environment.clone();
    let mut end = block;
    while let Some(argument) = environment.argument(name.symbol) {
        let Expr::Name(given) = ast[argument.expression] else {
            let span = argument.environment.span_of(ast, argument.expression);
            let message = "expected a name here: the macro declares it as a local";
            reporter.error(Diagnostic::error(span, message))?;
            break;
        };
        end = environment.use_span().unwrap_or(end);
        name = given;
        environment = argument.environment;
    }
    let shown_name = if environment.is_hidden() { None } else { Some(&ast[name.symbol]) };
    let local = builder.add_local(shown_name, name.span.to(end));
    resolver.bind(name.symbol, &environment, local);
    Ok(local)
}
