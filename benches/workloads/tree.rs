//! A search tree in one array, built and walked by recursion. A node is a key and two indexes.

const KEYS: usize = 20_000;
const ROUNDS: usize = 30;

struct Tree {
    cells: Vec<usize>,
    free: usize,
}

impl Tree {
    fn insert(&mut self, node: usize, key: usize) -> usize {
        if node == 0 {
            let root = self.free;
            self.free += 3;
            self.cells[root..root + 3].copy_from_slice(&[key, 0, 0]);
            return root;
        }
        if key < self.cells[node] {
            self.cells[node + 1] = self.insert(self.cells[node + 1], key);
        } else {
            self.cells[node + 2] = self.insert(self.cells[node + 2], key);
        }
        node
    }

    fn sum_of_depths(&self, node: usize, depth: usize) -> usize {
        if node == 0 {
            return 0;
        }
        depth
            + self.sum_of_depths(self.cells[node + 1], depth + 1)
            + self.sum_of_depths(self.cells[node + 2], depth + 1)
    }
}

pub fn main() {
    let mut tree = Tree { cells: vec![0; 1 + 3 * KEYS], free: 1 };
    let mut noise = 1;
    let mut sum = 0;
    for _ in 0..ROUNDS {
        let mut root = 0;
        tree.free = 1;
        for _ in 0..KEYS {
            noise = noise * 16807 % 2147483647;
            root = tree.insert(root, noise);
        }
        sum += tree.sum_of_depths(root, 1);
    }
    println!("{sum}");
}
