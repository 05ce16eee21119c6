// The linear congruential generators: the one of 48 bits that POSIX defines, and glibc's `rand_r`.

static unsigned long state;

static unsigned long next_state(void) {
    return state = (state * 0x5deece66d + 11) & 0xffffffffffff;
}

void srand48(long seed) {
    state = (seed & 0xffffffff) << 16 | 0x330e;
}

long lrand48(void) {
    return next_state() >> 17;
}

long mrand48(void) {
    return (int)(next_state() >> 16);
}

// Three steps give 11, 10 and 10 bits of the number.
int rand_r(unsigned *seed) {
    int number = 0;
    for (int step = 0; step < 3; step++) {
        *seed = *seed * 1103515245 + 12345;
        number = number << 10 | (*seed >> 16 & (step == 0 ? 2047 : 1023));
    }
    return number;
}
