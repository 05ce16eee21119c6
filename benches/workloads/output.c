// Output: lines of letters, written a byte at a time, and of numbers, written with a format.

#include <stdio.h>

#define LINES 150000

int main(void) {
    long noise = 1;
    for (int line = 0; line < LINES; line++) {
        for (int i = 0; i < 40; i++)
            putchar('a' + (line + i) % 26);
        for (int i = 0; i < 8; i++) {
            noise = noise * 16807 % 2147483647;
            printf("%ld ", noise % 100000);
        }
        putchar('\n');
    }
}
