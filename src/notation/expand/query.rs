//! One more expression for a program that is already expanded: what a debugger asks about.

use std::ops::Range;

use super::items::{Author, Items, Named};
use super::lint::Usage;
use super::scope::{Meaning, Scope};
use super::states::Group;
use super::{Expanded, Expander};
use crate::kernel::{Address, BinaryOp, Data, Kernel, Logic, Node, NodeId, StateNumber, Tree};
use crate::notation::syntax::{Ast, Expr, ExprId, Item, parse, parse_expression};
use crate::source::{Diagnostic, Diagnostics, FileRole, SourceMap, Span};

/// A program's items, parsed again so that an expression can use them.
pub struct Vocabulary {
    sources: SourceMap,
    ast: Ast,
    prelude: Vec<Item>,
    program: Vec<Item>,
}

/// An expression in the kernel's terms.
pub struct Query {
    pub tree: Tree,
    pub root: NodeId,
    /// Its length, if the expression names an array.
    pub length: Option<u32>,
    /// The states that it makes for itself, as loops do, with their bodies.
    pub states: Vec<(StateNumber, NodeId)>,
    /// What a call evaluates: `(a - n || body) && …` for each of `states`, or 1 if there are none.
    pub conjunction: NodeId,
    /// The cells, beyond the MASS, of its own strings and locals.
    pub scratch: Range<u32>,
    pub strings: Vec<Data>,
}

/// Why a text is not an expression of the program.
#[derive(Debug)]
pub struct QueryError {
    pub kind: QueryErrorKind,
    pub message: String,
    pub hint: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum QueryErrorKind {
    /// No item, and none of the given locals, has this name.
    UnknownName(String),
    /// The text ends in the middle of the expression.
    UnexpectedEnd,
    Other,
}

impl Vocabulary {
    pub fn new(files: &SourceMap) -> Self {
        let (mut sources, mut ast) = (SourceMap::default(), Ast::default());
        let mut items = files.files().iter().map(|file| {
            let file = sources.add(file.role, file.name.clone(), file.text.clone());
            parse(file, &mut ast, &mut Diagnostics::default())
        });
        let (prelude, program) = (items.next().unwrap_or_default(), items.flatten().collect());
        Self { sources, ast, prelude, program }
    }

    /// Expands `text` as if it stood in the program that became `kernel`, among `locals`. Of two
    /// locals with one name it sees the later.
    pub fn query(
        &mut self,
        text: &str,
        kernel: &Kernel,
        locals: &[(&str, Address)],
    ) -> Result<Query, QueryError> {
        let mut diagnostics = Diagnostics::default();
        let file = self.sources.add(FileRole::Used, "the expression".into(), text.into());
        let expression = parse_expression(file, &mut self.ast, &mut diagnostics);
        let locals: Vec<_> = locals.iter().map(|&(name, at)| (self.ast.intern(name), at)).collect();
        let items = Items::collect(&self.ast, &self.prelude, &self.program, &mut diagnostics);
        let mut unknown_names = Vec::new();
        let query = expression.filter(|_| !diagnostics.has_errors()).and_then(|expression| {
            let mut expander = Expander::new(&self.ast, &items, &mut diagnostics, u64::MAX);
            expander.adopt_cells(kernel);
            let scope = expander.item_scope(Author::Program);
            for &(name, address) in &locals {
                let local = expander.locals.add(Some(name), Group::Main, Span::NOWHERE);
                expander.locals[local].address = address;
                expander.locals.declare(name, &scope, local);
            }
            let query = expander.query(expression, &scope, kernel).ok();
            unknown_names = expander.unknown_names.take();
            query
        });
        self.sources.remove_last();
        let error = match (diagnostics.first_error(), query) {
            (None, Some(query)) => return Ok(query),
            (None, None) => Diagnostic::error(Span::NOWHERE, "not an expression"),
            (Some(error), _) => error.clone(),
        };
        let kind = match unknown_names.iter().find(|name| name.span == error.span) {
            Some(name) => QueryErrorKind::UnknownName(self.ast[name.symbol].into()),
            // The end of the text is the only token that is empty.
            None if expression.is_none() && error.span.start == error.span.end => {
                QueryErrorKind::UnexpectedEnd
            }
            None => QueryErrorKind::Other,
        };
        Err(QueryError { kind, message: error.message, hint: error.hint })
    }
}

impl<'a> Expander<'a> {
    fn query(&mut self, id: ExprId, scope: &Scope<'a>, kernel: &Kernel) -> Expanded<Query> {
        let given = self.locals.all.len();
        self.states.enter_main();
        let root = self.expression(id, scope, Usage::Number)?;
        let (resolved, inner) = self.resolve(id, scope)?;
        let mut length = None;
        if let Expr::Name(name) = self.ast[resolved]
            && let Meaning::Item(Named::Cell(cell)) = self.meaning(name.symbol, &inner)
            && self.is_array(cell)
        {
            length = Some(self.cell_length(cell)?);
        }

        let (first, strings) = self.take_scratch();
        let own = &mut self.locals.all[given..];
        let scratch = kernel.layout.total..first + own.len() as u32;
        own.iter_mut().zip(first..).for_each(|(local, at)| local.address = Address(at));
        let states = self.states.adopt_numbers(&kernel.names);
        self.fill_placeholders();
        let mut conjuncts = Vec::new();
        for &(number, body) in &states {
            let running = self.node(Node::State, Span::NOWHERE)?;
            let number = self.number(number.0, Span::NOWHERE)?;
            let guard = self.node(Node::Binary(BinaryOp::Sub, running, number), Span::NOWHERE)?;
            conjuncts.push(self.node(Node::Logic(Logic::Or, [guard, body].into()), Span::NOWHERE)?);
        }
        let conjunction = match conjuncts[..] {
            [] => self.number(1, Span::NOWHERE)?,
            [only] => only,
            _ => self.node(Node::Logic(Logic::And, conjuncts.into()), Span::NOWHERE)?,
        };
        let tree = std::mem::take(&mut self.tree);
        Ok(Query { tree, root, length, states, conjunction, scratch, strings })
    }
}
