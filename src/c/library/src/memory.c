// Copying, filling, comparing and searching bytes. Eight at a time cost no more than one.

#include <stddef.h>

void __copy(char *to, char *from, long size);

void *memmove(void *to, const void *from, size_t size) {
    char *target = to, *source = (char *)from;
    if (target <= source || target >= source + size) {
        __copy(target, source, size);
        return to;
    }
    for (; size >= 8; size -= 8)
        *(long *)(target + size - 8) = *(long *)(source + size - 8);
    while (size--)
        target[size] = source[size];
    return to;
}

// Overlap is not allowed here, but programs have it, and with glibc they get away with it.
void *memcpy(void *to, const void *from, size_t size) {
    return memmove(to, from, size);
}

void *mempcpy(void *to, const void *from, size_t size) {
    return (char *)memmove(to, from, size) + size;
}

void *memset(void *to, int c, size_t size) {
    char *target = to;
    unsigned long eight = (c & 255) * 0x0101010101010101UL;
    size_t done = 0;
    for (; size - done >= 8; done += 8)
        *(unsigned long *)(target + done) = eight;
    for (; done < size; done++)
        target[done] = c;
    return to;
}

int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = left, *b = right;
    for (size_t i = 0; i < size; i++)
        if (a[i] != b[i])
            return a[i] - b[i];
    return 0;
}

void *memchr(const void *bytes, int c, size_t size) {
    for (const char *next = bytes; size--; next++)
        if (*next == (char)c)
            return (void *)next;
    return NULL;
}

void *memccpy(void *to, const void *from, int c, size_t size) {
    const char *last = memchr(from, c, size);
    void *end = mempcpy(to, from, last ? last + 1 - (const char *)from : size);
    return last ? end : NULL;
}

int bcmp(const void *left, const void *right, size_t size) { return memcmp(left, right, size); }
void bcopy(const void *from, void *to, size_t size) { memmove(to, from, size); }
void bzero(void *to, size_t size) { memset(to, 0, size); }
