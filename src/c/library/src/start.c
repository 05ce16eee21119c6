// The start and the end of a run.

int main();

// `atexit` sets this, so that other programs have no code for handlers.
typedef void procedure(void);
procedure *__run_exit_handlers;

void exit(int status) {
    if (__run_exit_handlers)
        __run_exit_handlers();
    __mass_exit(status & 255);
}

// The strings go on the stack first and `argv` after them, so that it lies directly above the
// frame of `main`. Its NULL is followed by that of an empty environment.
void __start(void) {
    long argc = __mass_argc();
    long size = argc;
    for (long i = 0; i < argc; i++)
        for (long j = 0; __mass_arg(i, j); j++)
            size++;

    char *text = __builtin_alloca(size);
    char **argv = __builtin_alloca((argc + 2) * sizeof *argv);
    for (long i = 0; i < argc; i++) {
        argv[i] = text;
        for (long j = 0; (*text++ = __mass_arg(i, j)); j++)
            ;
    }
    argv[argc] = argv[argc + 1] = 0;
    exit(main((int)argc, argv, argv + argc + 1));
}
