//! What a declaration declares, and how the declarations of one name combine.

use super::typer::{Name, Result, Typer};
use crate::c::token::TokenRange;
use crate::c::tree::*;
use crate::c::types::{Integer, Type, TypeId};

/// `auto` and `register` change nothing, so they are not among these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StorageClass {
    Typedef,
    Extern,
    Static,
}

impl Typer<'_> {
    pub fn add_local(&mut self, name: Option<Name>, ty: TypeId, at: TokenRange) -> LocalId {
        let name = name.map(|name| name.text.clone());
        let local = self.tree.locals.add(Local { name, ty, scope: at });
        self.locals.push(local);
        local
    }

    pub fn add_global(&mut self, name: Option<Name>, ty: TypeId, at: TokenRange) -> GlobalId {
        self.tree.globals.add(Global {
            name: name.map(|name| name.text.clone()),
            ty,
            declared_at: at,
            is_library: self.is_library,
            definition: Definition::Missing,
        })
    }

    pub fn declare_local(&mut self, name: Name, ty: TypeId) -> Result<LocalId> {
        let local = self.add_local(Some(name), ty, name.at);
        self.bind(name, Meaning::Local(local))?;
        Ok(local)
    }

    pub fn declare_static_local(&mut self, name: Name, ty: TypeId) -> Result<GlobalId> {
        let global = self.add_global(Some(name), ty, name.at);
        self.bind(name, Meaning::Global(global, ty))?;
        Ok(global)
    }

    /// Declares a variable-length array, and returns the expression that makes room for it.
    pub fn declare_variable_array(
        &mut self,
        name: Name,
        ty: TypeId,
        at: TokenRange,
    ) -> Result<ExpressionId> {
        let below = self.scopes.latest_array().map_or(Below::Frame, Below::Array);
        let size = self.size_of(ty, at)?;
        let pointer_type = self.pointer_to(ty);
        let pointer = self.add_local(Some(name), pointer_type, name.at);
        self.bind(name, Meaning::VariableArray(pointer))?;
        let target = self.local(pointer, name.at);
        let address = self.add(ExpressionKind::Allocate { size, below }, pointer_type, at);
        self.assign(target, address)
    }

    pub fn declare_enumerator(&mut self, name: Name, value: i64) -> Result<()> {
        let holds_it = |integer: &Integer| integer.convert(value) == value;
        let narrowest = [Integer::Int, Integer::UnsignedInt].into_iter().find(holds_it);
        let ty = self.integer(narrowest.unwrap_or(Integer::Long));
        self.bind(name, Meaning::Enumerator(value, ty))
    }

    /// The type of an enum with these values. As in gcc, it is unsigned if it can be.
    pub fn enum_type(&mut self, values: &[i64], is_packed: bool) -> TypeId {
        use Integer::*;
        let narrow =
            [UnsignedChar, SignedChar, UnsignedShort, Short].into_iter().filter(|_| is_packed);
        let holds_all = |integer: &Integer| values.iter().all(|&it| integer.convert(it) == it);
        self.integer(narrow.chain([UnsignedInt, Int]).find(holds_all).unwrap_or(Long))
    }

    /// Declares a function, an `extern` object or an object of file scope.
    pub fn declare_linked(
        &mut self,
        name: Name,
        ty: TypeId,
        storage: Option<StorageClass>,
    ) -> Result<GlobalId> {
        let global = match self.linked.get(name.text) {
            Some(&global) => global,
            None => self.link(name, ty, storage == Some(StorageClass::Static)),
        };
        let ty = match self.scopes.meaning(name.text) {
            Some(Meaning::Global(earlier, earlier_type)) if earlier == global => {
                self.composite_type(name, earlier_type, ty)?
            }
            _ => ty,
        };
        self.bind(name, Meaning::Global(global, ty))?;
        Ok(global)
    }

    /// The global for a name with linkage that is new to this unit.
    fn link(&mut self, name: Name, ty: TypeId, is_static: bool) -> GlobalId {
        let shared = self.linkage.get(name.text).filter(|_| !is_static);
        let global = shared.unwrap_or_else(|| self.add_global(Some(name), ty, name.at));
        if !is_static {
            self.linkage.add(name.text.clone(), global);
        }
        self.linked.insert(name.text.clone(), global);
        global
    }

    /// The type of a name that is declared again. A function may change its type, since old
    /// programs declare the library's functions as they were in their day.
    fn composite_type(&self, name: Name, old: TypeId, new: TypeId) -> Result<TypeId> {
        match (&self.tree.types[old], &self.tree.types[new]) {
            (Type::Function(earlier), Type::Function(later)) => {
                let says_no_more = later.parameters.is_none() && later.result == earlier.result;
                Ok(if says_no_more { old } else { new })
            }
            (_, Type::Array { length: None, .. }) if self.are_compatible(old, new) => Ok(old),
            _ if self.are_compatible(old, new) => Ok(new),
            _ => {
                let (old, new) = (self.spell(old), self.spell(new));
                let message =
                    format!("`{}` was declared as `{old}`, but here it is `{new}`", name.text);
                Err(self.error(name.at, message))
            }
        }
    }

    /// Whether two types differ at most in what one of them leaves open, or in parameters.
    fn are_compatible(&self, one: TypeId, other: TypeId) -> bool {
        match (&self.tree.types[one], &self.tree.types[other]) {
            (&Type::Pointer(one), &Type::Pointer(other)) => self.are_compatible(one, other),
            (Type::Function(one), Type::Function(other)) => {
                self.are_compatible(one.result, other.result)
            }
            (
                &Type::Array { element, length },
                &Type::Array { element: other, length: other_length },
            ) => {
                length.zip(other_length).is_none_or(|(one, other)| one == other)
                    && self.are_compatible(element, other)
            }
            _ => one == other,
        }
    }

    /// Notes that `global` gets its body or its initialiser here.
    pub fn claim_definition(&mut self, global: GlobalId, name: Name) -> Result<()> {
        if self.linkage.defined.insert(global) {
            return Ok(());
        }
        let first = self.tree.globals[global].declared_at.written_at(self.tokens);
        let error = self.error(name.at, format!("`{}` is defined twice", name.text));
        Err(error.related(first, "its first definition is here"))
    }

    /// Gives `global` a definition, which outranks any tentative one.
    pub fn define(&mut self, global: GlobalId, ty: TypeId, definition: Definition, at: TokenRange) {
        let global = &mut self.tree.globals[global];
        (global.ty, global.definition, global.declared_at) = (ty, definition, at);
    }

    /// Defines an object that has no initialiser. Of all such definitions, the largest counts.
    pub fn define_tentatively(&mut self, global: GlobalId, ty: TypeId, at: TokenRange) {
        let size = self.tree.types.size(ty);
        let Global { ty: earlier, definition, .. } = &self.tree.globals[global];
        let is_largest = match definition {
            Definition::Missing => true,
            Definition::Object(_) => size > self.tree.types.size(*earlier),
            _ => false,
        };
        if is_largest && !self.linkage.defined.contains(&global) {
            self.define(global, ty, Definition::Object(Object::default()), at);
            self.incomplete.extend(size.is_none().then_some(global));
        }
    }

    /// Ends the unit with the token `last`. An array that still has no length gets one element.
    pub fn finish_unit(&mut self, last: u32) -> Result<()> {
        for global in std::mem::take(&mut self.incomplete) {
            let Global { ty, declared_at, .. } = self.tree.globals[global];
            if let Type::Array { element, length: None } = self.tree.types[ty] {
                self.tree.globals[global].ty = self.fixed_array(element, 1, declared_at)?;
            }
            self.require_size(self.tree.globals[global].ty, declared_at)?;
        }
        self.close_scope(last);
        Ok(())
    }
}
