//! Gives the engine as much stack as a native process has. The linker's default is 1 MiB.

fn main() {
    println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
}
