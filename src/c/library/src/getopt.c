// Parsing options, in GNU's manner: they may follow operands.
//
// A call looks for the first option from `optind` on. Once it has used up that word, it moves the
// word in front of the operands that it passed. So in the end `optind` is at the first operand.

#include <getopt.h>
#include <stdio.h>
#include <string.h>

char *optarg;
int optind = 1;
int opterr = 1;
int optopt = '?';

// The letters of a word such as `-abc` that are still to come.
static char *letters;

struct scan {
    int argc;
    char **argv;
    // The word to use next.
    int at;
    // A `:` at the start of the list of options asks for no messages.
    int is_quiet;
};

static char *use_word(struct scan *scan) {
    char *word = scan->argv[scan->at];
    for (int i = scan->at++; i > optind; i--)
        scan->argv[i] = scan->argv[i - 1];
    return scan->argv[optind++] = word;
}

static int complain(const struct scan *scan, const char *format, const char *name, int result) {
    if (opterr && !scan->is_quiet)
        fprintf(stderr, format, scan->argv[0], name);
    return scan->is_quiet ? result : '?';
}

static int short_option(struct scan *scan, const char *known) {
    if (!letters)
        letters = scan->argv[scan->at] + 1;
    char name[] = {*letters++, 0};
    const char *entry = name[0] == ':' ? NULL : strchr(known, name[0]);
    int takes_value = entry && entry[1] == ':';
    if (takes_value && *letters)
        optarg = letters;
    if (takes_value || !*letters) {
        use_word(scan);
        letters = NULL;
    }
    if (!entry) {
        optopt = name[0];
        return complain(scan, "%s: invalid option -- '%s'\n", name, '?');
    }
    if (takes_value && !optarg && entry[2] != ':') {
        if (scan->at == scan->argc) {
            optopt = name[0];
            return complain(scan, "%s: option requires an argument -- '%s'\n", name, ':');
        }
        optarg = use_word(scan);
    }
    return name[0];
}

// The option with this name, or else the only one whose name starts with it.
static const struct option *find(const struct option *known, const char *name, size_t length) {
    const struct option *found = NULL;
    int count = 0;
    for (; known->name; known++) {
        if (strncmp(known->name, name, length) != 0)
            continue;
        if (!known->name[length])
            return known;
        found = known;
        count++;
    }
    return count == 1 ? found : NULL;
}

static int long_option(struct scan *scan, const struct option *known, int *which) {
    char *name = use_word(scan) + 2;
    size_t length = strcspn(name, "=");
    const struct option *option = find(known, name, length);
    optopt = option ? option->val : 0;
    if (!option)
        return complain(scan, "%s: unrecognized option '--%s'\n", name, '?');
    if (name[length] && option->has_arg == no_argument)
        return complain(scan, "%s: option '--%s' doesn't allow an argument\n", option->name, '?');
    if (name[length]) {
        optarg = name + length + 1;
    } else if (option->has_arg == required_argument) {
        if (scan->at == scan->argc)
            return complain(scan, "%s: option '--%s' requires an argument\n", option->name, ':');
        optarg = use_word(scan);
    }
    if (which)
        *which = option - known;
    if (option->flag)
        *option->flag = option->val;
    return option->flag ? 0 : option->val;
}

int getopt_long(int argc, char *const *argv, const char *known, const struct option *long_known,
                int *which) {
    optarg = NULL;
    if (optind == 0) {
        optind = 1;
        letters = NULL;
    }
    int stops_at_operand = *known == '+';
    known += stops_at_operand;
    struct scan scan = {argc, (char **)argv, optind, *known == ':'};
    for (; scan.at < argc && (argv[scan.at][0] != '-' || !argv[scan.at][1]); scan.at++)
        if (stops_at_operand)
            return -1;
    if (scan.at >= argc)
        return -1;
    if (strcmp(argv[scan.at], "--") == 0) {
        use_word(&scan);
        return -1;
    }
    if (long_known && argv[scan.at][1] == '-')
        return long_option(&scan, long_known, which);
    return short_option(&scan, known);
}

int getopt(int argc, char *const *argv, const char *known) {
    return getopt_long(argc, argv, known, NULL, NULL);
}
