//! Bytes as a string literal.

use std::fmt::{self, Write};

/// Shows as a literal that reads back as exactly these bytes, and that is safe on a terminal.
pub struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            for c in chunk.valid().chars() {
                let is_visible_letter = !c.is_ascii() && c.escape_debug().len() == 1;
                match c {
                    '\x1b' => out.write_str("\\e")?,
                    '\'' => out.write_char(c)?,
                    _ if is_visible_letter => out.write_char(c)?,
                    _ => write!(out, "{}", c.encode_utf8(&mut [0; 4]).as_bytes().escape_ascii())?,
                }
            }
            write!(out, "{}", chunk.invalid().escape_ascii())?;
        }
        out.write_char('"')
    }
}
