// Backtracking: the ways to place N queens.

#include <stdio.h>

#define N 13

static int column[N], rising[2 * N], falling[2 * N];

static int place(int y) {
    if (y == N)
        return 1;
    int ways = 0;
    for (int x = 0; x < N; x++) {
        if (!column[x] && !rising[x + y] && !falling[x - y + N]) {
            column[x] = rising[x + y] = falling[x - y + N] = 1;
            ways += place(y + 1);
            column[x] = rising[x + y] = falling[x - y + N] = 0;
        }
    }
    return ways;
}

int main(void) {
    printf("%d\n", place(0));
}
