//! Seeded choices. SplitMix64, so that a seed names the same case whatever the dependencies do.

const EXTREMES: [i64; 12] = [
    i64::MIN,
    i64::MAX,
    i32::MIN as i64,
    i32::MAX as i64,
    u32::MAX as i64,
    i16::MIN as i64,
    i16::MAX as i64,
    1 << 62,
    -(1 << 62),
    255,
    64,
    -128,
];

#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.below((high - low + 1) as usize) as i64
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A number, often one at which an operator or an encoding changes its behaviour.
    pub fn number(&mut self) -> i64 {
        match self.below(10) {
            0..3 => self.between(-1, 2),
            3..6 => self.between(-9, 20),
            6 => (1i64 << self.below(64)).wrapping_add(self.between(-1, 1)),
            7 | 8 => self.pick(&EXTREMES).wrapping_add(self.between(-2, 2)),
            _ => self.bits() as i64 >> self.below(64),
        }
    }
}
