//! How a terminal draws the next character: in which colours, and from which character set.
//!
//! A terminal has four slots for character sets, G0 to G3, and draws from one of them. A program
//! can reach the line-drawing set by putting it in G0 (`ESC ( 0`), or by putting it in G1
//! (`ESC ) 0`) and then shifting to that slot (the control character shift-out).

use std::collections::VecDeque;

use super::ascii::{ESCAPE, SHIFT_IN, SHIFT_OUT};

/// How many colour codes are kept, to be printed again.
const MOST_STYLES: usize = 16;
/// For each slot, the code that puts ASCII in it.
const DESIGNATE_ASCII: [&[u8]; 4] = [b"\x1b(B", b"\x1b)B", b"\x1b*B", b"\x1b+B"];

/// The settings that a terminal saves and restores along with the cursor.
#[derive(Clone)]
pub struct Pen {
    /// The colour codes since the last reset.
    styles: VecDeque<Vec<u8>>,
    /// For each slot that does not hold ASCII, the code that filled it.
    designations: [Option<Vec<u8>>; 4],
    /// The code that shifted away from G0, if one has.
    shift: Option<Vec<u8>>,
}

impl Pen {
    /// Plain ASCII in the terminal's own colours.
    pub const NEW: Self =
        Self { styles: VecDeque::new(), designations: [const { None }; 4], shift: None };

    /// Takes note of a control character or a whole escape sequence, if it concerns the pen.
    pub fn obey(&mut self, code: &[u8]) {
        match code {
            b"\x1b[m" | b"\x1b[0m" | b"\x1b[00m" => self.styles.clear(),
            [ESCAPE, b'[', b'0'..=b';', .., b'm'] => {
                if self.styles.len() == MOST_STYLES {
                    self.styles.pop_front();
                }
                self.styles.push_back(code.to_vec());
            }
            [SHIFT_IN] => self.shift = None,
            [SHIFT_OUT] | [ESCAPE, b'n' | b'o'] => self.shift = Some(code.to_vec()),
            _ => {
                if let Some(slot) = designated_slot(code) {
                    let is_ascii = code == DESIGNATE_ASCII[slot];
                    self.designations[slot] = (!is_ascii).then(|| code.to_vec());
                }
            }
        }
    }

    /// Takes note that the terminal was told to go back to `saved`.
    ///
    /// Not every terminal obeys that. So what is in force in either pen counts as in force: undoing
    /// too much does no harm.
    pub fn restore(&mut self, saved: &Self) {
        if !saved.styles.is_empty() {
            self.styles.clone_from(&saved.styles);
        }
        for code in saved.character_set_codes() {
            self.obey(code);
        }
    }

    /// Whether text may come out as other characters than ASCII.
    pub fn has_character_set(&self) -> bool {
        self.character_set_codes().next().is_some()
    }

    /// The codes that turn this pen into [`Pen::NEW`].
    pub fn undo(&self) -> Vec<u8> {
        let mut codes = Vec::new();
        if self.shift.is_some() {
            codes.push(SHIFT_IN);
        }
        for (designation, ascii) in self.designations.iter().zip(DESIGNATE_ASCII) {
            if designation.is_some() {
                codes.extend(ascii);
            }
        }
        if !self.styles.is_empty() {
            codes.extend(b"\x1b[0m");
        }
        codes
    }

    /// The codes that turn [`Pen::NEW`] into this pen.
    pub fn redo(&self) -> Vec<u8> {
        self.character_set_codes().chain(&self.styles).flatten().copied().collect()
    }

    fn character_set_codes(&self) -> impl Iterator<Item = &Vec<u8>> {
        self.designations.iter().flatten().chain(&self.shift)
    }
}

/// The slot in which `code` puts a character set, if that is what it does.
fn designated_slot(code: &[u8]) -> Option<usize> {
    let selector = match code {
        // A set of characters of several bytes has `$` first, and may then leave out the `(`.
        [ESCAPE, b'$', _] => b'(',
        [ESCAPE, b'$', selector, _, ..] | [ESCAPE, selector, _, ..] => *selector,
        _ => return None,
    };
    // G1 to G3 have one selector for sets of 94 characters, and one for sets of 96.
    match selector {
        b'(' => Some(0),
        b')' | b'-' => Some(1),
        b'*' | b'.' => Some(2),
        b'+' | b'/' => Some(3),
        _ => None,
    }
}
