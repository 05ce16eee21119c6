// Calls whose arguments or result do not match the function, as old programs make them.

int printf(), putchar();

static int sum(a, b) { return a + b; }
static int first(a, b, c) { return a; }
static int narrow(char c, unsigned short s) { return c + s; }
static long wide(void) { return 0x100000007; }

main() {
    int (*any)() = sum;
    printf("too many: %d\n", any(1, 2, 3, 4));
    any = first;
    printf("too few: %d\n", any(5));
    any = (int (*)())narrow;
    printf("narrowed: %d\n", any(0x1ff, 0x10002));
    any = (int (*)())wide;
    printf("result: %d\n", any() == 7);
    printf("long for int: %d\n", ((int (*)(long, long))sum)(0x100000001, 0x200000002));

    int (*library[])() = {printf, putchar};
    library[0]("through a pointer: %d %s %c", 1, "two", '3');
    library[1]('\n', "ignored");
    ((void (*)(char *, long))printf)("as if fixed: %ld\n", 4);
    printf("undeclared: %d %d\n", atoi("12"), abs(-3));
    return 0;
}
