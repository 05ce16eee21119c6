/* What a list of parameters declares, and what `sizeof` evaluates. */
#include <stdio.h>

enum { LOW = 100, HIGH };

int choose(enum { LOW, HIGH } level, struct pair { int first, second; } *unused) {
    struct pair pair = {10, 20};
    return level == HIGH ? pair.second : pair.first;
}

int main(void) {
    printf("%d %d %d\n", choose(0, NULL), choose(1, NULL), HIGH);

    int length = 3, variable[length][length], fixed[3][3], i = 0, j = 0;
    int sizes = sizeof variable[i++] + sizeof fixed[j++];
    printf("%d %d %d\n", sizes, i, j);
}
