/* Objects that share their bytes, or that could be given the same ones by mistake. */
#include <alloca.h>
#include <stdio.h>
#include <string.h>

struct node { struct node *next; long value; };
struct node third = {0, 3}, second = {&third, 2}, head = {&second, 1};

union word { union word *self; int number; } word;

void stores_overwrite_their_own_pointers(void) {
    head = *head.next;
    printf("%ld\n", head.value);
    head.next = &head;
    *head.next = third;
    printf("%ld\n", head.value);
    word.self = &word;
    word.self->number = 5;
    printf("%d\n", word.number);
}

void an_array_follows_alloca(int length) {
    char *text = strcpy(alloca(16), "kept");
    char array[length];
    memset(array, 'x', length);
    printf("%s %c\n", text, array[0]);
}

union halves { struct { char low, high; } bytes; int whole; };
struct point { int x, y; };

void later_designators_win(void) {
    static union halves lasting = {.whole = 0x7f7f7f7f, .bytes.high = 1};
    union halves local = {.whole = 0x7f7f7f7f, .bytes.high = 1};
    static struct { struct point at; } moved = {.at = (struct point){1, 2}, .at.y = 5};
    printf("%x %x %d\n", lasting.whole, local.whole, moved.at.y);
}

int main(void) {
    stores_overwrite_their_own_pointers();
    an_array_follows_alloca(16);
    later_designators_win();
}
