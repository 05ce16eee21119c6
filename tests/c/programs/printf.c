// Every part of a field of `printf`, and what each member of its family yields.
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    const char *formats[] = {"%d",   "%5d",  "%-5d",  "%05d", "%+d",   "% d",    "%+05d", "%.3d",
                             "%.0d", "%6.3d", "%06.3d", "%-06d", "%i",   "%u",     "%x",    "%#x",
                             "%#X",  "%#06x", "%o",    "%#o",  "%#.0o", "%#5.3o", "%hd",   "%hhd",
                             "%hu",  "%hhx"};
    const int values[] = {0, 7, -7, 200, 70000, INT_MIN};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        printf("%-7s", formats[i]);
        for (size_t j = 0; j < sizeof values / sizeof *values; j++) {
            putchar('|');
            printf(formats[i], values[j]);
        }
        puts("|");
    }
    printf("%ld %lld %lu %llx %lo\n", LONG_MIN, LLONG_MAX, ULONG_MAX, -2LL, -1L);
    printf("%zu %td %jd %" PRIu64 " %" PRId8 "\n", sizeof(long), -1L, -2L, UINT64_MAX, INT8_MIN);
    printf("[%s] [%6s] [%-6s] [%.2s] [%6.2s] [%.0s]\n", "abc", "abc", "abc", "abc", "abc", "abc");
    printf("[%*d] [%*d] [%.*d] [%.*s] [%*.*s]\n", 4, 1, -4, 2, 3, 3, -1, "all", 4, 2, "cut");
    printf("[%c] [%3c] [%-3c] [%c] [%%]\n", 'a', 'b', 'c', 256 + 'd');
    printf("[%s] [%.3s] [%p] [%8p]\n", (char *)0, (char *)0, (void *)0, (void *)0x1f);
    printf("%2$s %1$d %2$s %1$*3$d\n", 1, "two", 3);
    printf("[%ls] [%5ls] [%.2ls] [%lc] [%y]\n", L"wide", L"ab", L"abc", L'w');

    int count = 0;
    char small[2] = {1, 1};
    printf("abc%nde%hhn\n", &count, small);
    printf("%d %d %d\n", count, small[0], small[1]);

    char text[16] = "untouched";
    printf("%d %s\n", snprintf(text, 0, "%d", 12345), text);
    printf("%d [%s]\n", snprintf(text, 1, "%d", 12345), text);
    printf("%d %s\n", snprintf(text, 4, "%d", 12345), text);
    printf("%d %s\n", sprintf(text, "%s-%c", "a", 'b'), text);
    printf("%d\n", fprintf(stdout, "%8s", "count "));
    printf(" %d\n", printf("%d %d %d %d %ld", 0, 9, 10, -100, LONG_MIN));
    printf("%d\n", fprintf(stdin, "nothing"));
    char *made;
    count = asprintf(&made, "%03d|%s", 5, "heap");
    printf("%d %s\n", count, made);
}
