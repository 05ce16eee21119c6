// Loads, stores and updates of every width at every offset, which may straddle two cells.
#include <stdio.h>

static unsigned char bytes[24];

static void fill(void) {
    for (int i = 0; i < 24; i++)
        bytes[i] = 0x7b + 13 * i;
}

static void show(void) {
    for (int i = 0; i < 18; i++)
        printf("%02x", bytes[i]);
    putchar('\n');
}

#define TRY(type) \
    for (int offset = 0; offset < 9; offset++) { \
        type *place = (type *)(bytes + offset); \
        fill(); \
        printf("%ld ", (long)*place); \
        *place = (type)0x8182838485868788; \
        printf("%ld ", (long)(*place += 0x80)); \
        show(); \
    }

struct triple {
    int a;
    long b;
    short c;
};

int main(void) {
    TRY(short)
    TRY(unsigned short)
    TRY(int)
    TRY(unsigned)
    TRY(long)

    char room[64];
    struct triple *odd = (struct triple *)(room + 3), copy;
    *odd = (struct triple){-1, -2, -3};
    odd->b *= 1000000000000;
    copy = *odd;
    printf("%d %ld %d\n", copy.a, copy.b, copy.c);
}
