//! From the text of an expression to its typed tree, which is kept for the next time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::c::debug_info::DebugInfo;
use crate::c::parse::parse_expression;
use crate::c::preprocess::preprocess_expression;
use crate::c::token::{Token, TokenKind};
use crate::c::tree::{ExpressionId, ExpressionKind, LocalId, Tree};
use crate::debug::error::{Effect, Error};

/// The copy of the tree starts anew when expressions have added so many tokens to it.
const MAX_ADDED_TOKENS: usize = 1 << 18;

/// The expressions that have been parsed so far.
pub struct Queries {
    info: Arc<DebugInfo>,
    /// A copy of the program's tree, to which they add their nodes and their types.
    pub tree: Tree,
    /// A name may mean another variable at each position.
    cache: FxHashMap<u32, FxHashMap<String, ExpressionId>>,
}

impl Queries {
    pub fn new(info: Arc<DebugInfo>) -> Self {
        Self { tree: info.tree.clone(), info, cache: FxHashMap::default() }
    }

    /// Parses an expression without effects, as if it stood at the token `position`.
    pub fn expression(&mut self, text: &str, position: u32) -> Result<ExpressionId, Error> {
        if let Some(&cached) = self.cache.get(&position).and_then(|by_text| by_text.get(text)) {
            return Ok(cached);
        }
        let (root, nodes) = self.parse(text, position)?;
        self.refuse_effects(nodes.into_iter())?;
        self.cache.entry(position).or_default().insert(text.into(), root);
        Ok(root)
    }

    /// Parses an expression whose outermost operator may have an effect.
    pub fn assignment(&mut self, text: &str, position: u32) -> Result<ExpressionId, Error> {
        let (root, nodes) = self.parse(text, position)?;
        self.refuse_effects(nodes.into_iter().filter(|&node| node != root))?;
        Ok(root)
    }

    /// Looks for mistakes in an expression that is to make sense at `position`, or else in the
    /// scope of some local that it names.
    pub fn check(&mut self, text: &str, position: u32) -> Result<(), Error> {
        let name = match self.expression(text, position) {
            Err(Error::NotInScope(name)) => name,
            result => return result.map(drop),
        };
        let tokens = preprocess_expression(text, &self.info.tree.macros).unwrap_or_default();
        let locals = tokens.iter().flat_map(|token| self.locals_named(&token.text));
        let scope_ends: Vec<u32> = locals.map(|it| self.tree.locals[it].scope.last).collect();
        let mut error = Error::NotInScope(name);
        for position in scope_ends {
            match self.expression(text, position) {
                Ok(_) => return Ok(()),
                Err(Error::NotInScope(_)) => {}
                Err(mistake) => error = mistake,
            }
        }
        Err(error)
    }

    /// The locals called `name` in the functions of the program's own.
    pub fn locals_named(&self, name: &str) -> Vec<LocalId> {
        let tree = &self.info.tree;
        let own = tree.globals.ids().filter(|&global| !tree.globals[global].is_library);
        let functions = own.filter_map(|global| tree.function(global));
        let locals = functions.flat_map(|it| it.parameters.iter().chain(&it.locals)).copied();
        locals.filter(|&local| tree.locals[local].name.as_deref() == Some(name)).collect()
    }

    /// The expression, and all the nodes that it is made of.
    fn parse(
        &mut self,
        text: &str,
        position: u32,
    ) -> Result<(ExpressionId, Vec<ExpressionId>), Error> {
        if self.tree.tokens.len() > self.info.tree.tokens.len() + MAX_ADDED_TOKENS {
            *self = Self::new(self.info.clone());
        }
        let tokens =
            preprocess_expression(text, &self.info.tree.macros).map_err(Error::BadExpression)?;
        let last_before = self.tree.expressions.ids().next_back();
        match self.parse_tokens(&tokens, position) {
            Ok(root) => {
                let newest_first = self.tree.expressions.ids().rev();
                Ok((root, newest_first.take_while(|&node| Some(node) != last_before).collect()))
            }
            Err(message) => Err(match self.local_out_of_scope(&tokens, position) {
                Some(name) => Error::NotInScope(name),
                None => Error::BadExpression(message),
            }),
        }
    }

    fn parse_tokens(&mut self, tokens: &[Token], position: u32) -> Result<ExpressionId, String> {
        let start = self.tree.tokens.len();
        self.tree.tokens.extend_from_slice(tokens);
        parse_expression(&mut self.tree, start..start + tokens.len(), position)
            .map_err(|error| error.message)
    }

    /// The first of `tokens` that names a local somewhere, but nothing at `position`.
    fn local_out_of_scope(&mut self, tokens: &[Token], position: u32) -> Option<String> {
        let end = tokens.last()?;
        let mut is_member = false;
        for token in tokens {
            let is_name = token.kind == TokenKind::Identifier && !is_member;
            if is_name
                && !self.locals_named(&token.text).is_empty()
                && self.parse_tokens(&[token.clone(), end.clone()], position).is_err()
            {
                return Some(token.text.to_string());
            }
            is_member = matches!(&*token.text, "." | "->");
        }
        None
    }

    fn refuse_effects(&self, nodes: impl Iterator<Item = ExpressionId>) -> Result<(), Error> {
        for node in nodes {
            let effect = match &self.tree.expressions[node].kind {
                ExpressionKind::Assign { .. } | ExpressionKind::Update(_) => Effect::Assignment,
                ExpressionKind::Call { .. } | ExpressionKind::Allocate { .. } => {
                    Effect::FunctionCall
                }
                ExpressionKind::Host(call, _) => Effect::HostCall(call.function.name()),
                _ => continue,
            };
            return Err(Error::Effect(effect));
        }
        Ok(())
    }
}
