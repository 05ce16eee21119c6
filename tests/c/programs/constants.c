/* Literals, their types, and the operators on constants. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

enum small { BELOW = -1, ZERO, TEN = 10, ELEVEN };
enum flags { TOP = 0x80000000 };
enum __attribute__((packed)) tiny { ONLY };

static const int width = 6;
static int area = width * 7;
static const short steps[] = {1, -2};
static int read[] = {steps[1], "xyz"[2], !&area, &area != 0};
static int chosen[0 && 1 / 0 ? 1 : 2 || 1 / 0 ? 3 : 4];

_Static_assert(sizeof(long) == 8 && ELEVEN == 11, "long has 64 bits");

int main(void) {
    SHOW(0x7fffffff + sizeof 0x7fffffff);
    SHOW(sizeof 2147483648 + sizeof 0x80000000 + sizeof 1LL);
    SHOW(-2147483648 < 0);
    SHOW(-0x80000000 < 0);
    SHOW(017 + 0b101 + 0XfUL);
    SHOW(-1 < 1u);
    SHOW(-1L < 1u);
    SHOW(-1LL < 1ul);
    SHOW(-1ul / 3);
    SHOW(-1ul % 10);
    SHOW(-1ul >> 60);
    SHOW(-7 / 2 * 10 + -7 % 2);
    SHOW(-16 >> 2);
    SHOW(1 << 31);
    SHOW((char)200 + (unsigned char)-1 + (_Bool)256);
    SHOW(1 ? -1 : 0u);

    SHOW('\377');
    SHOW('ab');
    SHOW('\e' + '\x41' + '\0');
    SHOW(L'é');
    SHOW(sizeof "é" "\u00e9");
    SHOW(sizeof(L"é" "x"));
    SHOW(sizeof u"😀");
    SHOW(U"😀"[0]);
    SHOW("\1234"[1]);

    SHOW(ZERO + ELEVEN);
    SHOW((enum small)-1 < 0);
    SHOW((enum flags)-1 < 0);
    SHOW(sizeof TOP + sizeof(enum tiny));
    SHOW(area);
    SHOW(read[0] + read[1] + read[2] + read[3]);
    SHOW(sizeof chosen);
    SHOW(_Alignof(long[3]) + _Alignof(struct { char c; short s; }));
    SHOW(_Generic(1u + 1L, int: 1, long: 2, default: 3));
    SHOW(_Generic("text", char *: 1, default: 2));
    SHOW(_Generic((char)1 + (char)1, char: 1, default: 2));
    puts(__func__);
}
