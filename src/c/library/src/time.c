// Clocks and waiting.

#include <sys/time.h>
#include <time.h>

// The time of day, in milliseconds. It starts at the seed's second when it is first read, so that
// `srand(time(0))` repeats a game however long the program took to get there.
static long now(void) {
    static long first_read = -1;
    long elapsed = __mass_time();
    if (first_read < 0)
        first_read = elapsed;
    return (__mass_seed() & 0xffffffff) * 1000 + elapsed - first_read;
}

time_t time(time_t *result) {
    time_t seconds = now() / 1000;
    if (result)
        *result = seconds;
    return seconds;
}

int gettimeofday(struct timeval *result, void *zone) {
    long milliseconds = now();
    if (result) {
        result->tv_sec = milliseconds / 1000;
        result->tv_usec = milliseconds % 1000 * 1000;
    }
    return 0;
}

int clock_gettime(clockid_t which, struct timespec *result) {
    long milliseconds = which == CLOCK_REALTIME ? now() : __mass_time();
    result->tv_sec = milliseconds / 1000;
    result->tv_nsec = milliseconds % 1000 * 1000000;
    return 0;
}

clock_t clock(void) {
    return __mass_time() * (CLOCKS_PER_SEC / 1000);
}

// The host waits for whole milliseconds, so what is left over is added to the next wait.
static int pause_for(long microseconds) {
    static long owed;
    owed += microseconds;
    __mass_sleep(owed / 1000);
    owed %= 1000;
    return 0;
}

unsigned sleep(unsigned seconds) {
    return pause_for(seconds * 1000000L);
}

int usleep(useconds_t microseconds) {
    return pause_for(microseconds);
}

int nanosleep(const struct timespec *duration, struct timespec *remaining) {
    return pause_for(duration->tv_sec * 1000000 + duration->tv_nsec / 1000);
}
