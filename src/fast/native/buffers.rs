//! Lets `get`, `read` and `put` be a few instructions each, as `getc` and `putc` are in C.
//!
//! A host may lend the input that it has at hand, and may say how much output it is sure to take.
//! Native code gets a *window* on each. While a window has a byte left, the code takes or fills that
//! byte and does not call the host. Before the host is used for anything, and whenever native code
//! stops, the windows are closed: the host is told how much was taken, and is given what was put.
//! So it sees the same bytes in the same order as with any other engine.
//!
//! `print` calls out of native code to make its text, and then uses the window of `put` too.
//!
//! A window is opened after a host call, and only for the functions that the program has used.

use std::mem;

use super::context::{Window, Windows};
use crate::host::{Host, Question, Stream, Suspend};
use crate::kernel::HostFunction;

/// The most bytes of output that are gathered before the host gets them.
const OUTPUT_BYTES: usize = 4096;

/// What is behind the windows of one machine.
#[derive(Default)]
pub struct Buffers {
    /// Whichever of `get` and `read` was used last. They may share their bytes, so only one has a
    /// window.
    input: Option<Question<'static>>,
    /// The length of that window when it was opened.
    input_lent: usize,
    /// What `put` and `print` fill. It is empty until one of them is first used.
    output: Box<[u8]>,
    /// The length of its window when that was opened.
    output_room: usize,
}

impl Buffers {
    /// Opens the windows after a call of `function`. They must be closed before `host` is used again.
    #[inline]
    pub fn open(&mut self, function: HostFunction, windows: &mut Windows, host: &mut dyn Host) {
        match function {
            HostFunction::Get => self.input = Some(Question::Get),
            HostFunction::Read => self.input = Some(Question::Read),
            HostFunction::Put | HostFunction::Print if self.output.is_empty() => {
                self.output = [0; OUTPUT_BYTES].into()
            }
            _ => {}
        }
        if !self.output.is_empty() {
            self.output_room = host.output_room().min(self.output.len());
            windows.put = Window::new(self.output.as_mut_ptr(), self.output_room);
        }
        // This comes last, since the loan ends with the next use of the host.
        if let Some(question) = self.input {
            let bytes = host.input_at_hand(question);
            self.input_lent = bytes.len();
            // Native code only reads through this window.
            *windows.of_input(question) = Window::new(bytes.as_ptr().cast_mut(), bytes.len());
        }
    }

    /// Does a `print` of `text`. It goes into the window if it fits, and otherwise to `host`.
    #[inline]
    pub fn print(
        &mut self,
        text: &[u8],
        windows: &mut Windows,
        host: &mut dyn Host,
    ) -> Result<(), Suspend> {
        let room = windows.put.len();
        // A host that lends no room gets every call, even one with no text.
        if room > 0 && text.len() <= room {
            let free = &mut self.output[self.output_room - room..self.output_room];
            let (filled, rest) = free.split_at_mut(text.len());
            filled.copy_from_slice(text);
            windows.put = Window::new(rest.as_mut_ptr(), rest.len());
        } else {
            self.close(windows, host);
            host.write(Stream::Output, text)?;
            self.open(HostFunction::Print, windows, host);
        }
        Ok(())
    }

    /// Closes the windows, and brings `host` up to date with what went through them.
    #[inline]
    pub fn close(&mut self, windows: &mut Windows, host: &mut dyn Host) {
        let Windows { get, read, put } = mem::replace(windows, Windows::CLOSED);
        let taken = mem::take(&mut self.input_lent) - get.len() - read.len();
        let filled = mem::take(&mut self.output_room) - put.len();
        if let Some(question) = self.input
            && taken > 0
        {
            host.skip_input(question, taken);
        }
        if filled > 0 {
            let written = host.write(Stream::Output, &self.output[..filled]);
            written.expect("the host has said that it has room for this output");
        }
    }
}

impl Windows {
    fn of_input(&mut self, question: Question) -> &mut Window {
        if question == Question::Get { &mut self.get } else { &mut self.read }
    }
}
