// Arithmetic and unpredictable branches: the lengths of Collatz sequences.

#include <stdio.h>

#define LIMIT 350000

static int length(long n) {
    int steps = 0;
    for (; n != 1; steps++)
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    return steps;
}

int main(void) {
    int total = 0;
    for (int n = 1; n < LIMIT; n++)
        total += length(n);
    printf("%d\n", total);
}
