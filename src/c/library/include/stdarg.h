// Arguments lie in ascending slots of 8 bytes. Only the library may define variadic functions.
#ifndef _STDARG_H
#define _STDARG_H

typedef long *va_list;

#define __arguments_after(last) ((va_list)&(last) + 1)
#define va_start(list, last) ((void)((list) = __arguments_after(last)))
#define va_arg(list, type) (*(type *)(list)++)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)

#endif
