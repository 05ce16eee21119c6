//! Embeds the machine: runs a program a little at a time, and watches its MASS in between.

use std::error::Error;

use mass::{Config, Machine, MemoryHost, Outcome, Program};

const SOURCE: &str = r#"
    cell limit, found;
    do 1 {
        for (n, 2, limit) { found += all(divisor, 2, n, n % divisor); }
        print("%d primes below %d\n", found, limit);
    }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let program = Program::compile("primes.mass", SOURCE)?;
    let cell = |name| program.address_of(name).map(|address| address.index()).ok_or("no such cell");

    let mut machine = Machine::new(&program, MemoryHost::default(), &Config::default())?;
    machine.mass_mut()[cell("limit")?] = 100;
    loop {
        match machine.run(250) {
            Outcome::OutOfFuel => println!("{} so far", machine.mass()[cell("found")?]),
            Outcome::Faulted(fault) => return Err(fault.into()),
            _ => break,
        }
    }
    print!("{}", String::from_utf8_lossy(machine.host().output()));
    Ok(())
}
