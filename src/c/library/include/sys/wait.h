// The library has none of these functions. The error comes where one is called.
#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <sys/types.h>

pid_t wait(int *), waitpid(pid_t, int *, int);

#endif
