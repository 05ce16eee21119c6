/* The extensions of GNU C, and things we lack in code that cannot run. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

#define LARGER(a, b) ({ typeof(a) left = (a), right = (b); left > right ? left : right; })

static double unused_ratio = 1.5;
static double unused_half(double x) { return x / 2 + unused_ratio; }
static int unused_sum(int count, ...) { return count; }

static __inline__ int __attribute__((unused)) kind(unsigned long c) {
    switch (c) {
    case '0' ... '9': return 1;
    case 'a' ... 'z': return 2;
    case -2: return 3;
    default: return 0;
    }
}

int main(void) {
    int calls = 0;
    double never_read;
    char text[] = "abcdef";
    void *bytes = text;

    SHOW(LARGER(++calls, -1) + calls);
    SHOW(++calls ?: 9);
    SHOW(calls - 2 ?: 9);
    SHOW(kind('5') * 100 + kind('z') * 10 + kind(-2) + kind('A'));
    SHOW(*(char *)(bytes + 2) + sizeof(void));
    SHOW(__builtin_expect(calls, 0));
    SHOW(__builtin_popcount(-calls) + __builtin_popcountl(-calls));
    SHOW(__builtin_clz(calls) * 100 + __builtin_clzll(calls));
    SHOW(__builtin_ctz(calls * 8));
    SHOW(__builtin_strlen(text));
    SHOW(__extension__ sizeof never_read + sizeof(1.0f * 2));
    SHOW(({ int n = 0; again: if (++n < 4) goto again; n; }));

    int *taken = __builtin_alloca(2 * sizeof *taken);
    taken[1] = 6;
    SHOW(taken[1]);
}
