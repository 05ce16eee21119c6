//! What to say about a definition: its kind, its declaration and its comment.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::answers::{Kind, Signature};
use super::extents::Extents;
use super::position::text_of;
use crate::notation::{Definition, DefinitionKind, Index};
use crate::source::{File, Span, header_comment};

/// A declaration is cut after so many lines, or bytes.
const MAX_LINES: usize = 16;
const MAX_BYTES: usize = 1200;

/// Describes the definitions of one index. It parses a file at most once, however many are asked for.
pub struct Describer<'a> {
    index: &'a Index,
    /// By the file's base.
    extents: FxHashMap<u32, Extents<'a>>,
}

impl<'a> Describer<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, extents: FxHashMap::default() }
    }

    /// The source text that declares the name at `name`.
    pub fn declaration(&mut self, name: Span) -> String {
        let index = self.index;
        let definition = &index.table.definitions[&name];
        let whole = text_of(&index.sources, self.extent(name));
        let text = match definition.kind {
            DefinitionKind::State { head } => text_of(&index.sources, head).into(),
            DefinitionKind::Cell | DefinitionKind::Array => format!("cell {whole}"),
            DefinitionKind::Local => format!("let {whole}"),
            _ => whole.into(),
        };
        shortened(&text)
    }

    /// All the text of the definition: its item, or its part of an item that lists several.
    pub fn extent(&mut self, name: Span) -> Span {
        use DefinitionKind::*;

        let definition = &self.index.table.definitions[&name];
        let Some((file, extents, offset)) = self.locate(name) else { return name };
        let range = match definition.kind {
            Parameter | MacroParameter | Local => None,
            Cell | Array | Field | EnumConstant => extents.member(offset),
            _ => extents.item(offset),
        };
        range.map_or(definition.declarator, |range| file.span(range))
    }

    /// The comment of the definition, or an empty text.
    pub fn comment(&mut self, name: Span) -> String {
        use DefinitionKind::*;

        let index = self.index;
        let Some((_, extents, offset)) = self.locate(name) else { return String::new() };
        let comment = match &index.table.definitions[&name].kind {
            Parameter | MacroParameter | Local => None,
            Field => extents.member_comment(offset),
            Cell | Array | EnumConstant => {
                extents.member_comment(offset).or_else(|| extents.item_comment(offset))
            }
            Module { file } => {
                let module = index.sources.files().iter().find(|known| known.name == *file);
                module.map(|module| header_comment(&module.text))
            }
            _ => extents.item_comment(offset),
        };
        comment.unwrap_or_default()
    }

    /// How the macro or the state at `name` is called.
    pub fn signature(&mut self, name: Span) -> Signature {
        let Index { sources, table, .. } = self.index;
        let definition = &table.definitions[&name];
        let declared = |member: &Span| table.definitions.get(member).map(|it| it.declarator);
        let parameters = definition.members.iter().filter_map(declared);
        let parameters = parameters.map(|span| text_of(sources, span));
        let (mut text, parameters) = call_text(text_of(sources, name), parameters);
        if let Some(result) = definition.result.as_ref().and_then(declared) {
            text += &format!(" -> {}", text_of(sources, result));
        }
        Signature { text, parameters, active: None, comment: self.comment(name) }
    }

    fn locate(&mut self, name: Span) -> Option<(&'a File, &Extents<'a>, usize)> {
        let file = self.index.sources.file_of(name)?;
        let extents = self.extents.entry(file.base).or_insert_with(|| Extents::of(file));
        Some((file, extents, file.range(name).start))
    }
}

/// `name(first, second)`, and the range of each parameter in that.
pub fn call_text<'p>(
    name: &str,
    parameters: impl Iterator<Item = &'p str>,
) -> (String, Vec<Range<usize>>) {
    let mut text = format!("{name}(");
    let mut ranges = Vec::new();
    for parameter in parameters {
        if !ranges.is_empty() {
            text += ", ";
        }
        ranges.push(text.len()..text.len() + parameter.len());
        text += parameter;
    }
    (text + ")", ranges)
}

pub fn kind_of(definition: &Definition) -> Kind {
    match definition.kind {
        DefinitionKind::State { .. } | DefinitionKind::Nameless => Kind::State,
        DefinitionKind::Macro { .. } if definition.members.is_empty() => Kind::Constant,
        DefinitionKind::Macro { .. } => Kind::Macro,
        DefinitionKind::EnumConstant => Kind::EnumConstant,
        DefinitionKind::Cell => Kind::Cell,
        DefinitionKind::Array => Kind::Array,
        DefinitionKind::Option => Kind::Option,
        DefinitionKind::Record => Kind::Record,
        DefinitionKind::Field => Kind::Field,
        DefinitionKind::Module { .. } => Kind::Module,
        DefinitionKind::Parameter | DefinitionKind::MacroParameter => Kind::Parameter,
        DefinitionKind::Local => Kind::Local,
        DefinitionKind::Test { .. } => Kind::Test,
    }
}

fn shortened(text: &str) -> String {
    let lines_end = text.match_indices('\n').nth(MAX_LINES - 1).map_or(text.len(), |(at, _)| at);
    let end = text.floor_char_boundary(lines_end.min(MAX_BYTES));
    if end < text.len() { format!("{} …", &text[..end]) } else { text.into() }
}
