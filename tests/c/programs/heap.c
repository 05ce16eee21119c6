// Blocks never overlap, freed neighbours merge, and a full heap yields NULL.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SLOTS 64
#define MEBIBYTE (1 << 20)

static int has_ends(const char *block, size_t size, char mark) {
    return !block || (block[0] == mark && block[size - 1] == mark);
}

// Allocates, resizes and frees at random. Yields how often a block's marks were found changed.
static int churn(void) {
    static char *blocks[SLOTS];
    static size_t sizes[SLOTS];
    int damaged = 0;
    for (int step = 0; step < 1500; step++) {
        int slot = rand() % SLOTS;
        size_t size = 1 + rand() % (1 << rand() % 16);
        damaged += !has_ends(blocks[slot], sizes[slot], slot);
        if (blocks[slot] && rand() % 2) {
            blocks[slot] = realloc(blocks[slot], size);
            damaged += blocks[slot][0] != slot;
        } else {
            free(blocks[slot]);
            blocks[slot] = malloc(size);
        }
        sizes[slot] = size;
        blocks[slot][0] = blocks[slot][size - 1] = slot;
    }
    for (int slot = 0; slot < SLOTS; slot++)
        free(blocks[slot]);
    return damaged;
}

int main(void) {
    printf("damaged: %d\n", churn());

    char *dirty = memset(malloc(100), 1, 100);
    free(dirty);
    char *clean = calloc(10, 10);
    printf("reused: %d, cleared: %d\n", clean == dirty, !memchr(clean, 1, 100));
    free(clean);

    char *parts[300];
    int count = 0;
    while ((parts[count] = malloc(MEBIBYTE)))
        count++;
    printf("mebibytes: %d, ENOMEM: %d\n", count, errno == ENOMEM);
    for (int i = 0; i < count; i += 2)
        free(parts[i]);
    printf("fits between: %d\n", malloc(3 * MEBIBYTE) != NULL);
    for (int i = 1; i < count; i += 2)
        free(parts[i]);
    printf("fits once merged: %d\n", malloc(255 * MEBIBYTE) != NULL);
    printf("too large: %d %d\n", !malloc(-1), !calloc(1L << 33, 1L << 31));
}
