// Reading bytes and lines from a stream.

#include <bits/stream.h>

#define INPUT __streams[0]

static int read_pushed_back(FILE *stream) {
    return stream->pushed_back[--stream->pushed_back_count];
}

// Standard input is reached by its fixed address, which costs less than a pointer. All other cases
// are behind one call, so that this stays small enough for loops to inline.
int fgetc(FILE *stream) {
    if (stream == &INPUT && INPUT.kind == STREAM_INPUT && !INPUT.pushed_back_count) {
        long c = __mass_get();
        if (c == EOF)
            INPUT.is_at_end = 1;
        else
            INPUT.position++;
        return c;
    }
    __reader *read = stream->pushed_back_count ? read_pushed_back : stream->read;
    return (read ? read : __refuse)(stream);
}

int getc(FILE *stream) {
    return fgetc(stream);
}

int getchar(void) {
    return fgetc(stdin);
}

int ungetc(int c, FILE *stream) {
    if (c == EOF || stream->pushed_back_count == MAX_PUSHED_BACK)
        return EOF;
    stream->is_at_end = 0;
    return stream->pushed_back[stream->pushed_back_count++] = c;
}

char *fgets(char *line, int size, FILE *stream) {
    long length = 0;
    int c = 0;
    while (length < size - 1L && c != '\n' && (c = fgetc(stream)) != EOF)
        line[length++] = c;
    if (size <= 0 || (length == 0 && c == EOF))
        return NULL;
    line[length] = 0;
    return line;
}

char *gets(char *line) {
    long length = 0;
    int c;
    while ((c = getchar()) != EOF && c != '\n')
        line[length++] = c;
    if (length == 0 && c == EOF)
        return NULL;
    line[length] = 0;
    return line;
}

size_t fread(void *items, size_t size, size_t count, FILE *stream) {
    char *bytes = items;
    for (size_t done = 0; done < size * count; done++) {
        int c = fgetc(stream);
        if (c == EOF)
            return done / size;
        bytes[done] = c;
    }
    return size ? count : 0;
}

// A terminal gives one line or one key at a time. Anything else fills the buffer.
ssize_t read(int descriptor, void *buffer, size_t size) {
    FILE *stream = __stream_of(descriptor);
    if (!stream)
        return -1;
    int gives_lines = stream->kind == STREAM_INPUT && __mass_tty(0);
    char *bytes = buffer;
    size_t done = 0;
    int c;
    clearerr(stream);
    while (done < size && (c = fgetc(stream)) != EOF) {
        bytes[done++] = c;
        if (gives_lines ? c == '\n' : stream->kind == STREAM_KEYS && !stream->pushed_back_count)
            break;
    }
    return done == 0 && stream->has_error ? -1 : done;
}
