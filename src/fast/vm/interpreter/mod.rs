//! The interpreter. A call is a push and a jump, so running never recurses with the program.
//!
//! It does what is common and leaves the rest to [`Core`]: it stops at the instruction that it
//! cannot finish, and says why.

mod dispatch;
mod execute;

pub use dispatch::{Handler, superinstruction};

use super::unchecked::Access;
use super::{Core, Image, Observer, Pc, Stop};
use crate::fast::flow::PointId;
use crate::host::{Host, Runtime};

/// Runs `core` until it stops. With `hands_over` it stops after every call and return.
pub fn interpret<W: Observer>(
    core: &mut Core,
    host: &mut dyn Host,
    observer: &mut W,
    hands_over: bool,
) -> Stop {
    let Core { image, slots, stack, runtime, last_general_call, pc, fuel, .. } = core;
    let mut rest = Rest {
        highest_top_at_call: stack.words.len() as isize - image.bytecode.stack_slack as isize,
        words: &mut stack.words,
        headroom: stack.greatest_depth - stack.depth,
        greatest_depth: stack.greatest_depth,
        left: (*pc, *fuel, stack.top),
        is_paused: false,
        image,
        host,
        runtime,
        last_general_call,
        hands_over,
    };
    let stop = loop {
        let (pc, fuel, top) = rest.left;
        let access = Access::new(&rest.image.bytecode.code, pc, slots);
        if let Err(stop) = (Cpu { access, fuel, top, rest: &mut rest, observer }).run() {
            break stop;
        }
    };
    (*pc, *fuel, stack.top) = rest.left;
    stack.depth = stack.greatest_depth - rest.headroom;
    stop
}

/// What the processor should hold in registers.
struct Cpu<'a, 'b, 'r, W> {
    access: Access<'a>,
    fuel: u64,
    top: usize,
    rest: &'b mut Rest<'r>,
    observer: &'b mut W,
}

pub struct Rest<'r> {
    image: &'r Image,
    host: &'r mut dyn Host,
    runtime: &'r mut Runtime,
    last_general_call: &'r mut Option<PointId>,
    words: &'r mut [i64],
    highest_top_at_call: isize,
    /// How many more frames would equal the record depth.
    headroom: u64,
    greatest_depth: u64,
    hands_over: bool,
    is_paused: bool,
    /// The instruction, the fuel and the top of the stack, as the last `Cpu` left them.
    left: (Pc, u64, usize),
}

type Step = Result<(), Stop>;

impl<W> Cpu<'_, '_, '_, W> {
    #[inline(always)]
    fn pc(&self) -> Pc {
        self.access.pc(&self.rest.image.bytecode.code)
    }
}
