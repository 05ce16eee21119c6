//! The answers to the debugger's questions, put together from the other files of this folder.

use std::cell::{OnceCell, RefCell, RefMut};
use std::ops::Range;
use std::sync::Arc;

use super::evaluation::Evaluation;
use super::frames::Paused;
use super::index::Index;
use super::preprocessed::Preprocessed;
use super::queries::Queries;
use super::spacing::on_one_line;
use super::values::FULL;
use super::variables::Shown;
use crate::c::debug_info::{DebugInfo, Storage};
use crate::c::token::Token;
use crate::c::tree::{ExpressionId, Tree};
use crate::debug::bits::{Bits, Elements};
use crate::debug::dialect::{Assignment, Author, Context, Description, Dialect, MemoryMap};
use crate::debug::error::Error;
use crate::debug::variable::Variable;
use crate::fast::vm::{Image, Observation};
use crate::kernel::{NodeId, StateNumber};

/// A string is cut after so many bytes.
const MAX_STRING_BYTES: usize = 4096;

/// C, as the language of one program.
pub struct CDialect {
    index: Index,
    /// This and `queries` are made when they are first needed, since they can be large.
    preprocessed: OnceCell<Preprocessed>,
    queries: OnceCell<RefCell<Queries>>,
}

/// One of the ways in which [`Queries`] parses.
type Parse = fn(&mut Queries, &str, u32) -> Result<ExpressionId, Error>;

impl CDialect {
    pub fn new(info: Arc<DebugInfo>, image: Arc<Image>) -> Self {
        let index = Index::new(info, image);
        Self { index, preprocessed: OnceCell::new(), queries: OnceCell::new() }
    }

    fn tree(&self) -> &Tree {
        &self.index.info.tree
    }

    fn is_own(&self, token: &Token) -> bool {
        !self.index.is_in_library(token.written_at)
    }

    fn layout(&self) -> &Preprocessed {
        let lay_out = || Preprocessed::new(&self.tree().tokens, |token| self.is_own(token));
        self.preprocessed.get_or_init(lay_out)
    }

    fn queries(&self) -> RefMut<'_, Queries> {
        self.queries.get_or_init(|| Queries::new(self.index.info.clone()).into()).borrow_mut()
    }

    /// Parses `text` in the context's frame, and lets `evaluate` make an answer of evaluation.
    fn query<T>(
        &self,
        context: Context,
        text: &str,
        parse: Parse,
        evaluate: impl FnOnce(&Evaluation, ExpressionId) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let paused = Paused::new(&self.index, context);
        let frame = paused.frames().next();
        let position = frame.as_ref().and_then(|frame| frame.position);
        let mut queries = self.queries();
        let root = parse(&mut queries, text, position.unwrap_or(self.index.file_scope))?;
        evaluate(&Evaluation { paused: &paused, tree: &queries.tree, frame: frame.as_ref() }, root)
    }

    /// The cell of the one local called `name`. It is fixed, so it is known before its call is.
    fn cell_of_local(&self, name: String) -> Result<Bits, Error> {
        let locals = self.queries().locals_named(&name);
        let storage = &self.index.info.locals;
        match locals[..] {
            [local] if let Some(&Storage::Cell(cell)) = storage.get(&local) => {
                Ok(Bits::of_cell(cell))
            }
            _ => Err(Error::NotInScope(name)),
        }
    }
}

impl Dialect for CDialect {
    fn function_name(&self, state: StateNumber) -> &str {
        self.index.function_of(state).map_or("", |function| self.index.name_of(function))
    }

    fn is_library(&self, state: StateNumber) -> bool {
        self.index.is_library(state)
    }

    fn is_short_circuit(&self, node: NodeId) -> bool {
        let span = self.index.image.kernel.tree.span(node);
        self.index.info.origin(node).is_short_circuit && !self.index.is_in_library(span)
    }

    fn text_of(&self, node: NodeId, max_bytes: usize) -> String {
        let Some(tokens) = self.index.info.origin(node).tokens else { return String::new() };
        on_one_line(&self.tree().tokens, tokens, max_bytes)
    }

    fn preprocessed(&self) -> &str {
        &self.layout().text
    }

    fn in_preprocessed(&self, node: NodeId) -> Option<Range<usize>> {
        self.layout().bytes_of(self.index.info.origin(node).tokens?)
    }

    fn map(&self) -> MemoryMap {
        self.index.map()
    }

    fn author(&self, step: &Observation) -> Author {
        self.index.author(step)
    }

    fn describe(&self, context: Context) -> Option<Description> {
        Paused::new(&self.index, Context { frame: 0, ..context }).describe_step()
    }

    fn variables<'a>(
        &'a self,
        context: Context<'a>,
    ) -> Box<dyn Iterator<Item = Vec<Variable>> + 'a> {
        let paused = Paused::new(&self.index, context);
        let frames = paused.frames().zip(context.frame..);
        Box::new(frames.map(move |(frame, number)| paused.variables_of(&frame, number)))
    }

    fn globals(&self, context: Context) -> Vec<Variable> {
        Paused::new(&self.index, context).globals()
    }

    fn check(&self, expression: &str) -> Result<(), Error> {
        self.queries().check(expression, self.index.file_scope)
    }

    fn evaluate(&self, context: Context, expression: &str) -> Result<i64, Error> {
        self.query(context, expression, Queries::expression, |evaluation, root| {
            evaluation.number(root)
        })
    }

    fn inspect(&self, context: Context, expression: &str) -> Result<Variable, Error> {
        self.query(context, expression, Queries::expression, |evaluation, root| {
            let value = evaluation.readable_value(root)?;
            let ty = evaluation.type_of(root);
            let (tree, viewer, frame) = (evaluation.tree, context.frame, evaluation.frame);
            let shown = Shown { value, ty, tree, viewer, frame, room: FULL };
            Ok(evaluation.paused.variable(expression, &shown))
        })
    }

    fn string(&self, context: Context, expression: &str) -> Result<Vec<u8>, Error> {
        self.query(context, expression, Queries::expression, |evaluation, root| {
            let address = evaluation.pointer(root)?;
            evaluation.bits(address, 1, None)?;
            let bytes = evaluation.paused.memory.bytes_from(address).take(MAX_STRING_BYTES);
            Ok(bytes.take_while(|&byte| byte != 0).collect())
        })
    }

    fn locate(&self, context: Context, expression: &str) -> Result<Bits, Error> {
        match self.query(context, expression, Queries::expression, |evaluation, root| {
            evaluation.location(root)
        }) {
            Err(Error::NotInScope(name)) if name == expression.trim() => self.cell_of_local(name),
            location => location,
        }
    }

    fn elements(&self, context: Context, expression: &str) -> Result<Elements, Error> {
        self.query(context, expression, Queries::expression, |evaluation, root| {
            evaluation.elements(root)
        })
    }

    fn assignment(&self, context: Context, assignment: &str) -> Result<Assignment, Error> {
        self.query(context, assignment, Queries::assignment, |evaluation, root| {
            evaluation.assignment(root)
        })
    }
}
