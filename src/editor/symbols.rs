//! The outline of a file.

use super::analysis::Analysis;
use super::answers::Symbol;
use super::describe::{Describer, kind_of};
use super::position::{Range, text_of};
use crate::notation::{Definition, DefinitionKind};
use crate::source::{File, Span};

impl Analysis {
    /// What `file` defines, in the order of its text, without parameters and locals.
    pub fn symbols(&self, file: &str) -> Vec<Symbol> {
        use DefinitionKind::{Field, Local, MacroParameter, Parameter};

        let Some(file) = self.file(file) else { return Vec::new() };
        let mut describer = Describer::new(self.index());
        let mut symbols = Vec::new();
        for (&name, definition) in &self.table().definitions {
            let is_item = !matches!(definition.kind, Field | Local | MacroParameter | Parameter);
            if is_item && file.contains(name) {
                symbols.push(self.symbol(file, name, definition, &mut describer));
            }
        }
        symbols
    }

    fn symbol(
        &self,
        file: &File,
        name: Span,
        definition: &Definition,
        describer: &mut Describer,
    ) -> Symbol {
        let mut children = Vec::new();
        if let DefinitionKind::Record = definition.kind {
            for &member in &definition.members {
                let field = self.table().definitions.get(&member);
                children.extend(field.map(|field| self.symbol(file, member, field, describer)));
            }
        }
        let title = match &definition.kind {
            DefinitionKind::Test { title } if !title.trim().is_empty() => title,
            // `main` is known by the `{` of its block.
            DefinitionKind::Nameless if name.start == name.end => "main",
            _ => text_of(&self.sources, name),
        };
        let extent = describer.extent(name);
        // Editors insist that the name lies within the whole, also after a syntax error.
        let whole = Span { start: extent.start.min(name.start), end: extent.end.max(name.end) };
        Symbol {
            name: title.into(),
            kind: kind_of(definition),
            whole: Range::of(file, whole),
            name_range: Range::of(file, name),
            children,
        }
    }
}
