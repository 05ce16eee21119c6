// How the terminal on standard input is read, which `stty`, `tcsetattr` and `fcntl` change.
#ifndef _BITS_KEYBOARD_H
#define _BITS_KEYBOARD_H

#include <termios.h>

extern struct termios __terminal;
extern int __is_nonblocking;

// Brings a change of the settings above into force.
void __apply_terminal_settings(void);

// Whether input is there within so many milliseconds. A negative number sets no limit.
int __await_input(long);

#endif
