// The library has none of these. They are here so that the error comes where one is called.
#ifndef _SETJMP_H
#define _SETJMP_H

typedef long jmp_buf[25];
typedef jmp_buf sigjmp_buf;

int setjmp(jmp_buf);
void longjmp(jmp_buf, int);
int sigsetjmp(sigjmp_buf, int);
void siglongjmp(sigjmp_buf, int);

#endif
