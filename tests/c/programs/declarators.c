/* Declarators, and the scopes of names. */
#include <stdio.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

typedef int number, *pointer, row[3], handler(int);

static handler twice;
static int twice(int n) { return 2 * n; }
static int negate(int n) { return -n; }

static int (*choose(int which))(int) { return which ? twice : &negate; }
static int (*table[2])(int) = {twice, negate};
static int apply(int (number), int);
static int apply(int function(number), int value) { return (**function)(value); }
static long last(int rows[static 2][3]) { return rows[1][2] + sizeof *rows; }

extern int later[];
int tentative, tentative;
int never_sized[];

static int next(void) {
    static int count = 10;
    return count++;
}

struct tag { char small; };

int main(void) {
    row grid[2] = {{1, 2, 3}, {4, 5, 6}}, *whole = grid;
    long unsigned const long int wide = -1;

    SHOW(choose(1)(4) + choose(0)(1));
    SHOW(table[1](5));
    SHOW(apply(twice, 21));
    SHOW(last(grid));
    SHOW(whole[1][0] + 1[*whole]);
    SHOW(&grid[1] - whole);
    SHOW(sizeof(int (*)[3]) + sizeof(int *[3]) + sizeof(char (*[2])(void)));
    SHOW(wide > 0);
    SHOW(later[1] + tentative + never_sized[0]);
    next();
    SHOW(next());
    {
        number number = 3;
        unsigned pointer = number + 1;
        struct tag { long large[2]; } tag;
        enum { grid = 7 };
        SHOW(number * pointer + sizeof tag + grid);
    }
    for (int tentative = 5; tentative < 6; tentative++) {
        extern int tentative;
        SHOW(tentative);
    }
    SHOW(sizeof(struct tag));
    goto number;
number:
    return (number)0;
}

int later[] = {8, 9};
