//! Lines, and how far each is indented.
//!
//! A line starts in some gap, and is indented by one step more than the line on which that gap's
//! group starts. The exceptions are in [`Lines::indent_at`].

use std::ops::Range;

use super::document::{Document, Group, Rule, WordIndex};
use super::rules::introduces_value;
use crate::notation::syntax::{NodeKind, Token};

/// One step of indentation.
pub const STEP: usize = 4;
/// Deeper code is indented no further, or the text would grow with the square of its depth.
pub const MAX_INDENT: usize = 20 * STEP;

pub struct Line {
    pub words: Range<WordIndex>,
    pub indent: usize,
}

/// The lines from the start of a file, in order.
#[derive(Default)]
pub struct Lines(pub Vec<Line>);

impl Lines {
    /// The indentation of a line that starts with `word`. The words before it are on these lines.
    pub fn indent_at(&self, document: &Document, word: WordIndex) -> usize {
        let group = document.group_at(word);
        let token = document.words[word].token;
        let indent = match group.kind {
            NodeKind::File => 0,
            _ if document.is_closing(word) => self.indent_of(document.anchor(group)),
            _ if group.is_open => self.indent_of(document.anchor(group)) + STEP,
            NodeKind::Call if token == Token::Else => self.indent_of_else(document, group),
            // A comment has pushed a body off the line of its head.
            NodeKind::Call | NodeKind::Item(_)
                if token == Token::OpenBrace && document.words[word].gap.rule == Rule::Never =>
            {
                self.indent_of(group.first)
            }
            NodeKind::Arm if document.token_before(word) == Token::Comma => {
                self.indent_of(group.first)
            }
            NodeKind::Chain if stands_alone(document, group, word) => self.indent_of(group.first),
            _ => (self.indent_of(group.first) + STEP).max(self.least_in_head(document, group)),
        };
        indent.min(MAX_INDENT)
    }

    /// The indentation of the line that has `word`.
    fn indent_of(&self, word: WordIndex) -> usize {
        let Self(lines) = self;
        let lines_up_to_word = lines.partition_point(|line| line.words.start <= word);
        lines[..lines_up_to_word].last().map_or(0, |line| line.indent)
    }

    /// An `else` stands under its `if`, if that starts a line.
    fn indent_of_else(&self, document: &Document, call: &Group) -> usize {
        let first = call.first_branch.map_or(call.first, |first| document.groups[first].first);
        self.indent_of(first) + if document.starts_line(first) { 0 } else { STEP }
    }

    /// The later lines of a head are indented by two steps, to tell them from its body.
    fn least_in_head(&self, document: &Document, group: &Group) -> usize {
        let head = group.head.map(|head| &document.groups[head]);
        head.filter(|head| !head.is_open).map_or(0, |head| self.indent_of(head.first) + 2 * STEP)
    }
}

/// Whether a chain of operators has its lines to itself, so that the one which starts with `word`
/// needs no more indentation. In a block, only operands are set one below the other in that way.
fn stands_alone(document: &Document, chain: &Group, word: WordIndex) -> bool {
    let parent = &document.groups[chain.parent];
    let fills_parent = (parent.first + 1, parent.last - 1) == (chain.first, chain.last);
    let is_alone = match parent.kind {
        NodeKind::Arguments | NodeKind::Parentheses | NodeKind::Subscript => fills_parent,
        NodeKind::Block => {
            fills_parent
                && matches!(document.token_before(word), Token::Binary(_) | Token::Logic(_))
        }
        NodeKind::Chain => false,
        _ => introduces_value(document.token_before(chain.first)),
    };
    is_alone && document.starts_line(chain.first)
}
