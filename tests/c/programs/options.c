// Parsing options, which may be joined, abbreviated, and mixed with operands.
#include <getopt.h>
#include <stdio.h>
#include <string.h>

static int is_loud;
static const struct option long_options[] = {
    {"size", required_argument, NULL, 's'},
    {"colour", optional_argument, NULL, 'c'},
    {"count", no_argument, NULL, 'n'},
    {"loud", no_argument, &is_loud, 1},
    {NULL},
};

static void parse(const char *known, const char *line) {
    char text[80], *argv[16] = {"name"};
    int argc = 1;
    for (char *word = strtok(strcpy(text, line), " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    optind = opterr = 0;
    for (int c; (c = getopt_long(argc, argv, known, long_options, NULL)) != -1;)
        printf("%c(%s) ", c ? c : '0', optarg ? optarg : "");
    for (printf("|"); optind < argc; optind++)
        printf(" %s", argv[optind]);
    putchar('\n');
}

int main(void) {
    parse("abs:c::", "-ab -s1 -s 2 -bs3 -c -c4");
    parse("as:", "one -a two -s 1 - three");
    parse("+a", "-a one -a");
    parse("a", "one -a -- -a two");
    parse("as:", "-xa -s");
    parse(":as:", "-x -s");
    parse("", "--size=1 x --si 2 --colour --col=red --co --count=1 --loud --what --size");
    printf("%d\n", is_loud);
}
