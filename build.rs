//! Builds the bundled programs and the C library into the crate, as tables of names and texts.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Lets the tests that need the reference data be reported as skipped without it.
    println!("cargo::rerun-if-env-changed=MASS_CORPUS");
    println!("cargo::rustc-check-cfg=cfg(has_corpus)");
    if env::var_os("MASS_CORPUS").is_some() {
        println!("cargo::rustc-cfg=has_corpus");
    }

    // The same goes for the tests that compare with the system's C compiler.
    println!("cargo::rustc-check-cfg=cfg(has_cc)");
    if has_comparable_cc() {
        println!("cargo::rustc-cfg=has_cc");
    }

    // The interpreter inlines, and relies on small frames, only where the compiler really optimises.
    println!("cargo::rustc-check-cfg=cfg(is_optimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=is_optimised");
    }

    write_table("bundle.rs", "programs", &["mass"])?;
    write_table("c_library.rs", "src/c/library", &["c", "h"])
}

/// Whether there is a `cc` on the path, for a target whose integers and pointers are like ours.
fn has_comparable_cc() -> bool {
    let is = |name, value| env::var(name).is_ok_and(|actual| actual == value);
    let path = env::var_os("PATH").unwrap_or_default();
    is("CARGO_CFG_TARGET_FAMILY", "unix")
        && is("CARGO_CFG_TARGET_POINTER_WIDTH", "64")
        && is("CARGO_CFG_TARGET_ENDIAN", "little")
        && env::split_paths(&path).any(|folder| folder.join("cc").is_file())
}

/// Writes the file `table`: the name and text of each file under `folder` that has one of the
/// `extensions`, in the order of their names.
fn write_table(table: &str, folder: &str, extensions: &[&str]) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut rows = Vec::new();
    collect(&env::current_dir()?.join(folder), "", extensions, &mut rows)?;
    rows.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join(table), format!("&[{}]", rows.concat()))
}

fn collect(
    folder: &Path,
    prefix: &str,
    extensions: &[&str],
    rows: &mut Vec<String>,
) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            collect(&path, &format!("{name}/"), extensions, rows)?;
        } else if extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())) {
            rows.push(format!("({name:?}, include_str!({path:?})),"));
        }
    }
    Ok(())
}
