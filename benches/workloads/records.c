// Structs, `switch` and early exits: random orders change accounts that are kept in a hash table.

#include <stdio.h>

#define ACCOUNTS 4000
#define BUCKETS 1024
#define ORDERS 4000000

enum { DEPOSIT, WITHDRAW, INTEREST, FEE, FREEZE, THAW, AUDIT, CLOSE };

struct account {
    int number, balance, is_frozen;
    struct account *next;
};

static struct account accounts[ACCOUNTS], *buckets[BUCKETS];
static int opened;

// The account with this number, which is opened if there is none.
static struct account *find(int number) {
    for (struct account *each = buckets[number % BUCKETS]; each; each = each->next)
        if (each->number == number)
            return each;
    struct account *found = &accounts[opened++];
    found->number = number;
    found->next = buckets[number % BUCKETS];
    buckets[number % BUCKETS] = found;
    return found;
}

int main(void) {
    long noise = 1, sum = 0;
    for (int order = 0; order < ORDERS; order++) {
        noise = noise * 16807 % 2147483647;
        int kind = noise % 8, amount = noise % 997;
        struct account *chosen = find(noise % 3989);
        if (chosen->is_frozen && kind != THAW)
            continue;
        switch (kind) {
        case DEPOSIT: chosen->balance += amount; break;
        case WITHDRAW:
            if (chosen->balance < amount)
                continue;
            chosen->balance -= amount;
            break;
        case INTEREST: chosen->balance += chosen->balance % 16; break;
        case FEE: chosen->balance -= chosen->balance % 4; break;
        case FREEZE: chosen->is_frozen = amount < 100; break;
        case THAW: chosen->is_frozen = 0; break;
        case AUDIT: sum += chosen->balance; break;
        case CLOSE: chosen->balance = 0; break;
        }
        sum++;
    }
    printf("%ld\n", sum);
}
