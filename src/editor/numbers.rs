//! What only a compiled program can tell: addresses, the numbers of states, and the kernel's text.

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::edited::Edited;
use super::position::text_of;
use crate::kernel::{Address, Kernel, NodeId, OptionKind, Owner, print_excerpt};
use crate::notation::{DefinitionKind, Purpose};
use crate::source::Span;

/// Each part of the kernel's text is cut after this many bytes.
const LONGEST_EXCERPT: usize = 300;
/// The name of the option through which the compiler is asked for a constant.
const ASKED: &str = "constant_for_hover_";

/// The address, the number, the value or the size of the definition at `name`, as a sentence.
pub fn number_of(analysis: &Analysis, name: Span) -> Option<String> {
    let definition = &analysis.table().definitions[&name];
    let spelling = text_of(&analysis.sources, name);
    match definition.kind {
        DefinitionKind::State { head } => {
            let mut states = analysis.kernel()?.names.states.iter();
            let state = states
                .find(|it| it.owner == Owner::Do(it.number) && it.span.start == head.start)?;
            Some(format!("State {}.", state.number))
        }
        DefinitionKind::Cell | DefinitionKind::Array => {
            let data = analysis.kernel()?.data.iter().find(|data| data.span == name)?;
            Some(cells(data.address, data.length))
        }
        DefinitionKind::Option => {
            let option = analysis.kernel()?.options.iter().find(|option| option.span == name)?;
            let length = match option.kind {
                OptionKind::Text { capacity, .. } => Some(capacity),
                _ => None,
            };
            Some(format!("{} Set by `--{}`.", cells(option.address, length), option.flag()))
        }
        DefinitionKind::Macro { body } => {
            let is_evident = text_of(&analysis.sources, body.span).parse::<i64>().is_ok();
            if is_evident || !definition.members.is_empty() {
                return None;
            }
            Some(format!("Value {}.", constant(analysis, spelling, name)?))
        }
        DefinitionKind::EnumConstant => {
            Some(format!("Value {}.", constant(analysis, spelling, name)?))
        }
        DefinitionKind::Record => {
            let size = constant(analysis, &format!("size_of({spelling})"), name)?;
            Some(format!("{size} {}.", if size == 1 { "cell" } else { "cells" }))
        }
        _ => None,
    }
}

fn cells(Address(first): Address, length: Option<u32>) -> String {
    match length {
        None | Some(0 | 1) => format!("Address {first}."),
        Some(length) => format!("Addresses {first} to {}: {length} cells.", first + length - 1),
    }
}

/// The value that the compiler finds for `expression` in the file that holds `place`, if it is
/// constant. The default of an option is the one constant that every module's kernel shows.
fn constant(analysis: &Analysis, expression: &str, place: Span) -> Option<i64> {
    let file = analysis.sources.file_of(place)?;
    let mut edited = Edited::new(&analysis.sources);
    edited.replace(file, format!("{}\noption {ASKED} in 0..0 = {expression}: \"?\";", file.text));
    let kernel = edited.expand(Purpose::Run).kernel?;
    match kernel.options.iter().find(|option| option.name == ASKED)?.kind {
        OptionKind::Number { default, .. } => Some(default),
        _ => None,
    }
}

/// The text of the kernel that stands for a use of one of the prelude's macros at `span`, and then
/// the conjuncts of the states that it makes. In a macro, it is that of the macro's first use.
pub fn kernel_form(kernel: &Kernel, span: Span) -> Option<String> {
    let tree = &kernel.tree;
    let is_conjunct = |node| tree[kernel.root].operands().any(|conjunct| conjunct == node);
    let (conjuncts, uses): (Vec<_>, Vec<_>) =
        outermost_nodes(kernel, span).into_iter().partition(|&node| is_conjunct(node));
    let own_conjuncts = &conjuncts[..conjuncts.len() / uses.len().max(1)];
    let nodes = [uses.first()?].into_iter().chain(own_conjuncts);
    let lines: Vec<String> =
        nodes.map(|&node| print_excerpt(tree, node, LONGEST_EXCERPT)).collect();
    Some(lines.join("\n"))
}

/// The nodes that have this span and lie in no other such node, in the order of the kernel's text.
fn outermost_nodes(kernel: &Kernel, span: Span) -> Vec<NodeId> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut waiting = vec![kernel.root];
    while let Some(node) = waiting.pop() {
        if kernel.tree.span(node) == span {
            found.push(node);
        } else {
            waiting.extend(kernel.tree[node].operands().filter(|&operand| seen.insert(operand)));
        }
    }
    // The search takes the last operand first.
    found.reverse();
    found
}
