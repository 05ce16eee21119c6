//! The style, a gap at a time: where there is a space, and where a line can end.

use super::document::{Document, Group, GroupIndex, Rule, WordIndex};
use crate::kernel::BinaryOp;
use crate::notation::syntax::{ItemKeyword, NodeKind, Token};

/// Gives each gap its rule and its spacing, and opens the groups that the author has opened.
pub fn apply(document: &mut Document) {
    for group in 1..document.groups.len() {
        describe(document, group);
    }
    for word in 1..document.words.len() {
        document.words[word].gap.rule = rule(document, word);
        document.words[word].gap.is_spaced = is_spaced(document, word);
        if opens_its_group(document, word) {
            document.groups[document.words[word].gap.group].is_open = true;
        }
        // A line that the author has started with a comma starts after that comma.
        if document.token_before(word) == Token::Comma && document.words[word - 1].gap.is_broken {
            document.words[word].gap.is_broken |= document.comments_before(word - 1).is_empty();
        }
    }
}

/// Works out what a group is to those around it, which are already described.
fn describe(document: &mut Document, index: GroupIndex) {
    let group = &document.groups[index];
    let parent = &document.groups[group.parent];
    let head = match group.kind {
        NodeKind::Block => None,
        _ if is_head(document, group) => Some(index),
        _ => parent.head,
    };
    let first_branch = match group.kind {
        NodeKind::Call if document.token_before(group.first) != Token::Else => Some(index),
        NodeKind::Call | NodeKind::Block => {
            parent.first_branch.filter(|_| parent.kind == NodeKind::Call)
        }
        _ => None,
    };
    let has_trailing_comma = match group.kind {
        NodeKind::Members | NodeKind::List => true,
        // An arm that ends in a block needs no comma, and has one if the author gave it one.
        NodeKind::Arms => {
            group.has_trailing_comma || document.token_before(group.last) != Token::CloseBrace
        }
        // The test of an `if` or a `while` does not read as a list.
        NodeKind::Arguments => head != Some(index) || parent.kind != NodeKind::Call,
        _ => false,
    };
    let has_trailing_comma = has_trailing_comma && group.last > group.first + 1;
    if group.kind == NodeKind::Block
        && let Some(first) = first_branch
    {
        document.branches.entry(first).or_default().push(index);
    }
    let group = &mut document.groups[index];
    group.head = head;
    group.first_branch = first_branch;
    group.has_trailing_comma = has_trailing_comma;
}

/// Whether a group is the parentheses before a body, as in `if (x) { … }` or `do g(x) { … }`.
fn is_head(document: &Document, group: &Group) -> bool {
    let parent = &document.groups[group.parent];
    group.kind == NodeKind::Arguments
        && matches!(parent.kind, NodeKind::Call | NodeKind::Item(ItemKeyword::Do))
        && parent.last > group.last
}

fn rule(document: &Document, word: WordIndex) -> Rule {
    use NodeKind::{Arguments, Arms, Block, List, Members, Parentheses, Subscript};
    let group = document.group_at(word);
    let is_first = word == group.first + 1;
    let is_last = word == group.last;
    let before = document.token_before(word);
    match (group.kind, document.words[word].token) {
        (Block, Token::Semicolon) if is_first => Rule::WhenOpen,
        (_, Token::Semicolon | Token::Comma) => Rule::Never,
        (NodeKind::File, _) => Rule::Always,
        (Block | Arms | Members | List | Arguments | Parentheses | Subscript, _)
            if is_first || is_last =>
        {
            let is_empty = is_first && is_last && document.comments_before(word).is_empty();
            if is_empty { Rule::Never } else { Rule::WhenOpen }
        }
        (Block | Arms, _) => Rule::WhenOpen,
        (NodeKind::Chain, _) | (_, Token::Else | Token::Arrow) => Rule::Free,
        (NodeKind::Type, _) => Rule::Never,
        (NodeKind::Let, _) | (NodeKind::Item(ItemKeyword::Cell), _)
            if document.words[word - 1].text != "private" =>
        {
            Rule::Free
        }
        (_, Token::OpenBracket) if before == Token::Equals => Rule::Never,
        _ if before == Token::Comma || introduces_value(before) => Rule::Free,
        _ => Rule::Never,
    }
}

/// Whether a token is an `=`, or like one.
pub fn introduces_value(token: Token) -> bool {
    matches!(token, Token::Equals | Token::Update(_) | Token::FatArrow | Token::Colon)
}

/// Whether the author has opened the group of a gap, by ending a line in that gap. A `)` on a line
/// of its own is not enough, unless a comment keeps it there.
fn opens_its_group(document: &Document, word: WordIndex) -> bool {
    let gap = &document.words[word].gap;
    let break_counts = document.group_at(word).is_body() || document.follows_opening(word);
    gap.rule == Rule::WhenOpen && (gap.is_broken && break_counts || !gap.comments.is_empty())
}

fn is_spaced(document: &Document, word: WordIndex) -> bool {
    use Token::{
        Binary, CloseBrace, CloseBracket, CloseParen, Colon, Comma, Dot, Dots, OpenBrace,
        OpenBracket, OpenParen, Semicolon,
    };
    let kind = document.group_at(word).kind;
    match (document.token_before(word), document.words[word].token) {
        (OpenBrace, next) => next != CloseBrace,
        (_, Comma | Semicolon | Colon | Dot | Dots | CloseParen | CloseBracket) => false,
        (Dot | Dots | OpenParen | OpenBracket, _) => false,
        // `&&` is another token, and `--` gets a warning that `- -` does not.
        (Binary(one), Binary(other)) if kind == NodeKind::Prefix && one == other => {
            document.words[word].gap.is_spaced
        }
        _ if kind == NodeKind::Prefix => false,
        (Binary(BinaryOp::And), _) => kind != NodeKind::Type,
        (_, OpenParen | OpenBracket) => {
            let brackets = document.group_at(word + 1);
            match brackets.kind {
                NodeKind::Subscript => false,
                NodeKind::Arguments => kind == NodeKind::Call && is_head(document, brackets),
                _ => true,
            }
        }
        _ => true,
    }
}
