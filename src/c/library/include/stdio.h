#ifndef _STDIO_H
#define _STDIO_H

#include <stddef.h>

typedef struct __stream FILE;
typedef long fpos_t;
typedef long ssize_t;

extern FILE *stdin, *stdout, *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 64
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

int printf(const char *, ...);
int fprintf(FILE *, const char *, ...);
int dprintf(int, const char *, ...);
int sprintf(char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...);
int asprintf(char **, const char *, ...);
int vprintf(const char *, long *);
int vfprintf(FILE *, const char *, long *);
int vsprintf(char *, const char *, long *);
int vsnprintf(char *, size_t, const char *, long *);

int scanf(const char *, ...);
int fscanf(FILE *, const char *, ...);
int sscanf(const char *, const char *, ...);

int putchar(int), putc(int, FILE *), fputc(int, FILE *);
int puts(const char *), fputs(const char *, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);
void perror(const char *);

// `getline` is left to its implicit declaration, since so many programs have one of their own.
int getchar(void), getc(FILE *), fgetc(FILE *), ungetc(int, FILE *);
char *gets(char *), *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);
ssize_t getdelim(char **, size_t *, int, FILE *);

FILE *fopen(const char *, const char *), *freopen(const char *, const char *, FILE *);
FILE *fdopen(int, const char *), *tmpfile(void);
int fclose(FILE *), fflush(FILE *), feof(FILE *), ferror(FILE *), fileno(FILE *);
void clearerr(FILE *), setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);
int fseek(FILE *, long, int), fgetpos(FILE *, fpos_t *), fsetpos(FILE *, const fpos_t *);
long ftell(FILE *);
void rewind(FILE *);
int remove(const char *), rename(const char *, const char *);

#endif
