// Dates, across leap years and on both sides of 1970.
#include <stdio.h>
#include <time.h>

int main(void) {
    time_t times[] = {0, -1, 951782400, 951868800, 1735689599, 4107542400, -2203891200};
    char text[120];
    for (int i = 0; i < 7; i++) {
        struct tm *date = gmtime(&times[i]);
        strftime(text, sizeof text, "%F %T|%A %B %e|%j %u %w|%r|%D %%", date);
        printf("%s|%s", text, asctime(date));
        strftime(text, sizeof text, "%C %U %W|%G %g %V|%EY %Od", date);
        puts(text);
    }
    struct tm date = {.tm_year = 123, .tm_mon = 14, .tm_mday = 0, .tm_hour = 25, .tm_sec = -1};
    time_t seconds = mktime(&date);
    printf("%ld %s", seconds, ctime(&seconds));
    printf("%zu ", strftime(text, 5, "%Y", &date));
    printf("%zu\n", strftime(text, 4, "%Y", &date));
}
