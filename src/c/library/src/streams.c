// The table of streams, and their flags. No stream has a buffer, because the host has them.

#include <bits/stream.h>
#include <errno.h>

FILE __streams[FOPEN_MAX] = {{STREAM_INPUT}, {STREAM_OUTPUT}, {STREAM_ERROR}};
FILE *stdin = &__streams[0];
FILE *stdout = &__streams[1];
FILE *stderr = &__streams[2];

FILE *__stream_of(int descriptor) {
    if (descriptor >= 0 && descriptor < FOPEN_MAX && __streams[descriptor].kind != STREAM_CLOSED)
        return &__streams[descriptor];
    errno = EBADF;
    return NULL;
}

int __refuse(FILE *stream) {
    stream->has_error = 1;
    errno = EBADF;
    return EOF;
}

FILE *fdopen(int descriptor, const char *mode) {
    return __stream_of(descriptor);
}

int fileno(FILE *stream) {
    return stream - __streams;
}

int feof(FILE *stream) {
    return stream->is_at_end;
}

int ferror(FILE *stream) {
    return stream->has_error;
}

void clearerr(FILE *stream) {
    stream->is_at_end = stream->has_error = 0;
}

// The host shows output before every wait, and many times a second in between.
int fflush(FILE *stream) {
    return 0;
}

int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
    return 0;
}

void setbuf(FILE *stream, char *buffer) {}
