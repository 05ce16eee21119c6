// Between seconds and dates. The time zone is always UTC.

#include <time.h>

#define DAY 86400
#define THURSDAY 4

// Division that rounds down, as times before 1970 need.
static long floor_divide(long a, long b) {
    return a / b - (a % b < 0);
}

static long leap_days_before(long year) {
    return floor_divide(year - 1, 4) - floor_divide(year - 1, 100) + floor_divide(year - 1, 400);
}

// The days from 1970 to the start of a month. January is 0, and a month may be in another year.
static long days_before(long year, long month) {
    static const short in_common_year[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    year += floor_divide(month, 12);
    month -= 12 * floor_divide(month, 12);
    long leap_days = leap_days_before(year + (month >= 2)) - leap_days_before(1970);
    return 365 * (year - 1970) + leap_days + in_common_year[month];
}

struct tm *gmtime_r(const time_t *seconds, struct tm *date) {
    long days = floor_divide(*seconds, DAY);
    long of_day = *seconds - days * DAY;
    // 400 years have 146097 days. That gives the year or the one after, to count back from.
    long year = 1971 + floor_divide(days * 400, 146097);
    while (days_before(year, 0) > days)
        year--;
    long month = 11;
    while (days_before(year, month) > days)
        month--;
    *date = (struct tm){
        .tm_sec = of_day % 60,
        .tm_min = of_day / 60 % 60,
        .tm_hour = of_day / 3600,
        .tm_mday = days - days_before(year, month) + 1,
        .tm_mon = month,
        .tm_year = year - 1900,
        .tm_wday = (days % 7 + 7 + THURSDAY) % 7,
        .tm_yday = days - days_before(year, 0),
    };
    return date;
}

struct tm *gmtime(const time_t *seconds) {
    static struct tm date;
    return gmtime_r(seconds, &date);
}

struct tm *localtime_r(const time_t *seconds, struct tm *date) {
    return gmtime_r(seconds, date);
}

struct tm *localtime(const time_t *seconds) {
    return gmtime(seconds);
}

time_t mktime(struct tm *date) {
    long days = days_before(date->tm_year + 1900L, date->tm_mon) + date->tm_mday - 1;
    time_t seconds = days * DAY + date->tm_hour * 3600L + date->tm_min * 60L + date->tm_sec;
    gmtime_r(&seconds, date);
    return seconds;
}
