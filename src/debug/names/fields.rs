//! Names inside records: from an offset to `[3].at.x`, and back.

use std::fmt;
use std::ops::Range;

use crate::kernel::{RecordIndex, RecordLayout, Shape};

/// The layouts of a program's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Records<'a>(pub &'a [RecordLayout]);

/// A field that holds no records: one cell, or an array of cells.
#[cfg(feature = "cli")]
pub struct Leaf {
    /// The way to it from the whole, such as `[3].at.x`.
    pub path: String,
    /// Its cells, counted from the start of the whole.
    pub offsets: Range<u32>,
    pub is_array: bool,
}

impl<'a> Records<'a> {
    pub fn layout(self, RecordIndex(index): RecordIndex) -> &'a RecordLayout {
        &self.0[index as usize]
    }

    /// Writes the way to the cell at `offset` in something of `shape`, such as `[3].cells[2]`.
    pub fn write_path(self, shape: Shape, offset: u32, out: &mut impl fmt::Write) -> fmt::Result {
        let (leaf, offsets) = self.write_path_to_leaf(shape, offset, out)?;
        match leaf.length {
            Some(_) => write!(out, "[{}]", offset - offsets.start),
            None => Ok(()),
        }
    }

    /// The same, but only as far as a field that holds no records. It gives that field's shape and
    /// its offsets.
    fn write_path_to_leaf(
        self,
        mut shape: Shape,
        offset: u32,
        out: &mut impl fmt::Write,
    ) -> Result<(Shape, Range<u32>), fmt::Error> {
        let mut start = 0;
        while let Some(record) = shape.record.map(|record| self.layout(record)) {
            // The record has the cell, so it is not empty.
            let index = (offset - start) / record.size;
            if shape.length.is_some() {
                write!(out, "[{index}]")?;
            }
            start += index * record.size;
            let passed = record.fields.partition_point(|field| start + field.offset <= offset);
            let field = &record.fields[passed - 1];
            write!(out, ".{}", field.name)?;
            start += field.offset;
            shape = field.shape;
        }
        Ok((shape, start..start + shape.length.unwrap_or(1)))
    }
}

#[cfg(feature = "cli")]
impl Records<'_> {
    /// The number of cells in something of `shape`.
    pub fn size(self, shape: Shape) -> u32 {
        shape.length.unwrap_or(1) * shape.record.map_or(1, |record| self.layout(record).size)
    }

    /// The leaf that has the cell at `offset` in something of `shape`.
    pub fn leaf_at(self, shape: Shape, offset: u32) -> Leaf {
        let mut path = String::new();
        let (leaf, offsets) =
            self.write_path_to_leaf(shape, offset, &mut path).expect("a string takes any text");
        Leaf { path, offsets, is_array: leaf.length.is_some() }
    }

    /// All the leaves of something of `shape`, in order.
    pub fn leaves(self, shape: Shape) -> impl Iterator<Item = Leaf> {
        let leaf_from =
            move |offset| (offset < self.size(shape)).then(|| self.leaf_at(shape, offset));
        std::iter::successors(leaf_from(0), move |leaf| leaf_from(leaf.offsets.end))
    }

    /// The offsets that `path` leads to in something of `shape`, which is called `name`.
    pub fn follow(self, mut shape: Shape, name: &str, path: &str) -> Result<Range<u32>, String> {
        let mut start = 0;
        let mut rest = path;
        while !rest.is_empty() {
            let so_far = format!("{name}{}", &path[..path.len() - rest.len()]);
            if let Some((index, after)) = rest.strip_prefix('[').and_then(|it| it.split_once(']')) {
                let length = shape.length.take().ok_or(format!("'{so_far}' is not an array"))?;
                let index = index.trim().parse::<u32>().ok().filter(|&index| index < length);
                let index =
                    index.ok_or(format!("an index of '{so_far}' is a number below {length}"))?;
                start += index * self.size(shape);
                rest = after;
            } else {
                let field_and_rest = rest.strip_prefix('.').unwrap_or(rest);
                let end = field_and_rest.find(['.', '[']).filter(|&end| end > 0);
                let (wanted, after) = field_and_rest.split_at(end.unwrap_or(field_and_rest.len()));
                let record = shape.record.filter(|_| shape.length.is_none());
                let mut fields = record.iter().flat_map(|&record| &self.layout(record).fields);
                let field = fields.find(|field| field.name == wanted);
                let field = field.ok_or(format!("'{so_far}' has no field '{wanted}'"))?;
                start += field.offset;
                shape = field.shape;
                rest = after;
            }
        }
        Ok(start..start + self.size(shape))
    }
}
