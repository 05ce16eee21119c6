// The conversions of `scanf`, where each stops, and how many it counts.
#include <stdio.h>

static void scan_longs(const char *text, const char *format) {
    long a = -1, b = -1;
    int count = sscanf(text, format, &a, &b);
    printf("'%s' '%s': %d %ld %ld\n", text, format, count, a, b);
}

static void scan_strings(const char *text, const char *format) {
    char a[16] = "......", b[16] = "......";
    int count = sscanf(text, format, a, b);
    printf("'%s' '%s': %d '%s' '%s'\n", text, format, count, a, b);
}

int main(void) {
    scan_longs(" 12 -34", "%ld%ld");
    scan_longs("12345", "%2ld%ld");
    scan_longs("0x1F 017", "%li%li");
    scan_longs("0x1F ff", "%lx%lX");
    scan_longs("0 +9", "%li%li");
    scan_longs("178", "%lo%ld");
    scan_longs("1,2", "%ld,%ld");
    scan_longs("1 ,2", "%ld,%ld");
    scan_longs("1 2 3", "%*d%ld%ld");
    scan_longs("50 % 3", "%ld%%%ld");
    scan_longs("  42 ", "%ld%ln");
    scan_longs("99999999999999999999 -99999999999999999999", "%ld%ld");
    scan_longs("-2 -99999999999999999999", "%lu%lu");
    scan_longs("", "%ld");
    scan_longs("   ", "%ld");
    scan_longs("-", "%ld");
    scan_longs("x", "%ld");
    scan_longs("", "x");
    scan_strings("  one two", "%s%s");
    scan_strings("abcdef", "%2s%3c");
    scan_strings("a b", "%c%c");
    scan_strings("a b", "%c %c");
    scan_strings("key=a value", "%[a-z]=%[^\t]");
    scan_strings("]-]x", "%[]-]%[^]]");
    scan_strings("123", "%[a-z]");

    signed char bytes[2] = {0, 0};
    short halves[2] = {0, 0};
    int words[2] = {0, 0};
    sscanf("-1 -1 -1", "%hhd %hd %d", bytes, halves, words);
    printf("%d %d %d %d %d %d\n", bytes[0], bytes[1], halves[0], halves[1], words[0], words[1]);
    int wide[4] = {-1, -1, -1, -1};
    sscanf("ab c", "%ls %lc", wide, wide + 3);
    printf("%d %d %d %d\n", wide[0], wide[1], wide[2], wide[3]);

    int number, sum = 0;
    while (scanf("%d", &number) == 1)
        sum += number;
    printf("%d, then %c\n", sum, getchar());
    char word[8];
    printf("%d %s\n", fscanf(stdin, "%7s", word), word);
    printf("%d\n", scanf("%d", &number));
}
