// Printing into the heap. It is apart from the rest of its family, which needs no heap.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int asprintf(char **text, const char *format, ...) {
    va_list arguments = __arguments_after(format);
    *text = malloc(vsnprintf(NULL, 0, format, arguments) + 1);
    return *text ? vsprintf(*text, format, arguments) : -1;
}
