// What a program sees of the system around it: no environment, and no file that it may change.

#include <errno.h>
#include <stdio.h>

static char *no_variables[1];
char **environ = no_variables;

char *getenv(const char *name) {
    return NULL;
}

char *setlocale(int category, const char *name) {
    return "C";
}

// Programs seed their random numbers with this, so it follows the run's seed.
int getpid(void) {
    return 2 + (unsigned long)__mass_seed() % 32766;
}

static int deny(void) {
    errno = EACCES;
    return -1;
}

int creat(const char *name, unsigned mode) {
    return deny();
}

int remove(const char *name) {
    return deny();
}

int unlink(const char *name) {
    return deny();
}

int rename(const char *from, const char *to) {
    return deny();
}

FILE *tmpfile(void) {
    deny();
    return NULL;
}
