//! Formatting for a text that is still being written.

use crate::formatting::format_source;
use crate::notation::format_sound_items;

/// `text` as `mass fmt` lays it out, with the kind of line end that it has. An item that has a
/// syntax error stays as it is, and the others are formatted all the same.
pub fn format(text: &str) -> String {
    if let Some(formatted) = format_source("", text).ok().and_then(|it| it.try_into().ok()) {
        return formatted;
    }
    let formatted = format_sound_items(text);
    let has_lost_crlf = text.contains("\r\n") && !formatted.contains('\r');
    if has_lost_crlf { formatted.replace('\n', "\r\n") } else { formatted }
}
