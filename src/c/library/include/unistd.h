#ifndef _UNISTD_H
#define _UNISTD_H

#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

ssize_t read(int, void *, size_t), write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int close(int), isatty(int), unlink(const char *);

unsigned sleep(unsigned);
int usleep(useconds_t);
pid_t getpid(void);
void _exit(int), *sbrk(long);

extern char *optarg;
extern int optind, opterr, optopt;
int getopt(int, char *const *, const char *);

#endif
