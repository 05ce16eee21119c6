// Dates as text, in English.

#include <stdio.h>
#include <time.h>

#define MAX_FIELD 80

static const char *name_of_day(const struct tm *date) {
    static const char *names[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                  "Thursday", "Friday", "Saturday"};
    return date->tm_wday >= 0 && date->tm_wday < 7 ? names[date->tm_wday] : "?";
}

static const char *name_of_month(const struct tm *date) {
    static const char *names[] = {"January",   "February", "March",    "April",
                                  "May",       "June",     "July",     "August",
                                  "September", "October",  "November", "December"};
    return date->tm_mon >= 0 && date->tm_mon < 12 ? names[date->tm_mon] : "?";
}

// The number of the week, if week 1 starts on the year's first `first_day`. Sunday is 0.
static int week_of_year(const struct tm *date, int first_day) {
    return (date->tm_yday + 7 - (date->tm_wday + 7 - first_day) % 7) / 7;
}

// In ISO 8601 a week starts on Monday, and belongs to the year that has its Thursday.
static struct tm thursday_of(const struct tm *date) {
    struct tm thursday = {.tm_year = date->tm_year};
    thursday.tm_mday = 1 + date->tm_yday + 3 - (date->tm_wday + 6) % 7;
    mktime(&thursday);
    return thursday;
}

// Stores one field, and yields its length. A conversion that is not known stays as it is.
static size_t convert(char *to, int conversion, const struct tm *date) {
    switch (conversion) {
    case 'a': return sprintf(to, "%.3s", name_of_day(date));
    case 'A': return sprintf(to, "%s", name_of_day(date));
    case 'b': case 'h': return sprintf(to, "%.3s", name_of_month(date));
    case 'B': return sprintf(to, "%s", name_of_month(date));
    case 'd': return sprintf(to, "%02d", date->tm_mday);
    case 'e': return sprintf(to, "%2d", date->tm_mday);
    case 'j': return sprintf(to, "%03d", date->tm_yday + 1);
    case 'm': return sprintf(to, "%02d", date->tm_mon + 1);
    case 'u': return sprintf(to, "%d", date->tm_wday ? date->tm_wday : 7);
    case 'w': return sprintf(to, "%d", date->tm_wday);
    case 'y': return sprintf(to, "%02d", (date->tm_year + 1900) % 100);
    case 'Y': return sprintf(to, "%d", date->tm_year + 1900);
    case 'C': return sprintf(to, "%02d", (date->tm_year + 1900) / 100);

    case 'U': return sprintf(to, "%02d", week_of_year(date, 0));
    case 'W': return sprintf(to, "%02d", week_of_year(date, 1));
    case 'V': return sprintf(to, "%02d", thursday_of(date).tm_yday / 7 + 1);
    case 'g': return sprintf(to, "%02d", (thursday_of(date).tm_year + 1900) % 100);
    case 'G': return sprintf(to, "%d", thursday_of(date).tm_year + 1900);

    case 'H': return sprintf(to, "%02d", date->tm_hour);
    case 'I': return sprintf(to, "%02d", (date->tm_hour + 11) % 12 + 1);
    case 'M': return sprintf(to, "%02d", date->tm_min);
    case 'S': return sprintf(to, "%02d", date->tm_sec);
    case 'p': return sprintf(to, date->tm_hour < 12 ? "AM" : "PM");
    case 'z': return sprintf(to, "+0000");
    case 'Z': return sprintf(to, "UTC");

    case 'c': return strftime(to, MAX_FIELD, "%a %b %e %T %Y", date);
    case 'D': case 'x': return strftime(to, MAX_FIELD, "%m/%d/%y", date);
    case 'F': return strftime(to, MAX_FIELD, "%Y-%m-%d", date);
    case 'r': return strftime(to, MAX_FIELD, "%I:%M:%S %p", date);
    case 'R': return strftime(to, MAX_FIELD, "%H:%M", date);
    case 'T': case 'X': return strftime(to, MAX_FIELD, "%H:%M:%S", date);

    case 'n': return sprintf(to, "\n");
    case 't': return sprintf(to, "\t");
    case '%': return sprintf(to, "%%");
    default: return sprintf(to, "%%%c", conversion);
    }
}

size_t strftime(char *text, size_t size, const char *format, const struct tm *date) {
    size_t length = 0;
    for (; *format && length < size; format++) {
        if (*format == '%' && format[1]) {
            // `E` and `O` ask for a locale's other forms, and the C locale has none.
            format += (format[1] == 'E' || format[1] == 'O') && format[2];
            char field[MAX_FIELD];
            convert(field, *++format, date);
            length += snprintf(text + length, size - length, "%s", field);
        } else {
            text[length++] = *format;
        }
    }
    if (length >= size)
        return 0;
    text[length] = 0;
    return length;
}

char *asctime(const struct tm *date) {
    static char text[MAX_FIELD];
    strftime(text, sizeof text, "%c\n", date);
    return text;
}

char *ctime(const time_t *seconds) {
    return asctime(localtime(seconds));
}
