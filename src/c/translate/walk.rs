//! Walks all that the program can reach, and notes what the translator must know beforehand.
//!
//! What is unsupported is an error only if this walk comes to it. So a header may declare `sin`, and a
//! function that nothing calls may use it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::conversion::conversion_is_free;
use crate::c::link::Runtime;
use crate::c::token::TokenRange;
use crate::c::tree::{
    Below, Definition, ExpressionId, ExpressionKind, GlobalId, LocalId, StatementId, StatementKind,
    Tree, Update,
};
use crate::c::types::Integer;
use crate::source::{Diagnostic, with_stack};

/// What the walk collects.
#[derive(Default)]
pub struct Facts {
    pub reached: FxHashSet<GlobalId>,
    pub addressed_globals: FxHashSet<GlobalId>,
    pub addressed_locals: FxHashSet<LocalId>,
    /// For each function, those that it calls.
    pub callees: FxHashMap<GlobalId, Vec<Callee>>,
    /// For each callee, the most arguments that a call gives it.
    pub max_arguments: FxHashMap<Callee, usize>,
    /// The functions that take stack beyond their frames.
    pub allocating: FxHashSet<GlobalId>,
    /// Those among them that call `alloca`.
    pub calling_alloca: FxHashSet<GlobalId>,
    /// The expressions that may make a call.
    pub calling: FxHashSet<ExpressionId>,
    /// The expressions that may assign to anything.
    pub assigning: FxHashSet<ExpressionId>,
    /// The functions that some call gives too few arguments, or one of a wider type.
    pub miscalled: FxHashSet<GlobalId>,
    /// The statements that have a jump, a label or a loop in them.
    pub jumping: FxHashSet<StatementId>,
}

/// Where a call leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(GlobalId),
    ThroughPointer,
}

impl Callee {
    /// Where a call of the value of `callee` leads.
    pub fn of(tree: &Tree, callee: ExpressionId) -> Self {
        if let ExpressionKind::AddressOf(place) = tree.expressions[callee].kind
            && let ExpressionKind::Global(global) = tree.expressions[place].kind
            && tree.function(tree.resolve(global)).is_some()
        {
            return Self::Function(tree.resolve(global));
        }
        Self::ThroughPointer
    }
}

pub struct Walk<'a> {
    tree: &'a Tree,
    facts: Facts,
    /// The globals that have been reached and not yet walked.
    worklist: Vec<GlobalId>,
    /// The global that is being walked.
    current: GlobalId,
}

impl<'a> Walk<'a> {
    pub fn from_start(tree: &'a Tree, runtime: Runtime) -> Result<Facts, Diagnostic> {
        let mut walk =
            Self { tree, facts: Facts::default(), worklist: Vec::new(), current: runtime.start };
        for root in [runtime.copy, runtime.clear, runtime.start] {
            walk.reach(root, tree.globals[root].declared_at)?;
        }
        walk.run()?;
        Ok(walk.facts)
    }

    fn run(&mut self) -> Result<(), Diagnostic> {
        while let Some(global) = self.worklist.pop() {
            self.current = global;
            match &self.tree.globals[global].definition {
                Definition::Function(function) => self.statement(function.body)?,
                Definition::Object(object) => {
                    if let Some(unsupported) = object.unsupported {
                        self.expression(unsupported)?;
                    }
                    for relocation in &object.relocations {
                        self.reach(relocation.target, relocation.written_at)?;
                        self.facts.addressed_globals.insert(self.tree.resolve(relocation.target));
                    }
                }
                Definition::Missing | Definition::Linked(_) => {}
            }
        }
        Ok(())
    }

    fn reach(&mut self, global: GlobalId, used_at: TokenRange) -> Result<(), Diagnostic> {
        let global = self.tree.resolve(global);
        if matches!(self.tree.globals[global].definition, Definition::Missing) {
            let name = self.tree.globals[global].name.as_deref().unwrap_or_default();
            let message =
                format!("`{name}` is defined neither by the program nor by the built-in library");
            let hint = "if another `.c` file defines it, add that with `--with FILE`";
            return Err(self.tree.error(used_at, message).hint(hint));
        }
        if self.facts.reached.insert(global) {
            self.worklist.push(global);
        }
        Ok(())
    }

    fn statement(&mut self, id: StatementId) -> Result<(), Diagnostic> {
        let kind = &self.tree.statements[id].kind;
        for expression in kind.expressions() {
            self.expression(expression)?;
        }
        let mut jumps = !matches!(
            kind,
            StatementKind::Expression(_) | StatementKind::Block(_) | StatementKind::If { .. }
        );
        for inner in kind.statements() {
            with_stack(|| self.statement(inner))?;
            jumps |= self.facts.jumping.contains(&inner);
        }
        if jumps {
            self.facts.jumping.insert(id);
        }
        Ok(())
    }

    fn expression(&mut self, id: ExpressionId) -> Result<(), Diagnostic> {
        use ExpressionKind::*;
        self.note_uses(id)?;
        let expression = &self.tree.expressions[id];
        let mut operands = expression.kind.operands();
        // Calling a function by its name does not take its address.
        if let Call { callee, .. } = expression.kind
            && Callee::of(self.tree, callee) != Callee::ThroughPointer
        {
            operands.retain(|operand| *operand != callee);
        }

        // Copying or clearing a large record is a call of the library.
        let mut calls = match &expression.kind {
            Call { .. } | Statements { .. } => true,
            Assign { .. } => self.tree.types.scalar(expression.ty).is_none(),
            Initialise(initialise) => initialise.clears,
            _ => false,
        };
        let mut assigns = matches!(
            expression.kind,
            Assign { .. } | Update(_) | Initialise(_) | Statements { .. }
        );
        for operand in operands {
            with_stack(|| self.expression(operand))?;
            calls |= self.facts.calling.contains(&operand);
            assigns |= self.facts.assigning.contains(&operand);
        }
        if calls {
            self.facts.calling.insert(id);
        }
        if assigns {
            self.facts.assigning.insert(id);
        }
        Ok(())
    }

    /// Notes what the expression itself uses, apart from its operands.
    fn note_uses(&mut self, id: ExpressionId) -> Result<(), Diagnostic> {
        let tree = self.tree;
        let expression = &tree.expressions[id];
        match expression.kind {
            ExpressionKind::Unsupported(ref message) => {
                return Err(tree.error(expression.tokens, message));
            }
            ExpressionKind::Global(global) => {
                self.reach(global, expression.tokens)?;
                if tree.function(tree.resolve(global)).is_some() {
                    self.take_address(id);
                }
            }
            ExpressionKind::AddressOf(place) | ExpressionKind::Member { record: place, .. } => {
                self.take_address(place);
            }
            // A compound literal that is assigned to has to be in memory, as its place has effects.
            ExpressionKind::Assign { target, .. }
            | ExpressionKind::Update(Update { target, .. })
                if matches!(tree.expressions[target].kind, ExpressionKind::Comma(_)) =>
            {
                self.take_address(target);
            }
            ExpressionKind::Allocate { below, .. } => {
                self.facts.allocating.insert(self.current);
                if matches!(below, Below::Everything) {
                    self.facts.calling_alloca.insert(self.current);
                }
            }
            ExpressionKind::Statements { body, .. } => with_stack(|| self.statement(body))?,
            ExpressionKind::Call { callee, ref arguments, .. } => {
                self.note_call(Callee::of(tree, callee), arguments, expression.tokens)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn note_call(
        &mut self,
        callee: Callee,
        arguments: &[ExpressionId],
        at: TokenRange,
    ) -> Result<(), Diagnostic> {
        if let Callee::Function(function) = callee {
            self.reach(function, at)?;
            if !fits_parameters(self.tree, function, arguments) {
                self.facts.miscalled.insert(function);
            }
        }
        self.facts.callees.entry(self.current).or_default().push(callee);
        let max_arguments = self.facts.max_arguments.entry(callee).or_default();
        *max_arguments = arguments.len().max(*max_arguments);
        Ok(())
    }

    fn take_address(&mut self, mut place: ExpressionId) {
        while let ExpressionKind::Comma(operands) = &self.tree.expressions[place].kind {
            place = operands[operands.len() - 1];
        }
        match self.tree.expressions[place].kind {
            ExpressionKind::Local(local) => self.facts.addressed_locals.insert(local),
            ExpressionKind::Global(global) => {
                self.facts.addressed_globals.insert(self.tree.resolve(global))
            }
            _ => return,
        };
    }
}

/// Whether `arguments` need no conversion to be the parameters of `function`.
fn fits_parameters(tree: &Tree, function: GlobalId, arguments: &[ExpressionId]) -> bool {
    let parameters = tree.function(function).map_or(&[][..], |function| &function.parameters);
    let integer = |ty| tree.types.scalar(ty).unwrap_or(Integer::Long);
    let fits = |(&argument, &parameter): (&ExpressionId, &LocalId)| {
        conversion_is_free(
            integer(tree.expressions[argument].ty),
            integer(tree.locals[parameter].ty),
        )
    };
    arguments.len() >= parameters.len() && arguments.iter().zip(parameters).all(fits)
}
