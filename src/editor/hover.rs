//! What to show for the name under the pointer.

use super::analysis::Analysis;
use super::answers::Hover;
use super::built_ins::built_ins_called;
use super::describe::Describer;
use super::numbers::{kernel_form, number_of};
use super::position::{Position, Range, text_of};
use super::unfold::unfold;
use crate::notation::{DefinitionKind, MacroUse, Target};
use crate::source::Span;

impl Analysis {
    /// The declaration and the comment of the name at `position`, and what a use of a macro becomes.
    /// If the program has no error, it also has a cell's address, a state's number or a constant's
    /// value.
    pub fn hover(&self, file: &str, position: Position) -> Option<Hover> {
        let name = self.name_at(file, position)?;
        let mut paragraphs = Vec::new();
        for (_, target) in self.table().names_within(name) {
            match target {
                Target::Definition(definition) => paragraphs.extend(self.describe(definition)),
                Target::BuiltIn => {
                    for built_in in built_ins_called(text_of(&self.sources, name)) {
                        paragraphs.extend([code(built_in.form), built_in.meaning.into()]);
                    }
                }
                Target::Unknown => {}
            }
        }
        if let Some(used) = self.table().macro_uses.get(&name) {
            paragraphs.extend(self.expansion(used));
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        let range = Range::of(self.file(file)?, name);
        (!paragraphs.is_empty()).then(|| Hover { range, markdown: paragraphs.join("\n\n") })
    }

    fn describe(&self, name: Span) -> [String; 3] {
        let mut describer = Describer::new(self.index());
        let facts = [self.role(name), number_of(self, name)].into_iter().flatten();
        let facts = facts.collect::<Vec<_>>().join(" ");
        [code(&describer.declaration(name)), describer.comment(name), facts]
    }

    /// What a name is a part of, where its declaration does not show that.
    fn role(&self, name: Span) -> Option<String> {
        let definitions = &self.table().definitions;
        let role = match definitions[&name].kind {
            DefinitionKind::Field => "A field",
            DefinitionKind::Parameter | DefinitionKind::MacroParameter => "A parameter",
            _ => return None,
        };
        definitions.range(..name).rev().find_map(|(&owner, definition)| {
            let owner = text_of(&self.sources, owner);
            if definition.result == Some(name) {
                return Some(format!("The result of `{owner}`."));
            }
            definition.members.contains(&name).then(|| format!("{role} of `{owner}`."))
        })
    }

    fn expansion(&self, used: &MacroUse) -> Vec<String> {
        let mut paragraphs = Vec::new();
        if let Some(text) = unfold(&self.sources, self.table(), used) {
            paragraphs.extend(["This use becomes:".into(), code(&text)]);
        }
        if let Some(text) = self.kernel().and_then(|kernel| kernel_form(kernel, used.whole)) {
            paragraphs.extend(["In the kernel:".into(), code(&text)]);
        }
        paragraphs
    }
}

/// A block of code. Its fence is longer than any run of backquotes in it.
fn code(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}mass\n{text}\n{fence}")
}
