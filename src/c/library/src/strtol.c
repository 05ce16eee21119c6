// Reading a number from a string.

#include <ctype.h>
#include <errno.h>
#include <limits.h>

int __digit_value(int c);

static unsigned long parse(const char *text, char **end, int base, int is_signed) {
    if (base < 0 || base == 1 || base > 36) {
        errno = EINVAL;
        return 0;
    }
    const char *next = text;
    while (isspace(*next))
        next++;
    int is_negative = *next == '-';
    if (*next == '-' || *next == '+')
        next++;
    if ((base == 0 || base == 16) && *next == '0' && tolower(next[1]) == 'x' && isxdigit(next[2])) {
        base = 16;
        next += 2;
    } else if (base == 0) {
        base = *next == '0' ? 8 : 10;
    }

    const char *digits = next;
    unsigned long largest = is_signed ? (unsigned long)LONG_MAX + is_negative : ULONG_MAX;
    unsigned long value = 0;
    int overflows = 0;
    for (int digit; (digit = __digit_value(*next)) < base; next++) {
        // The first test spares small numbers the division.
        overflows |= value > UINT_MAX && value > (largest - digit) / base;
        value = value * base + digit;
    }
    if (end)
        *end = (char *)(next == digits ? text : next);
    if (overflows) {
        errno = ERANGE;
        return largest;
    }
    return is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return parse(text, end, base, 1);
}

long long strtoll(const char *text, char **end, int base) {
    return parse(text, end, base, 1);
}

long strtoimax(const char *text, char **end, int base) {
    return parse(text, end, base, 1);
}

unsigned long strtoul(const char *text, char **end, int base) {
    return parse(text, end, base, 0);
}

unsigned long long strtoull(const char *text, char **end, int base) {
    return parse(text, end, base, 0);
}

unsigned long strtoumax(const char *text, char **end, int base) {
    return parse(text, end, base, 0);
}

int atoi(const char *text) { return strtol(text, 0, 10); }
long atol(const char *text) { return strtol(text, 0, 10); }
long long atoll(const char *text) { return strtol(text, 0, 10); }
