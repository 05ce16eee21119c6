// Jumps into loops and out of them, often enough for the optimiser to take them up.

#include <stdio.h>

// The loop has two ways in, so its flow graph is irreducible.
int two_ways_in(int n) {
    int sum = 0;
    if (n & 1)
        goto odd;
    while (n > 0) {
        sum += n--;
    odd:
        sum ^= n--;
    }
    return sum;
}

int unrolled(int count) {
    int sum = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
        do {
        case 0: sum += 1;
        case 3: sum += 10;
        case 2: sum += 100;
        case 1: sum += 1000;
        } while (--rounds > 0);
    }
    return sum;
}

int search(int wanted) {
    int y, x;
    for (y = 1; y < 20; y++) {
        if (y % 7 == 0)
            continue;
        for (x = 1; x < 20; x++) {
            if (x > y)
                break;
            if (x * y == wanted)
                goto found;
        }
    }
    return -1;
found:
    return 100 * y + x;
}

int main(void) {
    long sums[3] = {0};
    for (int i = 1; i < 400; i++) {
        sums[0] += two_ways_in(i);
        sums[1] += unrolled(i);
        sums[2] += search(i);
    }
    printf("%ld %ld %ld\n", sums[0], sums[1], sums[2]);
}
