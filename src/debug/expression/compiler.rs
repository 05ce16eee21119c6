//! From the text of an expression to its compiled form, which is kept for the next time.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compiled::{Expression, Purpose};
use crate::debug::error::Error;
use crate::debug::frames::VisibleScopes;
use crate::fast::vm::Image;
use crate::kernel::Address;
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
        let image = self.image.clone();
        let expression = Rc::new(self.compile(text, &scopes.locals(&image), Purpose::Value)?);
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
        let image = self.image.clone();
        self.compile(text, &scopes.locals(&image), Purpose::Assignment)
    }

    /// Looks for mistakes in an expression whose scope is not known yet. Most of them show even if
    /// every local is taken to be in scope.
    pub fn check(&mut self, text: &str) -> Result<(), Error> {
        if self.compile(text, &[], Purpose::Value).is_ok() {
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
        self.compile(text, &locals, Purpose::Value).map(drop)
    }

    fn compile(
        &mut self,
        text: &str,
        locals: &[(&str, Address)],
        purpose: Purpose,
    ) -> Result<Expression, Error> {
        let image = &self.image;
        let vocabulary = self.vocabulary.get_or_insert_with(|| Vocabulary::new(&image.sources));
        match vocabulary.query(text, &image.kernel, locals) {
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
