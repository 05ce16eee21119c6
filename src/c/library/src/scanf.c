// The scanf family. It looks one byte ahead, and gives that byte back when it does not fit.
//
// No call here can start within another, so its state is in static scalars, which cost least.

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

int __digit_value(int c);

// Where the bytes come from: `source`, or `source_text` if that is NULL.
static FILE *source;
static const unsigned char *source_text;
// How many bytes the call has taken, and how many more the present field may take.
static long count, room;

enum outcome { MATCHED, MISMATCHED, ENDED };

static int take(void) {
    if (room == 0)
        return EOF;
    int c = source ? fgetc(source) : source_text[count] ? source_text[count] : EOF;
    if (c != EOF) {
        count++;
        room--;
    }
    return c;
}

static void give_back(int c) {
    if (c == EOF)
        return;
    count--;
    room++;
    if (source)
        ungetc(c, source);
}

static void skip_spaces(void) {
    int c;
    while (isspace(c = take()))
        ;
    give_back(c);
}

static enum outcome match(int wanted) {
    int c = take();
    if (c == wanted)
        return MATCHED;
    give_back(c);
    return c == EOF ? ENDED : MISMATCHED;
}

static void store(void *target, long size, long value) {
    if (!target)
        return;
    switch (size) {
    case sizeof(char): *(char *)target = value; break;
    case sizeof(short): *(short *)target = value; break;
    case sizeof(int): *(int *)target = value; break;
    default: *(long *)target = value;
    }
}

// With a base of 0, the number's prefix chooses one. A number that is too large becomes the
// largest, as with `strtol`.
static enum outcome scan_number(int base, int is_signed, void *target, long size) {
    int c = take();
    if (c == EOF)
        return ENDED;
    int is_negative = c == '-';
    if (c == '-' || c == '+')
        c = take();

    int has_digits = c == '0';
    if (c == '0' && (base == 0 || base == 16)) {
        c = take();
        base = tolower(c) == 'x' || base == 16 ? 16 : 8;
        if (tolower(c) == 'x')
            c = take();
    } else if (base == 0) {
        base = 10;
    }

    unsigned long largest = is_signed ? (unsigned long)LONG_MAX + is_negative : ULONG_MAX;
    unsigned long value = 0;
    int overflows = 0;
    for (int digit; (digit = __digit_value(c)) < base; c = take()) {
        overflows |= value > UINT_MAX && value > (largest - digit) / base;
        value = value * base + digit;
        has_digits = 1;
    }
    give_back(c);
    if (!has_digits)
        return MISMATCHED;
    store(target, size, overflows ? largest : is_negative ? -value : value);
    return MATCHED;
}

// A set is the text after `[`. A `]` that comes first is a member, and does not end it.
static const char *end_of_set(const char *set) {
    set += *set == '^';
    set += *set == ']';
    while (*set && *set != ']')
        set++;
    return set;
}

static int is_in_set(int c, const char *set) {
    int is_inverted = *set == '^';
    const unsigned char *first = (const unsigned char *)set + is_inverted;
    const unsigned char *end = (const unsigned char *)end_of_set(set);
    for (const unsigned char *p = first; p < end; p++) {
        int is_range = *p == '-' && p > first && p + 1 < end && p[-1] <= p[1];
        if (is_range ? c >= p[-1] && c <= p[1] : c == *p)
            return !is_inverted;
    }
    return is_inverted;
}

// Scans for `%c`, `%s` or `%[`, whichever is at `conversion`. With `l`, the text is wide.
static enum outcome scan_text(const char *conversion, char *target, long size) {
    long unit = size == sizeof(long) ? sizeof(wchar_t) : sizeof(char);
    long length = 0;
    int c;
    for (; (c = take()) != EOF; length++) {
        if (*conversion == 's' ? isspace(c) : *conversion == '[' && !is_in_set(c, conversion + 1))
            break;
        if (target)
            store(target + unit * length, unit, c);
    }
    give_back(c);
    if (length == 0)
        return c == EOF ? ENDED : MISMATCHED;
    if (target && *conversion != 'c')
        store(target + unit * length, unit, 0);
    return MATCHED;
}

static enum outcome convert(const char *conversion, void *target, long size) {
    switch (*conversion) {
    case 'd': return scan_number(10, 1, target, size);
    case 'i': return scan_number(0, 1, target, size);
    case 'u': return scan_number(10, 0, target, size);
    case 'o': return scan_number(8, 0, target, size);
    case 'x': case 'X': return scan_number(16, 0, target, size);
    case 'p': return scan_number(16, 0, target, sizeof(void *));
    case 'c': case 's': case '[': return scan_text(conversion, target, size);
    case '%': return match('%');
    case 'n':
        store(target, size, count);
        return MATCHED;
    case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
        __mass_trap("`%%%c` reads floating point, which is not supported", *conversion);
    case 'm': case '$':
        __mass_trap("`%c` in a format of `scanf` is not supported", *conversion);
    }
    return MISMATCHED;
}

struct field {
    int is_skipped;
    long width, size;
};

// Parses all between `%` and the conversion, and yields the place of that.
static const char *parse_field(const char *format, struct field *field) {
    field->is_skipped = *format == '*';
    format += field->is_skipped;
    for (field->width = 0; isdigit(*format); format++)
        field->width = 10 * field->width + *format - '0';
    for (field->size = sizeof(int);; format++) {
        switch (*format) {
        case 'h':
            field->size = field->size == sizeof(short) ? sizeof(char) : sizeof(short);
            break;
        case 'l': case 'L': case 'q': case 'j': case 'z': case 't':
            field->size = sizeof(long);
            break;
        default:
            return format;
        }
    }
}

static int scan(FILE *stream, const char *text, const char *format, va_list targets) {
    source = stream;
    source_text = (const unsigned char *)text;
    count = 0;
    int assigned = 0;
    enum outcome outcome = MATCHED;
    for (; outcome == MATCHED && *format; format += *format != 0) {
        room = LONG_MAX;
        if (isspace(*format)) {
            skip_spaces();
        } else if (*format != '%') {
            outcome = match((unsigned char)*format);
        } else {
            struct field field;
            format = parse_field(format + 1, &field);
            if (*format != 'c' && *format != '[' && *format != 'n')
                skip_spaces();
            room = field.width ? field.width : *format == 'c' ? 1 : LONG_MAX;
            void *target = field.is_skipped || *format == '%' ? NULL : va_arg(targets, void *);
            outcome = convert(format, target, field.size);
            assigned += outcome == MATCHED && target && *format != 'n';
            if (*format == '[')
                format = end_of_set(format + 1);
        }
    }
    return outcome == ENDED && assigned == 0 ? EOF : assigned;
}

int scanf(const char *format, ...) {
    return scan(stdin, NULL, format, __arguments_after(format));
}

int fscanf(FILE *stream, const char *format, ...) {
    return scan(stream, NULL, format, __arguments_after(format));
}

int sscanf(const char *text, const char *format, ...) {
    return scan(NULL, text, format, __arguments_after(format));
}
