// Input: counts the lines and the words of a text, and sums its bytes, reading one at a time.

#include <stdio.h>

int main(void) {
    int lines = 0, words = 0, is_in_word = 0, byte;
    long sum = 0;
    while ((byte = getchar()) != EOF) {
        sum += byte;
        if (byte == '\n')
            lines++;
        if (byte <= ' ') {
            is_in_word = 0;
        } else if (!is_in_word) {
            is_in_word = 1;
            words++;
        }
    }
    printf("%d %d %ld\n", lines, words, sum);
}
