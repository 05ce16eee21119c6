// What the library's own files know of a stream. Its file descriptor is its index in `__streams`.
// Fields are longs, which cost the machine least.
#ifndef _BITS_STREAM_H
#define _BITS_STREAM_H

#include <stdio.h>

enum {
    STREAM_CLOSED,
    STREAM_INPUT,
    STREAM_OUTPUT,
    STREAM_ERROR,
    // Standard input while its terminal gives keys and not lines.
    STREAM_KEYS,
    // The one file that the host has open.
    STREAM_HOST_FILE,
    // A file whose bytes from `first_loaded` to `size` are in the heap.
    STREAM_LOADED_FILE,
};

#define MAX_PUSHED_BACK 8

typedef int __reader(FILE *);

struct __stream {
    long kind;
    // What yields the next byte of a file, or of the keys.
    __reader *read;
    long is_at_end, has_error;
    long pushed_back_count;
    unsigned char pushed_back[MAX_PUSHED_BACK];
    long position;

    // The rest is for files. `argument` is the index of this one's name in argv, or else -1.
    long argument;
    long first_loaded, size;
    unsigned char *loaded;
};

extern FILE __streams[FOPEN_MAX];

// The open stream with this descriptor, or else NULL with errno set.
FILE *__stream_of(int);

// Notes that a stream cannot do what it was asked to, and yields EOF.
int __refuse(FILE *);

#endif
