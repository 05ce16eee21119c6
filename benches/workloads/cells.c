// Life, cell by cell, on a square with a dead border.

#include <stdio.h>

#define SIDE 128
#define ROW (SIDE + 2)
#define GENERATIONS 600

static int board[ROW * ROW], next[ROW * ROW];

static void step(void) {
    for (int y = 1; y <= SIDE; y++) {
        for (int i = y * ROW + 1; i <= y * ROW + SIDE; i++) {
            int around = board[i - ROW - 1] + board[i - ROW] + board[i - ROW + 1]
                + board[i - 1] + board[i + 1]
                + board[i + ROW - 1] + board[i + ROW] + board[i + ROW + 1];
            next[i] = around == 3 || (around == 2 && board[i] == 1);
        }
    }
    for (int i = 0; i < ROW * ROW; i++)
        board[i] = next[i];
}

int main(void) {
    long noise = 1;
    for (int y = 1; y <= SIDE; y++) {
        for (int x = 1; x <= SIDE; x++) {
            noise = noise * 16807 % 2147483647;
            board[y * ROW + x] = noise % 2;
        }
    }
    for (int generation = 0; generation < GENERATIONS; generation++)
        step();
    int sum = 0;
    for (int i = 0; i < ROW * ROW; i++)
        sum += i * board[i];
    printf("%d\n", sum);
}
