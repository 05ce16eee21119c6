//! The protocol's base layer: each message is a header with a `Content-Length`, an empty line, and
//! that many bytes of JSON.
//!
//! No input ends the reading but its end. After a wrong length the next header starts in the middle
//! of a line, so `Content-Length` is looked for anywhere in one:
//!
//! ```text
//! Content-Length: 5
//!
//! {"jsonrpc": "2.0"}Content-Length: 44      the body is `{"jso`, and the next one has 44 bytes
//! ```

use std::io::{self, BufRead, Read, Write};

use serde::Serialize;

const LENGTH_FIELD: &str = "content-length:";
/// The largest source fits into this, even if JSON escapes each of its bytes.
const MAX_BODY_BYTES: u64 = 128 << 20;

/// What came in.
pub enum Frame {
    Body(Vec<u8>),
    /// A header that does not say where its body ends.
    BadHeader,
}

/// The next message, unless the input has ended.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Frame>> {
    let mut length = None;
    let mut has_begun = false;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_BODY_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_begun {
            break;
        }
        has_begun |= !line.is_empty();
        if let Some((_, value)) = line.rsplit_once(LENGTH_FIELD) {
            length = value.trim().parse().ok().filter(|&length| length <= MAX_BODY_BYTES);
        }
    }
    let Some(length) = length else { return Ok(Some(Frame::BadHeader)) };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(Frame::Body(body)))
}

/// Sends one message.
pub fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_string(message)?;
    let whole = format!("Content-Length: {}\r\n\r\n{body}", body.len());
    output.write_all(whole.as_bytes())?;
    output.flush()
}
