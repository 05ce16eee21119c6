//! Makes a failing program smaller, by cutting lines and bracketed groups out of its text.

use std::ops::Range;

/// Bounds the time that a failure takes.
const MAX_ATTEMPTS: usize = 4000;

pub fn shrink(source: &str, still_fails: impl Fn(&str) -> bool) -> String {
    let mut best = source.to_string();
    let mut attempts = 0;
    loop {
        let (length, mut at) = (best.len(), 0);
        while at < best.len() && attempts < MAX_ATTEMPTS {
            let smaller = cuts(&best, at).into_iter().find_map(|(range, replacement)| {
                let candidate = [&best[..range.start], replacement, &best[range.end..]].concat();
                attempts += 1;
                (candidate.len() < best.len() && still_fails(&candidate)).then_some(candidate)
            });
            match smaller {
                Some(smaller) => best = smaller,
                None => at += 1,
            }
        }
        if best.len() == length {
            return best;
        }
    }
}

/// What could stand in place of the statement or the group that starts at `at`.
fn cuts(text: &str, at: usize) -> Vec<(Range<usize>, &str)> {
    let mut cuts = Vec::new();
    let (before, rest) = text.as_bytes().split_at(at);
    if before.last().is_none_or(|&byte| byte == b'\n') {
        cuts.extend(end_of(text, at, b"\n").map(|end| (at..end, "")));
    }
    if let Some(end) = b"({".contains(&rest[0]).then(|| end_of(text, at, b")}")).flatten() {
        let name = before.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let whole = at - name..end;
        cuts.extend(["0", "1"].map(|number| (whole.clone(), number)));
        let mut inner = at + 1;
        while let Some(offset) = text[inner..end].find(['(', '{']) {
            let Some(close) = end_of(text, inner + offset, b")}") else { break };
            cuts.push((whole.clone(), &text[inner + offset..close]));
            inner = close;
        }
    }
    cuts
}

/// Just past the first of `ends` from `at` on that leaves no bracket open.
fn end_of(text: &str, at: usize, ends: &[u8]) -> Option<usize> {
    let mut depth = 0usize;
    for (offset, byte) in text[at..].bytes().enumerate() {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        if depth == 0 && ends.contains(&byte) {
            return Some(at + offset + 1);
        }
    }
    None
}
