// Opening, seeking and closing. A program can read only the files that its arguments name.
//
// The host has one file open at a time and reads it only forwards. A stream reads straight from the
// host for as long as that will do, so a file of any size can be read from start to end. When
// another file is opened, the rest of this one is loaded into the heap. A seek loads all of it.
//
// Standard input cannot be opened again. `ftell` loads the rest of it, so that a program can come
// back to any place that it has asked about.

#include <bits/stream.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

static int fail(int reason) {
    errno = reason;
    return -1;
}

static int is_argument(long index, const char *name) {
    for (long i = 0; __mass_arg(index, i) == (unsigned char)name[i]; i++)
        if (!name[i])
            return 1;
    return 0;
}

static int read_file(FILE *stream) {
    long c = EOF, position = stream->position;
    if (stream->kind == STREAM_HOST_FILE)
        c = __mass_read();
    else if (position < stream->size)
        c = stream->loaded[position - stream->first_loaded];
    if (c == EOF)
        stream->is_at_end = 1;
    else
        stream->position = position + 1;
    return c;
}

static void load_rest(FILE *stream) {
    long length = 0, capacity = 0, is_input = stream->kind == STREAM_INPUT;
    for (long c; (c = is_input ? __mass_get() : __mass_read()) != EOF; length++) {
        if (length == capacity) {
            capacity += capacity / 4 + BUFSIZ;
            stream->loaded = realloc(stream->loaded, capacity);
            if (!stream->loaded)
                __mass_trap("the file with descriptor %d does not fit in the heap", fileno(stream));
        }
        stream->loaded[length] = c;
    }
    stream->kind = STREAM_LOADED_FILE;
    stream->first_loaded = stream->position;
    stream->size = stream->position + length;
}

// Makes `stream` the host's file, at its start. The stream must be closed.
static int open_on_host(FILE *stream, long argument) {
    for (FILE *other = __streams; other < __streams + FOPEN_MAX; other++)
        if (other->kind == STREAM_HOST_FILE)
            load_rest(other);
    if (!__mass_open(argument))
        return fail(ENOENT);
    stream->kind = STREAM_HOST_FILE;
    stream->read = read_file;
    stream->argument = argument;
    return 0;
}

static int open_named(FILE *stream, const char *name, int is_for_writing) {
    for (long argument = 0; argument < __mass_argc() && !is_for_writing; argument++)
        if (is_argument(argument, name))
            return open_on_host(stream, argument);
    return fail(EACCES);
}

static int writes(const char *mode) {
    return mode[0] != 'r' || mode[1] == '+' || (mode[1] && mode[2] == '+');
}

int open(const char *name, int flags, ...) {
    for (int descriptor = 0; descriptor < FOPEN_MAX; descriptor++) {
        FILE *stream = &__streams[descriptor];
        if (stream->kind == STREAM_CLOSED)
            return open_named(stream, name, flags & O_ACCMODE) < 0 ? -1 : descriptor;
    }
    return fail(EMFILE);
}

FILE *fopen(const char *name, const char *mode) {
    int descriptor = open(name, writes(mode) ? O_WRONLY : O_RDONLY);
    return descriptor < 0 ? NULL : &__streams[descriptor];
}

// Without a name only the mode would change, and text is the same as binary.
FILE *freopen(const char *name, const char *mode, FILE *stream) {
    if (!name)
        return stream;
    fclose(stream);
    return open_named(stream, name, writes(mode)) < 0 ? NULL : stream;
}

int fclose(FILE *stream) {
    if (stream->kind == STREAM_CLOSED)
        return fail(EBADF);
    free(stream->loaded);
    *stream = (FILE){STREAM_CLOSED};
    return 0;
}

int close(int descriptor) {
    FILE *stream = __stream_of(descriptor);
    return stream ? fclose(stream) : -1;
}

static long position_of(FILE *stream) {
    if (stream->kind != STREAM_HOST_FILE && stream->kind != STREAM_LOADED_FILE)
        return fail(ESPIPE);
    return stream->position - stream->pushed_back_count;
}

long ftell(FILE *stream) {
    if (stream->kind == STREAM_INPUT && !__mass_tty(0)) {
        load_rest(stream);
        stream->read = read_file;
        stream->argument = -1;
    }
    return position_of(stream);
}

static int load_all(FILE *stream) {
    if (stream->kind == STREAM_LOADED_FILE && (stream->first_loaded == 0 || stream->argument < 0))
        return 0;
    long argument = stream->argument, position = position_of(stream);
    fclose(stream);
    if (open_on_host(stream, argument) < 0)
        return -1;
    load_rest(stream);
    stream->position = position;
    return 0;
}

int fseek(FILE *stream, long offset, int origin) {
    if (position_of(stream) < 0 || load_all(stream) < 0)
        return -1;
    offset += origin == SEEK_CUR ? position_of(stream) : origin == SEEK_END ? stream->size : 0;
    if (offset < 0 || origin < SEEK_SET || origin > SEEK_END)
        return fail(EINVAL);
    if (offset < stream->first_loaded)
        return fail(ESPIPE);
    stream->position = offset;
    stream->pushed_back_count = stream->is_at_end = 0;
    return 0;
}

off_t lseek(int descriptor, off_t offset, int origin) {
    FILE *stream = __stream_of(descriptor);
    return stream && fseek(stream, offset, origin) == 0 ? ftell(stream) : -1;
}

void rewind(FILE *stream) {
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}

int fgetpos(FILE *stream, fpos_t *position) {
    *position = ftell(stream);
    return *position < 0 ? -1 : 0;
}

int fsetpos(FILE *stream, const fpos_t *position) {
    return fseek(stream, *position, SEEK_SET);
}
