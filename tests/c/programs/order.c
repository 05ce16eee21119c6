// Where C leaves the order of evaluation open, old programs count on gcc's.

#include <stdio.h>

int counter, row[4];

int next(void) { return ++counter; }

void show(int x, int y, int z) { printf("%d %d %d\n", x, y, z); }

// An argument changes a local, and the recursive call must not undo that.
int descend(int n) {
    int before = n;
    if (n > 0)
        descend(--n);
    return before * 10 + n;
}

int main(void) {
    show(next(), next(), next());

    counter = 1;
    row[counter] = next();
    show(row[1], row[2], counter);

    counter += next();
    printf("%d\n", counter);
    printf("%d\n", counter + next());
    printf("%d\n", descend(3));
}
