#ifndef _SYS_STAT_H
#define _SYS_STAT_H

#include <sys/types.h>

struct stat {
    // Only the first two are known. The rest are 0.
    mode_t st_mode;
    off_t st_size;
    unsigned long st_dev, st_ino, st_nlink;
    uid_t st_uid;
    gid_t st_gid;
    long st_blksize, st_blocks;
    time_t st_atime, st_mtime, st_ctime;
};

#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IFMT 0170000
#define S_IFIFO 0010000
#define S_IFCHR 0020000
#define S_IFDIR 0040000
#define S_IFREG 0100000
#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISCHR(mode) (((mode) & S_IFMT) == S_IFCHR)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)

int stat(const char *, struct stat *), fstat(int, struct stat *);

#endif
