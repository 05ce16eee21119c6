//! What a test has printed, as its checks and its report see it.

use crate::Stream;

/// A side of the simulated terminal has from 2 to 1,000 characters, as the debugger's screen has.
pub const SIDES: std::ops::RangeInclusive<u16> = 2..=1000;

/// The captured output of one test.
pub struct Output {
    /// Both streams, in the order in which they were written.
    transcript: Vec<u8>,
    /// Standard output alone.
    printed: Vec<u8>,
    /// How much of `printed` the test has checked or forgotten.
    checked: usize,
    pub columns: u16,
    pub rows: u16,
    /// Few tests look at the screen, so it is made and brought up to date only when one does.
    screen: Option<vt100::Parser>,
    /// How much of `printed` the screen has been sent.
    drawn: usize,
}

impl Output {
    /// No output yet, and the size that a pipe has.
    pub fn new() -> Self {
        Self {
            transcript: Vec::new(),
            printed: Vec::new(),
            checked: 0,
            columns: 80,
            rows: 24,
            screen: None,
            drawn: 0,
        }
    }

    /// Takes the output of one host call.
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.transcript.extend_from_slice(bytes);
        if stream == Stream::Output {
            self.printed.extend_from_slice(bytes);
        }
    }

    /// All that was written to either stream.
    pub fn transcript(&self) -> &[u8] {
        &self.transcript
    }

    /// The standard output since [`Self::forget`].
    pub fn unchecked(&self) -> &[u8] {
        &self.printed[self.checked..]
    }

    /// Leaves all that has been printed out of later checks.
    pub fn forget(&mut self) {
        self.checked = self.printed.len();
    }

    /// Changes the size of the screen. What was printed before is drawn at the old size.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.screen().set_size(rows, columns);
        self.columns = columns;
        self.rows = rows;
    }

    /// What a terminal shows on a row, without the blanks at its end. `None` if there is no such row.
    pub fn row(&mut self, row: i64) -> Option<String> {
        let columns = self.columns;
        let text = self.screen().rows(0, columns).nth(usize::try_from(row).ok()?)?;
        Some(text.trim_end_matches(' ').to_owned())
    }

    fn screen(&mut self) -> &mut vt100::Screen {
        let parser =
            self.screen.get_or_insert_with(|| vt100::Parser::new(self.rows, self.columns, 0));
        // A terminal's driver sends a carriage return with each line end.
        for line in self.printed[self.drawn..].split_inclusive(|&byte| byte == b'\n') {
            parser.process(line);
            if line.ends_with(b"\n") {
                parser.process(b"\r");
            }
        }
        self.drawn = self.printed.len();
        parser.screen_mut()
    }
}
