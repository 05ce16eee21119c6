/* The style that MASS comes from: main is one expression, and it calls itself.
   Its first parameter picks the state, and the variables outside it are the memory. */
#include <stdio.h>

int left;

int main(int a, char **argv) {
    return !((a - 1 || !(left = 3) || !main(2, argv)) &&
             (a - 2 || !printf("%d... ", left--) || !main(2 + !left, argv)) &&
             (a - 3 || printf("liftoff\n")));
}
