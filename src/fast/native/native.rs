//! Owns the native code, and calls it. The gain is in `docs/performance.md`.
//!
//! Why it is sound. The code is a translation of the optimised graphs of the one image that it
//! keeps alive, and runs only on a core of that image, borrowed for the whole call. It touches:
//! - slots that the graph names, which the bytecode made from that graph has been checked to have;
//! - elements, behind an index check unless the optimiser has proved the index in range;
//! - the stack, which has room for all that a state can push once a call has passed its check;
//! - the image's tables, by a site that a call pushed or a state number that it has checked.
//!
//! It never calls itself. It calls the host through `call_host`, which no panic leaves. The panic
//! goes on afterwards, and the core that it has torn never runs again.
#![allow(unsafe_code)]

use std::any::Any;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::context::{Context, Departure};
use super::translate::translate;
use crate::fast::flow::{Graph, StateId};
use crate::fast::vm::{Core, Image, Stop};
use crate::host::{Host, Runtime};

/// Cranelift's deepest recursion fits in this much native stack, in a debug build too.
const STACK_TO_COMPILE: usize = 1 << 20;

/// Takes the number of one of its entrances.
type Function = unsafe extern "C" fn(*mut Context, u64) -> Departure;

pub struct NativeCode {
    image: Arc<Image>,
    module: ManuallyDrop<JITModule>,
    /// By instruction, where native code can take over.
    entrances: Vec<Option<(Function, u64)>>,
}

impl NativeCode {
    /// `None` on a processor that Cranelift lacks.
    pub fn new(image: &Arc<Image>) -> Option<Self> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        let choices = [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("unwind_info", "false"),
        ];
        choices.into_iter().try_for_each(|(name, value)| flags.set(name, value)).ok()?;
        let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        (isa.pointer_bits() == 64).then(|| Self {
            image: image.clone(),
            module: ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(
                isa,
                default_libcall_names(),
            ))),
            entrances: vec![None; image.bytecode.code.len()],
        })
    }

    /// If it cannot be done, say for want of executable memory, the state stays with the interpreter.
    pub fn compile(&mut self, state: StateId, graph: &Graph) {
        stacker::maybe_grow(STACK_TO_COMPILE, 4 * STACK_TO_COMPILE, || {
            self.try_compile(state, graph)
        });
    }

    fn try_compile(&mut self, state: StateId, graph: &Graph) -> Option<()> {
        let mut context = self.module.make_context();
        let entrances =
            translate(&self.image, state, graph, &mut context.func, self.module.target_config());
        let id = self.module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = self.module.define_function(id, &mut context);
        debug_assert!(
            !matches!(defined, Err(cranelift_module::ModuleError::Compilation(_))),
            "{defined:?}"
        );
        defined.ok()?;
        self.module.finalize_definitions().ok()?;
        // SAFETY: `translate` gave the function this signature.
        let function = unsafe {
            std::mem::transmute::<*const u8, Function>(self.module.get_finalized_function(id))
        };
        for (pc, number) in entrances.into_iter().zip(0..) {
            self.entrances[pc.index()] = Some((function, number));
        }
        Some(())
    }

    /// The trampoline: runs native code for as long as there is some to go on with.
    pub fn run(&self, core: &mut Core, host: &mut dyn Host) -> Stop {
        if self.entrances[core.pc.index()].is_none() {
            return Stop::HandOver;
        }
        let Core { image, slots, stack, runtime, pc, fuel, .. } = core;
        let slack = image.bytecode.stack_slack;
        assert!(
            Arc::ptr_eq(image, &self.image)
                && slots.len() == image.bytecode.code.slots()
                && stack.words.len() >= slack
        );
        let mut surroundings = Surroundings { image, runtime, host, panic: None };
        let (highest, bottom) = (stack.words.len() - slack, stack.words.as_mut_ptr());
        let mut context = Context {
            slots: slots.as_mut_ptr(),
            top: bottom.wrapping_add(stack.top),
            highest_top_at_call: bottom.wrapping_add(highest),
            fuel: *fuel,
            headroom: stack.greatest_depth - stack.depth,
            call_host,
            host_has_stopped: 0,
            surroundings: (&raw mut surroundings).cast(),
        };
        let mut departure = Departure::new(*pc, Stop::HandOver);
        // Any other stop is beyond the end of the table.
        while let Some(&Some((function, entrance))) = self.entrances.get(departure.0 as usize) {
            // SAFETY: see the top of this file.
            departure = unsafe { function(&mut context, entrance) };
        }
        (*pc, *fuel) = (departure.pc(), context.fuel);
        stack.top = (context.top.addr() - bottom.addr()) / size_of::<i64>();
        stack.depth = stack.greatest_depth - context.headroom;
        if let Some(panic) = surroundings.panic {
            panic::resume_unwind(panic);
        }
        departure.stop()
    }
}

impl Drop for NativeCode {
    fn drop(&mut self) {
        // SAFETY: none of the code is running, and the only pointers to it go with `self`.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

struct Surroundings<'a> {
    image: &'a Image,
    runtime: &'a mut Runtime,
    host: &'a mut dyn Host,
    /// An embedder's host may panic. That goes on once no native frame is in its way.
    panic: Option<Box<dyn Any + Send>>,
}

extern "C" fn call_host(context: &mut Context, call: u64) -> i64 {
    // SAFETY: `run` set the pointer, and waits.
    let Surroundings { image, runtime, host, panic } =
        unsafe { &mut *context.surroundings.cast::<Surroundings>() };
    let call = &image.flow.host_calls[call as usize];
    let count = call.argument_count();
    // SAFETY: the code has pushed the arguments, and the public cells are the first slots.
    let (arguments, mass) = unsafe {
        let public = image.flow.layout.public as usize;
        (
            std::slice::from_raw_parts(context.top.sub(count), count),
            std::slice::from_raw_parts(context.slots, public),
        )
    };
    let answer =
        panic::catch_unwind(AssertUnwindSafe(|| runtime.call(call, arguments, mass, *host)));
    let answer = answer.map_err(|caught| *panic = Some(caught)).ok().flatten();
    context.host_has_stopped = answer.is_none().into();
    answer.unwrap_or(0)
}
