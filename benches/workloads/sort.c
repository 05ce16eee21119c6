// Quicksort of random numbers, with the first as the pivot.

#include <stdio.h>

#define COUNT 100000
#define ROUNDS 12

static int items[COUNT];

static void sort(int low, int high) {
    int pivot = items[low], i = low, j = high;
    while (i <= j) {
        while (items[i] < pivot)
            i++;
        while (items[j] > pivot)
            j--;
        if (i <= j) {
            int held = items[i];
            items[i++] = items[j];
            items[j--] = held;
        }
    }
    if (low < j)
        sort(low, j);
    if (i < high)
        sort(i, high);
}

int main(void) {
    long noise = 1, sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < COUNT; i++) {
            noise = noise * 16807 % 2147483647;
            items[i] = noise;
        }
        sort(0, COUNT - 1);
        for (int i = 0; i < COUNT; i++)
            sum = (sum * 31 + items[i]) % 1000000007;
    }
    printf("%ld\n", sum);
}
