// The heap: a row of blocks, each with a header for its size and state, and then unused space.
//
// `free` only puts a block on the list for its size. Each small size has its own list, so most
// calls of `malloc` just take the first block of one. Any other block is cut from the *spare*
// region. When that is too short, a large free block or some unused space takes its place.
//
// Free neighbours are merged in one sweep over the whole row. That happens in place of growing, and
// only once enough has been freed to pay for it.

#include <errno.h>
#include <stddef.h>

void __copy(char *to, char *from, long size);
void __clear(char *to, long size);

#define HEAP_SIZE (256L << 20)
// The least unused space that is taken at a time.
#define GROWTH (64L << 10)
// A block's size is a multiple of this, and includes its header.
#define GRAIN 16L
#define HEADER 8L
// Each size below this has a list. Above it, a list has the sizes up to twice its least.
#define LARGE 512L
#define LIST_COUNT (LARGE / GRAIN + 20)

// The upper half of a header is one of these, which other data is unlikely to be.
#define USED 0x55534544L
#define FREE 0x46524545L

struct block {
    long header;
    // The program's bytes start here while the block is used.
    struct block *next_free;
};

static long heap[HEAP_SIZE / sizeof(long)];
static char *row_end = (char *)heap;
// All bytes from here on are still 0.
static char *untouched = (char *)heap;
static char *spare;
static long spare_size;
static struct block *free_lists[LIST_COUNT];
static long freed_since_sweep;

static long size_of(const struct block *block) {
    return block->header & 0xffffffffL;
}

static long state_of(const struct block *block) {
    return block->header >> 32;
}

static struct block **list_for(unsigned long size) {
    if (size < LARGE)
        return &free_lists[size / GRAIN];
    struct block **list = &free_lists[LARGE / GRAIN];
    for (; size >= 2 * LARGE; size /= 2)
        list++;
    return list;
}

static void add_free_block(void *start, long size) {
    struct block *block = start, **list = list_for(size);
    block->header = FREE << 32 | size;
    block->next_free = *list;
    *list = block;
}

static void check_free(const struct block *block) {
    if (state_of(block) != FREE)
        __mass_trap("the heap is damaged at 0x%x: the program wrote outside a block, or to one "
                    "that it had freed", (long)block);
}

static void sweep(void) {
    __clear((char *)free_lists, sizeof free_lists);
    char *run = (char *)heap;
    for (char *next = run; next < row_end; next += size_of((struct block *)next)) {
        struct block *block = (struct block *)next;
        if (state_of(block) == USED && size_of(block) > 0) {
            if (run < next)
                add_free_block(run, next - run);
            run = next + size_of(block);
        } else {
            check_free(block);
        }
    }
    row_end = run;
    freed_since_sweep = 0;
}

static int take_free_block(long size) {
    for (struct block **list = list_for(size); list < free_lists + LIST_COUNT; list++) {
        for (struct block **link = list; *link; link = &(*link)->next_free) {
            check_free(*link);
            if (size_of(*link) >= size) {
                spare = (char *)*link;
                spare_size = size_of(*link);
                *link = (*link)->next_free;
                return 1;
            }
        }
    }
    return 0;
}

static int take_unused_space(long size) {
    long unused = (char *)heap + HEAP_SIZE - row_end;
    if (unused < size)
        return 0;
    spare = row_end;
    spare_size = size < GROWTH && GROWTH <= unused ? GROWTH : size;
    row_end += spare_size;
    if (untouched < row_end)
        untouched = row_end;
    return 1;
}

// Yields whether it found a spare region of at least `size` bytes.
static int replace_spare(long size) {
    if (spare_size > 0)
        add_free_block(spare, spare_size);
    spare_size = 0;
    if (take_free_block(size))
        return 1;
    if (freed_since_sweep <= (row_end - (char *)heap) / 2 && take_unused_space(size))
        return 1;
    sweep();
    return take_free_block(size) || take_unused_space(size);
}

static void *out_of_memory(void) {
    errno = ENOMEM;
    return NULL;
}

void *malloc(size_t wanted) {
    if (wanted > HEAP_SIZE - HEADER)
        return out_of_memory();
    unsigned long size = (wanted + HEADER + GRAIN - 1) & -GRAIN;
    struct block *block = size < LARGE ? free_lists[size / GRAIN] : NULL;
    if (block) {
        check_free(block);
        free_lists[size / GRAIN] = block->next_free;
    } else if (spare_size >= size || replace_spare(size)) {
        block = (struct block *)spare;
        spare += size;
        spare_size -= size;
    } else {
        return out_of_memory();
    }
    block->header = USED << 32 | size;
    return &block->next_free;
}

// The block that `malloc` gave `bytes` from. Any other pointer is a fault.
static struct block *used_block(void *bytes) {
    struct block *block = (struct block *)((char *)bytes - HEADER);
    int is_in_heap = (unsigned long)((char *)block - (char *)heap) < HEAP_SIZE;
    if (is_in_heap && state_of(block) == USED)
        return block;
    if (is_in_heap && state_of(block) == FREE)
        __mass_trap("the block at 0x%x has already been freed", (long)bytes);
    __mass_trap("0x%x is not a block from `malloc`, or the bytes before it were overwritten",
                (long)bytes);
    return NULL;
}

void free(void *bytes) {
    if (!bytes)
        return;
    struct block *block = used_block(bytes);
    long size = size_of(block);
    freed_since_sweep += size;
    add_free_block(block, size);
}

void *calloc(size_t count, size_t size) {
    if (size && count > HEAP_SIZE / size)
        return out_of_memory();
    char *zeros = untouched;
    char *bytes = malloc(count * size);
    if (bytes && bytes < zeros)
        __clear(bytes, count * size);
    return bytes;
}

void *realloc(void *bytes, size_t wanted) {
    if (!bytes)
        return malloc(wanted);
    size_t held = size_of(used_block(bytes)) - HEADER;
    if (wanted == 0) {
        free(bytes);
        return NULL;
    }
    if (wanted <= held && wanted >= held / 2)
        return bytes;
    // Room to grow keeps a block that grows by small steps from being copied at each.
    size_t roomy = held + held / 2;
    char *moved = wanted > held && wanted < roomy ? malloc(roomy) : NULL;
    if (!moved && !(moved = malloc(wanted)))
        return wanted <= held ? bytes : NULL;
    __copy(moved, bytes, wanted < held ? wanted : held);
    free(bytes);
    return moved;
}

void *reallocarray(void *bytes, size_t count, size_t size) {
    return size && count > HEAP_SIZE / size ? out_of_memory() : realloc(bytes, count * size);
}
