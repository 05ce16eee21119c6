//! Compiles states to machine code, owns that code and calls it. `docs/performance.md` has the
//! gain.
//!
//! # Why it is sound
//!
//! The code is a translation of optimised graphs whose bytecode one core has. It runs only on that
//! core, which it borrows for the whole call. A core never loses optimised code, nor the slots and
//! the room on the stack that go with it. The code touches five things:
//!
//! - **Slots that the graph names.** The bytecode made from the same graph names them too, and has
//!   been checked against the number of slots.
//! - **Elements of arrays.** Each access checks its index, unless it is marked `is_in_range`. In a
//!   build with debug assertions, `fast::verify` proves every such mark by an analysis of its own.
//!   A mark holds only on the way to its access, so a load on a way that may not be taken has its
//!   index forced into the array.
//! - **The stack.** Once a call has passed its check, there is room for all that a state can push.
//!   Each block has the same number of values there on every path, which the verifier checks.
//! - **Tables**, at a site that a call has pushed or a state number that was checked. The table of
//!   small states is the image's, which is kept alive here. The core's own tables grow between
//!   runs, so each run is given their addresses anew.
//! - **The bytes of a window**, after checking that one is left. A window is part of a slice that
//!   [`Buffers`] owns or that the host has lent. The host is borrowed for the whole call, and is not
//!   used again until the windows are closed.
//!
//! A mark may rest on what a cell holds, and between runs `Machine::mass_mut` lets safe code change
//! any cell. That is sound only because of two rules, which the verifier checks too. First, a run
//! that stops at an inlined call or a host call goes on in plain code, which only the interpreter
//! runs, and the interpreter checks every index whatever its mark. Second, the run comes back to
//! native code only at the start of a state or after a real call, where the optimiser has forgotten
//! all that it knew of the cells. The one fact that outlives a call is about an index that waits on
//! the stack, which an embedder cannot reach. A host is never given the MASS to change.
//!
//! Native code never calls native code, so the native stack does not grow. It calls the host
//! through `call_host`, which no panic leaves. The panic goes on afterwards, and the core that it
//! has poisoned never runs again.
#![allow(unsafe_code)]

use std::any::Any;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::slice;
use std::sync::Arc;

use cranelift_codegen::ir::LibCall;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError};

use super::buffers::Buffers;
use super::context::{Context, ExitCode, Windows};
use super::effort::Effort;
use super::group::Group;
use super::translate::translate;
use crate::fast::vm::{Core, Image, VmStop};
use crate::host::{Host, Interruption, Runtime};
use crate::kernel::HostFunction;

/// Cranelift's deepest recursion fits in this many bytes of native stack, in a debug build too.
const STACK_TO_COMPILE: usize = 1 << 20;

/// A compiled state. Its second argument says at which of its entry points to start.
type Function = unsafe extern "C" fn(*mut Context, u64) -> ExitCode;

/// A place where native code can take over from the bytecode.
#[derive(Clone, Copy)]
struct EntryPoint {
    function: Function,
    number: u64,
}

/// The machine code of the states that have been compiled so far.
pub struct NativeCode {
    /// The code has the address of a table of this image built in.
    image: Arc<Image>,
    /// The identity of the core that the code is made for.
    core: Arc<()>,
    optimising: Compiler,
    /// For the states that are too large for Cranelift's optimiser.
    baseline: Compiler,
    /// Indexed by instruction, from the start of the core's optimised code.
    entry_points: Vec<Option<EntryPoint>>,
    buffers: Buffers,
}

impl NativeCode {
    /// Has no code yet. It is `None` on a processor that Cranelift does not support.
    pub fn new(core: &Core) -> Option<Self> {
        Some(Self {
            image: core.image.clone(),
            core: core.identity.clone(),
            optimising: Compiler::new("speed")?,
            baseline: Compiler::new("none")?,
            entry_points: Vec::new(),
            buffers: Buffers::default(),
        })
    }

    /// Compiles a group of the states of `core`, in place of any code that some of them have. If that
    /// cannot be done, say for want of executable memory, they stay as they are.
    pub fn compile(&mut self, core: &Core, group: &Group, effort: Effort) {
        assert!(Arc::ptr_eq(&core.identity, &self.core));
        stacker::maybe_grow(STACK_TO_COMPILE, 4 * STACK_TO_COMPILE, || {
            self.try_compile(core, group, effort)
        });
    }

    fn try_compile(&mut self, core: &Core, group: &Group, effort: Effort) -> Option<()> {
        let compiler = if effort.optimises { &mut self.optimising } else { &mut self.baseline };
        let module = &mut *compiler.module;
        let mut context = module.make_context();
        let target = module.target_config();
        let entry_pcs = translate(core, group, effort, &mut context.func, target);
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(!matches!(defined, Err(ModuleError::Compilation(_))), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        let address = module.get_finalized_function(id);
        // SAFETY: `translate` gave the function this signature.
        let function = unsafe { std::mem::transmute::<*const u8, Function>(address) };
        let start = core.optimised.start.index();
        self.entry_points.resize(core.optimised.end().index() - start, None);
        for (pc, number) in entry_pcs.into_iter().zip(0..) {
            self.entry_points[pc.index() - start] = Some(EntryPoint { function, number });
        }
        Some(())
    }

    /// Runs native code for as long as there is some to go on with, and says why it ended.
    pub fn run(&mut self, core: &mut Core, host: &mut dyn Host) -> VmStop {
        // Plain code lies before the table, and the code of anything but a hand-over lies past its
        // end. So one test does for every way out of native code.
        let start = u64::from(core.optimised.start.0);
        let entry_point = |exit: ExitCode| {
            self.entry_points.get(exit.bits().wrapping_sub(start) as usize)?.as_ref()
        };
        let mut exit = ExitCode::new(core.pc, VmStop::HandOver);
        if entry_point(exit).is_none() {
            return VmStop::HandOver;
        }
        assert!(Arc::ptr_eq(&core.identity, &self.core));
        assert!(Arc::ptr_eq(&core.image, &self.image));
        let Core {
            image, optimised, entries, slots, stack, runtime, interruption, pc, fuel, ..
        } = core;
        let reserve = optimised.stack_reserve;
        assert!(slots.len() >= optimised.code.slot_count());
        assert!(stack.words.len() >= reserve);

        let buffers = &mut self.buffers;
        let mut environment =
            HostEnvironment { image, runtime, host, buffers, interruption, panic: None };
        let highest_top = stack.words.len() - reserve;
        let bottom = stack.words.as_mut_ptr();
        let given_fuel = i64::try_from(*fuel).unwrap_or(i64::MAX);
        let mut context = Context {
            slots: slots.as_mut_ptr(),
            top: bottom.wrapping_add(stack.top),
            stack_limit: bottom.wrapping_add(highest_top),
            fuel: given_fuel,
            depth_budget: stack.depth_budget(),
            entries: entries.as_ptr(),
            continuations: optimised.continuations.as_ptr(),
            windows: Windows::CLOSED,
            call_host,
            host_has_stopped: 0,
            host_environment: (&raw mut environment).cast(),
        };

        while let Some(entry) = entry_point(exit) {
            // SAFETY: see the top of this file.
            exit = unsafe { (entry.function)(&mut context, entry.number) };
        }

        *pc = exit.pc();
        *fuel -= given_fuel.abs_diff(context.fuel.max(0));
        stack.top = (context.top.addr() - bottom.addr()) / size_of::<i64>();
        stack.set_depth_budget(context.depth_budget);
        if let Some(panic) = environment.panic {
            panic::resume_unwind(panic);
        }
        environment.buffers.close(&mut context.windows, environment.host);
        exit.stop()
    }
}

/// Cranelift at one level of optimisation, and the machine code that it has made.
struct Compiler {
    /// Dropping a module would leak its code, so `drop` frees it by hand.
    module: ManuallyDrop<JITModule>,
}

impl Compiler {
    fn new(opt_level: &str) -> Option<Self> {
        let mut builder = JITBuilder::with_isa(host_isa(opt_level)?, Box::new(libcall_name));
        // Cranelift's other library calls are for floats, vectors, thread-local storage, stack
        // probes that are not inline, and memory functions that the translation does not ask for.
        builder.symbol(libcall_name(LibCall::Memcpy), copy_bytes as *const u8);
        Some(Self { module: ManuallyDrop::new(JITModule::new(builder)) })
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        // SAFETY: none of the code is running, and the only pointers to it are in the `NativeCode`
        // that is being dropped.
        unsafe { ManuallyDrop::take(&mut self.module).free_memory() }
    }
}

/// The name by which native code asks for a library function.
///
/// Cranelift looks an unregistered name up in the C library, which panics in a static build. No
/// library has these names, so every build takes the static one's path, and the tests cover it.
fn libcall_name(call: LibCall) -> String {
    format!("mass_libcall_{call}")
}

/// Stands for `memcpy` in native code, which saves and restores a large `keep` with it.
///
/// # Safety
///
/// Both pointers must be valid for `count` bytes, and the two ranges must not overlap.
unsafe extern "C" fn copy_bytes(to: *mut u8, from: *const u8, count: usize) -> *mut u8 {
    // SAFETY: the caller promises this. Native code copies between the MASS and the stack.
    unsafe { std::ptr::copy_nonoverlapping(from, to, count) };
    to
}

/// Cranelift's back end for this processor, if it has one and the processor has 64-bit pointers.
fn host_isa(opt_level: &str) -> Option<OwnedTargetIsa> {
    let choices = [
        ("opt_level", opt_level),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        // A frame of more than a page must not step over the guard page of the native stack.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ];
    let mut flags = settings::builder();
    for (name, value) in choices {
        flags.set(name, value).ok()?;
    }
    let isa = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
    (isa.pointer_bits() == 64).then_some(isa)
}

/// What a host call needs besides the context.
struct HostEnvironment<'a> {
    image: &'a Image,
    runtime: &'a mut Runtime,
    host: &'a mut dyn Host,
    buffers: &'a mut Buffers,
    /// Where the core looks for the reason why a host call gave no answer.
    interruption: &'a mut Option<Interruption>,
    /// An embedder's host may panic. The panic waits here until no native frame is in its way.
    panic: Option<Box<dyn Any + Send>>,
}

/// The function behind [`Context::call_host`].
extern "C" fn call_host(context: &mut Context, number: u64, top: *const i64) -> i64 {
    // SAFETY: `run` has set the pointer, and does not use what it points to until the code returns.
    let environment = unsafe { &mut *context.host_environment.cast::<HostEnvironment>() };
    let HostEnvironment { image, runtime, host, buffers, interruption, panic } = environment;
    let call = &image.flow.host_calls[number as usize];
    let count = call.argument_count();
    // SAFETY: the code has pushed the arguments.
    let arguments = unsafe { slice::from_raw_parts(top.sub(count), count) };
    // SAFETY: the public cells are the first slots.
    let mass = unsafe { slice::from_raw_parts(context.slots, image.flow.layout.public as usize) };

    let windows = &mut context.windows;
    let make_call = || {
        if call.function == HostFunction::Print {
            buffers.print(runtime.fill(call, arguments, mass)?, windows, *host)?;
            return Ok(0);
        }
        buffers.close(windows, *host);
        let answer = runtime.answer(call, arguments, mass, *host)?;
        buffers.open(call.function, windows, *host);
        Ok(answer)
    };
    match panic::catch_unwind(AssertUnwindSafe(make_call)) {
        Ok(Ok(answer)) => return answer,
        Ok(Err(reason)) => **interruption = Some(reason),
        Err(caught) => *panic = Some(caught),
    }
    context.host_has_stopped = 1;
    0
}
