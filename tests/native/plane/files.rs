//! Just enough of RLE and macrocell to give `life` a pattern and to read its answer.

use super::{Cells, DEAD, Plane, Square};

/// RLE with the position of the cells.
pub fn write_rle(cells: &Cells) -> String {
    let left = cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
    let top = cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
    let mut by_rows: Vec<_> = cells.iter().map(|&(x, y)| (y - top, x - left)).collect();
    by_rows.sort();

    let mut text = format!("#CXRLE Pos={left},{top}\nx = 0, y = 0\n");
    let (mut row, mut column) = (0, 0);
    for (y, x) in by_rows {
        if y > row {
            text += &format!("{}$\n", y - row);
            column = 0;
        }
        if x > column {
            text += &format!("{}b", x - column);
        }
        text.push('o');
        (row, column) = (y, x + 1);
    }
    text + "!\n"
}

/// The cells of RLE with a position. Its header must give the very box of those cells.
pub fn read_rle(text: &str) -> Cells {
    let mut lines = text.lines();
    let mut two_numbers = || {
        let words = lines.next().unwrap().split([' ', ',', '=']);
        let mut numbers = words.filter_map(|word| word.parse::<i64>().ok());
        (numbers.next().unwrap(), numbers.next().unwrap())
    };
    let ((left, top), (width, height)) = (two_numbers(), two_numbers());

    let body: String = lines.collect();
    let mut cells = Cells::new();
    let (mut x, mut y) = (left, top);
    for run in body.strip_suffix('!').unwrap().split_inclusive(['b', 'o', '$']) {
        let (digits, tag) = run.split_at(run.len() - 1);
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap() };
        if tag == "o" {
            cells.extend((x..x + count).map(|x| (x, y)));
        }
        (x, y) = if tag == "$" { (left, y + count) } else { (x + count, y) };
    }

    let (columns, rows): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
    for (places, first, count) in [(columns, left, width), (rows, top, height)] {
        assert_eq!(places.iter().min().unwrap_or(&first), &first, "{text}");
        assert_eq!(places.iter().max().map_or(0, |last| last - first + 1), count, "{text}");
    }
    cells
}

impl Plane {
    /// The pattern of a macrocell file with two states.
    pub fn read_macrocell(&mut self, text: &str) -> Square {
        let mut nodes = Vec::new();
        for line in text.strip_prefix("[M2]").unwrap().lines().skip(1) {
            if line.starts_with(['.', '*', '$']) {
                nodes.push(self.read_block(line));
            } else if !line.starts_with('#') {
                let numbers: Vec<usize> = line.split(' ').map(|it| it.parse().unwrap()).collect();
                let empty = self.filled(DEAD, numbers[0] as u32 - 1);
                let node = |n: usize| numbers[n].checked_sub(1).map_or(empty, |it| nodes[it]);
                let quadrants = [1, 2, 3, 4].map(node);
                assert!(quadrants.iter().all(|it| it.level == empty.level), "{line}");
                nodes.push(self.join(quadrants));
            }
        }
        let root = nodes.pop().unwrap_or_else(|| self.filled(DEAD, 1));
        self.trimmed(root)
    }

    fn read_block(&mut self, line: &str) -> Square {
        let mut block = self.filled(DEAD, 3);
        for (y, row) in line.split('$').enumerate() {
            for (x, _) in row.match_indices('*') {
                assert!(x < 8 && y < 8, "{line}");
                block = self.with_cell(block, x as i128, y as i128);
            }
        }
        block
    }
}
