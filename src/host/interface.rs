//! The one trait through which a machine does all of its input and output.

/// Where output goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output: `print` and `put`.
    Output,
    /// Standard error: `eprint`.
    Error,
}

/// Something that a program wants from the world. The answer is one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question<'a> {
    /// `get()`: the next byte of standard input, or -1 at its end.
    Get,
    /// `key(ms)`: a byte, or 256 to 259 for the arrows up, down, right and left; -1 at the end of
    /// input, -2 once so many milliseconds have passed (`None`: no limit).
    Key(Option<u64>),
    /// `open(i)`: 1 if the file that this argument names (`-` is standard input) is now open.
    Open(&'a [u8]),
    /// `read()`: the next byte of the open file, or -1.
    Read,
    /// `time()`: milliseconds since the start.
    Time,
    /// `sleep(ms)`: show pending output, wait so many milliseconds and answer 0.
    Sleep(u64),
    /// `tty(n)`: 1 if stream 0, 1 or 2 is a terminal.
    Tty(u8),
    /// `color()`: 1 if output may use colour.
    Color,
    /// `columns()`: the terminal's width, 80 without one.
    Columns,
    /// `rows()`: the terminal's height, 24 without one.
    Rows,
}

/// A host's way to stop the machine. The host call has then not happened, and is made again if
/// the machine is resumed. The host keeps the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suspend;

/// All input and output of a [`Machine`](crate::Machine).
///
/// A panic in a host reaches whoever ran the machine. Every later run of that machine is a fault.
pub trait Host {
    /// Takes the output of one host call.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend>;

    /// Answers one question.
    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend>;

    /// Some of the next answers to `question`, which is `Get` or `Read`. Native code may take them in
    /// place of asking, and then calls `skip_input` before anything else.
    #[doc(hidden)]
    fn input_at_hand(&mut self, _question: Question<'_>) -> &[u8] {
        &[]
    }

    /// Passes over the first `count` bytes that `input_at_hand` gave.
    #[doc(hidden)]
    fn skip_input(&mut self, _question: Question<'_>, _count: usize) {}

    /// How many bytes of standard output the next `write` is sure to take. Native code may gather
    /// that many from calls of `put` and `print`, and write them at once.
    #[doc(hidden)]
    fn output_room(&mut self) -> usize {
        0
    }
}

impl<H: Host + ?Sized> Host for &mut H {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Suspend> {
        (**self).write(stream, bytes)
    }

    fn ask(&mut self, question: Question<'_>) -> Result<i64, Suspend> {
        (**self).ask(question)
    }

    fn input_at_hand(&mut self, question: Question<'_>) -> &[u8] {
        (**self).input_at_hand(question)
    }

    fn skip_input(&mut self, question: Question<'_>, count: usize) {
        (**self).skip_input(question, count);
    }

    fn output_room(&mut self) -> usize {
        (**self).output_room()
    }
}
