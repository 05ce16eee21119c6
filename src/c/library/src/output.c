// Writing bytes to a stream.

#include <bits/stream.h>

int fputc(int c, FILE *stream) {
    if (stream->kind == STREAM_OUTPUT)
        __mass_put(c);
    else if (stream->kind == STREAM_ERROR)
        __mass_eprint("%c", c);
    else
        return __refuse(stream);
    return c & 255;
}

int putc(int c, FILE *stream) {
    return fputc(c, stream);
}

int fputs(const char *text, FILE *stream) {
    for (; *text; text++)
        if (fputc(*text, stream) == EOF)
            return EOF;
    return 1;
}

size_t fwrite(const void *items, size_t size, size_t count, FILE *stream) {
    const char *bytes = items;
    for (size_t done = 0; done < size * count; done++)
        if (fputc(bytes[done], stream) == EOF)
            return done / size;
    return size ? count : 0;
}

ssize_t write(int descriptor, const void *bytes, size_t size) {
    FILE *stream = __stream_of(descriptor);
    return stream && fwrite(bytes, 1, size, stream) == size ? size : -1;
}
