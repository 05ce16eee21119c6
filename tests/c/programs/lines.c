// Reading standard input by bytes, lines and blocks, with pushing back and the end.
#include <stdio.h>
#include <stdlib.h>

char *gets(char *);

int main(void) {
    char line[8];
    int first = getchar();
    printf("%c %d ", first, ungetc('#', stdin));
    printf("%d\n", ungetc(EOF, stdin));
    for (int i = 0; i < 4; i++)
        printf("[%s]", fgets(line, sizeof line, stdin));
    printf("[%s]\n", gets(line));

    char *any = NULL;
    size_t capacity = 0;
    long length = getline(&any, &capacity, stdin);
    printf("%ld %d %s", length, capacity > length, any + length - 4);
    length = getdelim(&any, &capacity, ';', stdin);
    printf("%ld %s\n", length, any);

    size_t count = fread(line, 2, 4, stdin);
    printf("%zu %d %d\n", count, feof(stdin) != 0, ferror(stdin));
    printf(" %zu\n", fwrite(line, 2, count, stdout));
    printf("%d %d\n", fgets(line, sizeof line, stdin) == NULL, getc(stdin));
    clearerr(stdin);
    printf("%d %d\n", feof(stdin), fileno(stderr));
    printf(" %d\n", putc(256 + 'x', stdout));
}
