//! Finds out why a program faults, by running it backwards: `cargo run --example debug`.

use mass::debug::{Debugger, Move, OperandMark, Settings, Status};
use mass::{Config, MemoryHost, Outcome, Program};

const SOURCE: &str = r#"
cell stock = 5, sold;
do 1 {
    for (order, 1, 4) { sell(order); }
    print("%d sold for each that is left\n", sold / stock);
}
do sell(count) {
    count > stock && (count = stock);
    stock -= count;
    sold += count;
}
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::compile("shop.mass", SOURCE)?;
    let host = MemoryHost::default();
    let mut debugger = Debugger::new(&program, host, &Config::default(), &Settings::default())?;

    _ = debugger.run(Move::Continue(1))?;
    if let Status::Ended(Outcome::Faulted(fault)) = debugger.status() {
        println!("step {}: {}", debugger.moment().step, fault.message());
    }

    debugger.watch("stock", None)?;
    _ = debugger.run(Move::ReverseContinue(1))?;
    println!("step {}: stock became {}", debugger.moment().step, debugger.evaluate("stock")?);
    let symbols = debugger.symbols();
    for frame in debugger.frames() {
        let Some(line) = symbols.line_of(frame.code) else { continue };
        println!("  state {} at {line}: {}", symbols.state(frame.state), line.quote());
    }

    let marks = debugger.operand_marks()?;
    let last_true = marks.iter().rfind(|operand| operand.mark == OperandMark::True);
    if let Some(line) = last_true.and_then(|operand| debugger.symbols().line_of(operand.code)) {
        println!("the last test that was true: {}", &SOURCE[line.bytes()]);
    }
    Ok(())
}
