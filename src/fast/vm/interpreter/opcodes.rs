//! Opcodes as constants.
//!
//! Each opcode is written once, as an arm of a `match` in a function that takes the opcode as a
//! const parameter. The compiler makes a copy of that function for each opcode, and folds the copy
//! to its one arm. A const parameter cannot be an enum, so it is the opcode's number.

use crate::fast::vm::instruction::Opcode;

/// Calls the macro `$then` with the list of all opcodes, in order, followed by `$arguments`.
macro_rules! with_all_opcodes {
    ($then:ident!($($arguments:tt)*)) => {
        $then! {
            [
                Move Not Complement Negate Popcount Ctz Clz
                Mul Div Rem Add Sub Shl Shr Ushr Lt Le Eq Ne And Xor Or DivPower RemPower
                Check Load Store Save Restore SaveCells RestoreCells Host
                Jump JumpLt JumpLe JumpEq JumpNe JumpAnyBit JumpNoBit
                Call Tail CallComputed TailComputed Return Enter Force Loop Halt
            ]
            $($arguments)*
        }
    };
}

/// A `match` with an arm for each listed opcode, in which a constant holds that opcode's number:
///
/// ```text
/// match_opcode!([Add Sub] opcode, N => f::<N>(), _ => g())
/// ```
///
/// The last arm is left out when the list has every opcode.
macro_rules! match_opcode {
    ([$($name:ident)*] $opcode:expr, $number:ident => $arm:expr $(, _ => $otherwise:expr)?) => {
        match $opcode {
            $(Opcode::$name => {
                const $number: u8 = Opcode::$name as u8;
                $arm
            })*
            $(_ => $otherwise,)?
        }
    };
}

pub(super) use {match_opcode, with_all_opcodes};

/// The opcode that has `number`. It is meant for constants, where a mistake is a compile error.
pub const fn numbered(number: u8) -> Opcode {
    macro_rules! array {
        ([$($name:ident)*]) => { [$(Opcode::$name),*] };
    }
    let opcode = with_all_opcodes!(array!())[number as usize];
    assert!(opcode as u8 == number, "the list of opcodes is out of order");
    opcode
}
