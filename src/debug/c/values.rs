//! Values as text.
//!
//! | type | value |
//! |---|---|
//! | `char` | `97 'a'` |
//! | `int *` | `NULL`, `0x1010 (&board[2])`, `0x2040 (heap)` |
//! | `char *` | `0x1008 "text"` |
//! | `char [80]` | `"text"` |
//! | `int [100]` | `{1, 2, 0 <98 times>}` |
//! | `struct point` | `{.x = 1, .y = 2}` |

use super::memory::{Memory, offset_from};
use super::objects::{Object, Target};
use crate::c::tree::Tree;
use crate::c::types::{BitField, Integer, Member, Type, TypeId};
use crate::kernel::ByteAddress;
use crate::source::with_stack;

/// About how many bytes of text a value gets if it is one of many.
pub const BRIEF: usize = 48;
/// The same for a value that was asked for.
pub const FULL: usize = 800;

/// So many equal elements in a row are shown as one.
const MIN_RUN: u64 = 8;
/// No more bytes of an array than this are compared to find the end of a run or of its text.
const MAX_BYTES_SCANNED: u64 = 1 << 14;
/// What stands for a value that cannot be read.
const UNKNOWN: &str = "?";

/// Makes text of values.
pub struct Printer<'a> {
    pub tree: &'a Tree,
    pub memory: &'a Memory<'a>,
    /// Finds what a pointer points into.
    pub target: &'a dyn Fn(ByteAddress) -> Target,
    /// Finds the size of a type, which for a variable-length array depends on the call.
    pub size_of: &'a dyn Fn(TypeId) -> Option<u64>,
    /// A value is cut soon after so many bytes.
    pub room: usize,
}

impl Printer<'_> {
    /// An integer or a pointer.
    pub fn scalar(&self, value: i64, ty: TypeId) -> String {
        match self.tree.types[ty] {
            Type::Pointer(pointee) => self.pointer(ByteAddress(value), pointee),
            Type::Integer(integer) => integer_text(value, integer),
            _ => UNKNOWN.into(),
        }
    }

    /// The object at `address`, or a `field` of it.
    pub fn object(&self, address: ByteAddress, ty: TypeId, field: Option<BitField>) -> String {
        let mut text = String::new();
        self.write_object(address, ty, field, &mut text);
        text
    }

    fn write_object(
        &self,
        address: ByteAddress,
        ty: TypeId,
        field: Option<BitField>,
        text: &mut String,
    ) {
        let types = &self.tree.types;
        if let Some(integer) = types.scalar(ty) {
            let bits = self.memory.bits(address, integer.size(), field);
            let value = bits.map(|bits| self.scalar(self.memory.integer(bits, integer), ty));
            return text.push_str(value.as_deref().unwrap_or(UNKNOWN));
        }
        with_stack(|| match types[ty] {
            Type::Array { element, length } => {
                match length.or_else(|| (self.size_of)(ty)?.checked_div((self.size_of)(element)?)) {
                    Some(length) if self.is_text(element) => {
                        *text += &self.characters(address, length);
                    }
                    Some(length) => self.write_array(address, element, length, text),
                    None => *text += &self.pointer(address, element),
                }
            }
            Type::Function(_) => *text += &self.pointer(address, ty),
            Type::Record(record) if let Some(layout) = &types[record].layout => {
                self.write_members(address, &layout.members, text);
            }
            _ => *text += UNKNOWN,
        });
    }

    fn write_array(&self, address: ByteAddress, element: TypeId, length: u64, text: &mut String) {
        let size = (self.size_of)(element).unwrap_or(0);
        text.push('{');
        let mut index = 0;
        while index < length && self.begin_item(index == 0, text) {
            let address = offset_from(address, index.wrapping_mul(size));
            self.write_object(address, element, None, text);
            match self.run_length(address, size, length - index) {
                run @ MIN_RUN.. => {
                    *text += &format!(" <{run} times>");
                    index += run;
                    if run * size >= MAX_BYTES_SCANNED && index < length {
                        *text += ", ...";
                        break;
                    }
                }
                _ => index += 1,
            }
        }
        text.push('}');
    }

    fn write_members(&self, address: ByteAddress, members: &[Member], text: &mut String) {
        text.push('{');
        for (number, member) in members.iter().enumerate() {
            if !self.begin_item(number == 0, text) {
                break;
            }
            if let Some(name) = &member.name {
                *text += &format!(".{name} = ");
            }
            self.write_object(offset_from(address, member.offset), member.ty, member.bits, text);
        }
        text.push('}');
    }

    /// Writes what comes before an element or a member, or `...` if there is no room for it.
    fn begin_item(&self, is_first: bool, text: &mut String) -> bool {
        if !is_first {
            *text += ", ";
        }
        let has_room = text.len() < self.room;
        if !has_room {
            *text += "...";
        }
        has_room
    }

    /// How many of the `count` elements from `address` on equal the first, in a row.
    fn run_length(&self, address: ByteAddress, size: u64, count: u64) -> u64 {
        if size == 0 {
            return count;
        }
        let later = self.memory.bytes_from(offset_from(address, size));
        let limit = size.saturating_mul(count - 1).min(MAX_BYTES_SCANNED);
        let pairs = self.memory.bytes_from(address).zip(later).take(limit as usize);
        1 + pairs.take_while(|(byte, later)| byte == later).count() as u64 / size
    }

    fn pointer(&self, address: ByteAddress, pointee: TypeId) -> String {
        if address.0 == 0 {
            return "NULL".into();
        }
        let is_readable = self.memory.bytes(address, 1).is_some();
        let is_string = is_readable && self.is_text(pointee);
        let note = match (self.target)(address) {
            Target::Variable(variable) => Some(self.path_into(variable, address, pointee)),
            Target::Function(function) => {
                self.tree.globals[function].name.as_deref().map(String::from)
            }
            Target::Heap => Some("heap".into()),
            Target::Stack => Some("stack".into()),
            Target::Literal => None,
            Target::Unused => (!is_readable).then(|| "wild".into()),
        };
        let mut text = address.to_string();
        if let Some(note) = note {
            text += &format!(" ({note})");
        }
        if is_string {
            let bytes = self.memory.bytes_from(address).take_while(|&byte| byte != 0);
            text += &format!(" {}", self.quoted(bytes));
        }
        text
    }

    /// `&board[2]`, or `in x` for an address at which nothing starts.
    fn path_into(&self, variable: Object, address: ByteAddress, pointee: TypeId) -> String {
        let types = &self.tree.types;
        let is_untyped = types[pointee] == Type::Void;
        let is_wanted = |it: &Object| it.address == address && (is_untyped || it.ty == pointee);
        let part = variable.narrow(address, types, is_wanted);
        let prefix = if part.address == address { "&" } else { "in " };
        format!("{prefix}{}", part.qualified_name())
    }

    /// An array of `char`, without the zeros at its end.
    fn characters(&self, address: ByteAddress, length: u64) -> String {
        let scanned = self.memory.bytes_from(address).take(length.min(MAX_BYTES_SCANNED) as usize);
        let bytes: Vec<u8> = scanned.collect();
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        self.quoted(bytes[..used].iter().copied())
    }

    fn quoted(&self, bytes: impl Iterator<Item = u8>) -> String {
        let mut text = String::from('"');
        let mut bytes = bytes.peekable();
        while let Some(byte) = bytes.next() {
            if text.len() > self.room {
                return text + "\"...";
            }
            // A digit after `\0` would read as a part of that escape.
            let needs_all_digits = bytes.peek().is_some_and(u8::is_ascii_digit);
            text += &escaped(byte, b'"', needs_all_digits);
        }
        text + "\""
    }

    fn is_text(&self, element: TypeId) -> bool {
        self.tree.types[element] == Type::Integer(Integer::Char)
    }
}

fn integer_text(value: i64, integer: Integer) -> String {
    let byte = value as u8;
    match integer {
        Integer::Char => format!("{value} '{}'", escaped(byte, b'\'', false)),
        // These are most often small numbers, so only a character that can be seen is shown.
        Integer::SignedChar | Integer::UnsignedChar if byte.is_ascii_graphic() => {
            format!("{value} '{}'", escaped(byte, b'\'', false))
        }
        _ if integer.is_signed() => value.to_string(),
        _ => (value as u64).to_string(),
    }
}

/// A byte as it is written between two of `quote`.
fn escaped(byte: u8, quote: u8, needs_all_digits: bool) -> String {
    match byte {
        b'\n' => r"\n".into(),
        b'\r' => r"\r".into(),
        b'\t' => r"\t".into(),
        _ if byte == quote || byte == b'\\' => format!(r"\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        0 if !needs_all_digits => r"\0".into(),
        _ => format!(r"\{byte:03o}"),
    }
}
