// The printf family.
//
// A format is text and fields. A field is `%`, an argument's number with `$`, flags, a width, a
// precision, a length and a conversion, of which only the last is needed. It is written as
//
//     spaces, sign or 0x, zeros, digits or text, spaces

#include <bits/stream.h>
#include <stdarg.h>

// Where the bytes go: to `stream`, or if that is NULL, the first `capacity` of them to `buffer`.
struct output {
    FILE *stream;
    char *buffer;
    size_t capacity, count;
};

struct arguments {
    va_list first, next;
};

enum { LEFT = 1, ZEROS = 2, PLUS = 4, SPACE = 8, ALTERNATE = 16, GROUPED = 32 };

struct field {
    long flags, width;
    // It is negative if there is none.
    long precision;
    // How many bytes of the argument count.
    long size;
};

static void put(struct output *out, int c) {
    if (!out->stream) {
        if (out->count < out->capacity)
            out->buffer[out->count] = c;
    } else if (out->stream->kind == STREAM_OUTPUT) {
        __mass_put(c);
    } else {
        __mass_eprint("%c", c);
    }
    out->count++;
}

static void repeat(struct output *out, int c, long count) {
    for (; count > 0; count--)
        put(out, c);
}

static void put_padded(struct output *out, const struct field *field, const char *prefix,
                       long zeros, const char *text, long length) {
    long padding = field->width - zeros - length;
    for (const char *p = prefix; *p; p++)
        padding--;
    if (!(field->flags & LEFT))
        repeat(out, ' ', padding);
    for (; *prefix; prefix++)
        put(out, *prefix);
    repeat(out, '0', zeros);
    for (long i = 0; i < length; i++)
        put(out, text[i]);
    if (field->flags & LEFT)
        repeat(out, ' ', padding);
}

static void put_string(struct output *out, const struct field *field, const char *text) {
    if (!text)
        text = field->precision < 0 || field->precision >= 6 ? "(null)" : "";
    long length = 0;
    while (length != field->precision && text[length])
        length++;
    put_padded(out, field, "", 0, text, length);
}

// Stores a wide character as UTF-8, and yields its length.
static long encode(char *to, unsigned code) {
    long length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (long i = length - 1; i > 0; i--, code >>= 6)
        to[i] = 0x80 | (code & 0x3f);
    to[0] = length == 1 ? code : 0xff00 >> length | code;
    return length;
}

static void put_character(struct output *out, const struct field *field, unsigned code) {
    char bytes[4] = {code};
    put_padded(out, field, "", 0, bytes, field->size == sizeof(long) ? encode(bytes, code) : 1);
}

static void put_wide_string(struct output *out, const struct field *field, const wchar_t *text) {
    char bytes[4];
    long count = 0, length = 0;
    for (; length != field->precision && text[count]; count++) {
        long longer = length + encode(bytes, text[count]);
        if (field->precision >= 0 && longer > field->precision)
            break;
        length = longer;
    }
    repeat(out, ' ', field->flags & LEFT ? 0 : field->width - length);
    for (long i = 0; i < count; i++)
        put_character(out, &(struct field){.size = sizeof(long)}, text[i]);
    repeat(out, ' ', field->flags & LEFT ? field->width - length : 0);
}

// Stores the digits of `value` so that they end at `end`, and yields their start. Zero has none.
static char *digits_of(unsigned long value, int conversion, char *end) {
    long bits = conversion == 'b' ? 1 : conversion == 'o' ? 3 : 4;
    const char *digits = conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    if (conversion == 'u') {
        for (; value; value /= 10)
            *--end = '0' + value % 10;
    } else {
        for (; value; value >>= bits)
            *--end = digits[value & ((1 << bits) - 1)];
    }
    return end;
}

static void put_number(struct output *out, const struct field *field, const char *prefix,
                       unsigned long value, int conversion) {
    char buffer[64];
    char *end = buffer + sizeof buffer;
    char *digits = digits_of(value, conversion, end);
    long length = end - digits;

    long wanted = field->precision < 0 ? 1 : field->precision;
    if (conversion == 'o' && field->flags & ALTERNATE && wanted <= length)
        wanted = length + 1;
    if ((field->flags & (ZEROS | LEFT)) == ZEROS && field->precision < 0) {
        long room = field->width - (!prefix[0] ? 0 : !prefix[1] ? 1 : 2);
        wanted = room > wanted ? room : wanted;
    }
    put_padded(out, field, prefix, wanted > length ? wanted - length : 0, digits, length);
}

static void put_signed(struct output *out, const struct field *field, long argument) {
    long unused_bits = 64 - 8 * field->size;
    long value = argument << unused_bits >> unused_bits;
    const char *sign = field->flags & PLUS ? "+" : field->flags & SPACE ? " " : "";
    put_number(out, field, value < 0 ? "-" : sign, value < 0 ? -value : value, 'u');
}

static void put_unsigned(struct output *out, const struct field *field, long argument,
                         int conversion) {
    unsigned long value = argument & -1UL >> (64 - 8 * field->size);
    const char *prefix = "";
    if (field->flags & ALTERNATE && value)
        prefix = conversion == 'x' ? "0x" : conversion == 'X' ? "0X" : conversion == 'b' ? "0b" : "";
    put_number(out, field, prefix, value, conversion);
}

static long parse_number(const char **format) {
    long number = 0;
    for (; **format >= '0' && **format <= '9'; ++*format)
        number = 10 * number + **format - '0';
    return number;
}

// Yields the argument that a number and `$` choose, or NULL if the format has none here.
static va_list parse_choice(const char **format, struct arguments *arguments) {
    const char *start = *format;
    long number = parse_number(format);
    if (number > 0 && *(*format)++ == '$')
        return arguments->first + number - 1;
    *format = start;
    return NULL;
}

// A width or a precision is a number, or `*` for an argument.
static long parse_amount(const char **format, struct arguments *arguments) {
    if (**format != '*')
        return parse_number(format);
    ++*format;
    va_list chosen = parse_choice(format, arguments);
    return (int)(chosen ? *chosen : *arguments->next++);
}

static long flag_of(int c) {
    switch (c) {
    case '-': return LEFT;
    case '0': return ZEROS;
    case '+': return PLUS;
    case ' ': return SPACE;
    case '#': return ALTERNATE;
    case '\'': return GROUPED;
    default: return 0;
    }
}

// Parses all from the flags to the length, and yields the place of the conversion.
static const char *parse_field(const char *format, struct arguments *arguments,
                               struct field *field) {
    for (; flag_of(*format); format++)
        field->flags |= flag_of(*format);
    field->width = parse_amount(&format, arguments);
    if (field->width < 0) {
        field->flags |= LEFT;
        field->width = -field->width;
    }
    if (*format == '.') {
        format++;
        field->precision = parse_amount(&format, arguments);
    }
    for (;; format++) {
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

// Yields whether there is such a conversion. The argument is not read unless there is.
static int convert(struct output *out, const struct field *field, int conversion, long *argument) {
    switch (conversion) {
    case 'd': case 'i':
        put_signed(out, field, *argument);
        return 1;
    case 'u': case 'o': case 'x': case 'X': case 'b':
        put_unsigned(out, field, *argument, conversion);
        return 1;
    case 'c':
        put_character(out, field, *argument);
        return 1;
    case 's':
        if (field->size == sizeof(long) && *argument)
            put_wide_string(out, field, (wchar_t *)*argument);
        else
            put_string(out, field, (char *)*argument);
        return 1;
    case 'p':
        if (*argument)
            put_number(out, field, "0x", *argument, 'x');
        else
            put_padded(out, field, "", 0, "(nil)", 5);
        return 1;
    case 'n':
        for (long i = 0; i < field->size; i++)
            ((char *)*argument)[i] = out->count >> 8 * i;
        return 1;
    case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
        __mass_trap("`%%%c` prints floating point, which is not supported", conversion);
    }
    return 0;
}

// Writes the field that starts at `percent`, and yields its end. One that means nothing is text.
static const char *put_field(struct output *out, const char *percent, struct arguments *arguments) {
    const char *format = percent + 1;
    struct field field = {0, 0, -1, sizeof(int)};
    va_list chosen = NULL;
    // The commonest fields have nothing to parse.
    if (*format != 'd' && *format != 's' && *format != 'c') {
        chosen = parse_choice(&format, arguments);
        format = parse_field(format, arguments, &field);
    }
    if (convert(out, &field, *format, chosen ? chosen : arguments->next)) {
        arguments->next += !chosen;
        return format + 1;
    }
    put(out, '%');
    return *format == '%' ? format + 1 : percent + 1;
}

static int print(struct output *out, const char *format, va_list list) {
    struct arguments arguments = {list, list};
    while (*format) {
        if (*format == '%')
            format = put_field(out, format, &arguments);
        else
            put(out, *format++);
    }
    return out->count;
}

int vfprintf(FILE *stream, const char *format, va_list list) {
    if (stream->kind != STREAM_OUTPUT && stream->kind != STREAM_ERROR)
        return __refuse(stream);
    struct output out = {stream, NULL, 0, 0};
    return print(&out, format, list);
}

int vsnprintf(char *buffer, size_t size, const char *format, va_list list) {
    struct output out = {NULL, buffer, size ? size - 1 : 0, 0};
    int length = print(&out, format, list);
    if (size)
        buffer[out.count < out.capacity ? out.count : out.capacity] = 0;
    return length;
}

int vprintf(const char *format, va_list list) {
    return vfprintf(stdout, format, list);
}

int vsprintf(char *buffer, const char *format, va_list list) {
    return vsnprintf(buffer, -1, format, list);
}

int printf(const char *format, ...) {
    return vfprintf(stdout, format, __arguments_after(format));
}

int fprintf(FILE *stream, const char *format, ...) {
    return vfprintf(stream, format, __arguments_after(format));
}

int dprintf(int descriptor, const char *format, ...) {
    FILE *stream = __stream_of(descriptor);
    return stream ? vfprintf(stream, format, __arguments_after(format)) : -1;
}

int sprintf(char *buffer, const char *format, ...) {
    return vsprintf(buffer, format, __arguments_after(format));
}

int snprintf(char *buffer, size_t size, const char *format, ...) {
    return vsnprintf(buffer, size, format, __arguments_after(format));
}
