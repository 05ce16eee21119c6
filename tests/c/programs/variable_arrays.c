/* Arrays whose lengths only the run knows. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

static long trace(int size, int matrix[size][size]) {
    long sum = 0;
    while (size--)
        sum += matrix[size][size];
    return sum + sizeof *matrix;
}

int main(void) {
    int rows = 3, columns = 5;
    int square[rows][rows], wide[2][columns++];
    typedef char line[columns];
    columns = 100;

    for (int i = 0; i < 9; i++)
        square[i / 3][i % 3] = wide[i % 2][i / 2] = i;
    SHOW(sizeof square + sizeof wide + sizeof(line));
    SHOW(sizeof(short[rows]));
    SHOW(trace(rows, square));
    SHOW(&wide[1] - wide);

    int (*row)[rows] = square;
    SHOW((*++row)[2]);
    SHOW(((int (*)[rows - 1])square)[2][1]);

    /* This would fill the stack if each turn took new room. */
    long total = 0;
    for (int turn = 0; turn < 200; turn++) {
        char block[100000 + turn];
        block[turn] = 1;
        total += block[turn] + wide[1][3];
    }
    SHOW(total);
}
