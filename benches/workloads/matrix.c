// The product of two square matrices, by the definition.

#include <stdio.h>

#define N 200
#define ROUNDS 5

static int left[N * N], right[N * N], product[N * N];

static void multiply(void) {
    for (int i = 0; i < N; i++) {
        int row = i * N;
        for (int j = 0; j < N; j++) {
            int sum = 0;
            for (int k = 0; k < N; k++)
                sum += left[row + k] * right[k * N + j];
            product[row + j] = sum;
        }
    }
}

int main(void) {
    long noise = 1, sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < N * N; i++) {
            noise = noise * 16807 % 2147483647;
            left[i] = noise % 100;
            right[i] = noise % 101;
        }
        multiply();
        for (int i = 0; i < N * N; i++)
            sum = (sum * 31 + product[i]) % 1000000007;
    }
    printf("%ld\n", sum);
}
