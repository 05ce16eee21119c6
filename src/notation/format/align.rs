//! Lines up the `=` of neighbouring `def`s and constants, the `=>` of arms, and trailing comments.

use super::document::{Document, GroupIndex, WIDTH, WordIndex};
use super::lines::{Line, Lines};
use crate::notation::syntax::{ItemKeyword, NodeKind, Token};

/// The spaces between code and its comment.
const BEFORE_COMMENT: usize = 2;

/// A line, cut in two where it is to be padded.
#[derive(Clone, Copy)]
struct Cut {
    /// Lines are aligned only if they are alike in this.
    family: usize,
    /// The characters before the cut, with the indentation.
    left: usize,
    right: usize,
}

/// Pads the `=`s and `=>`s that are to line up.
pub fn align_signs(document: &mut Document, Lines(lines): &Lines) {
    let signs: Vec<_> = lines.iter().map(|line| sign(document, line)).collect();
    let cuts = lines.iter().zip(&signs).map(|(line, sign)| {
        let (word, family) = (*sign)?;
        let left = line.indent + document.width(line.words.start..word);
        Some(Cut { family, left, right: 1 + document.width(word..line.words.end) })
    });
    let paddings = paddings(document, lines, cuts);
    for (sign, padding) in signs.into_iter().zip(paddings) {
        if let Some((word, _)) = sign {
            document.words[word].padding = padding;
        }
    }
}

/// The sign to align in a line, and the group around the definition or the arm that it is in.
fn sign(document: &Document, line: &Line) -> Option<(WordIndex, GroupIndex)> {
    // A sign at the very end of its line has nothing after it to line up.
    let mut words = line.words.start + 1..line.words.end - 1;
    let sign = words
        .find(|&word| matches!(document.words[word].token, Token::Equals | Token::FatArrow))?;
    let group = document.group_at(sign);
    let is_aligned = match group.kind {
        NodeKind::Item(ItemKeyword::Def) | NodeKind::Arm => true,
        NodeKind::Declaration => {
            let is_last_in_line = group.last + 2 >= line.words.end;
            document.groups[group.parent].kind == NodeKind::Members && is_last_in_line
        }
        _ => false,
    };
    (is_aligned && group.first == line.words.start).then_some((sign, group.parent))
}

/// For each line, the spaces before its trailing comment, if it has one.
pub fn spaces_before_comments(document: &Document, Lines(lines): &Lines) -> Vec<usize> {
    let cuts = lines.iter().map(|line| {
        let comment = document.comments_before(line.words.end).first()?;
        let is_one_line = !document.words[line.words.clone()].iter().any(|word| word.spans_lines);
        (comment.is_trailing && is_one_line).then(|| Cut {
            family: line.indent,
            left: line.indent + document.width(line.words.clone()),
            right: BEFORE_COMMENT + comment.text.chars().count(),
        })
    });
    paddings(document, lines, cuts).into_iter().map(|padding| padding + BEFORE_COMMENT).collect()
}

/// The padding for each line that makes the cuts of neighbours line up. A run of them ends at an
/// empty line, at a line of comment, and where going on would take some line past the margin.
fn paddings(
    document: &Document,
    lines: &[Line],
    cuts: impl Iterator<Item = Option<Cut>>,
) -> Vec<usize> {
    let cuts: Vec<_> = cuts.collect();
    let mut paddings = Vec::with_capacity(cuts.len());
    while let Some(&first) = cuts.get(paddings.len()) {
        let Some(mut widest) = first else {
            paddings.push(0);
            continue;
        };
        let start = paddings.len();
        let mut end = start + 1;
        while let Some(&Some(next)) = cuts.get(end)
            && next.family == widest.family
            && !is_set_apart(document, &lines[end])
            && widest.left.max(next.left) + widest.right.max(next.right) <= WIDTH
        {
            widest.left = widest.left.max(next.left);
            widest.right = widest.right.max(next.right);
            end += 1;
        }
        paddings.extend(cuts[start..end].iter().flatten().map(|cut| widest.left - cut.left));
    }
    paddings
}

/// Whether an empty line or a line of comment is printed above a line.
fn is_set_apart(document: &Document, line: &Line) -> bool {
    let word = line.words.start;
    let has_own_comment = document.comments_before(word).iter().any(|comment| !comment.is_trailing);
    has_own_comment || document.has_blank_line_above(word)
}
