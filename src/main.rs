//! The `mass` command.

fn main() -> std::process::ExitCode {
    mass::cli::main()
}
