// Two functions that call each other: Hofstadter's female and male sequences, the slow way.

#include <stdio.h>

#define LIMIT 90

static int male(int n);

static int female(int n) {
    return n == 0 ? 1 : n - male(female(n - 1));
}

static int male(int n) {
    return n == 0 ? 0 : n - female(male(n - 1));
}

int main(void) {
    int sum = 0;
    for (int n = 0; n < LIMIT; n++)
        sum += female(n);
    printf("%d\n", sum);
}
