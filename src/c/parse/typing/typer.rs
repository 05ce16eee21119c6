//! The state of typing, and the small steps that all its rules take.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::Scopes;
use crate::c::parse::linkage::Linkage;
use crate::c::token::{Token, TokenRange};
use crate::c::tree::*;
use crate::c::types::{Integer, Type, TypeId};
use crate::source::Diagnostic;

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// An identifier, and where it stands.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a Arc<str>,
    pub at: TokenRange,
}

/// Checks the constructs of one translation unit, and adds them to the tree.
pub struct Typer<'a> {
    pub tree: &'a mut Tree,
    pub is_library: bool,
    pub scopes: Scopes,
    /// The locals of the function, or of the list of parameters, that is being read.
    pub locals: Vec<LocalId>,
    pub(super) tokens: &'a [Token],
    pub(super) linkage: &'a mut Linkage,
    /// The names that the unit has declared with internal or external linkage, in any scope.
    pub(super) linked: FxHashMap<Arc<str>, GlobalId>,
    /// The objects that were defined with an incomplete type, which the unit may yet complete.
    pub(super) incomplete: Vec<GlobalId>,
    /// The globals that are `const`. GNU C takes the integers in them as constants.
    pub read_only: FxHashSet<GlobalId>,
    /// The memory that the unit's strings and initialisers have taken.
    pub(super) initialiser_bytes: u64,
}

impl<'a> Typer<'a> {
    pub fn new(tree: &'a mut Tree, tokens: &'a [Token], linkage: &'a mut Linkage) -> Self {
        Self {
            tree,
            is_library: linkage.is_library,
            locals: Vec::new(),
            tokens,
            linkage,
            scopes: Scopes::default(),
            linked: FxHashMap::default(),
            incomplete: Vec::new(),
            read_only: FxHashSet::default(),
            initialiser_bytes: 0,
        }
    }

    /// An error about the source at `at`.
    pub fn error(&self, at: TokenRange, message: impl Into<String>) -> Diagnostic {
        at.error(self.tokens, message)
    }

    /// An error about an expression whose type is not the `wanted` kind.
    pub(super) fn wrong_type(&self, expression: ExpressionId, wanted: &str) -> Diagnostic {
        let ty = self.spell(self.type_of(expression));
        self.error(self.tokens_of(expression), format!("expected {wanted}, but this is `{ty}`"))
    }

    pub fn add(&mut self, kind: ExpressionKind, ty: TypeId, tokens: TokenRange) -> ExpressionId {
        self.tree.expressions.add(Expression { kind, ty, tokens })
    }

    pub fn number(&mut self, value: i64, integer: Integer, at: TokenRange) -> ExpressionId {
        let ty = self.integer(integer);
        self.add(ExpressionKind::Number(value), ty, at)
    }

    /// An expression that is an error only if it can run. `thing` names what we lack.
    pub fn unsupported(&mut self, thing: &str, ty: TypeId, at: TokenRange) -> ExpressionId {
        self.add(ExpressionKind::Unsupported(format!("{thing} is not supported")), ty, at)
    }

    /// Stands in for an expression that makes or uses a floating-point value.
    pub fn floating_point(&mut self, ty: TypeId, at: TokenRange) -> ExpressionId {
        self.unsupported("floating point", ty, at)
    }

    pub fn type_of(&self, expression: ExpressionId) -> TypeId {
        self.tree.expressions[expression].ty
    }

    pub fn tokens_of(&self, expression: ExpressionId) -> TokenRange {
        self.tree.expressions[expression].tokens
    }

    pub fn kind_of(&self, expression: ExpressionId) -> &ExpressionKind {
        &self.tree.expressions[expression].kind
    }

    /// The type of an expression, in the form that can be matched.
    pub(super) fn shape_of(&self, expression: ExpressionId) -> &Type {
        &self.tree.types[self.type_of(expression)]
    }

    pub fn integer(&mut self, integer: Integer) -> TypeId {
        self.tree.types.id_of(Type::Integer(integer))
    }

    pub fn void(&mut self) -> TypeId {
        self.tree.types.id_of(Type::Void)
    }

    pub fn spell(&self, ty: TypeId) -> String {
        self.tree.types.spell(ty)
    }
}
