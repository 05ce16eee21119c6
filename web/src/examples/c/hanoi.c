/* The Towers of Hanoi. The argument is the number of discs. */
#include <stdio.h>
#include <stdlib.h>

int moves;

void move_tower(int discs, char from, char to, char spare) {
    if (discs == 0) return;
    move_tower(discs - 1, from, spare, to);
    printf("disc %d: %c -> %c\n", discs, from, to);
    moves++;
    move_tower(discs - 1, spare, to, from);
}

int main(int argc, char **argv) {
    int discs = argc > 1 ? atoi(argv[1]) : 3;
    if (discs < 0) {
        printf("There cannot be %d discs.\n", discs);
        return 1;
    }
    move_tower(discs, 'A', 'C', 'B');
    printf("Done in %d moves.\n", moves);
    return 0;
}
