// The layout of memory, on which programs that look at their own stack rely.
#include <stdio.h>
#include <stdlib.h>

#define DISTANCE(from, to) ((char *)(to) - (char *)(from))

static int global;

static void show_slots(char a, short b, int c, long d) {
    printf("slots: %ld %ld %ld\n", DISTANCE(&a, &b), DISTANCE(&a, &c), DISTANCE(&a, &d));
}

// The call comes last, and still may not reuse a frame whose address was taken.
static long descend(long depth, long *first) {
    if (depth == 0)
        return DISTANCE(first, &depth);
    return descend(depth - 1, first ? first : &depth);
}

static int is_low(void *address) {
    return address && (unsigned long)address < 1UL << 31;
}

static void show_the_rest(void) {
    union { long whole; unsigned char bytes[8]; } number = {0x0102030405060708};
    char *literal = "cat";
    literal[0] = 'b';
    printf("sizes: %zu %zu %zu %zu\n", sizeof(short), sizeof(int), sizeof(long), sizeof(char *));
    printf("first byte: %d, char: %d, literal: %s\n", number.bytes[0], (char)255, literal);
    printf("low: %d %d %d %d %d\n", is_low(&global), is_low(&number), is_low(malloc(1)),
           is_low(literal), is_low(puts));
    show_slots(1, 2, 3, 4);
    printf("ten frames: %ld\n", descend(10, NULL));
}

int main(int argc, char **argv) {
    if (argc < 0)
        return DISTANCE(argv, &argc);
    printf("argv: %ld, its array: %ld\n", DISTANCE(&argc, &argv), DISTANCE(&argc, argv));
    printf("the next frame of main: %d\n", main(-1, (char **)&argc));
    printf("after the arguments: %p %p\n", argv[argc], argv[argc + 1]);
    show_the_rest();
}
