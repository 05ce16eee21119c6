//! A file as the formatter sees it: words, the gaps before them, and the groups that they form.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::notation::syntax::{ItemKeyword, NodeKind, Token};

/// The most characters in a line, where it can be broken.
pub const WIDTH: usize = 100;

/// An index into [`Document::words`]. It also stands for the gap before that word.
pub type WordIndex = usize;
/// An index into [`Document::groups`].
pub type GroupIndex = usize;

/// The words of a file. Trailing commas are none: they are printed where the layout calls for them.
#[derive(Default)]
pub struct Document<'t> {
    /// The last is an empty word for the end of the file.
    pub words: Vec<Word<'t>>,
    /// Each comes after the one that it is in. The first is the file.
    pub groups: Vec<Group>,
    pub comments: Vec<Comment<'t>>,
    /// The blocks of each `if … else …` and the like, by its first call.
    pub branches: BTreeMap<GroupIndex, Vec<GroupIndex>>,
}

/// A token, or a whole item that has an error and so stays as it is.
pub struct Word<'t> {
    pub text: &'t str,
    pub token: Token,
    /// The characters in its first line.
    pub width: usize,
    pub spans_lines: bool,
    /// Where in its line the author wrote it.
    pub written_at: usize,
    /// The spaces that go before it, to line it up with a word on another line.
    pub padding: usize,
    pub gap: Gap,
}

/// What stands between a word and the one before.
pub struct Gap {
    /// The smallest group that has both words.
    pub group: GroupIndex,
    pub rule: Rule,
    /// Whether it is a space, if it does not end a line.
    pub is_spaced: bool,
    /// Whether the author, or the wrapping, has ended a line here. Its rule may overrule that.
    pub is_broken: bool,
    /// Whether the author has left an empty line straight above the word.
    pub has_blank_line: bool,
    /// A range of [`Document::comments`].
    pub comments: Range<usize>,
}

/// When a gap ends a line. One with a comment always does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Never,
    Always,
    /// If its group is open.
    WhenOpen,
    /// If it is broken.
    Free,
}

pub struct Comment<'t> {
    pub text: &'t str,
    /// Whether it is on the line of the word before it.
    pub is_trailing: bool,
    /// Whether the author has left an empty line straight above it.
    pub has_blank_line: bool,
}

/// The words of a node of the syntax tree.
pub struct Group {
    pub kind: NodeKind,
    /// The file is its own parent.
    pub parent: GroupIndex,
    /// How many groups it is in.
    pub depth: usize,
    pub first: WordIndex,
    pub last: WordIndex,
    /// Whether a line ends after its opening bracket, and another starts with its closing one.
    pub is_open: bool,
    /// Whether it ends in a comma when it is open.
    pub has_trailing_comma: bool,
    /// For a call or a block that is a branch of an `if … else …`, the first call of that.
    pub first_branch: Option<GroupIndex>,
    /// The parentheses that it is in, if a body follows them and it is in no block inside them.
    pub head: Option<GroupIndex>,
}

impl Group {
    /// Whether it is a block or a list in `{…}` or `[…]`. Those are open or else on one line.
    pub fn is_body(&self) -> bool {
        matches!(self.kind, NodeKind::Block | NodeKind::Arms | NodeKind::Members | NodeKind::List)
    }
}

impl<'t> Document<'t> {
    /// The group of the gap before a word.
    pub fn group_at(&self, word: WordIndex) -> &Group {
        &self.groups[self.words[word].gap.group]
    }

    /// The token before a word. Before the first there is [`Token::End`].
    pub fn token_before(&self, word: WordIndex) -> Token {
        word.checked_sub(1).map_or(Token::End, |before| self.words[before].token)
    }

    pub fn comments_before(&self, word: WordIndex) -> &[Comment<'t>] {
        &self.comments[self.words[word].gap.comments.clone()]
    }

    pub fn starts_line(&self, word: WordIndex) -> bool {
        let gap = &self.words[word].gap;
        !gap.comments.is_empty()
            || match gap.rule {
                Rule::Never => false,
                Rule::Always => true,
                Rule::WhenOpen => self.groups[gap.group].is_open,
                Rule::Free => gap.is_broken,
            }
    }

    /// Whether a word comes straight after the opening bracket of a group that can be opened.
    pub fn follows_opening(&self, word: WordIndex) -> bool {
        self.words[word].gap.rule == Rule::WhenOpen && word == self.group_at(word).first + 1
    }

    /// Whether a word is the closing bracket of a group that can be opened.
    pub fn is_closing(&self, word: WordIndex) -> bool {
        self.words[word].gap.rule == Rule::WhenOpen && word == self.group_at(word).last
    }

    /// Whether a word is the first in the file or in its brackets, where no empty line is kept.
    pub fn is_at_top(&self, word: WordIndex) -> bool {
        word == 0 || self.follows_opening(word)
    }

    /// Whether an empty line is printed straight above a word that starts a line.
    pub fn has_blank_line_above(&self, word: WordIndex) -> bool {
        let is_at_bottom = self.is_closing(word) || self.words[word].token == Token::End;
        let is_below_comment =
            self.comments_before(word).iter().any(|comment| !comment.is_trailing);
        self.words[word].gap.has_blank_line
            && !is_at_bottom
            && (is_below_comment || !self.is_at_top(word))
    }

    /// Whether a trailing comma is printed after a word, which is not the end of the file.
    pub fn has_comma_after(&self, word: WordIndex) -> bool {
        let group = self.group_at(word + 1);
        self.is_closing(word + 1) && group.is_open && group.has_trailing_comma
    }

    /// The characters that some words of one line take, with their padding and trailing comma.
    pub fn width(&self, words: Range<WordIndex>) -> usize {
        let of_word = |index: WordIndex| {
            let word = &self.words[index];
            let has_space = index > words.start && word.gap.is_spaced;
            let has_comma = self.has_comma_after(index);
            usize::from(has_space) + word.padding + word.width + usize::from(has_comma)
        };
        words.clone().map(of_word).sum()
    }

    /// The word that a group hangs from. For the body of a state or of an `if`, that is the start
    /// of its head.
    pub fn anchor(&self, group: &Group) -> WordIndex {
        use ItemKeyword::{Do, Main, Test};
        let parent = &self.groups[group.parent];
        let has_head = group.is_body()
            && matches!(parent.kind, NodeKind::Call | NodeKind::Item(Do | Main | Test));
        match self.token_before(group.first) {
            _ if !has_head => group.first,
            Token::Else => group.first - 1,
            _ => parent.first,
        }
    }

    /// Opens a group, unless there is nothing between its brackets.
    pub fn open(&mut self, group: GroupIndex) {
        let group = &mut self.groups[group];
        group.is_open |= group.last > group.first + 1;
    }
}
