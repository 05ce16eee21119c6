//! What the expression acts on: the MASS and the host.

use crate::host::{Host, Interruption, Runtime};
use crate::kernel::{Address, HostCall, Layout};

/// All that lies outside the expression. It is a trait so that the debugger can evaluate an
/// expression without changing the program that it looks at.
pub trait Environment {
    fn read(&self, address: Address) -> i64;

    fn write(&mut self, address: Address, value: i64);

    /// Makes a host call such as `print` or `key`, and gives its value.
    fn call_host(&mut self, call: &HostCall, arguments: &[i64]) -> Result<i64, Interruption>;
}

/// The environment of an ordinary run.
pub struct RealEnvironment<'a> {
    /// The one array.
    pub mass: &'a mut [i64],
    /// Its sizes. The cells from `layout.public` on are private: they hold the local variables.
    pub layout: Layout,
    /// This formats text, draws random numbers and passes the other calls on to the host.
    pub runtime: &'a mut Runtime,
    /// This does the real input and output.
    pub host: &'a mut dyn Host,
}

impl Environment for RealEnvironment<'_> {
    fn read(&self, address: Address) -> i64 {
        self.mass[address.index()]
    }

    fn write(&mut self, address: Address, value: i64) {
        self.mass[address.index()] = value;
    }

    fn call_host(&mut self, call: &HostCall, arguments: &[i64]) -> Result<i64, Interruption> {
        // `print("%s", i)` reads a string from cell `i`, and must not reach a private cell.
        let public_cells = &self.mass[..self.layout.public as usize];
        self.runtime.answer(call, arguments, public_cells, self.host)
    }
}
