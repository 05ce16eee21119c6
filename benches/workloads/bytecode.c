// A bytecode interpreter: a stack machine that sums the greatest common divisors of 5040 and each
// number up to a limit.

#include <stdio.h>

#define LIMIT 350000

enum { LOAD, STORE, PUSH, JUMP_IF, MOD, ADD, HALT };

// Its variables are 0 the counter, 1 the sum, and 2 and 3 Euclid's pair.
static int code[] = {
    PUSH, LIMIT, STORE, 0,
    LOAD, 0, STORE, 2, PUSH, 5040, STORE, 3,
    LOAD, 2, LOAD, 3, MOD, LOAD, 3, STORE, 2, STORE, 3, LOAD, 3, JUMP_IF, 12,
    LOAD, 1, LOAD, 2, ADD, STORE, 1,
    LOAD, 0, PUSH, -1, ADD, STORE, 0, LOAD, 0, JUMP_IF, 4,
    HALT,
};
static int stack[16], variables[4];

int main(void) {
    int pc = 0, top = 0;
    while (code[pc] != HALT) {
        switch (code[pc]) {
        case LOAD:
            stack[++top] = variables[code[pc + 1]];
            pc += 2;
            break;
        case STORE:
            variables[code[pc + 1]] = stack[top--];
            pc += 2;
            break;
        case PUSH:
            stack[++top] = code[pc + 1];
            pc += 2;
            break;
        case JUMP_IF:
            pc = stack[top--] ? code[pc + 1] : pc + 2;
            break;
        case MOD:
            top--;
            stack[top] %= stack[top + 1];
            pc++;
            break;
        case ADD:
            top--;
            stack[top] += stack[top + 1];
            pc++;
            break;
        }
    }
    printf("%d\n", variables[1]);
}
