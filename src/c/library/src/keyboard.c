// Reading a terminal by keys. The host does that without echo, and gives an arrow as one number.
// Input that is no terminal is not affected.

#include <bits/keyboard.h>
#include <bits/stream.h>
#include <errno.h>

#define NO_KEY (-2)
#define FIRST_ARROW 256
#define ESCAPE 27

struct termios __terminal = {ICRNL, OPOST | ONLCR, CS8, ISIG | ICANON | ECHO, {[VMIN] = 1}};
int __is_nonblocking;

static FILE *const input = &__streams[0];

// Waits for a key, and pushes its bytes back on standard input. Yields the key, EOF or NO_KEY.
static long fetch_key(long milliseconds) {
    long key = __mass_key(milliseconds);
    if (key >= FIRST_ARROW) {
        ungetc('A' + key - FIRST_ARROW, input);
        ungetc('[', input);
        ungetc(ESCAPE, input);
    } else if (key >= 0 && input->kind == STREAM_KEYS) {
        ungetc(key == '\n' && !(__terminal.c_iflag & ICRNL) ? '\r' : key, input);
        if (__terminal.c_lflag & ECHO && __mass_tty(1))
            __mass_put(key);
    } else if (key >= 0) {
        ungetc(key, input);
    }
    return key;
}

static int read_key(FILE *stream) {
    int has_limit = !(__terminal.c_lflag & ICANON) && __terminal.c_cc[VMIN] == 0;
    long key = fetch_key(__is_nonblocking ? 0 : has_limit ? 100L * __terminal.c_cc[VTIME] : -1);
    if (key >= 0)
        return fgetc(stream);
    if (key == NO_KEY && __is_nonblocking) {
        stream->has_error = 1;
        errno = EAGAIN;
    } else {
        stream->is_at_end = 1;
    }
    return EOF;
}

int __await_input(long milliseconds) {
    int is_from_host = input->kind == STREAM_INPUT || input->kind == STREAM_KEYS;
    return !is_from_host || input->pushed_back_count || fetch_key(milliseconds) != NO_KEY;
}

void __apply_terminal_settings(void) {
    if (!__mass_tty(0) || (input->kind != STREAM_INPUT && input->kind != STREAM_KEYS))
        return;
    int wants_lines = (__terminal.c_lflag & (ICANON | ECHO)) == (ICANON | ECHO);
    input->kind = wants_lines && !__is_nonblocking ? STREAM_INPUT : STREAM_KEYS;
    input->read = read_key;
    // The host turns its echo off when it is first asked for a key.
    if (input->kind == STREAM_KEYS)
        __await_input(0);
}
