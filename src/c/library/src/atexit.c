// Functions to call at `exit`, the latest first.

#define MAX_HANDLERS 64

extern void (*__run_exit_handlers)(void);

static void (*handlers[MAX_HANDLERS])(void);
static long count;

static void run_handlers(void) {
    while (count > 0)
        handlers[--count]();
}

int atexit(void (*handler)(void)) {
    if (count == MAX_HANDLERS)
        return -1;
    handlers[count++] = handler;
    __run_exit_handlers = run_handlers;
    return 0;
}
