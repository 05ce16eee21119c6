//! Expressions with known bounds, and the indices and comparisons that lie right at those bounds.

use super::{Bounds, Generator, MEMORY, literal};

pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
const ANY: Bounds = (i64::MIN, i64::MAX);

impl Generator<'_> {
    pub fn bounded(&mut self, depth: usize) -> (String, Bounds) {
        if depth == 0 || self.dice.percent(40) {
            return self.narrowed(depth);
        }
        let (x, (low, high)) = self.bounded(depth - 1);
        let (low, high) = (i128::from(low), i128::from(high));
        let small = self.dice.pick(&[1, 2, 2, 3, 4, 7, 8, -1, -2, -3, -4]);
        let (k, shift) = (i128::from(small), self.dice.pick(&[0, 1, 1, 2, 3, 31, 60, 62, 63]));
        let (text, ends) = match self.dice.below(11) {
            0 | 1 => (format!("({x} + {})", literal(small)), [low + k, high + k]),
            2 => (format!("({} - {x})", literal(small)), [k - low, k - high]),
            3 => (format!("({x} * {})", literal(small)), [low * k, high * k]),
            4 => (format!("({x} / {})", literal(small)), [low / k, high / k]),
            5 => (format!("({x} % {})", literal(small)), {
                let most = k.abs() - 1;
                [low.clamp(-most, 0), high.clamp(0, most)]
            }),
            6 => (format!("({x} >> {shift})"), [low >> shift, high >> shift]),
            7 => (format!("({x} << {shift})"), [low << shift, high << shift]),
            8 if self.dice.percent(50) => (format!("(-{x})"), [-low, -high]),
            8 => (format!("(~{x})"), [!low, !high]),
            9 => {
                // So far that the sum wraps for some values, or only just does not.
                let far =
                    self.dice.pick(&[i128::from(i64::MAX) - high, i128::from(i64::MIN) - low]);
                let far = (far + i128::from(self.dice.between(-1, 1))) as i64;
                (format!("({x} + {})", literal(far)), [low, high].map(|end| end + i128::from(far)))
            }
            _ => {
                let (y, (least, most)) = self.bounded(depth - 1);
                let (least, most) = (i128::from(least), i128::from(most));
                let products = [low * least, low * most, high * least, high * most];
                match self.dice.below(4) {
                    0 => (format!("({x} + {y})"), [low + least, high + most]),
                    1 => (format!("({x} - {y})"), [low - most, high - least]),
                    2 if low >= 0 && least >= 0 => (
                        format!("({x} {} {y})", self.dice.pick(&["|", "^", "&"])),
                        [0, high + most],
                    ),
                    _ => (
                        format!("({x} * {y})"),
                        [products.into_iter().min().unwrap(), products.into_iter().max().unwrap()],
                    ),
                }
            }
        };
        let bounds = ends[0].min(ends[1]).try_into().ok().zip(ends[0].max(ends[1]).try_into().ok());
        (text, bounds.unwrap_or(ANY))
    }

    fn narrowed(&mut self, depth: usize) -> (String, Bounds) {
        let counters: Vec<_> =
            self.variables.iter().filter_map(|v| Some((v.name.clone(), v.bounds?))).collect();
        if !counters.is_empty() && self.dice.percent(60) {
            return self.dice.pick(&counters);
        }
        if self.uses_host && self.dice.percent(8) {
            return self.question(0);
        }
        let x = self.value(depth.min(1));
        let (bits, divisor) = (self.dice.between(1, 4), self.dice.between(2, 9));
        let mask = (1 << bits) - 1;
        match self.dice.below(11) {
            0..3 => (format!("({x} & {mask})"), (0, mask)),
            3 => (format!("({divisor} & {x})"), (0, divisor)),
            4 => (format!("({x} >>> {})", 64 - bits), (0, mask)),
            5 => (format!("({x} >> {})", 63 - bits), (!mask, mask)),
            6 => (format!("({x} % {divisor})"), (1 - divisor, divisor - 1)),
            7 => (format!("(({x} >>> 1) % {divisor})"), (0, divisor - 1)),
            8 => (format!("({x} | {})", literal(!mask)), (!mask, -1)),
            9 => (format!("{}({x})", self.dice.pick(&["popcount", "ctz", "clz"])), (0, 64)),
            _ => (format!("(!{x})"), (0, 1)),
        }
    }

    /// A comparison that is decided by the bounds, or would be if they were off by one.
    pub fn close_comparison(&mut self, depth: usize) -> String {
        let (x, (low, high)) = self.bounded(depth);
        let edge =
            self.dice.pick(&[low, low, high, high, 0]).wrapping_add(self.dice.between(-1, 1));
        let (edge, operator) = (literal(edge), self.dice.pick(&COMPARISONS));
        if self.dice.percent(70) {
            format!("({x} {operator} {edge})")
        } else {
            format!("({edge} {operator} {x})")
        }
    }

    /// A number below `length` that can reach one end of that range, or at a risk pass it by one.
    pub fn index(&mut self, length: i64, depth: usize) -> String {
        let excess = i64::from(self.risks());
        if self.dice.percent(15) {
            let any = self.dice.between(0, length - 1);
            return self.dice.pick(&[0, any, length - 1 + excess]).to_string();
        }
        let (x, (low, high)) = self.bounded(depth);
        let span = high.checked_sub(low).unwrap_or(i64::MAX);
        if span < length {
            let offset = self.dice.pick(&[-excess, length - 1 - span + excess]).wrapping_sub(low);
            return if offset == 0 { x } else { format!("({x} + {})", literal(offset)) };
        }
        match self.dice.below(3) {
            _ if low >= 0 || excess > 0 => format!("({x} % {})", length + excess),
            0 => format!("(({x} % {length} + {length}) % {length})"),
            _ => format!("({x} & {})", length - 1),
        }
    }

    /// An address that is computed, and so may hit any cell that has a name.
    pub fn address(&mut self, depth: usize) -> String {
        if self.risks() {
            return format!("({} & 127)", self.value(depth));
        }
        if self.dice.percent(50) {
            return self.index(MEMORY, depth);
        }
        let array = self.dice.pick(&self.arrays);
        format!("{} + {}", array.name, self.index(array.length, depth))
    }

    /// A test that makes a variable a safe index, and the element. The test may be out of date.
    pub fn guarded_element(&mut self) -> (String, String) {
        let (x, array) = (self.variable(), self.dice.pick(&self.arrays));
        let end = array.length + i64::from(self.risks());
        let (first, last) = (-i64::from(self.risks()), end - 1);
        let (before, first) = (literal(first - 1), literal(first));
        let mut test = match self.dice.below(5) {
            0 => format!("{x} >= {first} && {x} < {end}"),
            1 => format!("{x} <= {last} && {before} < {x}"),
            2 => format!("!({x} < {first} || {x} >= {end})"),
            3 => format!("{end} > {x} && !({first} > {x})"),
            _ => format!("({x} == {first} || {x} == {last})"),
        };
        if self.risks() {
            test += &format!(" && !{}", self.effect(1));
        }
        (format!("({test})"), self.element(&array, &x))
    }
}
