// Ways to end at once. A fault takes the place of SIGABRT, since it shows the line and the stack.

void _exit(int status) {
    __mass_exit(status & 255);
}

void _Exit(int status) {
    _exit(status);
}

void abort(void) {
    __mass_trap("`abort` was called");
}

void __assert_fail(const char *test) {
    __mass_eprint("Assertion `");
    while (*test)
        __mass_eprint("%c", *test++);
    __mass_eprint("' failed.\n");
    __mass_trap("an assertion failed");
}
