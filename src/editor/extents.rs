//! Where the items of a file begin and end, and which comment belongs to which.
//!
//! ```text
//! # Shared by the two below, which have none of their own.
//! def WIDTH  = 10;
//! def HEIGHT = 20;
//! def DEPTH  = 3;   # Only this one's.
//! ```

use std::ops::Range;

use crate::notation::{ItemKeyword, Leaf, LeafKind, NodeKind, Step, SyntaxTree};
use crate::source::File;

/// The ranges of a file's parts. Each list is in the order of the text.
pub struct Extents<'a> {
    text: &'a str,
    /// An item that has an error has no keyword here.
    items: Vec<(Range<usize>, Option<ItemKeyword>)>,
    /// The cells, the fields and the constants that items list.
    members: Vec<Range<usize>>,
    comments: Vec<Range<usize>>,
}

impl<'a> Extents<'a> {
    pub fn of(file: &'a File) -> Self {
        let text = &*file.text;
        let mut extents = Self { text, items: vec![], members: vec![], comments: vec![] };
        let mut open = Vec::new();
        let mut offset = 0;
        for step in SyntaxTree::parse(file).walk() {
            match step {
                Step::Enter(kind) => open.push((kind, offset)),
                Step::Leaf(Leaf { kind, range }) => {
                    offset = range.end;
                    if kind == LeafKind::Comment {
                        extents.comments.push(range);
                    }
                }
                Step::Leave => match open.pop() {
                    Some((NodeKind::Item(keyword), start)) => {
                        extents.items.push((start..offset, Some(keyword)));
                    }
                    Some((NodeKind::DamagedItem, start)) => {
                        extents.items.push((start..offset, None));
                    }
                    Some((NodeKind::Declaration, start)) => extents.members.push(start..offset),
                    _ => {}
                },
            }
        }
        extents.members.sort_by_key(|member| member.start);
        extents
    }

    /// The item that holds the byte at `offset`.
    pub fn item(&self, offset: usize) -> Option<Range<usize>> {
        self.item_index(offset).map(|index| self.items[index].0.clone())
    }

    /// The declaration in a list that starts with the name at `offset`.
    pub fn member(&self, offset: usize) -> Option<Range<usize>> {
        let index = self.members.binary_search_by_key(&offset, |member| member.start).ok()?;
        Some(self.members[index].clone())
    }

    /// The comment of that declaration.
    pub fn member_comment(&self, offset: usize) -> Option<String> {
        let member = self.member(offset)?;
        self.comment_after(&member).or_else(|| self.comment_above(member.start, 1))
    }

    /// The comment of the item that holds `offset`. Macros, cells and options that follow each other
    /// without an empty line share the one above them, which an empty line may set off.
    pub fn item_comment(&self, offset: usize) -> Option<String> {
        let mut index = self.item_index(offset)?;
        let (item, keyword) = &self.items[index];
        if let Some(comment) = self.comment_after(item) {
            return Some(comment);
        }
        let shares = matches!(keyword, Some(ItemKeyword::Def | ItemKeyword::Cell));
        loop {
            let start = self.items[index].0.start;
            let Some((previous, its_keyword)) = self.items[..index].last() else {
                // What an empty line sets off from the first item is about the file.
                return self.comment_above(start, 1);
            };
            let comment = self.comment_above(start, if shares { 2 } else { 1 });
            let is_adjacent = self.line_ends(previous.end..start) <= 1;
            if comment.is_some() || !(shares && is_adjacent && its_keyword == keyword) {
                return comment;
            }
            index -= 1;
        }
    }

    fn item_index(&self, offset: usize) -> Option<usize> {
        let index = self.items.partition_point(|(item, _)| item.end <= offset);
        self.items.get(index).is_some_and(|(item, _)| item.start <= offset).then_some(index)
    }

    /// The comment that ends the one line of `code`.
    fn comment_after(&self, code: &Range<usize>) -> Option<String> {
        let next = self.comments.partition_point(|comment| comment.start < code.end);
        let comment = self.comments.get(next)?;
        let between = &self.text[code.end..comment.start];
        let is_next_to_it = between.trim_matches([' ', '\t', ',', ';']).is_empty();
        (is_next_to_it && self.line_ends(code.clone()) == 0).then(|| self.words(comment).into())
    }

    /// The lines of comment that end at most `reach` lines above `start`.
    fn comment_above(&self, mut start: usize, mut reach: usize) -> Option<String> {
        let earlier = &self.comments[..self.comments.partition_point(|it| it.start < start)];
        let mut lines = Vec::new();
        for comment in earlier.iter().rev() {
            let is_near = self.text[comment.end..start].trim_start().is_empty()
                && self.line_ends(comment.end..start) <= reach;
            let before = self.text[..comment.start].trim_end_matches([' ', '\t']);
            let is_alone = before.is_empty() || before.ends_with('\n');
            if !is_near || !is_alone || self.text[comment.clone()].starts_with("#!") {
                break;
            }
            lines.push(self.words(comment));
            start = comment.start;
            reach = 1;
        }
        lines.reverse();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn words(&self, comment: &Range<usize>) -> &'a str {
        let line = &self.text[comment.start + 1..comment.end];
        line.strip_prefix(' ').unwrap_or(line).trim_end()
    }

    fn line_ends(&self, range: Range<usize>) -> usize {
        self.text[range].matches('\n').count()
    }
}
