#ifndef _ERR_H
#define _ERR_H

void err(int, const char *, ...), errx(int, const char *, ...);
void warn(const char *, ...), warnx(const char *, ...);

#endif
