#ifndef _SYS_SELECT_H
#define _SYS_SELECT_H

#include <sys/types.h>

struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};

typedef struct { unsigned long __bits; } fd_set;

#define FD_SETSIZE 64
#define FD_ZERO(set) ((void)((set)->__bits = 0))
#define FD_SET(descriptor, set) ((void)((set)->__bits |= 1UL << (descriptor)))
#define FD_CLR(descriptor, set) ((void)((set)->__bits &= ~(1UL << (descriptor))))
#define FD_ISSET(descriptor, set) ((int)((set)->__bits >> (descriptor) & 1))

int select(int, fd_set *, fd_set *, fd_set *, struct timeval *);

#endif
