// The library has none of these functions. The error comes where one is called.
#ifndef _SYS_STAT_H
#define _SYS_STAT_H

#include <sys/types.h>

struct stat {
    mode_t st_mode;
    off_t st_size;
    time_t st_mtime;
};

#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_ISDIR(mode) (((mode) & 0170000) == 0040000)
#define S_ISREG(mode) (((mode) & 0170000) == 0100000)

int stat(const char *, struct stat *), fstat(int, struct stat *);

#endif
