//! The parts of the MASS that declarations made, and the name that each cell has from them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::fields::Records;
#[cfg(feature = "cli")]
use crate::debug::error::UnknownName;
use crate::kernel::{Address, Kernel, OptionKind, Owner, Shape};
use crate::source::Span;

/// One cell, an array or a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cells {
    /// Where they are in the MASS.
    pub addresses: Range<u32>,
    /// Whether they were declared as an array or a record, which may have one cell or even none.
    pub is_array: bool,
    pub(crate) shape: Shape,
}

impl Cells {
    /// Cells that the notation did not declare. They count as an array if they are several.
    pub(crate) fn plain(addresses: Range<u32>) -> Self {
        let length = Some(addresses.len() as u32).filter(|&length| length != 1);
        Self { addresses, is_array: length.is_some(), shape: Shape { length, record: None } }
    }
}

/// A cell, an array, a string or an option of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Global<'a> {
    /// Its name. A string that is written in an expression has none.
    pub name: Option<&'a str>,
    /// Its cells.
    pub cells: Cells,
}

/// The name of one cell. It shows as `hole`, `board[3]` or `pieces[3].at.x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellName<'a> {
    /// The name that was declared.
    pub name: &'a str,
    /// Which element the cell is, if that is the name of an array.
    pub index: Option<u32>,
    shape: Shape,
    /// Where the cell is among those that were declared.
    offset: u32,
    records: Records<'a>,
}

impl fmt::Display for CellName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)?;
        self.records.write_path(self.shape, self.offset, out)
    }
}

/// The cells that one declaration made.
pub(crate) struct Region {
    pub name: Option<String>,
    pub kind: RegionKind,
    pub address: Address,
    /// The number of cells in an array or a record. A single cell has none.
    pub length: Option<u32>,
    pub shape: Shape,
    /// The declaration, or the scope of a local.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `mass map` shows it"))]
    pub span: Span,
}

/// The kind of declaration that made a [`Region`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RegionKind {
    /// A cell, an array or a string, with its index in the kernel's data.
    Data(usize),
    /// An option, with its index in the kernel's options.
    Option(usize),
    Local(Owner),
}

impl Region {
    /// All those of `kernel`, in the order of their addresses.
    pub(super) fn all(kernel: &Kernel) -> Vec<Self> {
        let data = kernel.data.iter().enumerate().map(|(index, data)| Self {
            name: data.name.clone(),
            kind: RegionKind::Data(index),
            address: data.address,
            length: data.length,
            shape: data.shape,
            span: data.span,
        });
        let options = kernel.options.iter().enumerate().map(|(index, option)| {
            let length = match option.kind {
                OptionKind::Text { capacity, .. } => Some(capacity),
                _ => None,
            };
            Self {
                name: Some(option.name.clone()),
                kind: RegionKind::Option(index),
                address: option.address,
                length,
                shape: Shape { length, record: None },
                span: option.span,
            }
        });
        let locals = kernel.names.locals.iter().map(|local| Self {
            name: local.name.clone(),
            kind: RegionKind::Local(local.owner),
            address: local.address,
            length: None,
            shape: Shape { length: None, record: None },
            span: local.scope,
        });
        let mut regions: Vec<Self> = data.chain(options).chain(locals).collect();
        regions.sort_by_key(|region| (region.address, Reverse(region.length)));
        regions
    }

    pub fn cells(&self) -> Range<u32> {
        self.address.0..self.address.0 + self.length.unwrap_or(1)
    }

    /// The name of the cell at `address`, which is one of its own.
    pub(super) fn name_of<'a>(
        &'a self,
        address: Address,
        records: Records<'a>,
    ) -> Option<CellName<'a>> {
        let shape = self.shape;
        let offset = address.0 - self.address.0;
        let element_size = shape.record.map_or(1, |record| records.layout(record).size);
        let index = shape.length.map(|_| offset / element_size);
        Some(CellName { name: self.name.as_deref()?, index, shape, offset, records })
    }

    pub(super) fn as_global(&self) -> Option<Global<'_>> {
        if let RegionKind::Local(_) = self.kind {
            return None;
        }
        let cells =
            Cells { addresses: self.cells(), is_array: self.length.is_some(), shape: self.shape };
        Some(Global { name: self.name.as_deref(), cells })
    }
}

/// Says which region names a cell. Where regions overlap, the smallest does.
pub(super) struct RegionIndex {
    /// They are in the order of their addresses.
    borders: Vec<Border>,
}

/// An address at which a region starts or ends.
struct Border {
    address: u32,
    /// The index of the region that names the cells from here to the next border.
    region: Option<usize>,
}

impl RegionIndex {
    /// Sweeps over the MASS, keeping the set of the regions that have started and not ended. Each
    /// region is met twice: the first time opens it, and the second closes it.
    pub fn new(regions: &[Region]) -> Self {
        let mut ends = Vec::new();
        for (index, region) in regions.iter().enumerate() {
            ends.extend([(region.cells().start, index), (region.cells().end, index)]);
        }
        ends.sort_unstable();

        let mut open_by_length = BTreeSet::new();
        let mut borders = Vec::new();
        for (address, index) in ends {
            let region = (regions[index].length, index);
            if open_by_length.contains(&region) {
                open_by_length.remove(&region);
            } else {
                open_by_length.insert(region);
            }
            let smallest = open_by_length.first().map(|&(_, index)| index);
            borders.push(Border { address, region: smallest });
        }
        Self { borders }
    }

    pub fn region_at(&self, address: Address) -> Option<usize> {
        let passed = self.borders.partition_point(|border| border.address <= address.0);
        self.borders[..passed].last()?.region
    }
}

/// The cells that `hole`, `board`, `well.pieces[3].at` or `15` means in a MASS of `total` cells.
/// There are several ranges if several locals have the name.
#[cfg(feature = "cli")]
pub(super) fn find_cells(
    regions: &[Region],
    records: Records,
    total: u32,
    text: &str,
) -> Result<Vec<Range<u32>>, String> {
    let one_cell = |address: u32| Vec::from_iter(Some(address..address + 1));
    if let Ok(address) = text.parse::<i128>() {
        return match u32::try_from(address) {
            Ok(address) if address < total => Ok(one_cell(address)),
            _ => Err(format!("there is no cell {address}: the MASS has {total}")),
        };
    }
    let with_name = |name: &str| -> Vec<&Region> {
        regions.iter().filter(|region| region.name.as_deref() == Some(name)).collect()
    };
    // The name reaches to the first `[` or `.`, or to the second if it starts with a module.
    let mut ends = text.match_indices(['[', '.']).map(|(end, _)| end).chain([text.len()]);
    let first_end = ends.next().unwrap_or(text.len());
    let in_module = ends.next().filter(|&end| !with_name(&text[..end]).is_empty());
    let (name, path) = text.split_at(in_module.unwrap_or(first_end));
    let named = with_name(name);
    if named.is_empty() {
        let indexed = text.split_once('[').filter(|(_, rest)| rest.contains(']'));
        let name = indexed.map_or(text, |(name, _)| name);
        let known = regions.iter().filter_map(|region| region.name.as_deref());
        return Err(format!("no cell is named {}", UnknownName::among(name, known)));
    }
    if path.is_empty() {
        return Ok(named.into_iter().map(Region::cells).collect());
    }
    let whole = named.iter().find(|region| region.length.is_some()).unwrap_or(&named[0]);
    let offsets = records.follow(whole.shape, name, path)?;
    let Address(first) = whole.address;
    Ok(Vec::from_iter(Some(first + offsets.start..first + offsets.end)))
}
