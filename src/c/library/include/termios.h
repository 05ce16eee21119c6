#ifndef _TERMIOS_H
#define _TERMIOS_H

typedef unsigned tcflag_t;
typedef unsigned char cc_t;

#define NCCS 32

struct termios {
    tcflag_t c_iflag, c_oflag, c_cflag, c_lflag;
    cc_t c_cc[NCCS];
};

// Of the flags, only ICRNL, ICANON and ECHO have an effect.
#define IGNBRK 01
#define BRKINT 02
#define PARMRK 010
#define INPCK 020
#define ISTRIP 040
#define INLCR 0100
#define IGNCR 0200
#define ICRNL 0400
#define IXON 02000

#define OPOST 01
#define ONLCR 04

#define CSIZE 060
#define CS8 060
#define PARENB 0400

#define ISIG 01
#define ICANON 02
#define ECHO 010
#define ECHOE 020
#define ECHONL 0100
#define IEXTEN 0100000

#define VTIME 5
#define VMIN 6

#define TCSANOW 0
#define TCSADRAIN 1
#define TCSAFLUSH 2

int tcgetattr(int, struct termios *), tcsetattr(int, int, const struct termios *);
void cfmakeraw(struct termios *);

#endif
