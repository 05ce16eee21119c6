//! The terminal that the program believes it writes to.

use std::rc::Rc;

use vt100::{Parser, Screen};

use super::pages::{Charge, Ledger};

/// An escape sequence or a character is taken to be no longer than this.
const LONGEST_SEQUENCE: usize = 256;

pub struct Display {
    parser: Parser,
    /// The last bytes. The parser cannot be copied, but these put a new one in the same state.
    tail: Vec<u8>,
    /// As it is now, if that has been saved.
    saved: Option<Rc<Picture>>,
}

pub struct Picture {
    screen: Screen,
    tail: Vec<u8>,
    _charge: Charge,
}

impl Display {
    pub fn new(columns: u16, rows: u16) -> Self {
        Self { parser: Parser::new(rows, columns, 0), tail: Vec::new(), saved: None }
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.saved = None;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.parser.process(line);
            // A terminal's driver adds this.
            if line.ends_with(b"\n") {
                self.parser.process(b"\r");
            }
        }
        if self.tail.len() > 2 * LONGEST_SEQUENCE {
            self.tail.drain(..self.tail.len() - LONGEST_SEQUENCE);
        }
        self.tail.extend(&bytes[bytes.len().saturating_sub(LONGEST_SEQUENCE)..]);
    }

    pub fn save(&mut self, ledger: &Ledger) -> Rc<Picture> {
        let saved = self.saved.get_or_insert_with(|| {
            let (screen, tail) = (self.parser.screen().clone(), self.tail.clone());
            let (rows, columns) = screen.size();
            // There is an alternate screen too.
            let bytes = 2 * usize::from(rows) * usize::from(columns) * size_of::<vt100::Cell>();
            Rc::new(Picture { screen, tail, _charge: ledger.charge(bytes) })
        });
        saved.clone()
    }

    pub fn restore(&mut self, picture: &Rc<Picture>) {
        self.parser = Parser::default();
        self.parser.process(&picture.tail);
        *self.parser.screen_mut() = picture.screen.clone();
        (self.tail, self.saved) = (picture.tail.clone(), Some(picture.clone()));
    }
}
