/* C as it was before prototypes, with no header. */

count = 3;
*nothing;
static table[] = {4, 5, 6};
char *malloc();

narrow(c, s, unsaid)
short s;
char c;
{
    return c + s + unsaid;
}

quiet(n) {
    if (n)
        return;
    printf("quiet\n");
}

main(argc, argv)
register char **argv;
{
    auto i = 1;
    char *text = "old text";
    int address = 0, *words = text;
    long *null = 0 * 1;

    printf("%d %d\n", narrow(300, 70000, 1), defined_later(count, "extra"));
    quiet(1);
    quiet(0);
    printf("%d %d %d\n", i[table], nothing == address, text != 1);
    printf("%c %d\n", *strchr(text, 't'), (argc ? null : 1) == 0);
    printf("%d\n", (char *)(words + 1) - text);
    text = malloc(4);
    printf("%s\n", strcpy(text, "new"));
    return 0;
}

defined_later(n) { return n * n; }
