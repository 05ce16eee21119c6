//! Breaks the lines that are too long, from the top of the file down.
//!
//! A line is broken once, and what is left of it is looked at again. The first of these that there
//! is gets the break:
//!
//! 1. The outermost block or list that crosses the margin. It is opened.
//! 2. Before the margin, a comma, an operator, or an `=` whose value fits on one line. Of these the
//!    outermost is taken, and of equals the last, which fills the line. But the values after a
//!    format stay together, if they fit on one line.
//! 3. A `(` or an `=`, if that brings the word at the margin inside it.
//! 4. The first block, list, comma or operator past the margin. The line stays too long.
//!
//! Only the last of them looks past the margin, so a file on one line takes no longer than another.

use std::cmp::Reverse;

use super::document::{Document, GroupIndex, Rule, WIDTH, WordIndex};
use super::lines::{Line, Lines, MAX_INDENT, STEP};
use super::rules::introduces_value;
use super::settle::{else_after, set_ladder};
use crate::kernel::BinaryOp;
use crate::notation::syntax::{NodeKind, Token};

/// The lines of a document, if none of them had to be broken. Otherwise it has to settle again.
pub fn lines_that_fit(document: &mut Document) -> Option<Lines> {
    let end_of_file = document.words.len() - 1;
    let mut lines = Lines::default();
    let mut has_changed = false;
    let mut first = 0;
    while first < end_of_file {
        let indent = lines.indent_at(document, first);
        lines.0.push(Line { words: first..first, indent });
        while indent < MAX_INDENT
            && let Some(margin) = word_at_margin(document, first, indent)
            && let Some(gap) =
                (LongLine { document, lines: &lines, first, indent, margin }).best_gap()
        {
            break_at(document, gap);
            has_changed = true;
        }
        let end = (first + 1..end_of_file).find(|&word| document.starts_line(word));
        first = end.unwrap_or(end_of_file);
        lines.0.last_mut()?.words.end = first;
    }
    (!has_changed).then_some(lines)
}

/// The first word that does not fit, in a line that starts with the word `first`.
fn word_at_margin(document: &Document, first: WordIndex, indent: usize) -> Option<WordIndex> {
    let mut column = indent;
    for index in first.. {
        let word = &document.words[index];
        column += usize::from(index > first && word.gap.is_spaced);
        column += document.width(index..index + 1);
        if column > WIDTH {
            return Some(index);
        }
        if word.spans_lines || document.starts_line(index + 1) {
            break;
        }
    }
    None
}

fn break_at(document: &mut Document, word: WordIndex) {
    let gap = &mut document.words[word].gap;
    if gap.rule == Rule::Free {
        gap.is_broken = true;
        return;
    }
    let group = gap.group;
    match branches_on_one_line(document, group).map(<[_]>::to_vec).as_deref() {
        Some(&[then, otherwise]) => {
            document.open(then);
            document.open(otherwise);
        }
        Some(blocks) => set_ladder(document, blocks, true),
        None => document.open(group),
    }
}

/// If `block` is one of several branches that are all on one line, those branches.
fn branches_on_one_line<'d>(document: &'d Document, block: GroupIndex) -> Option<&'d [GroupIndex]> {
    let blocks = document.branches.get(&document.groups[block].first_branch?)?;
    let &[first, _, ..] = &blocks[..] else { return None };
    let is_broken =
        document.groups[first].is_open || document.starts_line(else_after(document, first));
    (!is_broken).then_some(blocks)
}

/// A line that is too long.
struct LongLine<'a, 't> {
    document: &'a Document<'t>,
    /// The lines up to and including this one.
    lines: &'a Lines,
    first: WordIndex,
    indent: usize,
    /// The first word that does not fit.
    margin: WordIndex,
}

impl LongLine<'_, '_> {
    fn best_gap(&self) -> Option<WordIndex> {
        let depth = |word| self.document.group_at(word).depth;
        let separators = self.gaps_outside_bodies().filter(|&word| {
            (self.is_separator(word) || self.is_before_value(word) && self.rest_fits(word))
                && self.gains(word)
        });
        let mut past_margin = (self.margin + 1..).take_while(|&word| {
            !self.document.starts_line(word) && !self.document.words[word - 1].spans_lines
        });
        (self.first + 1..=self.margin)
            .find(|&word| self.starts_body_across_margin(word))
            .or_else(|| {
                separators.min_by_key(|&word| {
                    (depth(word), !self.parts_format_from_values(word), Reverse(word))
                })
            })
            .or_else(|| self.gaps_outside_bodies().find(|&word| self.makes_room(word)))
            .or_else(|| past_margin.find(|&word| self.starts_body(word) || self.is_separator(word)))
    }

    fn starts_body(&self, word: WordIndex) -> bool {
        self.document.follows_opening(word) && self.document.group_at(word).is_body()
    }

    fn starts_body_across_margin(&self, word: WordIndex) -> bool {
        let document = self.document;
        if !self.starts_body(word) {
            return false;
        }
        let body = document.group_at(word);
        // A row of a table moves to a line of its own before it is taken apart.
        if document.groups[body.parent].kind == NodeKind::List && body.first > self.first {
            return false;
        }
        let branches = branches_on_one_line(document, document.words[word].gap.group);
        let last = branches.and_then(<[_]>::last).map_or(body, |&last| &document.groups[last]).last;
        // The punctuation after a body cannot be parted from it.
        (last + 1..=self.margin).all(|after| {
            matches!(
                document.words[after].token,
                Token::Semicolon | Token::Comma | Token::CloseParen
            )
        })
    }

    /// The gaps before the margin, except those inside the blocks and lists that start there.
    fn gaps_outside_bodies(&self) -> impl Iterator<Item = WordIndex> {
        let mut body_end = self.first;
        (self.first + 1..=self.margin).filter(move |&word| {
            if word > body_end && self.starts_body(word) {
                body_end = self.document.group_at(word).last;
            }
            word > body_end
        })
    }

    /// Whether a gap is after a comma or an option's `:`, or on the side of an operator on which a
    /// line ends.
    fn is_separator(&self, word: WordIndex) -> bool {
        let document = self.document;
        if document.words[word].gap.rule != Rule::Free {
            return false;
        }
        if document.group_at(word).kind != NodeKind::Chain {
            return matches!(document.token_before(word), Token::Comma | Token::Colon);
        }
        // After a `}`, a line that starts with `-` or `&` gets a warning. So it starts after that.
        let must_stay = |operator: WordIndex| {
            document.token_before(operator) == Token::CloseBrace
                && matches!(
                    document.words[operator].token,
                    Token::Binary(BinaryOp::Sub | BinaryOp::And)
                )
        };
        let follows_operator =
            matches!(document.token_before(word), Token::Binary(_) | Token::Logic(_));
        if follows_operator { must_stay(word - 1) } else { !must_stay(word) }
    }

    fn is_before_value(&self, word: WordIndex) -> bool {
        self.document.words[word].gap.rule == Rule::Free
            && introduces_value(self.document.token_before(word))
    }

    /// Whether a gap follows a first argument that is a string, and the rest fits on one line.
    fn parts_format_from_values(&self, word: WordIndex) -> bool {
        let group = self.document.group_at(word);
        let format = group.first + 1;
        group.kind == NodeKind::Arguments
            && self.document.words[format].token == Token::Text
            && word == format + 2
            && self.rest_fits(word)
    }

    /// Whether the rest of the line would fit, if it started a line with `word`.
    fn rest_fits(&self, word: WordIndex) -> bool {
        word_at_margin(self.document, word, self.lines.indent_at(self.document, word)).is_none()
    }

    /// Whether a word would stand further left if it started a line.
    fn gains(&self, word: WordIndex) -> bool {
        self.lines.indent_at(self.document, word)
            < self.indent + self.document.width(self.first..word)
    }

    /// Whether a break after a `(` or an `=` would make room for the word at the margin.
    fn makes_room(&self, word: WordIndex) -> bool {
        let document = self.document;
        let follows_parenthesis =
            document.follows_opening(word) && document.token_before(word) == Token::OpenParen;
        (follows_parenthesis || self.is_before_value(word))
            && self.indent + STEP + document.width(word..self.margin + 1) <= WIDTH
    }
}
