#ifndef _STDLIB_H
#define _STDLIB_H

#include <alloca.h>
#include <sys/types.h>

typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t);
void *reallocarray(void *, size_t, size_t);
void free(void *);

int atoi(const char *);
long atol(const char *), strtol(const char *, char **, int);
long long atoll(const char *), strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *), strtod(const char *, char **);

int abs(int);
long labs(long);
long long llabs(long long);
div_t div(int, int);
ldiv_t ldiv(long, long);
lldiv_t lldiv(long long, long long);

int rand(void), rand_r(unsigned *);
long random(void), lrand48(void), mrand48(void);
void srand(unsigned), srandom(unsigned), srand48(long);
double drand48(void);

void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));

void exit(int), _Exit(int), abort(void);
int atexit(void (*)(void)), system(const char *);
char *getenv(const char *);

#endif
