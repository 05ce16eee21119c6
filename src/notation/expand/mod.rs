//! Notation to kernel: names, macros, the layout of the MASS, and `keep` around recursion.

mod address_set;
mod call;
mod conjunction;
mod expression;
mod hints;
mod items;
mod keep;
mod lint;
mod liveness;
mod load;
mod memory;
mod options;
mod place;
mod query;
mod scope;
mod states;

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::kernel::{Effects, Folder, Format, Kernel, Node, NodeId, Running, Tree};
use crate::notation::syntax::{Ast, ExprId, MAX_NESTING, Name, Symbol};
use crate::source::{Diagnostic, Diagnostics, Loader, Source, SourceMap, Span, with_stack};
use items::Items;
use lint::Usage;
use memory::Memory;
pub use query::{Query, QueryError, QueryErrorKind, Vocabulary};
use scope::{LocalId, Locals, Scope};
use states::{StateId, States};

const MAX_NODES: usize = 4_000_000;
const MAX_MACRO_DEPTH: usize = 1_000;
/// A macro that only hands on its argument makes no node, so time and depth have limits too.
const MAX_STEPS: usize = 10 * MAX_NODES;
const MAX_DEPTH: usize = 20 * MAX_NESTING;
/// A macro repeats its errors. They are shown once, but cost time every time.
const MAX_REPORTS: usize = 200;

/// What became of a source. There is a kernel unless there is an error.
pub struct Expansion {
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub kernel: Option<Kernel>,
}

/// Expands `main` and the files that it uses, for a MASS of at most `max_memory` cells.
pub fn expand(
    prelude: Source,
    main: Source,
    loader: &mut dyn Loader,
    max_memory: u64,
) -> Expansion {
    let load::Loaded { sources, ast, prelude, program, mut diagnostics } =
        load::load(prelude, main, loader);
    let mut kernel = None;
    if !diagnostics.has_errors() {
        let items = Items::collect(&ast, &prelude, &program, &mut diagnostics);
        if !diagnostics.is_full() {
            kernel = Expander::new(&ast, &items, &mut diagnostics, max_memory).program().ok();
        }
    }
    Expansion { kernel: kernel.filter(|_| !diagnostics.has_errors()), sources, diagnostics }
}

const WHAT_IS_CONSTANT: &str = "a constant is made of numbers, operators, `len` and macros of \
                                those, as in `def size = 10;`; a cell, `min` or `choose` is none";

/// An error has been reported after which there is no going on.
struct Abandoned;

type Expanded<T = NodeId> = Result<T, Abandoned>;

/// A number that is known only once everything has been expanded.
#[derive(Clone, Copy)]
enum Placeholder {
    Local(LocalId),
    State(StateId),
}

struct Expander<'a> {
    ast: &'a Ast,
    items: &'a Items<'a>,
    diagnostics: &'a mut Diagnostics,
    tree: Tree,
    memory: Memory,
    states: States,
    locals: Locals,
    placeholders: Vec<(NodeId, Placeholder)>,
    formats: FxHashMap<ExprId, Arc<Format>>,
    macro_uses: Vec<(Span, Range<usize>)>,
    unknown_names: RefCell<Vec<Name>>,
    scopes_made: usize,
    steps: usize,
    depth: usize,
    reports: usize,
}

impl<'a> Expander<'a> {
    fn new(
        ast: &'a Ast,
        items: &'a Items,
        diagnostics: &'a mut Diagnostics,
        max_memory: u64,
    ) -> Self {
        Self {
            ast,
            items,
            diagnostics,
            tree: Tree::default(),
            memory: Memory::new(items, max_memory),
            states: States::new(items),
            locals: Locals::default(),
            placeholders: Vec::new(),
            formats: FxHashMap::default(),
            macro_uses: Vec::new(),
            unknown_names: RefCell::default(),
            scopes_made: 0,
            steps: 0,
            depth: 0,
            reports: 0,
        }
    }

    fn program(mut self) -> Expanded<Kernel> {
        // Each conjunct has more than four nodes. Finding that out the long way takes gigabytes.
        if let Some((extra, _)) = self.items.states.get(MAX_NODES / 4) {
            return Err(self.too_large(extra.head));
        }
        self.declare_states();
        self.place_cells()?;
        let options = self.options()?;
        let first_values = self.first_values()?;
        let start = self.start()?;
        let main = self.state_bodies()?;
        if self.diagnostics.has_errors() {
            return Err(Abandoned);
        }

        let layout = self.place_locals()?;
        self.number_states()?;
        self.fill_placeholders();
        self.lint_callbacks();
        self.keep_locals(main)?;
        let root = self.conjunction(main)?;
        let (names, data) = (self.names(), self.data(first_values)?);
        Ok(Kernel { tree: self.tree, root, start, layout, data, options, names })
    }

    fn fill_placeholders(&mut self) {
        for &(node, placeholder) in &self.placeholders {
            let number = match placeholder {
                Placeholder::Local(local) => self.locals[local].address.0.into(),
                Placeholder::State(state) => self.states.number(state).0,
            };
            self.tree.set_number(node, number);
        }
    }

    fn node(&mut self, node: Node, span: Span) -> Expanded {
        let id = self.tree.push(node, span);
        if self.tree.nesting(id) > MAX_NESTING {
            return Err(self.too_deep(span));
        }
        self.check_size(span).map(|()| id)
    }

    fn number(&mut self, number: i64, span: Span) -> Expanded {
        self.node(Node::Number(number), span)
    }

    fn placeholder(&mut self, placeholder: Placeholder, span: Span) -> Expanded {
        // Neither 0 nor 1, which a glance at the tree would take at face value.
        let node = self.number(2, span)?;
        self.placeholders.push((node, placeholder));
        Ok(node)
    }

    /// The value of an expression that must be constant; `None` once it is reported not to be.
    fn constant(&mut self, id: ExprId, scope: &Scope<'a>, what: &str) -> Expanded<Option<i64>> {
        let (placeholders, reported) = (self.placeholders.len(), self.diagnostics.count());
        let node = self.expression(id, scope, Usage::Number)?;
        if self.diagnostics.has_errors() && self.diagnostics.count() > reported {
            return Ok(None);
        }
        self.value_of(
            node,
            self.placeholders.len() == placeholders,
            scope.span_of(self.ast, id),
            what,
        )
    }

    fn value_of(
        &mut self,
        node: NodeId,
        is_settled: bool,
        span: Span,
        what: &str,
    ) -> Expanded<Option<i64>> {
        if !is_settled || self.tree.has(node, Effects::READS | Effects::ACTS) {
            let error = Diagnostic::error(span, format!("{what} must be constant"));
            self.report(error.hint(WHAT_IS_CONSTANT))?;
            return Ok(None);
        }
        let value = Folder::new(&self.tree, Running::Any).value(node);
        if value.is_none() {
            self.report(Diagnostic::error(
                span,
                format!("{what} has a division by zero or a bad index"),
            ))?;
        }
        Ok(value)
    }

    /// Runs `expand` one level deeper.
    fn nested<T>(
        &mut self,
        span: Span,
        expand: impl FnOnce(&mut Self) -> Expanded<T>,
    ) -> Expanded<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep(span));
        }
        self.depth += 1;
        let expanded = with_stack(|| expand(self));
        self.depth -= 1;
        expanded
    }

    fn check_size(&mut self, span: Span) -> Expanded<()> {
        self.steps += 1;
        if self.tree.size() <= MAX_NODES && self.steps <= MAX_STEPS {
            return Ok(());
        }
        Err(self.too_large(span))
    }

    fn too_large(&mut self, span: Span) -> Abandoned {
        let limit = match self.steps <= MAX_STEPS {
            true => format!("{MAX_NODES} nodes"),
            false => format!("{MAX_STEPS} steps of macros"),
        };
        let error =
            Diagnostic::error(span, format!("the expansion is larger than the limit of {limit}"));
        self.abandon(error.hint("a macro is copied wherever it is used; a state, `do`, is not"))
    }

    /// A macro may copy a name a million times, so what is copied has a limit.
    fn short_name(&self, symbol: Symbol) -> &'a str {
        let spelling = &self.ast[symbol];
        &spelling[..spelling.len().min(64)]
    }

    fn too_deep(&mut self, span: Span) -> Abandoned {
        let message = format!("nesting after expansion is deeper than the limit of {MAX_NESTING}");
        self.abandon(Diagnostic::error(span, message))
    }

    fn report(&mut self, diagnostic: Diagnostic) -> Expanded<()> {
        self.diagnostics.push(diagnostic);
        self.reports += 1;
        if self.diagnostics.is_full() || self.reports == MAX_REPORTS {
            Err(Abandoned)
        } else {
            Ok(())
        }
    }

    /// Reports an error in an expression, and gives a node to go on with in its place.
    fn invalid(&mut self, error: Diagnostic) -> Expanded {
        let span = error.span;
        self.report(error)?;
        self.number(1, span)
    }

    fn abandon(&mut self, error: Diagnostic) -> Abandoned {
        self.diagnostics.push(error);
        Abandoned
    }
}
