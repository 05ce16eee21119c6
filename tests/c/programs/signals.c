// A handler is called by `raise`, and stays in place afterwards.
#include <signal.h>
#include <stdio.h>

static void report(int number) {
    printf("signal %d\n", number);
}

int main(void) {
    printf("%d\n", signal(SIGUSR1, report) == SIG_DFL);
    raise(SIGUSR1);
    raise(SIGUSR1);
    printf("%d\n", signal(SIGUSR1, SIG_IGN) == report);
    printf("%d %d\n", raise(SIGUSR1), signal(1000, report) == SIG_ERR);
}
