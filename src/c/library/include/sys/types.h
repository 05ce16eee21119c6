#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <stddef.h>

typedef long ssize_t, off_t, time_t, clock_t, suseconds_t;
typedef int pid_t;
typedef unsigned mode_t, uid_t, gid_t, useconds_t;
typedef unsigned char u_char;
typedef unsigned short u_short;
typedef unsigned u_int;
typedef unsigned long u_long;

#endif
