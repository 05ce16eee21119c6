// The towers of Hanoi, with no variable but the parameters of `main`.
//
// `argc` is the state. `main` calls itself until enough of its own frames lie on the stack, and
// then writes over them: they are its array, and `argv` points to it. It never returns.
#include <stdio.h>
#include <stdlib.h>

#define DISCS 4
#define HERE ((long *)&state)
#define CELL(index) (((long *)cells)[index])
#define GO(next) main(next, cells)

#define MOVES CELL(0)
#define DISC CELL(1)
#define FROM CELL(2)
#define TO CELL(3)
#define PEG_OF(disc) CELL(4 + (disc))

enum { START = 1, SINK, CLEAR, CHOOSE, FIND, MOVE };

int main(int state, char **cells) {
    return state == START && main(SINK, (char **)HERE)
        || state == SINK && ((long *)cells - HERE < 200 ? GO(SINK) : main(CLEAR, (char **)HERE))
        || state == CLEAR && (MOVES = PEG_OF(0) = PEG_OF(1) = PEG_OF(2) = PEG_OF(3) = 0, GO(CHOOSE))
        || state == CHOOSE && ++MOVES < 1 << DISCS && (DISC = 0, GO(FIND))
        || state == FIND && (MOVES >> DISC & 1 ? GO(MOVE) : (DISC++, GO(FIND)))
        || state == MOVE
            && (FROM = PEG_OF(DISC), TO = PEG_OF(DISC) = (FROM + 1 + DISC % 2) % 3, 1)
            && printf("disc %ld: %c to %c\n", DISC + 1, "ABC"[FROM], "ABC"[TO])
            && GO(CHOOSE)
        || (printf("%ld moves\n", MOVES - 1), exit(0), 0);
}
