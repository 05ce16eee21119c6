// The numbers of glibc's `rand` and `random`.
//
// Each word of a sequence is the sum of those 31 and 3 places before it, and a number is a word
// without its lowest bit. A multiplicative generator makes the first 31 words from the seed.

#define LONG_LAG 31
#define SHORT_LAG 3
#define DISCARDED 310
#define MULTIPLIER 16807
#define MODULUS 2147483647

// The last words, as a ring in which the next replaces the oldest.
static long words[LONG_LAG];
static long oldest, recent;
static long is_seeded;

static long next_number(void) {
    long word = words[oldest] = (words[oldest] + words[recent]) & 0xffffffff;
    oldest = oldest == LONG_LAG - 1 ? 0 : oldest + 1;
    recent = recent == LONG_LAG - 1 ? 0 : recent + 1;
    return word >> 1;
}

void srandom(unsigned seed) {
    words[0] = seed ? (int)seed : 1;
    for (long i = 1; i < LONG_LAG; i++)
        words[i] = (MULTIPLIER * words[i - 1] % MODULUS + MODULUS) % MODULUS;
    oldest = SHORT_LAG;
    recent = 0;
    is_seeded = 1;
    for (long i = 0; i < DISCARDED; i++)
        next_number();
}

long random(void) {
    if (!is_seeded)
        srandom(1);
    return next_number();
}

void srand(unsigned seed) {
    srandom(seed);
}

int rand(void) {
    return random();
}
