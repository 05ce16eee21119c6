// The printf family.
//
// A format is text and fields. A field is `%`, an argument's number with `$`, flags, a width, a
// precision, a length and a conversion, of which only the last is needed. It is written as
//
//     spaces, sign or 0x, zeros, digits or text, spaces
//
// No call here can start within another, so its state is in static scalars, which cost least.

#include <bits/stream.h>
#include <stdarg.h>

// Where the bytes go. A buffer gets only the first `capacity` of them, but all are counted.
static enum { TO_OUTPUT, TO_ERROR, TO_BUFFER } destination;
static char *buffer;
static size_t capacity, count;

// What remains of the format, and the arguments.
static const char *cursor;
static va_list first_argument, next_argument;

// The present field. A negative precision is none. `size` bytes of the argument count.
enum { LEFT = 1, ZEROS = 2, PLUS = 4, SPACE = 8, ALTERNATE = 16, GROUPED = 32 };
static long flags, width, precision, size;

static void put(int c) {
    if (destination == TO_OUTPUT)
        __mass_put(c);
    else if (destination == TO_ERROR)
        __mass_eprint("%c", c);
    else if (count < capacity)
        buffer[count] = c;
    count++;
}

static void repeat(int c, long times) {
    for (; times > 0; times--)
        put(c);
}

static void pad_before(long length) {
    if (width > length && !(flags & LEFT))
        repeat(' ', width - length);
}

static void pad_after(long length) {
    if (width > length && flags & LEFT)
        repeat(' ', width - length);
}

static void put_string(const char *text) {
    if (!text)
        text = precision < 0 || precision >= 6 ? "(null)" : "";
    long length = 0;
    while (length != precision && text[length])
        length++;
    pad_before(length);
    for (long i = 0; i < length; i++)
        put(text[i]);
    pad_after(length);
}

static long utf8_length(unsigned code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

static void put_utf8(unsigned code) {
    long length = utf8_length(code), shift = 6 * (length - 1);
    put(length == 1 ? code : 0xff00 >> length | code >> shift);
    while ((shift -= 6) >= 0)
        put(0x80 | (code >> shift & 0x3f));
}

static void put_character(unsigned code) {
    long length = size == sizeof(long) ? utf8_length(code) : 1;
    pad_before(length);
    if (length == 1)
        put(code);
    else
        put_utf8(code);
    pad_after(length);
}

static void put_wide_string(const wchar_t *text) {
    const wchar_t *end = text;
    long length = 0;
    size_t limit = precision < 0 ? -1 : precision;
    while (length < limit && *end && length + utf8_length(*end) <= limit)
        length += utf8_length(*end++);
    pad_before(length);
    for (; text < end; text++)
        put_utf8(*text);
    pad_after(length);
}

// The digits of the present number, the lowest first.
static long digits[64];

// Stores the digits of `value`, and yields how many they are. Zero has none.
static long store_digits(unsigned long value, int conversion) {
    long length = 0;
    if (conversion == 'u') {
        for (; value; value /= 10)
            digits[length++] = '0' + value % 10;
        return length;
    }
    long bits = conversion == 'b' ? 1 : conversion == 'o' ? 3 : 4;
    const char *names = conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    for (; value; value >>= bits)
        digits[length++] = names[value & ((1 << bits) - 1)];
    return length;
}

static void put_number(const char *prefix, unsigned long value, int conversion) {
    long digit_count = store_digits(value, conversion);
    long prefix_length = !prefix[0] ? 0 : !prefix[1] ? 1 : 2;
    long least_digits = precision < 0 ? 1 : precision;
    if (conversion == 'o' && flags & ALTERNATE && least_digits <= digit_count)
        least_digits = digit_count + 1;
    if ((flags & (ZEROS | LEFT)) == ZEROS && precision < 0 && least_digits < width - prefix_length)
        least_digits = width - prefix_length;
    long zeros = least_digits > digit_count ? least_digits - digit_count : 0;
    long length = prefix_length + zeros + digit_count;

    pad_before(length);
    for (long i = 0; i < prefix_length; i++)
        put(prefix[i]);
    repeat('0', zeros);
    while (digit_count > 0)
        put(digits[--digit_count]);
    pad_after(length);
}

static void put_signed(long argument) {
    long unused_bits = 64 - 8 * size;
    long value = argument << unused_bits >> unused_bits;
    const char *sign = value < 0 ? "-" : flags & PLUS ? "+" : flags & SPACE ? " " : "";
    put_number(sign, value < 0 ? -value : value, 'u');
}

static const char *prefix_for(int conversion) {
    return conversion == 'x' ? "0x" : conversion == 'X' ? "0X" : conversion == 'b' ? "0b" : "";
}

static void put_unsigned(long argument, int conversion) {
    unsigned long value = argument & -1UL >> (64 - 8 * size);
    put_number(flags & ALTERNATE && value ? prefix_for(conversion) : "", value, conversion);
}

static void put_pointer(long address) {
    if (address) {
        put_number("0x", address, 'x');
    } else {
        precision = -1;
        put_string("(nil)");
    }
}

static long parse_number(void) {
    long number = 0;
    for (; *cursor >= '0' && *cursor <= '9'; cursor++)
        number = 10 * number + *cursor - '0';
    return number;
}

// Yields the argument that a number and `$` choose, or NULL if the format has none here.
static va_list parse_choice(void) {
    const char *start = cursor;
    long number = parse_number();
    if (number > 0 && *cursor++ == '$')
        return first_argument + number - 1;
    cursor = start;
    return NULL;
}

// A width or a precision is a number, or `*` for an argument.
static long parse_amount(void) {
    if (*cursor != '*')
        return parse_number();
    cursor++;
    va_list chosen = parse_choice();
    return (int)(chosen ? *chosen : *next_argument++);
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

// Parses the flags, the width and the precision.
static void parse_layout(void) {
    for (; flag_of(*cursor); cursor++)
        flags |= flag_of(*cursor);
    width = parse_amount();
    if (width < 0) {
        flags |= LEFT;
        width = -width;
    }
    if (*cursor == '.') {
        cursor++;
        precision = parse_amount();
    }
}

// Parses any length, and yields the conversion that follows it.
static int parse_conversion(void) {
    for (size = sizeof(int);;) {
        int c = *cursor++;
        if (c == 'l' || c == 'z' || c == 'j' || c == 't' || c == 'L' || c == 'q')
            size = sizeof(long);
        else if (c == 'h')
            size = size == sizeof(short) ? sizeof(char) : sizeof(short);
        else
            return c;
    }
}

// Yields whether there is such a conversion. The argument is not read unless there is.
static int convert(int conversion, va_list argument) {
    switch (conversion) {
    case 'd': case 'i':
        put_signed(*argument);
        return 1;
    case 'u': case 'o': case 'x': case 'X': case 'b':
        put_unsigned(*argument, conversion);
        return 1;
    case 'c':
        put_character(*argument);
        return 1;
    case 's':
        if (size == sizeof(long) && *argument)
            put_wide_string((wchar_t *)*argument);
        else
            put_string((char *)*argument);
        return 1;
    case 'p':
        put_pointer(*argument);
        return 1;
    case 'n':
        for (long i = 0; i < size; i++)
            ((char *)*argument)[i] = count >> 8 * i;
        return 1;
    case 'a': case 'A': case 'e': case 'E': case 'f': case 'F': case 'g': case 'G':
        __mass_trap("`%%%c` prints floating point, which is not supported", conversion);
    }
    return 0;
}

// Writes the field whose `%` has just been passed. One that means nothing is text.
static void put_field(void) {
    const char *start = cursor;
    va_list chosen = NULL;
    flags = width = 0;
    precision = -1;
    // All that can come before the length is punctuation and digits.
    if (*cursor < 'A') {
        chosen = parse_choice();
        parse_layout();
    }
    int conversion = parse_conversion();
    if (convert(conversion, chosen ? chosen : next_argument)) {
        next_argument += !chosen;
        return;
    }
    put('%');
    if (conversion != '%')
        cursor = start;
}

// The length of a number in decimal, with any minus sign.
static long decimal_length(long value) {
    unsigned long magnitude = value < 0 ? -value : value;
    long length = 1 + (value < 0);
    for (unsigned long power = 10; power <= magnitude; power *= 10)
        length++;
    return length;
}

// The commonest fields are `%d` and `%ld` on standard output, which the host can write in one call.
// Yields whether the field was one of those.
static int put_plain_decimal(void) {
    long is_long = *cursor == 'l';
    if (destination != TO_OUTPUT || cursor[is_long] != 'd')
        return 0;
    cursor += is_long + 1;
    long argument = *next_argument++;
    long value = is_long ? argument : (int)argument;
    __mass_print("%d", value);
    count += decimal_length(value);
    return 1;
}

static int print(const char *format, va_list arguments) {
    cursor = format;
    first_argument = next_argument = arguments;
    count = 0;
    for (int c; (c = *cursor++);) {
        if (c != '%')
            put(c);
        else if (!put_plain_decimal())
            put_field();
    }
    return count;
}

int vfprintf(FILE *stream, const char *format, va_list list) {
    long kind = stream->kind;
    if (kind != STREAM_OUTPUT && kind != STREAM_ERROR)
        return __refuse(stream);
    destination = kind == STREAM_OUTPUT ? TO_OUTPUT : TO_ERROR;
    return print(format, list);
}

int vsnprintf(char *text, size_t room, const char *format, va_list list) {
    destination = TO_BUFFER;
    buffer = text;
    capacity = room ? room - 1 : 0;
    print(format, list);
    if (room)
        text[count < capacity ? count : capacity] = 0;
    return count;
}

int vprintf(const char *format, va_list list) {
    return vfprintf(stdout, format, list);
}

int vsprintf(char *text, const char *format, va_list list) {
    return vsnprintf(text, -1, format, list);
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

int sprintf(char *text, const char *format, ...) {
    return vsprintf(text, format, __arguments_after(format));
}

int snprintf(char *text, size_t room, const char *format, ...) {
    return vsnprintf(text, room, format, __arguments_after(format));
}
