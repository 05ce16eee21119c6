//! The verifier accepts right marks, and rejects each of them once its reason is taken away.

use super::bounds::Bounds;
use super::model::{GraphKind, Model, ProgramInfo};
use super::solver::prove;
use super::violation::Cause;
use crate::fast::flow::{
    Block, BlockId, CallSiteId, Callee, Condition, Element, Graph, HostCallId, Op, Origin, PointId,
    Slot, Terminator, Test, Value,
};
use crate::kernel::{BinaryOp, HostCall, HostFunction, Layout, UnaryOp};

const LAYOUT: Layout = Layout { public: 200, total: 210 };
/// Two cells. `IN_ROW` is also the third element of the array that the tests store to.
const I: Slot = Slot(0);
const J: Slot = Slot(1);
const IN_ROW: Slot = Slot(102);
/// Everything in these tests is at the one point, which is a call in plain code.
const ORIGIN: Origin = Origin { point: PointId(0), inlined_in: None };
const RETURN: Terminator = Terminator::Return(false);
const ENTER: Op = Op::Enter { depth: 0 };
const HOST: Op = Op::Host { to: Slot(LAYOUT.total + 3), call: HostCallId(0) };

fn temporary() -> Slot {
    Slot::temporary(LAYOUT, 0)
}

fn set(to: Slot, number: i64) -> Op {
    Op::Move { to, from: Value::Const(number) }
}

fn copy(to: Slot, from: Slot) -> Op {
    Op::Move { to, from: Value::Slot(from) }
}

fn compute(to: Slot, x: Slot, op: BinaryOp, y: i64) -> Op {
    Op::Binary { to, op, x: Value::Slot(x), y: Value::Const(y) }
}

fn check(index: Slot, length: i64) -> Op {
    Op::Check { index: Value::Slot(index), length: Value::Const(length) }
}

/// A store to an array of `length` cells that is marked as in range.
fn claim(index: Slot, length: u32) -> Op {
    let to = Element { base: 100, length, index: Value::Slot(index), is_in_range: true };
    Op::Store { to, from: Value::Const(0) }
}

fn jump(target: u32) -> Terminator {
    Terminator::Jump(BlockId(target))
}

/// Goes to the block `on_true` if `x test y` holds, and otherwise to `on_false`.
fn branch(x: Slot, test: Test, y: i64, on_true: u32, on_false: u32) -> Terminator {
    let condition = Condition { test, x: Value::Slot(x), y: Value::Const(y) };
    Terminator::Branch(condition, [BlockId(on_false), BlockId(on_true)])
}

fn call(then: u32) -> Terminator {
    Terminator::Call { callee: Callee::Computed, site: CallSiteId(0), then: [BlockId(then); 2] }
}

fn block(ops: &[Op], terminator: Terminator) -> Block {
    let ops = ops.iter().map(|&op| (op, ORIGIN)).collect();
    Block { ops, terminator, terminator_origin: ORIGIN }
}

fn verdict(code: GraphKind, blocks: &[Block]) -> Result<(), Cause> {
    let host_calls = [HostCall { function: HostFunction::Get, format: None }];
    let plain = Graph { blocks: vec![block(&[], call(0))], temporaries: 0 };
    let program = ProgramInfo::new(LAYOUT, &host_calls, [&plain].into_iter());
    let graph = Graph { blocks: blocks.to_vec(), temporaries: 2 };
    Model::new(&graph, code, &program).and_then(prove).map_err(|violation| violation.cause)
}

#[track_caller]
fn is_proved_in(code: GraphKind, blocks: &[Block]) -> bool {
    match verdict(code, blocks) {
        Ok(()) => true,
        Err(Cause::UnprovedIndex { .. }) => false,
        Err(other) => panic!("{other}"),
    }
}

#[track_caller]
fn is_proved(blocks: &[Block]) -> bool {
    is_proved_in(GraphKind::Optimised, blocks)
}

#[track_caller]
fn is_proved_in_a_row(ops: &[Op]) -> bool {
    is_proved(&[block(ops, RETURN)])
}

#[test]
fn a_mark_needs_a_check_of_its_index_and_length() {
    assert!(is_proved_in_a_row(&[check(I, 8), claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[claim(I, 8), check(I, 8)]));
    assert!(!is_proved_in_a_row(&[check(J, 8), claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[check(I, 9), claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[set(I, -1), claim(I, 8)]));
}

#[test]
fn a_write_to_the_index_undoes_its_check() {
    assert!(!is_proved_in_a_row(&[check(I, 8), copy(I, J), claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[check(I, 8), compute(I, I, BinaryOp::Add, 1), claim(I, 8)]));

    // The first store may hit the index.
    assert!(is_proved_in_a_row(&[check(I, 8), claim(I, 8), claim(I, 8)]));
    assert!(!is_proved_in_a_row(&[check(IN_ROW, 8), claim(IN_ROW, 8), claim(IN_ROW, 8)]));

    let save = Op::SaveCells { from: I, count: 20 };
    let restore = Op::RestoreCells { from: I, count: 20 };
    assert!(!is_proved_in_a_row(&[save, check(I, 8), restore, claim(I, 8)]));
}

#[test]
fn a_check_covers_a_copy_only_while_it_is_one() {
    assert!(is_proved_in_a_row(&[copy(J, I), check(I, 8), set(I, 99), claim(J, 8)]));
    assert!(!is_proved_in_a_row(&[copy(J, I), set(I, 0), check(I, 8), claim(J, 8)]));
}

#[test]
fn every_path_must_have_the_check() {
    let with = |other_path: &[Op]| {
        is_proved(&[
            block(&[], branch(J, Test::Eq, 0, 1, 2)),
            block(&[check(I, 8)], jump(3)),
            block(other_path, jump(3)),
            block(&[claim(I, 8)], RETURN),
        ])
    };
    assert!(with(&[set(I, 7)]));
    assert!(!with(&[set(I, 8)]));
    assert!(!with(&[]));
}

#[test]
fn a_path_that_is_never_taken_needs_no_check() {
    let with = |j| {
        is_proved(&[
            block(&[set(J, j)], branch(J, Test::Lt, 0, 2, 1)),
            block(&[check(I, 8)], jump(2)),
            block(&[claim(I, 8)], RETURN),
        ])
    };
    assert!(with(0));
    assert!(!with(-1));
}

#[test]
fn a_test_of_the_operands_tells_of_the_result() {
    let with = |tested_bits| {
        is_proved(&[
            block(&[compute(J, I, BinaryOp::And, 7)], branch(I, Test::AnyBit, tested_bits, 1, 2)),
            block(&[compute(J, J, BinaryOp::Sub, 1), claim(J, 8)], RETURN),
            block(&[], RETURN),
        ])
    };
    assert!(with(7));
    assert!(!with(15));
}

#[test]
fn a_loop_must_keep_its_counter_in_range() {
    let counting = |first, step, end| {
        is_proved(&[
            block(&[set(I, first)], jump(1)),
            block(
                &[claim(I, 100), compute(I, I, BinaryOp::Add, step), ENTER],
                branch(I, Test::Lt, end, 1, 2),
            ),
            block(&[], RETURN),
        ])
    };
    assert!(counting(0, 1, 100));
    assert!(counting(0, 7, 100));
    assert!(!counting(0, 1, 101));
    assert!(!counting(-1, 1, 100));
    assert!(!counting(99, -1, 100));
    // The sum wraps to a negative number, which passes the test.
    assert!(!counting(1, i64::MAX, 100));
}

#[test]
fn two_counters_that_bound_each_other() {
    let with = |first_j| {
        let i_below_j = Condition { test: Test::Lt, x: Value::Slot(I), y: Value::Slot(J) };
        let repeat = Terminator::Branch(i_below_j, [BlockId(4), BlockId(1)]);
        is_proved(&[
            block(&[set(I, 0), set(J, first_j)], jump(1)),
            block(&[], branch(IN_ROW, Test::Eq, 0, 2, 3)),
            block(&[compute(J, I, BinaryOp::Add, 1)], jump(3)),
            block(&[compute(I, I, BinaryOp::Add, 1)], repeat),
            block(&[claim(J, 51)], RETURN),
        ])
    };
    assert!(with(50));
    assert!(!with(51));
}

#[test]
fn a_loop_that_is_entered_in_its_middle() {
    let with = |header: &[Op]| {
        is_proved(&[
            block(&[set(I, 0)], branch(I, Test::Ne, 0, 1, 2)),
            block(header, jump(2)),
            block(&[copy(I, J)], jump(1)),
        ])
    };
    assert!(with(&[check(I, 8), claim(I, 8)]));
    assert!(!with(&[claim(I, 8)]));
}

#[test]
fn only_the_stack_keeps_its_facts_across_a_call() {
    for code in [GraphKind::Plain, GraphKind::Optimised] {
        let around_a_call = |before: &[Op], after: &[Op]| {
            is_proved_in(code, &[block(before, call(1)), block(after, RETURN)])
        };
        let waiting = temporary();
        let save = Op::Save(Value::Slot(I));
        let use_saved = [Op::Restore(waiting), claim(waiting, 8)];
        assert!(around_a_call(&[check(I, 8), save], &use_saved));
        assert!(!around_a_call(&[save], &use_saved));
        assert!(!around_a_call(&[check(I, 8)], &[claim(I, 8)]));
        assert!(!around_a_call(&[check(I, 8), copy(waiting, I)], &[claim(waiting, 8)]));
    }
}

#[test]
fn plain_code_can_be_resumed_after_a_host_call_or_a_write() {
    for stop in [HOST, set(J, 0)] {
        let blocks = [block(&[check(I, 8), stop, claim(I, 8)], RETURN)];
        assert!(is_proved_in(GraphKind::Optimised, &blocks));
        assert!(!is_proved_in(GraphKind::Plain, &blocks));
    }
}

#[test]
fn optimised_code_must_be_able_to_leave_wherever_it_stops() {
    for stop in [HOST, ENTER] {
        let mut stray = block(&[stop], RETURN);
        stray.ops[0].1.point = PointId(1);
        assert_eq!(verdict(GraphKind::Optimised, &[stray]), Err(Cause::NoWayBackToPlainCode));
    }
}

#[test]
fn the_stack_must_be_balanced() {
    let save = Op::Save(Value::Const(0));
    let graphs = [
        vec![block(&[save], RETURN)],
        vec![block(&[Op::Restore(I)], RETURN)],
        vec![block(&[save, Op::Force(true), Op::Restore(I)], RETURN)],
        vec![block(&[], jump(1)), block(&[save], jump(1))],
    ];
    for blocks in graphs {
        assert_eq!(verdict(GraphKind::Optimised, &blocks), Err(Cause::UnbalancedStack));
    }
}

#[test]
fn an_array_must_be_public() {
    let blocks = [block(&[set(I, 0), claim(I, 101)], RETURN)];
    assert_eq!(verdict(GraphKind::Optimised, &blocks), Err(Cause::ArrayOutsideMass));
}

#[test]
fn bounds_include_what_the_machine_computes() {
    use BinaryOp::{Add, And, Div, Le, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
    use UnaryOp::{Clz, Complement, Ctz, Negate, Not, Popcount};

    let numbers = [i64::MIN, -(1 << 32), -5, -1, 0, 1, 6, 63, 64, 1 << 32, i64::MAX];
    let mut samples = Vec::new();
    for (first, &min) in numbers.iter().enumerate() {
        for (last, &max) in numbers.iter().enumerate().skip(first) {
            let bounds = Bounds::between(min.into(), max.into());
            samples.extend(numbers[first..=last].iter().map(|&number| (bounds, number)));
        }
    }
    for &(x_bounds, x) in &samples {
        for op in [Not, Complement, Negate, Popcount, Ctz, Clz] {
            let result = Bounds::of_number(op.apply(x));
            assert!(Bounds::of_unary(op, x_bounds).includes(result), "{op:?} {x} in {x_bounds:?}");
        }
        for &(y_bounds, y) in &samples {
            for op in [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor, Le] {
                let Some(result) = op.apply(x, y) else { continue };
                assert!(
                    Bounds::of_binary(op, x_bounds, y_bounds).includes(Bounds::of_number(result)),
                    "{x} in {x_bounds:?} {op:?} {y} in {y_bounds:?}"
                );
            }
        }
    }
}
