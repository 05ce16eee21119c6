// The kernel's numbers are signed, so `unsigned long` has comparisons and divisions of its own.

#include <stdio.h>

unsigned long edges[] = {0, 1, 3, 10, -1UL / 2, -1UL / 2 + 1, -1UL / 2 + 2, -2UL, -1UL};

// Both operands of the division have calls, and those lead back here.
unsigned long nested(unsigned long x, int depth) {
    return depth ? (nested(x, depth - 1) | 1UL << 63) / (nested(7, depth - 1) % 5 + 2) : x;
}

int main(void) {
    for (int i = 0; i < 9; i++) {
        unsigned long x = edges[i], sum = 0;
        for (int j = 1; j < 9; j++) {
            unsigned long y = edges[j];
            sum = sum * 31 + x / y * 7 + x % y * 3 + (x < y) + 2 * (x >= y);
        }
        printf("%lx %lx %lx %lx\n", sum, x / 8, x % 8, x >> 60);
    }
    printf("%lx\n", nested(-1, 4));
}
