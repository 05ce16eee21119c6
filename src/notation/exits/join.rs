//! Puts one piece at a label of another.
//!
//! If `first` goes either to that label or to X, and `second` has a truth that means X or means
//! nothing yet, then one operator joins them. That covers every row of guard clauses:
//!
//! ```text
//! if (p) { return 1; } if (q) { return 0; } r          p || !q && r
//! ```
//!
//! Otherwise there are three labels for two truths. Two of them then share true, and the cell
//! `jump` tells them apart. It is set on the way to the further of the two and cleared on arrival,
//! so the usual way through the code pays for one test and no write:
//!
//! ```text
//! if (p) { if (q) { return 1; } if (r) { return 0; } s; } t
//!
//! (!p || q && !W(jump, 1) || !r && !s) && (R(jump) && !W(jump, 0) || t)
//! ```
//!
//! Of the labels that share true, the *direct* one is meant while `jump` is 0. The others are
//! *flagged*: each is meant while `jump` holds its number.
//!
//! [`Label::FALSE`] never shares a truth. So nothing is ever left to do after a call that goes
//! there: the `f(a)` of a loop, and the call in `return g(x)`, stay tail calls.

use super::maker::{Maker, Register};
use super::piece::{Code, Label, Piece};
use crate::kernel::{BinaryOp, Logic, NodeId};
use crate::notation::report::Attempt;

/// The piece that runs `first`, and then `second` if `first` goes to `label`.
pub fn join(maker: &mut Maker, first: Piece, label: Label, second: Piece) -> Attempt<Piece> {
    if !first.reaches(label) {
        return Ok(first);
    }
    if first.as_jump().is_some() {
        return Ok(second);
    }
    if !first.flagged.is_empty() {
        return join_to_flagged(maker, first, label, second);
    }
    match first.labels.into_iter().flatten().find(|&other| other != label) {
        Some(other) => join_to_branch(maker, first, other, second),
        None => {
            let is_true = first.labels[0].is_none();
            let first = first.with_truth(maker, label, is_true)?.code.into_node(maker)?;
            let code = second.code.after(first, decided_by(!is_true), maker)?;
            Ok(Piece { code, ..second })
        }
    }
}

/// The operator that skips its right side after `truth`.
fn decided_by(truth: bool) -> Logic {
    if truth { Logic::Or } else { Logic::And }
}

/// Joins a `first` that either goes to `other` or goes on to `second`.
fn join_to_branch(
    maker: &mut Maker,
    first: Piece,
    other: Label,
    mut second: Piece,
) -> Attempt<Piece> {
    if let Some(only) = second.only_label().filter(|&only| only != other) {
        let is_true = second.labels[0].is_none();
        second = second.with_truth(maker, only, is_true)?;
    }
    let own_truth = first.labels[1] == Some(other);
    if truth_for(&second, other, own_truth).is_none() {
        second = free_false(maker, second)?;
    }
    let Some(truth) = truth_for(&second, other, own_truth) else {
        return share_true(maker, first, other, second);
    };
    let first = first.with_truth(maker, other, truth)?.code.into_node(maker)?;
    second.code = second.code.after(first, decided_by(truth), maker)?;
    second.labels[usize::from(truth)] = Some(other);
    Ok(second)
}

/// A truth of `piece` that means `label`, or else one that is free to mean it.
fn truth_for(piece: &Piece, label: Label, preferred: bool) -> Option<bool> {
    let meaning = |wanted| {
        let truths = [preferred, !preferred];
        truths.into_iter().find(|&truth| piece.labels[usize::from(truth)] == wanted)
    };
    let may_take_free = piece.flagged.is_empty() || label == Label::FALSE;
    meaning(Some(label)).or_else(|| meaning(None).filter(|_| may_take_free))
}

/// The same piece, but false only if it goes to [`Label::FALSE`].
fn free_false(maker: &mut Maker, piece: Piece) -> Attempt<Piece> {
    if !piece.flagged.is_empty() {
        return Ok(piece);
    }
    if piece.reaches(Label::FALSE) {
        return piece.with_truth(maker, Label::FALSE, false);
    }
    if let Some(only) = piece.only_label() {
        return piece.with_truth(maker, only, true);
    }
    // A label that lies further on in the code has a lower number.
    let further = piece.labels.into_iter().flatten().min().expect("the piece has two labels");
    let piece = piece.with_truth(maker, further, false)?;
    let node = piece.code.into_node(maker)?;
    let code = Code::Node(set_jump(maker, further.0)?).after(node, Logic::Or, maker)?;
    Ok(Piece { code, labels: [None, piece.labels[1]], flagged: vec![further] })
}

/// Joins a `first` that may go to `other`, for which `second` has no truth left.
fn share_true(maker: &mut Maker, first: Piece, other: Label, mut second: Piece) -> Attempt<Piece> {
    let mut first = first.with_truth(maker, other, true)?.code.into_node(maker)?;
    let direct = second.labels[1].expect("a free truth would have been taken");
    if other < direct || second.flagged.contains(&other) {
        let flag = set_jump(maker, other.0)?;
        first = maker.chain(Logic::And, vec![first, flag])?;
        add_flagged(&mut second, [other]);
    } else {
        let node = second.code.into_node(maker)?;
        let flag = redirect(maker, Some(direct), &second.flagged, other)?;
        second.code = flag.after(node, Logic::And, maker)?;
        second.labels[1] = Some(other);
        add_flagged(&mut second, [direct]);
    }
    second.code = second.code.after(first, Logic::Or, maker)?;
    Ok(second)
}

/// `first && (it means another label || second)`
fn join_to_flagged(maker: &mut Maker, first: Piece, label: Label, second: Piece) -> Attempt<Piece> {
    let mut second = free_false(maker, second)?;
    let direct = first.labels[1].filter(|&direct| direct != label);
    let flagged: Vec<_> = first.flagged.iter().copied().filter(|&it| it != label).collect();
    let nearest_flagged = flagged.iter().copied().max();
    let shared = second.labels[1].or(direct).or(nearest_flagged).expect("two labels share true");

    let means_another = if direct.is_some() {
        let arrival = maker.set(Register::Jump, 0)?;
        second.code = second.code.after(arrival, Logic::Or, maker)?;
        maker.compare(Register::Jump, BinaryOp::Ne, label.0)?
    } else {
        maker.read(Register::Jump)?
    };
    let skip =
        redirect(maker, direct, &flagged, shared)?.after(means_another, Logic::And, maker)?;
    let skip = skip.into_node(maker)?;
    let first_node = first.code.into_node(maker)?;
    second.code =
        second.code.after(skip, Logic::Or, maker)?.after(first_node, Logic::And, maker)?;
    second.labels = [first.labels[0].or(second.labels[0]), Some(shared)];
    add_flagged(&mut second, flagged.into_iter().chain(direct).filter(|&it| it != shared));
    Ok(second)
}

/// Code that is true, and changes `jump` so that its 0 means `new` and no longer `old`. The cell
/// holds one of `flagged`, or 0 if there is an `old`.
fn redirect(maker: &mut Maker, old: Option<Label>, flagged: &[Label], new: Label) -> Attempt<Code> {
    let clears = flagged.contains(&new);
    if old == Some(new) || old.is_none() && !clears {
        return Ok(Code::Constant(true));
    }
    let has_others = flagged.iter().any(|&label| label != new);
    let mut cases = Vec::new();
    if clears {
        let mut case = vec![set_jump(maker, 0)?];
        if has_others || old.is_some() {
            case.insert(0, maker.compare(Register::Jump, BinaryOp::Eq, new.0)?);
        }
        cases.push(maker.chain(Logic::And, case)?);
    }
    if has_others {
        cases.push(maker.read(Register::Jump)?);
    }
    if let Some(old) = old {
        cases.push(set_jump(maker, old.0)?);
    }
    maker.chain(Logic::Or, cases).map(Code::Node)
}

/// `!W(jump, value)`, which is true.
fn set_jump(maker: &mut Maker, value: i64) -> Attempt<NodeId> {
    let write = maker.set(Register::Jump, value)?;
    maker.not(write)
}

fn add_flagged(piece: &mut Piece, labels: impl IntoIterator<Item = Label>) {
    piece.flagged.extend(labels);
    piece.flagged.sort_unstable();
    piece.flagged.dedup();
}
