//! Ends the lines that must end because others do.
//!
//! A block or a list is all on one line, or else it is open. The branches of an `if` have one of
//! three shapes, and the author chooses by whether an `else` starts a line after a short block:
//!
//! ```text
//! if (p) { x; } else { y; }        if (p) {          if (p) { x; }
//!                                      x;            else if (q) {
//!                                  } else {              y;
//!                                      y;            }
//!                                  }                 else { z; }
//! ```

use std::mem;

use super::document::{Document, GroupIndex, WordIndex};

pub fn settle(document: &mut Document) {
    open_long_bodies(document);
    let branches = mem::take(&mut document.branches);
    for blocks in branches.values() {
        shape_branches(document, blocks);
    }
    document.branches = branches;
}

/// Opens each body in which a line ends, or in whose head one does.
fn open_long_bodies(document: &mut Document) {
    // With these running counts, the test takes no longer for a large body than for a small one.
    let mut line_ends = 0;
    let line_of_word: Vec<usize> = (0..document.words.len())
        .map(|word| {
            let follows_long_word = word > 0 && document.words[word - 1].spans_lines;
            line_ends += usize::from(document.starts_line(word) || follows_long_word);
            line_ends
        })
        .collect();
    for index in 0..document.groups.len() {
        let group = &document.groups[index];
        if group.is_body() && line_of_word[document.anchor(group)] != line_of_word[group.last] {
            document.open(index);
        }
    }
}

fn shape_branches(document: &mut Document, blocks: &[GroupIndex]) {
    let keeps_its_line = |&block: &GroupIndex| {
        let word = else_after(document, block);
        let has_comment = !document.comments_before(word).is_empty();
        has_comment || document.starts_line(word) && !document.groups[block].is_open
    };
    let is_ladder = before_an_else(blocks).iter().any(keeps_its_line);
    set_ladder(document, blocks, is_ladder);
    if !is_ladder && blocks.iter().any(|&block| document.groups[block].is_open) {
        for &block in blocks {
            document.open(block);
        }
    }
}

/// Has every `else` between `blocks` start a line, or none.
pub fn set_ladder(document: &mut Document, blocks: &[GroupIndex], is_ladder: bool) {
    for &block in before_an_else(blocks) {
        let word = else_after(document, block);
        document.words[word].gap.is_broken = is_ladder;
    }
}

fn before_an_else(blocks: &[GroupIndex]) -> &[GroupIndex] {
    blocks.split_last().map_or(&[], |(_, others)| others)
}

/// The `else` after a block that is not the last of its branches.
pub fn else_after(document: &Document, block: GroupIndex) -> WordIndex {
    document.groups[block].last + 1
}
