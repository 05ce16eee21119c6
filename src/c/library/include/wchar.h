#ifndef _WCHAR_H
#define _WCHAR_H

#include <stddef.h>

typedef unsigned wint_t;

#define WEOF 0xffffffffU

#endif
