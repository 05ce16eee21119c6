// Reading numbers, sorting them, and glibc's random ones.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void parse(const char *text, int base) {
    char *end;
    errno = 0;
    long value = strtol(text, &end, base);
    printf("'%s' %d: %ld '%s' %d", text, base, value, end, errno == ERANGE);
    errno = 0;
    unsigned long natural = strtoul(text, NULL, base);
    printf(" %lu %d\n", natural, errno == ERANGE);
}

// Items are three bytes long, and only the first counts.
static int by_first_letter(const void *a, const void *b) {
    return *(const char *)a - *(const char *)b;
}

static void first_goodbye(void) { puts("registered first"); }
static void second_goodbye(void) { puts("registered second"); }

int main(void) {
    atexit(first_goodbye);
    atexit(second_goodbye);
    parse(" -12ab", 10);
    parse("+0x1fg", 0);
    parse("0xg", 16);
    parse("0778", 0);
    parse("Zz", 36);
    parse(" -", 10);
    parse("9223372036854775807", 10);
    parse("9223372036854775808", 10);
    parse("-9223372036854775808", 10);
    parse("-9223372036854775809", 10);
    parse("18446744073709551616", 10);
    printf("%d %ld %d %ld\n", atoi(" 42x"), atol("-5000000000"), abs(-3), labs(-5000000000));
    div_t small = div(-7, 2);
    ldiv_t large = ldiv(5000000001, -2);
    printf("%d %d %ld %ld\n", small.quot, small.rem, large.quot, large.rem);

    char items[][3] = {"c1", "a1", "b1", "c2", "a2", "e1", "a3"};
    qsort(items, 7, 3, by_first_letter);
    for (int i = 0; i < 7; i++)
        printf("%s ", items[i]);
    printf("%s ", (char *)bsearch("b", items, 7, 3, by_first_letter));
    printf("%d\n", bsearch("d", items, 7, 3, by_first_letter) == NULL);

    printf("%d\n", rand());
    unsigned seeds[] = {0, 7, 2147483647, 3000000000};
    for (int i = 0; i < 4; i++) {
        srand(seeds[i]);
        srand48(seeds[i]);
        printf("%d ", rand());
        for (int skipped = 0; skipped < 100; skipped++)
            rand();
        printf("%ld %ld ", random(), lrand48());
        printf("%ld %d\n", mrand48(), rand_r(&seeds[i]));
    }
}
