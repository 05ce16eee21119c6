//! Where the items of a file and the declarations in them lie, and which comments are about them.

use std::ops::Range;

use super::lossless::{LeafKind, SyntaxTree, leaves};
use super::node::NodeKind;
use crate::source::{File, Span};

/// Answers questions about the declared names of one file, each given by its span.
pub struct Outline<'a> {
    file: &'a File,
    items: Vec<Span>,
    /// The cells, locals, constants and fields.
    declarations: Vec<Span>,
    comments: Vec<Range<usize>>,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a File) -> Self {
        let tree = SyntaxTree::parse(file);
        let spans = |is_wanted: fn(NodeKind) -> bool| {
            tree.nodes().iter().filter(|node| is_wanted(node.kind)).map(|node| node.span).collect()
        };
        let comments = leaves(&file.text).filter(|leaf| leaf.kind == LeafKind::Comment);
        Self {
            file,
            items: spans(|kind| matches!(kind, NodeKind::Item(_) | NodeKind::DamagedItem)),
            declarations: spans(|kind| kind == NodeKind::Declaration),
            comments: comments.map(|leaf| leaf.range).collect(),
        }
    }

    /// All that declares a name: a cell, a local, a constant or a field, or else the whole item.
    pub fn extent(&self, name: Span) -> Option<Span> {
        self.declaration(name).or_else(|| self.item(name))
    }

    /// The comment about a name, without its `#`s. That is the one at the end of the name's line,
    /// or else the one straight above that line.
    pub fn comment(&self, name: Span) -> Option<String> {
        let line = self.file.line_of(name);
        let above = (1..line).rev().map_while(|above| self.comment_that_fills(above));
        let mut lines: Vec<_> = above.filter(|comment| !comment.starts_with("#!")).collect();
        lines.reverse();
        let is_on_one_line = self.file.line_of(self.extent(name)?.last()) == line;
        if is_on_one_line && let Some(comment) = self.comment_in(line) {
            lines = vec![&self.file.text[comment]];
        }
        let lines: Vec<_> = lines.into_iter().map(without_mark).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn declaration(&self, name: Span) -> Option<Span> {
        let index = self.declarations.binary_search_by_key(&name.start, |span| span.start).ok()?;
        Some(self.declarations[index])
    }

    fn item(&self, name: Span) -> Option<Span> {
        let index = self.items.partition_point(|item| item.end <= name.start);
        self.items.get(index).copied().filter(|item| item.start <= name.start)
    }

    fn comment_in(&self, line: usize) -> Option<Range<usize>> {
        let line_end = self.file.line_range(line).end;
        let index = self.comments.binary_search_by_key(&line_end, |comment| comment.end).ok()?;
        Some(self.comments[index].clone())
    }

    /// The comment of a line that has nothing else.
    fn comment_that_fills(&self, line: usize) -> Option<&'a str> {
        let comment = self.comment_in(line)?;
        let before = &self.file.text[self.file.line_range(line).start..comment.start];
        before.trim().is_empty().then(|| &self.file.text[comment])
    }
}

fn without_mark(comment: &str) -> &str {
    let words = comment.trim_start_matches('#');
    words.strip_prefix(' ').unwrap_or(words).trim_end()
}
