//! The editor's answers in the protocol's types.

use lsp_types::json_rpc::Error;
use lsp_types::{
    ActiveParameter, CompletionItem, CompletionItemKind, DocumentSymbol, Documentation, Location,
    MarkupContent, MarkupKind, ParameterInformation, ParameterInformationLabel, Position, Range,
    SignatureInformation, SymbolKind,
};

use super::documents::Documents;
use super::message::refusal;
use crate::editor::{self, Kind};

pub fn range(range: editor::Range) -> Range {
    let position = |position: editor::Position| Position::new(position.line, position.column);
    Range::new(position(range.start), position(range.end))
}

/// It fails if the place is in a bundled file of which no copy can be written.
pub fn location(place: &editor::Place, documents: &Documents) -> Result<Location, Error> {
    match documents.uri_of(&place.file) {
        Ok(uri) => Ok(Location { uri, range: range(place.range) }),
        Err(reason) => {
            Err(refusal(format!("cannot copy `{}` to the cache folder: {reason}", place.file)))
        }
    }
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn documentation(comment: String) -> Option<Documentation> {
    (!comment.is_empty()).then(|| markdown(comment).into())
}

/// `rank` is its position among the completions, of which the likeliest come first.
pub fn completion(completion: editor::Completion, rank: usize) -> CompletionItem {
    CompletionItem {
        label: completion.name,
        kind: Some(completion_kind(completion.kind)),
        detail: Some(completion.declaration).filter(|text| !text.is_empty()),
        documentation: documentation(completion.comment),
        sort_text: Some(format!("{rank:06}")),
        ..CompletionItem::default()
    }
}

pub fn signature(signature: editor::Signature) -> SignatureInformation {
    let units = |offset: usize| signature.text[..offset].encode_utf16().count() as u32;
    let parameters = signature.parameters.iter().map(|parameter| ParameterInformation {
        label: ParameterInformationLabel::Tuple((units(parameter.start), units(parameter.end))),
        documentation: None,
    });
    SignatureInformation {
        parameters: Some(parameters.collect()),
        active_parameter: signature.active.map(|index| ActiveParameter::Int(index as u32)),
        documentation: documentation(signature.comment),
        label: signature.text,
    }
}

#[expect(deprecated, reason = "the protocol's type has no default for its field `deprecated`")]
pub fn symbol(symbol: editor::Symbol) -> DocumentSymbol {
    DocumentSymbol {
        name: symbol.name,
        detail: None,
        kind: symbol_kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: range(symbol.whole),
        selection_range: range(symbol.name_range),
        children: Some(symbol.children.into_iter().map(self::symbol).collect()),
    }
}

pub fn symbol_kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::State | Kind::Macro | Kind::BuiltIn => SymbolKind::Function,
        Kind::Constant => SymbolKind::Constant,
        Kind::EnumConstant => SymbolKind::EnumMember,
        Kind::Cell | Kind::Local | Kind::Parameter => SymbolKind::Variable,
        Kind::Array => SymbolKind::Array,
        Kind::Option => SymbolKind::Property,
        Kind::Record => SymbolKind::Struct,
        Kind::Field => SymbolKind::Field,
        Kind::Module => SymbolKind::Module,
        Kind::Test => SymbolKind::Method,
        Kind::Keyword => SymbolKind::Key,
    }
}

fn completion_kind(kind: Kind) -> CompletionItemKind {
    match kind {
        Kind::State | Kind::Macro | Kind::BuiltIn | Kind::Test => CompletionItemKind::Function,
        Kind::Constant => CompletionItemKind::Constant,
        Kind::EnumConstant => CompletionItemKind::EnumMember,
        Kind::Cell | Kind::Array | Kind::Local | Kind::Parameter => CompletionItemKind::Variable,
        Kind::Option => CompletionItemKind::Property,
        Kind::Record => CompletionItemKind::Struct,
        Kind::Field => CompletionItemKind::Field,
        Kind::Module => CompletionItemKind::Module,
        Kind::Keyword => CompletionItemKind::Keyword,
    }
}
