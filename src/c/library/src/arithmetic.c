// Absolute values, quotients with remainders, and the lowest bit.

#include <stdlib.h>

int abs(int n) { return n < 0 ? -n : n; }
long labs(long n) { return n < 0 ? -n : n; }
long long llabs(long long n) { return labs(n); }
long imaxabs(long n) { return labs(n); }

div_t div(int a, int b) { return (div_t){a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }

int ffs(int bits) {
    for (int place = 0; place < 32; place++)
        if (bits >> place & 1)
            return place + 1;
    return 0;
}
