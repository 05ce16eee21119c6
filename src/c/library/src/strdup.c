// Copying a string into the heap.

#include <stdlib.h>
#include <string.h>

char *strndup(const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *copy = malloc(length + 1);
    if (copy)
        strncpy(copy, text, length)[length] = 0;
    return copy;
}

char *strdup(const char *text) {
    return strndup(text, -1);
}
