/* Each initialiser is used for a static object and for a local, and both are dumped. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

static void dump(const void *object, long size) {
    for (const unsigned char *byte = object; size--; byte++)
        printf(" %x", *byte);
    puts("");
}

#define BOTH(type, ...)                              \
    {                                                \
        static typeof(type) lasting = __VA_ARGS__;   \
        typeof(type) local = __VA_ARGS__;            \
        puts(#type " = " #__VA_ARGS__);              \
        dump(&lasting, sizeof lasting);              \
        dump(&local, sizeof local);                  \
    }

struct point { char x, y; };
struct shape { char name[3]; struct point corners[2]; char colour; };
union either { short whole; struct point parts; };
struct nibbles { unsigned char low : 4, high : 4, : 2, last : 6; };

static int numbers[4] = {10, 20, 30, 40};
static int *third = &numbers[3] - 1;
static char *word = "a word" + 2;
static long distance = &numbers[3] - numbers;
static struct { struct point *at; char *y; } named = {&(struct point){5, 6}, &((struct point *)numbers)[2].x};
static struct point copied = (struct point){7, 8};
static struct { char count, items[]; } flexible = {2, {3, 4}};

int main(void) {
    BOTH(char, {1})
    BOTH(char[], "ab")
    BOTH(char[2], {"ab"})
    BOTH(unsigned short[], u"ab")
    BOTH(char[][2], {1, 2, 3})
    BOTH(char[][3], {"a", {"b"}, 1})
    BOTH(char[], {[3] = 1, 2, [1] = 3})
    BOTH(char[], {[1 ... 4] = 1, [2 ... 3] = 2, 3})
    BOTH(struct point[], {[0 ... 1].y = 1, 2})
    BOTH(struct shape, {"ab", 1, 2, 3, 4, 5})
    BOTH(struct shape, {.corners[0].y = 1, 2, 3, 4})
    BOTH(struct shape, {.corners[1].x = 1, .corners[1] = {.y = 2}})
    BOTH(union either, {0x102})
    BOTH(union either, {.parts = {3, 4}})
    BOTH(struct nibbles, {1, 18, 63})

    SHOW(*third + distance);
    puts(word);
    SHOW(named.at->y + *named.y + copied.x + flexible.items[1]);

    int calls = 0;
    int same[3] = {[0 ... 2] = ++calls};
    SHOW(calls * 10 + same[2]);

    struct point origin = {1, 2};
    struct shape shape = {"", origin, origin.y};
    dump(&shape, sizeof shape);

    for (int turn = 0; turn < 2; turn++) {
        int *fresh = (int[2]){turn};
        SHOW(fresh[0] + fresh[1]++);
    }
}
