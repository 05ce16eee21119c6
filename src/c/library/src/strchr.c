// Searching strings, and splitting them into tokens.

#include <stddef.h>

char *strchr(const char *text, int c) {
    for (; *text != (char)c; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int c) {
    const char *last = NULL;
    do {
        if (*text == (char)c)
            last = text;
    } while (*text++);
    return (char *)last;
}

char *index(const char *text, int c) { return strchr(text, c); }
char *rindex(const char *text, int c) { return strrchr(text, c); }

char *strstr(const char *text, const char *part) {
    do {
        size_t same = 0;
        while (part[same] && part[same] == text[same])
            same++;
        if (!part[same])
            return (char *)text;
    } while (*text++);
    return NULL;
}

size_t strspn(const char *text, const char *accepted) {
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length]))
        length++;
    return length;
}

size_t strcspn(const char *text, const char *rejected) {
    size_t length = 0;
    while (!strchr(rejected, text[length]))
        length++;
    return length;
}

char *strpbrk(const char *text, const char *wanted) {
    text += strcspn(text, wanted);
    return *text ? (char *)text : NULL;
}

char *strsep(char **rest, const char *separators) {
    char *token = *rest;
    if (token && (*rest = strpbrk(token, separators)))
        *(*rest)++ = 0;
    return token;
}

char *strtok_r(char *text, const char *separators, char **rest) {
    if (text)
        *rest = text;
    char *token;
    while ((token = strsep(rest, separators)) && !*token)
        ;
    return token;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}
