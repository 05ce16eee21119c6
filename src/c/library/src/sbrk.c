// The program's break, which moves through an area apart from the heap.

#include <errno.h>

#define AREA_SIZE (64L << 20)

static long area[AREA_SIZE / sizeof(long)];
static long used;

void *sbrk(long change) {
    if (change < -used || change > AREA_SIZE - used) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += change;
    return (char *)area + used - change;
}
