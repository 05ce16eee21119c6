//! The layouts of records. Like all names, they serve only those who look at a run.

/// The index of a record in `Names::records`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordIndex(pub u32);

/// How the cells of a declaration or of a field are divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of its elements, if it is an array.
    pub length: Option<u32>,
    /// The record that it is, or that each of its elements is.
    pub record: Option<RecordIndex>,
}

/// Names for offsets.
#[derive(Debug, PartialEq, Eq)]
pub struct RecordLayout {
    pub name: String,
    /// The number of its cells.
    pub size: u32,
    /// They are in the order of their offsets.
    pub fields: Vec<FieldLayout>,
}

/// One field of a record.
#[derive(Debug, PartialEq, Eq)]
pub struct FieldLayout {
    pub name: String,
    pub offset: u32,
    pub shape: Shape,
}
