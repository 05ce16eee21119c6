//! From the text of an expression to its compiled form, which is kept for the next time.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compiled::{Expression, Purpose};
use crate::debug::error::Error;
use crate::debug::frames::VisibleScopes;
use crate::fast::vm::Image;
use crate::kernel::{Address, Owner};
use crate::notation::{QueryError, QueryErrorKind, Vocabulary};

/// The cache starts anew when the texts in it have so many bytes, counted once for each scope.
const MAX_CACHED_BYTES: usize = 1 << 20;

/// Compiles expressions with the names of one program.
pub struct Compiler {
    image: Arc<Image>,
    /// This parses the whole program again, so it is made only when it is first needed.
    vocabulary: Option<Vocabulary>,
    /// The addresses of all the locals that have each name.
    locals: FxHashMap<String, Vec<Address>>,
    /// A condition is evaluated at each hit, and a name in it may mean another local each time.
    cache: FxHashMap<VisibleScopes, FxHashMap<String, Rc<Expression>>>,
    cached_bytes: usize,
}

impl Compiler {
    pub fn new(image: &Arc<Image>) -> Self {
        let mut locals: FxHashMap<String, Vec<Address>> = FxHashMap::default();
        for local in &image.kernel.names.locals {
            if let Some(name) = &local.name {
                locals.entry(name.clone()).or_default().push(local.address);
            }
        }
        let cache = FxHashMap::default();
        Self { image: image.clone(), vocabulary: None, locals, cache, cached_bytes: 0 }
    }

    /// The cells of all the locals called `name`, in scope or not.
    pub fn locals_named(&self, name: &str) -> &[Address] {
        self.locals.get(name).map_or(&[], Vec::as_slice)
    }

    /// Compiles an expression that writes nothing.
    pub fn expression(
        &mut self,
        text: &str,
        scopes: VisibleScopes,
    ) -> Result<Rc<Expression>, Error> {
        if let Some(cached) = self.cache.get(&scopes).and_then(|by_text| by_text.get(text)) {
            return Ok(cached.clone());
        }
        let expression = Rc::new(self.compile_in(text, scopes, Purpose::Value)?);
        if self.cached_bytes > MAX_CACHED_BYTES {
            self.cache.clear();
            self.cached_bytes = 0;
        }
        self.cached_bytes += text.len();
        self.cache.entry(scopes).or_default().insert(text.into(), expression.clone());
        Ok(expression)
    }

    /// Compiles an expression that may be one assignment.
    pub fn assignment(&mut self, text: &str, scopes: VisibleScopes) -> Result<Expression, Error> {
        self.compile_in(text, scopes, Purpose::Assignment)
    }

    /// Looks for mistakes in an expression whose scope is not known yet. Most of them show even if
    /// every local is taken to be in scope.
    pub fn check(&mut self, text: &str) -> Result<(), Error> {
        if self.compile(text, Owner::Main, &[], Purpose::Value).is_ok() {
            return Ok(());
        }
        let image = self.image.clone();
        // A local that has the name of an array would make each use of that array a mistake.
        let arrays = image.kernel.data.iter().filter(|data| data.length.is_some());
        let arrays: FxHashSet<&str> = arrays.filter_map(|data| data.name.as_deref()).collect();
        let locals: Vec<(&str, Address)> = (image.kernel.names.locals.iter())
            .filter_map(|local| Some((local.name.as_deref()?, local.address)))
            .filter(|(name, _)| !arrays.contains(name))
            .collect();
        let Err(error) = self.compile(text, Owner::Main, &locals, Purpose::Value) else {
            return Ok(());
        };
        if self.makes_sense_in_some_state(text) { Ok(()) } else { Err(error) }
    }

    /// Whether `text` compiles in a state that gives names a meaning of its own, by its module or by
    /// the layouts of its locals.
    fn makes_sense_in_some_state(&mut self, text: &str) -> bool {
        let image = self.image.clone();
        let names = &image.kernel.names;
        let mut dos = names.states.iter().filter(|state| state.owner == Owner::Do(state.number));
        dos.any(|state| {
            let owned = image.kernel.locals_of(state.owner);
            let is_in_module = state.name.as_ref().is_some_and(|name| name.contains('.'));
            if !is_in_module && owned.iter().all(|local| local.layout.is_none()) {
                return false;
            }
            let locals = owned.iter().filter_map(|it| Some((it.name.as_deref()?, it.address)));
            self.compile(text, state.owner, &Vec::from_iter(locals), Purpose::Value).is_ok()
        })
    }

    fn compile_in(
        &mut self,
        text: &str,
        scopes: VisibleScopes,
        purpose: Purpose,
    ) -> Result<Expression, Error> {
        let image = self.image.clone();
        self.compile(text, scopes.owner(&image), &scopes.locals(&image), purpose)
    }

    fn compile(
        &mut self,
        text: &str,
        owner: Owner,
        locals: &[(&str, Address)],
        purpose: Purpose,
    ) -> Result<Expression, Error> {
        let image = &self.image;
        let vocabulary = self.vocabulary.get_or_insert_with(|| Vocabulary::new(&image.sources));
        match vocabulary.query(text, &image.kernel, owner, locals) {
            Ok(query) => Expression::new(query, purpose),
            Err(QueryError { kind: QueryErrorKind::UnknownName(name), .. })
                if self.locals.contains_key(&name) =>
            {
                Err(Error::NotInScope(name))
            }
            Err(QueryError { message, hint: Some(hint), .. }) => {
                Err(Error::BadExpression(format!("{message}; {hint}")))
            }
            Err(QueryError { message, .. }) => Err(Error::BadExpression(message)),
        }
    }
}
