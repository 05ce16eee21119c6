// Handlers of signals. Only `raise` calls them: a signal from outside ends the run.

#include <errno.h>
#include <signal.h>

static __signal_handler handlers[NSIG];

static int is_signal(int number) {
    if (number > 0 && number < NSIG)
        return 1;
    errno = EINVAL;
    return 0;
}

__signal_handler signal(int number, __signal_handler handler) {
    if (!is_signal(number))
        return SIG_ERR;
    __signal_handler previous = handlers[number];
    handlers[number] = handler;
    return previous;
}

int raise(int number) {
    if (!is_signal(number))
        return -1;
    if (handlers[number] == SIG_DFL)
        __mass_trap("signal %d was raised, and has no handler", number);
    if (handlers[number] != SIG_IGN)
        handlers[number](number);
    return 0;
}
