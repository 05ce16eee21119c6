// The POSIX ways to ask about the terminal, to change how it is read, and to look for a key.

#include <bits/keyboard.h>
#include <bits/stream.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/select.h>

int isatty(int descriptor) {
    FILE *stream = __stream_of(descriptor);
    if (!stream)
        return 0;
    int is_file = stream->kind == STREAM_HOST_FILE || stream->kind == STREAM_LOADED_FILE;
    if (!is_file && __mass_tty(descriptor))
        return 1;
    errno = ENOTTY;
    return 0;
}

int tcgetattr(int descriptor, struct termios *settings) {
    if (!isatty(descriptor))
        return -1;
    *settings = __terminal;
    return 0;
}

int tcsetattr(int descriptor, int when, const struct termios *settings) {
    if (!isatty(descriptor))
        return -1;
    __terminal = *settings;
    __apply_terminal_settings();
    return 0;
}

void cfmakeraw(struct termios *settings) {
    settings->c_iflag &= ~(ICRNL | IXON);
    settings->c_oflag &= ~OPOST;
    settings->c_lflag &= ~(ICANON | ECHO | ISIG | IEXTEN);
    settings->c_cc[VMIN] = 1;
    settings->c_cc[VTIME] = 0;
}

int fcntl(int descriptor, int command, ...) {
    if (!__stream_of(descriptor))
        return -1;
    if (command == F_GETFL)
        return descriptor == 0 && __is_nonblocking ? O_NONBLOCK : 0;
    if (command != F_SETFL) {
        errno = EINVAL;
        return -1;
    }
    if (descriptor == 0) {
        __is_nonblocking = (*__arguments_after(command) & O_NONBLOCK) != 0;
        __apply_terminal_settings();
    }
    return 0;
}

int ioctl(int descriptor, unsigned long request, ...) {
    void *result = (void *)*__arguments_after(request);
    if (request == TIOCGWINSZ && isatty(descriptor)) {
        *(struct winsize *)result = (struct winsize){__mass_rows(), __mass_columns()};
    } else if (request == FIONREAD && descriptor == 0) {
        __await_input(0);
        *(int *)result = __streams[0].pushed_back_count;
    } else {
        errno = ENOTTY;
        return -1;
    }
    return 0;
}

static int count_members(const fd_set *set) {
    int count = 0;
    for (unsigned long bits = set ? set->__bits : 0; bits; bits >>= 1)
        count += bits & 1;
    return count;
}

// Only standard input is ever not ready.
int select(int limit, fd_set *readable, fd_set *writable, fd_set *failed, struct timeval *timeout) {
    long milliseconds = timeout ? timeout->tv_sec * 1000 + (timeout->tv_usec + 999) / 1000 : -1;
    int ready = count_members(readable) + count_members(writable);
    if (failed)
        FD_ZERO(failed);
    if (ready == 0) {
        __mass_sleep(milliseconds);
    } else if (readable && FD_ISSET(0, readable) && !__await_input(ready > 1 ? 0 : milliseconds)) {
        FD_CLR(0, readable);
        ready--;
    }
    return ready;
}
