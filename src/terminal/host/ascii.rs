//! The control characters that terminals give a meaning.

/// Ctrl-D.
pub const END_OF_TRANSMISSION: u8 = 0x04;
/// One of the two ways to end a control string. The other is `ESC \`.
pub const BELL: u8 = 0x07;
/// Makes a terminal draw from its second character set.
pub const SHIFT_OUT: u8 = 0x0e;
/// Makes it draw from the first again.
pub const SHIFT_IN: u8 = 0x0f;
/// Makes a terminal give up the escape sequence that it is in.
pub const CANCEL: u8 = 0x18;
/// The start of every escape sequence, and also a key.
pub const ESCAPE: u8 = 0x1b;
