// Calls through pointers: a list of steps, each the index of one of four small functions, is run
// again and again.

#include <stdio.h>

#define STEPS 64
#define ROUNDS 400000

static long value = 1;

static void add(void) { value += 12345; }
static void triple(void) { value *= 3; }
static void reduce(void) { value %= 1000003; }
static void restart(void) { value = 2000000 + value % 1024; }

static void (*operations[])(void) = {add, triple, reduce, restart};
static int steps[STEPS];

int main(void) {
    long noise = 1, sum = 0;
    for (int i = 0; i < STEPS; i++) {
        noise = noise * 16807 % 2147483647;
        steps[i] = noise % 4;
    }
    for (int round = 0; round < ROUNDS; round++) {
        value += round;
        for (int i = 0; i < STEPS; i++)
            operations[steps[i]]();
        sum += value;
    }
    printf("%ld\n", sum);
}
