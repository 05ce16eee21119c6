// The sieve of Eratosthenes, over and over.

#include <stdio.h>

#define LIMIT 100000
#define ROUNDS 250

static char prime[LIMIT + 1];

static int sieve(int limit) {
    int count = 0;
    for (int i = 2; i <= limit; i++)
        prime[i] = 1;
    for (int i = 2; i <= limit; i++) {
        if (prime[i]) {
            count++;
            for (int multiple = i + i; multiple <= limit; multiple += i)
                prime[multiple] = 0;
        }
    }
    return count;
}

int main(void) {
    int total = 0;
    for (int round = 0; round < ROUNDS; round++)
        total += sieve(LIMIT - round);
    printf("%d\n", total);
}
