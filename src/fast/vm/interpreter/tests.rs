//! The checks that the soundness of `unchecked.rs` rests on. Each test breaks one of them.

use std::sync::LazyLock;

use super::arms::choose_arm;
use super::dispatch::choose_handler;
use super::unchecked::{Cursor, LinkedCode, Next, SlotField, UnlinkedCode};
use crate::fast::flow::Slot;
use crate::fast::vm::instruction::{Instruction, Opcode, Pc};

const SLOT_COUNT: usize = 4;

const MOVE: Instruction = Instruction {
    opcode: Opcode::Move,
    depth: 0,
    arm: 0,
    a: Slot(0),
    b: Slot(0),
    c: Slot(0),
    length: 0,
    jump: 0,
};
const HALT: Instruction = Instruction { opcode: Opcode::Halt, ..MOVE };

static NO_CODE: LazyLock<LinkedCode> = LazyLock::new(LinkedCode::default);

fn unlinked(instructions: &[Instruction]) -> UnlinkedCode {
    let mut code = UnlinkedCode::with_capacity(instructions.len());
    for &instruction in instructions {
        code.push(instruction);
    }
    code
}

/// The code of `instruction` and a `Halt`.
fn code_of(instruction: Instruction) -> LinkedCode {
    LinkedCode::new(unlinked(&[instruction, HALT]), SLOT_COUNT, choose_handler)
}

#[test]
fn an_instruction_reaches_the_last_slot_and_no_further() {
    let code = code_of(Instruction { a: Slot(3), b: Slot(2), length: 2, ..MOVE });
    let mut slots = [10, 11, 12, 13];
    let mut cursor = Cursor::new(&code, &NO_CODE, Pc(0), &mut slots);
    let result = cursor.step::<{ Opcode::Move as u8 }>(|mut operands| {
        assert_eq!(*operands.value(SlotField::A), 13);
        let elements = [i64::MIN, -1, 0, 1, 2, 1 << 32].map(|at| operands.element(at).copied());
        assert_eq!(elements, [None, None, Some(12), Some(13), None, None]);
        Ok(Next::Advance)
    });
    assert_eq!(result, Ok(()));
    assert_eq!(cursor.pc(), Pc(1));
}

#[test]
#[should_panic = "an operand is not a slot"]
fn an_operand_beyond_the_slots_is_refused_even_if_its_opcode_ignores_it() {
    code_of(Instruction { c: Slot(4), ..MOVE });
}

#[test]
#[should_panic = "an operand is not a slot"]
fn an_array_that_ends_beyond_the_slots_is_refused() {
    code_of(Instruction { b: Slot(2), length: 3, ..MOVE });
}

#[test]
#[should_panic = "a target is not an instruction"]
fn a_target_after_the_code_is_refused() {
    code_of(Instruction { jump: 2 * Instruction::STRIDE, ..MOVE });
}

#[test]
#[should_panic = "a target is not an instruction"]
fn a_target_before_the_code_is_refused() {
    code_of(Instruction { jump: -Instruction::STRIDE, ..MOVE });
}

#[test]
#[should_panic = "a target is not an instruction"]
fn a_target_inside_an_instruction_is_refused() {
    code_of(Instruction { jump: Instruction::STRIDE / 2, ..MOVE });
}

#[test]
#[should_panic = "the code does not end with a `Halt`"]
fn code_that_could_run_off_its_end_is_refused() {
    LinkedCode::new(unlinked(&[HALT, MOVE]), SLOT_COUNT, choose_handler);
}

#[test]
#[should_panic = "a handler is made for other opcodes"]
fn a_handler_for_other_opcodes_is_refused() {
    let two_moves = |opcodes: [Opcode; 3]| match opcodes[0] {
        Opcode::Move => choose_handler([Opcode::Move; 3]),
        _ => choose_handler(opcodes),
    };
    LinkedCode::new(unlinked(&[MOVE, HALT]), SLOT_COUNT, two_moves);
}

#[test]
#[should_panic = "there are too few slots"]
fn a_cursor_needs_all_the_slots() {
    Cursor::new(&code_of(MOVE), &NO_CODE, Pc(0), &mut [0; SLOT_COUNT - 1]);
}

#[test]
#[should_panic = "there is no such instruction"]
fn a_cursor_does_not_go_beyond_the_code() {
    let code = code_of(MOVE);
    let mut slots = [0; SLOT_COUNT];
    let mut cursor = Cursor::new(&code, &NO_CODE, Pc(0), &mut slots);
    _ = cursor.step::<{ Opcode::Move as u8 }>(|_| Ok(Next::GoTo(Pc(2))));
}

#[test]
#[should_panic = "no instruction follows a `Halt`"]
fn a_cursor_does_not_advance_past_a_halt() {
    let code = code_of(MOVE);
    let mut slots = [0; SLOT_COUNT];
    let mut cursor = Cursor::new(&code, &NO_CODE, Pc(1), &mut slots);
    _ = cursor.step::<{ Opcode::Halt as u8 }>(|_| Ok(Next::Advance));
}

#[test]
#[should_panic = "the instruction has another opcode"]
fn a_halt_cannot_be_taken_for_another_instruction() {
    let code = code_of(MOVE);
    let mut slots = [0; SLOT_COUNT];
    let mut cursor = Cursor::new(&code, &NO_CODE, Pc(1), &mut slots);
    _ = cursor.step::<{ Opcode::Move as u8 }>(|_| Ok(Next::Advance));
}

#[test]
fn appended_code_takes_the_place_of_the_halt() {
    let mut code = LinkedCode::default();
    code.append(code_of(MOVE));
    code.append(LinkedCode::default());
    code.append(code_of(Instruction { opcode: Opcode::Add, ..MOVE }));
    assert_eq!(code.opcodes_at(Pc(0)), [Opcode::Move, Opcode::Add, Opcode::Halt]);
    assert_eq!(code.len(), 3);
}

#[test]
#[should_panic = "there are too few slots"]
fn a_cursor_needs_the_slots_of_all_appended_code() {
    let mut optimised = LinkedCode::new(unlinked(&[HALT]), SLOT_COUNT + 1, choose_handler);
    optimised.append(code_of(MOVE));
    Cursor::new(&code_of(MOVE), &optimised, Pc(0), &mut [0; SLOT_COUNT]);
}

#[test]
#[should_panic = "a target is not an instruction"]
fn a_later_target_is_checked_too() {
    code_of(MOVE).set_target(Pc(0), Pc(2));
}

#[test]
#[should_panic = "there is no such instruction"]
fn a_cursor_goes_from_plain_code_to_optimised_code_and_no_further() {
    let plain = code_of(MOVE);
    let optimised = code_of(Instruction { opcode: Opcode::Add, ..MOVE });
    let mut slots = [0; SLOT_COUNT];
    let mut cursor = Cursor::new(&plain, &optimised, Pc(0), &mut slots);
    _ = cursor.step::<{ Opcode::Move as u8 }>(|_| Ok(Next::GoTo(Pc(2))));
    assert_eq!(cursor.pc(), Pc(2));
    _ = cursor.step::<{ Opcode::Add as u8 }>(|_| Ok(Next::GoTo(Pc(4))));
}

#[test]
fn an_instruction_gets_the_longest_arm_that_starts_there() {
    use Opcode::{Add, Halt, JumpEq, Load, Rem};
    assert_eq!(choose_arm(&[Rem, Rem, Rem]), Rem as u8);
    assert_eq!(choose_arm(&[Add, Halt, Halt]), Add as u8);
    let pair = choose_arm(&[Add, Load, Halt]);
    assert_eq!(choose_arm(&[Add, Load, Rem]), pair);
    assert!(![Add as u8, choose_arm(&[Add, Load, JumpEq])].contains(&pair));
}
