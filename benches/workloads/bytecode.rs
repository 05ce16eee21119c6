//! A bytecode interpreter: a stack machine that sums the greatest common divisors of 5040 and each
//! number up to a limit.

const LIMIT: i64 = 350_000;

const LOAD: i64 = 0;
const STORE: i64 = 1;
const PUSH: i64 = 2;
const JUMP_IF: i64 = 3;
const MOD: i64 = 4;
const ADD: i64 = 5;
const HALT: i64 = 6;

/// Its variables are 0 the counter, 1 the sum, and 2 and 3 Euclid's pair.
#[rustfmt::skip]
const CODE: &[i64] = &[
    PUSH, LIMIT, STORE, 0,
    LOAD, 0, STORE, 2, PUSH, 5040, STORE, 3,
    LOAD, 2, LOAD, 3, MOD, LOAD, 3, STORE, 2, STORE, 3, LOAD, 3, JUMP_IF, 12,
    LOAD, 1, LOAD, 2, ADD, STORE, 1,
    LOAD, 0, PUSH, -1, ADD, STORE, 0, LOAD, 0, JUMP_IF, 4,
    HALT,
];

pub fn main() {
    // The code is data, as it is in the other languages.
    let code = std::hint::black_box(CODE);
    let (mut stack, mut variables) = ([0; 16], [0; 4]);
    let (mut pc, mut top) = (0, 0);
    loop {
        match code[pc] {
            HALT => break,
            LOAD => {
                top += 1;
                stack[top] = variables[code[pc + 1] as usize];
                pc += 2;
            }
            STORE => {
                variables[code[pc + 1] as usize] = stack[top];
                top -= 1;
                pc += 2;
            }
            PUSH => {
                top += 1;
                stack[top] = code[pc + 1];
                pc += 2;
            }
            JUMP_IF => {
                pc = if stack[top] != 0 { code[pc + 1] as usize } else { pc + 2 };
                top -= 1;
            }
            MOD => {
                top -= 1;
                stack[top] %= stack[top + 1];
                pc += 1;
            }
            _ => {
                top -= 1;
                stack[top] += stack[top + 1];
                pc += 1;
            }
        }
    }
    println!("{}", variables[1]);
}
