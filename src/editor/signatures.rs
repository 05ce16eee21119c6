//! The parameters of the call that is being typed.

use super::analysis::Analysis;
use super::answers::{Kind, Signature};
use super::built_ins::{ANY_MORE, BuiltIn, built_ins_called};
use super::describe::{Describer, call_text, kind_of};
use super::edited::Edited;
use super::position::{Position, text_of};
use super::tokens::call_around;
use crate::notation::Probe;

impl Analysis {
    /// Every way to make the call among whose arguments `position` is, the likeliest first.
    pub fn signatures(&self, file: &str, position: Position) -> Vec<Signature> {
        let Some((file, offset)) = self.locate(file, position) else { return Vec::new() };
        let Some(call) = call_around(&file.text, offset) else { return Vec::new() };
        let probe = Probe { file: &file.name, offset: call.name.start };
        let index = Edited::new(&self.sources).index(Some(probe));
        let Some(visible) = &index.table.visible else { return Vec::new() };
        let spelling = &file.text[call.name.clone()];
        let called = index.table.definitions_of(file.span(call.name));

        // Each comes with whether it is the one that the call means as it stands.
        let mut found: Vec<(bool, Signature)> = Vec::new();
        let mut describer = Describer::new(&index);
        for &name in &visible.definitions {
            let kind = index.table.definitions.get(&name).map(kind_of);
            let is_callable = matches!(kind, Some(Kind::Macro | Kind::Constant | Kind::State));
            if is_callable && text_of(&index.sources, name) == spelling {
                found.push((called.contains(&name), describer.signature(name)));
            }
        }
        if visible.has_built_ins {
            for built_in in built_ins_called(spelling).filter_map(signature) {
                let count = built_in.parameters.len();
                let is_hidden = found.iter().any(|(_, item)| item.parameters.len() == count);
                if !is_hidden || takes_any_more(&built_in) {
                    found.push((false, built_in));
                }
            }
        }

        for (_, signature) in &mut found {
            let count = signature.parameters.len();
            let at =
                if takes_any_more(signature) { call.commas.min(count - 1) } else { call.commas };
            signature.active = (at < count).then_some(at);
        }
        found.sort_by_key(|(is_called, signature)| {
            (signature.active.is_none(), !is_called, signature.parameters.len())
        });
        found.into_iter().map(|(_, signature)| signature).collect()
    }
}

fn signature(built_in: &BuiltIn) -> Option<Signature> {
    let (text, parameters) = call_text(built_in.name(), built_in.parameters()?);
    Some(Signature { text, parameters, active: None, comment: built_in.meaning.into() })
}

fn takes_any_more(signature: &Signature) -> bool {
    signature.parameters.last().is_some_and(|last| &signature.text[last.clone()] == ANY_MORE)
}
