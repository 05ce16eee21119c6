//! Makes a document of a syntax tree, with the line ends and the comments that the author wrote.

use std::ops::Range;

use super::document::{Comment, Document, Gap, Group, GroupIndex, Rule, Word};
use crate::notation::syntax::{Leaf, LeafKind, NodeKind, Step, SyntaxTree, Token, leaves};

/// The document of a file. Its gaps have no rules yet.
pub fn read<'t>(tree: &SyntaxTree<'t>) -> Document<'t> {
    let text: &'t str = &tree.file.text;
    let mut reader = Reader { text, ..Reader::default() };
    reader.enter(NodeKind::File);
    let mut trailing_commas = trailing_commas(text).peekable();
    let mut steps = tree.walk();
    while let Some(step) = steps.next() {
        match step {
            Step::Enter(NodeKind::DamagedItem) => {
                let range = rest_of_node(&mut steps);
                while trailing_commas.next_if(|&comma| comma < range.end).is_some() {}
                reader.word(Token::Stray, &text[range]);
            }
            Step::Enter(kind) => reader.enter(kind),
            Step::Leave => reader.leave(),
            Step::Leaf(leaf) if trailing_commas.next_if_eq(&leaf.range.start).is_some() => {
                reader.trailing_comma();
            }
            Step::Leaf(leaf) => reader.leaf(leaf),
        }
    }
    reader.word(Token::End, "");
    reader.leave();
    reader.document
}

/// The offsets of the commas in `text` that end their lists.
pub fn trailing_commas(text: &str) -> impl Iterator<Item = usize> {
    use Token::{CloseBrace, CloseBracket, CloseParen, Comma, FatArrow, Semicolon};
    let mut comma = None;
    leaves(text).filter_map(move |leaf| {
        let LeafKind::Token(token) = leaf.kind else { return None };
        let ends_list =
            matches!(token, CloseParen | CloseBracket | CloseBrace | Semicolon | FatArrow);
        let trailing = comma.filter(|_| ends_list);
        comma = (token == Comma).then_some(leaf.range.start);
        trailing
    })
}

/// Takes the steps up to the end of the node that was just entered, and gives its range.
fn rest_of_node(steps: &mut impl Iterator<Item = Step>) -> Range<usize> {
    let mut depth = 1;
    let mut start = None;
    let mut end = 0;
    while depth > 0
        && let Some(step) = steps.next()
    {
        match step {
            Step::Enter(_) => depth += 1,
            Step::Leave => depth -= 1,
            Step::Leaf(leaf) => {
                start.get_or_insert(leaf.range.start);
                end = leaf.range.end;
            }
        }
    }
    start.unwrap_or(end)..end
}

#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    document: Document<'t>,
    /// The innermost group that has been entered and not left.
    current: GroupIndex,
    /// The innermost group that has the previous word and has not been left.
    gap_group: GroupIndex,
    /// The first comment since the previous word.
    gap_comments: usize,
    is_spaced: bool,
    /// The line ends since the previous word or comment.
    line_ends: usize,
    column: usize,
}

impl<'t> Reader<'t> {
    fn enter(&mut self, kind: NodeKind) {
        let Document { words, groups, .. } = &mut self.document;
        groups.push(Group {
            kind,
            parent: self.current,
            depth: groups.get(self.current).map_or(0, |parent| parent.depth + 1),
            first: words.len(),
            last: words.len(),
            is_open: false,
            has_trailing_comma: false,
            first_branch: None,
            head: None,
        });
        self.current = groups.len() - 1;
    }

    fn leave(&mut self) {
        let group = &mut self.document.groups[self.current];
        group.last = self.document.words.len() - 1;
        self.current = group.parent;
        self.gap_group = group.parent;
    }

    fn trailing_comma(&mut self) {
        self.document.groups[self.current].has_trailing_comma = true;
    }

    fn leaf(&mut self, leaf: Leaf) {
        let text = &self.text[leaf.range];
        match leaf.kind {
            LeafKind::Token(token) => self.word(token, text),
            LeafKind::Comment => self.comment(text),
            LeafKind::Space => {
                self.is_spaced = true;
                // A trailing comma on a line of its own leaves no empty line behind.
                self.line_ends = self.line_ends.max(text.matches('\n').count());
                self.pass(text);
            }
        }
    }

    fn comment(&mut self, text: &'t str) {
        let is_trailing = self.line_ends == 0 && !self.document.words.is_empty();
        let has_blank_line = self.line_ends > 1;
        self.document.comments.push(Comment { text: text.trim_end(), is_trailing, has_blank_line });
        self.line_ends = 0;
    }

    fn word(&mut self, token: Token, text: &'t str) {
        let comments_end = self.document.comments.len();
        let gap = Gap {
            group: self.gap_group,
            rule: Rule::Always,
            is_spaced: self.is_spaced,
            is_broken: self.line_ends > 0,
            has_blank_line: self.line_ends > 1,
            comments: self.gap_comments..comments_end,
        };
        self.document.words.push(Word {
            text,
            token,
            width: text.chars().take_while(|&character| character != '\n').count(),
            spans_lines: text.contains('\n'),
            written_at: self.column,
            padding: 0,
            gap,
        });
        self.gap_group = self.current;
        self.gap_comments = comments_end;
        self.is_spaced = false;
        self.line_ends = 0;
        self.pass(text);
    }

    /// Moves the column past `text`.
    fn pass(&mut self, text: &str) {
        self.column = match text.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + text.chars().count(),
        };
    }
}
