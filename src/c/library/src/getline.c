// Reading a line of any length into the heap.

#include <stdio.h>
#include <stdlib.h>

#define FIRST_CAPACITY 120

ssize_t getdelim(char **line, size_t *capacity, int delimiter, FILE *stream) {
    size_t length = 0;
    int c;
    if (!*line)
        *capacity = 0;
    do {
        if (length + 2 > *capacity) {
            size_t larger = *capacity ? 2 * *capacity : FIRST_CAPACITY;
            char *moved = realloc(*line, larger);
            if (!moved)
                return -1;
            *line = moved;
            *capacity = larger;
        }
        c = fgetc(stream);
        if (c != EOF)
            (*line)[length++] = c;
    } while (c != EOF && c != (unsigned char)delimiter);
    (*line)[length] = 0;
    return length ? length : -1;
}

ssize_t getline(char **line, size_t *capacity, FILE *stream) {
    return getdelim(line, capacity, '\n', stream);
}
