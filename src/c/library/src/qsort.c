// Sorting and searching. The sort is a merge sort that splits as glibc's does, so equal items keep
// their order, and even a comparison that contradicts itself gives the same result.

#include <stdlib.h>

void __copy(char *to, char *from, long size);

typedef int comparison(const void *, const void *);

static void copy_item(char *to, char *from, size_t size) {
    if (size == sizeof(int))
        *(int *)to = *(int *)from;
    else if (size == sizeof(long))
        *(long *)to = *(long *)from;
    else
        __copy(to, from, size);
}

static void sort(char *items, size_t count, size_t size, comparison *compare, char *scratch) {
    if (count < 2)
        return;
    char *middle = items + count / 2 * size, *end = items + count * size;
    sort(items, count / 2, size, compare, scratch);
    sort(middle, count - count / 2, size, compare, scratch);

    char *left = items, *right = middle, *merged = scratch;
    for (; left < middle; merged += size) {
        if (right == end || compare(left, right) <= 0) {
            copy_item(merged, left, size);
            left += size;
        } else {
            copy_item(merged, right, size);
            right += size;
        }
    }
    // What remains on the right is in its place already.
    __copy(items, scratch, merged - scratch);
}

void qsort(void *items, size_t count, size_t size, comparison *compare) {
    char *scratch = malloc(count * size);
    if (!scratch)
        __mass_trap("`qsort` needs %d bytes, and the heap has no room for them", count * size);
    sort(items, count, size, compare, scratch);
    free(scratch);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, comparison *compare) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
