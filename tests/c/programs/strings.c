// The functions of <string.h>, <strings.h> and <ctype.h>.
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static int sign(int n) {
    return (n > 0) - (n < 0);
}

static void show_class(const char *name, int (*is_member)(int)) {
    printf("%s:", name);
    for (int c = -1; c <= 256; c++) {
        int was_in = c > -1 && is_member(c - 1), is_in = c < 256 && is_member(c);
        if (is_in != was_in)
            printf(is_in ? " %d" : "-%d", c - was_in);
    }
    putchar('\n');
}

// Moves and fills at every alignment and with every overlap, and sums up what results.
static unsigned move_all_ways(void) {
    unsigned sum = 0;
    for (int from = 0; from < 10; from++) {
        for (int to = 0; to < 10; to += 3) {
            for (int size = 0; size < 20; size += 6) {
                unsigned char bytes[32];
                for (int i = 0; i < 32; i++)
                    bytes[i] = 8 * i;
                memmove(bytes + to, bytes + from, size);
                memset(bytes + 12 + to / 3, 0x180 + from, size / 2);
                for (int i = 0; i < 32; i++)
                    sum = sum * 31 + bytes[i];
            }
        }
    }
    return sum;
}

int main(void) {
    char text[32] = "xxxxxxxxxx";
    strncpy(text, "ab", 4);
    printf("%d %d %c\n", text[2], text[3], text[4]);
    puts(strncat(strcat(strcpy(text, "one"), " two"), " three", 3));
    printf("%zu %zu %td\n", strlen(text), strnlen(text, 4), stpcpy(text, "banana") - text);
    printf("%s %s %d\n", strchr(text, 'n'), strrchr(text, 'n'), strchr(text, 'z') == NULL);
    printf("%td %s %s\n", strchr(text, 0) - text, index(text, 'a'), rindex(text, 'a'));
    printf("%s %s %d\n", strstr(text, "nan"), strstr(text, ""), strstr(text, "nab") == NULL);
    printf("%zu %zu %s\n", strspn(text, "ab"), strcspn(text, "z"), strpbrk(text, "xn"));
    printf("%s %d\n", (char *)memchr(text, 'n', 3), memchr(text, 'n', 2) == NULL);
    printf("%s %s\n", strdup(text), strndup(text, 3));
    printf("%d %d %d\n", sign(strcmp("a", "ab")), sign(strcmp("\xff", "a")), strcmp("", ""));
    printf("%d %d\n", strncmp("abc", "abd", 2), sign(memcmp("a\0b", "a\0c", 3)));
    printf("%d %d\n", strcasecmp("MASS", "mass"), sign(strncasecmp("ABZ", "aba", 3)));
    printf("%td %d %d\n", (char *)memccpy(text, "ab:c", ':', 4) - text, ffs(0), ffs(48));

    char list[] = ",a,,b c,", fields[] = ",a,,b", *rest = fields;
    for (char *token = strtok(list, ", "); token; token = strtok(NULL, ", "))
        printf("[%s]", token);
    while (rest)
        printf("<%s>", strsep(&rest, ","));
    printf("\n%u\n", move_all_ways());
    printf("%s, %s\n", strerror(2), strerror(999));

#define SHOW(class) show_class(#class, class)
    SHOW(isalnum), SHOW(isalpha), SHOW(isblank), SHOW(iscntrl), SHOW(isdigit), SHOW(isgraph);
    SHOW(islower), SHOW(isprint), SHOW(ispunct), SHOW(isspace), SHOW(isupper), SHOW(isxdigit);
    printf("%c%c%c %d\n", toupper('a'), tolower('Z'), toupper('1'), tolower(EOF));
}
