//! Which shapes the translation treats specially. `tests/library/native.rs` runs the code for them.

use super::base_case::BaseCase;
use super::choice::{Choice, Join};
use super::unrolling::CountedLoop;
use crate::fast::flow::{
    Block, BlockId, Condition, Element, Graph, Op, Origin, PointId, Slot, Terminator, Test, Value,
};
use crate::kernel::BinaryOp::{self, Add, Div, Sub};

const I: Slot = Slot(0);
const END: Slot = Slot(1);
const ROUND: Op = Op::Enter { depth: 0 };
const RETURN: Terminator = Terminator::Return(true);

fn graph(blocks: &[(&[Op], Terminator)]) -> Graph {
    let origin = Origin { point: PointId(0), inlined_in: None };
    let block = |&(ops, terminator): &(&[Op], Terminator)| Block {
        ops: ops.iter().map(|&op| (op, origin)).collect(),
        terminator,
        terminator_origin: origin,
    };
    Graph { blocks: blocks.iter().map(block).collect(), temporaries: 0 }
}

fn change(slot: Slot, op: BinaryOp, number: i64) -> Op {
    Op::Binary { to: slot, op, x: Value::Slot(slot), y: Value::Const(number) }
}

/// A store to the eight cells from `base`.
fn store(base: u32) -> Op {
    let to = Element { base, length: 8, index: Value::Slot(I), is_in_range: false };
    Op::Store { to, from: Value::Const(0) }
}

fn if_less(x: Slot, y: Slot, [on_false, on_true]: [u32; 2]) -> Terminator {
    let condition = Condition { test: Test::Lt, x: Value::Slot(x), y: Value::Slot(y) };
    Terminator::Branch(condition, [BlockId(on_false), BlockId(on_true)])
}

#[test]
fn a_loop_is_unrolled_only_if_its_counter_nears_a_fixed_end() {
    let is_unrolled = |ops: &[Op], x, y| {
        let graph = graph(&[(ops, if_less(x, y, [1, 0])), (&[], RETURN)]);
        CountedLoop::at(&graph, BlockId(0)).is_some()
    };
    assert!(is_unrolled(&[store(8), change(I, Add, 1), ROUND], I, END));
    assert!(is_unrolled(&[change(I, Sub, 3), ROUND], END, I));
    assert!(!is_unrolled(&[change(I, Sub, 3), ROUND], I, END));
    assert!(!is_unrolled(&[change(I, Add, 1 << 40), ROUND], I, END));
    assert!(!is_unrolled(&[change(I, Add, 1), change(END, Sub, 1), ROUND], I, END));
    assert!(!is_unrolled(&[store(1), change(I, Add, 1), ROUND], I, END));
    assert!(!is_unrolled(&[Op::Enter { depth: 1 }, change(I, Add, 1), ROUND], I, END));
}

#[test]
fn a_branch_is_a_choice_only_if_its_ways_are_cheap_and_meet() {
    let join_of = |one: &[Op], other: &[Op], end: Terminator| {
        let graph =
            graph(&[(&[], if_less(I, END, [2, 1])), (one, end), (other, end), (&[ROUND], RETURN)]);
        Choice::at(&graph, BlockId(0), &graph.headers()).map(|choice| choice.join)
    };
    let jump = Terminator::Jump(BlockId(3));
    let [up, half] = [change(I, Add, 1), change(I, Div, 2)];
    let no_else = graph(&[
        (&[], if_less(I, END, [2, 1])),
        (&[up], Terminator::Jump(BlockId(2))),
        (&[ROUND], RETURN),
    ]);
    let choice = Choice::at(&no_else, BlockId(0), &no_else.headers());
    assert!(matches!(choice, Some(Choice { join: Join::Block(BlockId(2)), .. })));
    let copies = join_of(&[up, up, ROUND], &[half, ROUND], jump);
    assert!(matches!(copies, Some(Join::Copies { block: BlockId(1), position: 2 })));
    assert!(join_of(&[up, ROUND], &[half], jump).is_none());
    assert!(join_of(&[up], &[change(I, Div, 7)], jump).is_none());
    assert!(join_of(&[up], &[store(8)], jump).is_none());
    assert!(join_of(&[up; 7], &[up; 7], jump).is_none());
}

#[test]
fn a_base_case_returns_without_anything_that_can_stop() {
    let otherwise = |ops: &[Op]| {
        let graph = graph(&[(&[], if_less(I, END, [1, 2])), (ops, RETURN), (&[ROUND], RETURN)]);
        BaseCase::of(&graph, BlockId(0)).map(|base_case| base_case.otherwise)
    };
    assert_eq!(otherwise(&[change(I, Add, 1)]), Some(BlockId(2)));
    assert_eq!(otherwise(&[store(8)]), None);
    assert_eq!(otherwise(&[change(I, Div, 0)]), None);
}
