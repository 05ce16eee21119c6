// Messages that start with the program's name.

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_program_name(void) {
    long start = 0;
    for (long i = 0; __mass_arg(0, i); i++)
        if (__mass_arg(0, i) == '/')
            start = i + 1;
    for (long i = start; __mass_arg(0, i); i++)
        fputc(__mass_arg(0, i), stderr);
}

static void complain(const char *format, va_list arguments, const char *reason) {
    put_program_name();
    fputs(": ", stderr);
    if (format)
        vfprintf(stderr, format, arguments);
    fprintf(stderr, "%s%s\n", format && *reason ? ": " : "", reason);
}

void warn(const char *format, ...) {
    complain(format, __arguments_after(format), strerror(errno));
}

void warnx(const char *format, ...) {
    complain(format, __arguments_after(format), "");
}

void err(int status, const char *format, ...) {
    complain(format, __arguments_after(format), strerror(errno));
    exit(status);
}

void errx(int status, const char *format, ...) {
    complain(format, __arguments_after(format), "");
    exit(status);
}
