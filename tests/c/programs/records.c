/* The layout of structs and unions, bit-fields, and records as values. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

#define OFFSET(type, member) ((long)&((type *)0)->member)

struct padded { char c; long l; short s; };
struct __attribute__((packed)) packed { char c; int i; };
struct bits { int low : 3; unsigned high : 30; int : 0; _Bool flag : 1; long wide : 40; };
struct outer { char kind; union { struct { short x, y; }; int both; }; };
struct flexible { int count; char empty[0]; long items[]; };
struct pair { int first, second[2]; };

static char as_long_as_an_offset[OFFSET(struct padded, s)];

static struct pair swapped(struct pair pair) {
    return (struct pair){pair.second[0], {pair.first}};
}

int main(void) {
    SHOW(sizeof(struct padded));
    SHOW(sizeof as_long_as_an_offset);
    SHOW(sizeof(struct packed));
    SHOW(sizeof(struct { char c; int i __attribute__((packed)); }));
    SHOW(sizeof(struct { char c; _Alignas(16) char d; _Alignas(long) char e; }));
    SHOW(sizeof(struct bits));
    SHOW(sizeof(struct { char c; int : 4; }));
    SHOW(sizeof(struct flexible));
    SHOW(__builtin_offsetof(struct flexible, items[2]));
    SHOW(OFFSET(struct outer, y));

    struct packed packed = {1, 0x12345678};
    SHOW(packed.i);

    struct bits bits = {-1, 5, 2, -2};
    SHOW(bits.low);
    SHOW(bits.high - 6 < 0);
    SHOW((0, bits.high) - 6 < 0);
    SHOW((unsigned)bits.high - 6 < 0);
    SHOW(bits.low = 12);
    SHOW(bits.low--);
    SHOW(bits.low);
    SHOW(bits.flag + bits.wide);

    struct outer outer = {.y = 1, .x = 2};
    SHOW(outer.both);

    struct pair pair = {1, {2, 3}}, copy;
    copy = pair = swapped(pair);
    SHOW(copy.first * 100 + copy.second[0] * 10 + copy.second[1]);
    SHOW(swapped(pair).second[0]);
    SHOW((pair.first ? swapped(pair) : pair).first);
}
