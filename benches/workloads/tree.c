// A search tree in one array of nodes, built and walked by recursion.

#include <stdio.h>

#define KEYS 20000
#define ROUNDS 30

struct node {
    int key;
    struct node *left, *right;
};

static struct node nodes[KEYS];
static int used;

static struct node *insert(struct node *node, int key) {
    if (!node) {
        node = &nodes[used++];
        node->key = key;
        node->left = node->right = NULL;
    } else if (key < node->key) {
        node->left = insert(node->left, key);
    } else {
        node->right = insert(node->right, key);
    }
    return node;
}

static int sum_of_depths(struct node *node, int depth) {
    if (!node)
        return 0;
    return depth + sum_of_depths(node->left, depth + 1) + sum_of_depths(node->right, depth + 1);
}

int main(void) {
    long noise = 1;
    int sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct node *root = NULL;
        used = 0;
        for (int i = 0; i < KEYS; i++) {
            noise = noise * 16807 % 2147483647;
            root = insert(root, noise);
        }
        sum += sum_of_depths(root, 1);
    }
    printf("%d\n", sum);
}
