//! A function for each request about the text. Each asks `editor`, and converts the answer.

use std::collections::HashMap;
use std::rc::Rc;

use lsp_types::json_rpc::Error;
use lsp_types::*;

use super::convert;
use super::message::refusal;
use super::workspace::Workspace;
use crate::editor::{self, Analysis};
use crate::source::bundle;

/// `None` means that there is nothing to say.
type Answer<T> = Result<Option<T>, Error>;

/// What a client may ask for.
pub fn capabilities() -> ServerCapabilities {
    let characters = |list: &str| Some(list.chars().map(String::from).collect());
    let synchronisation = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(true.into()),
    };
    ServerCapabilities {
        text_document_sync: Some(synchronisation.into()),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(folders),
            ..Default::default()
        }),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_highlight_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        workspace_symbol_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        rename_provider: Some(
            RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        ),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters("."),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,"),
            retrigger_characters: characters(")"),
            ..Default::default()
        }),
        ..Default::default()
    }
}

/// The position that a request is about, and the program in which it is looked up.
struct Cursor {
    program: Rc<Analysis>,
    file: String,
    position: editor::Position,
}

impl Cursor {
    fn new(workspace: &mut Workspace, at: &TextDocumentPositionParams) -> Self {
        let file = workspace.documents.name_of(&at.text_document.uri);
        let position = editor::Position { line: at.position.line, column: at.position.character };
        Self { program: workspace.program_of(&file), file, position }
    }
}

pub fn definition(
    workspace: &mut Workspace,
    params: DefinitionParams,
) -> Answer<DefinitionResponse> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let places = at.program.definitions(&at.file, at.position);
    let locations = places.iter().map(|place| convert::location(place, &workspace.documents));
    Ok(Some(Definition::LocationList(locations.collect::<Result<_, _>>()?).into()))
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Answer<Vec<Location>> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let definitions = at.program.definitions(&at.file, at.position);
    let mut places = at.program.references(&at.file, at.position);
    for other in workspace.programs_around(&at.program) {
        places.extend(other.references(&at.file, at.position));
        for definition in &definitions {
            places.extend(other.references(&definition.file, definition.range.start));
        }
    }
    places.retain(|place| params.context.include_declaration || !definitions.contains(place));
    places.sort();
    places.dedup();
    let locations = places.iter().map(|place| convert::location(place, &workspace.documents));
    Ok(Some(locations.collect::<Result<_, _>>()?))
}

pub fn highlights(
    workspace: &mut Workspace,
    params: DocumentHighlightParams,
) -> Answer<Vec<DocumentHighlight>> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let places = at.program.references(&at.file, at.position);
    let here = places.iter().filter(|place| place.file == at.file);
    Ok(Some(here.map(|place| DocumentHighlight::new(convert::range(place.range), None)).collect()))
}

pub fn hover(workspace: &mut Workspace, params: HoverParams) -> Answer<Hover> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    Ok(at.program.hover(&at.file, at.position).map(|hover| Hover {
        contents: convert::markdown(hover.markdown).into(),
        range: Some(convert::range(hover.range)),
    }))
}

pub fn completion(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> Answer<CompletionResponse> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let ranked = at.program.completions(&at.file, at.position).into_iter().zip(0..);
    let items = ranked.map(|(completion, rank)| convert::completion(completion, rank));
    Ok(Some(CompletionResponse::CompletionItemList(items.collect())))
}

pub fn signature_help(
    workspace: &mut Workspace,
    params: SignatureHelpParams,
) -> Answer<SignatureHelp> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let signatures = at.program.signatures(&at.file, at.position);
    let signatures: Vec<_> = signatures.into_iter().map(convert::signature).collect();
    let Some(likeliest) = signatures.first() else { return Ok(None) };
    let active_parameter = likeliest.active_parameter;
    Ok(Some(SignatureHelp { signatures, active_signature: Some(0), active_parameter }))
}

pub fn prepare_rename(
    workspace: &mut Workspace,
    params: PrepareRenameParams,
) -> Answer<PrepareRenameResult> {
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let range = at.program.name_to_rename(&at.file, at.position).map_err(refusal)?;
    Ok(Some(convert::range(range).into()))
}

pub fn rename(workspace: &mut Workspace, params: RenameParams) -> Answer<WorkspaceEdit> {
    // An edit of a file that has changed unnoticed would land in the wrong place.
    workspace.forget();
    let at = Cursor::new(workspace, &params.text_document_position_params);
    let others = workspace.programs_around(&at.program);
    let others: Vec<&Analysis> = others.iter().map(Rc::as_ref).collect();
    let places = at.program.rename(&at.file, at.position, &params.new_name, &others);
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for place in places.map_err(refusal)? {
        let Location { uri, range } = convert::location(&place, &workspace.documents)?;
        changes.entry(uri).or_default().push(TextEdit::new(range, params.new_name.clone()));
    }
    Ok(Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }))
}

pub fn document_symbols(
    workspace: &mut Workspace,
    params: DocumentSymbolParams,
) -> Answer<DocumentSymbolResponse> {
    let file = workspace.documents.name_of(&params.text_document.uri);
    let symbols = workspace.program_of(&file).symbols(&file).into_iter().map(convert::symbol);
    Ok(Some(DocumentSymbolResponse::DocumentSymbolList(symbols.collect())))
}

/// The items of the open files' programs whose names hold the query's letters in their order.
#[expect(deprecated, reason = "the protocol's type has no default for its field `deprecated`")]
pub fn workspace_symbols(
    workspace: &mut Workspace,
    params: WorkspaceSymbolParams,
) -> Answer<WorkspaceSymbolResponse> {
    let fits = |symbol: &editor::Symbol| {
        let mut letters = symbol.name.chars();
        params.query.chars().all(|wanted| letters.any(|it| it.eq_ignore_ascii_case(&wanted)))
    };
    let mut found = Vec::new();
    let mut searched = Vec::new();
    for program in workspace.open_programs() {
        for file in program.files().map(String::from) {
            if bundle::path_of(&file).is_some() || searched.contains(&file) {
                continue;
            }
            for symbol in program.symbols(&file).into_iter().filter(fits) {
                let place = editor::Place { file: file.clone(), range: symbol.name_range };
                let kind = convert::symbol_kind(symbol.kind);
                found.push(SymbolInformation {
                    deprecated: None,
                    location: convert::location(&place, &workspace.documents)?,
                    base_symbol_information: BaseSymbolInformation::new(
                        symbol.name,
                        kind,
                        None,
                        None,
                    ),
                });
            }
            searched.push(file);
        }
    }
    Ok(Some(WorkspaceSymbolResponse::SymbolInformationList(found)))
}

pub fn formatting(
    workspace: &mut Workspace,
    params: DocumentFormattingParams,
) -> Answer<Vec<TextEdit>> {
    let file = workspace.documents.name_of(&params.text_document.uri);
    let Some(document) = workspace.documents.open.get(&file) else { return Ok(None) };
    let formatted = editor::format(&document.text);
    if formatted == document.text {
        return Ok(Some(Vec::new()));
    }
    Ok(Some(vec![TextEdit::new(Range::new(Position::new(0, 0), document.end()), formatted)]))
}
