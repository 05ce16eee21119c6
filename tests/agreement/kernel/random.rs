//! The numbers of a seed, which no release may change: xoshiro256++, started by SplitMix64.

use crate::dice::Dice;

pub struct Random([u64; 4]);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut split_mix = Dice(seed);
        Self([(); 4].map(|()| split_mix.bits()))
    }

    /// The upper half of a word times `count`. A word is drawn again if the lower half is below
    /// 2^64 mod `count`, which leaves equally many words for each result.
    pub fn below(&mut self, count: u64) -> u64 {
        const WORDS: u128 = 1 << 64;
        let count = u128::from(count);
        loop {
            let product = u128::from(self.word()) * count;
            if product % WORDS >= WORDS % count {
                return (product / WORDS) as u64;
            }
        }
    }

    fn word(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }
}
