//! The formatter: its style, what it promises of any program, and `mass fmt`.

#[cfg(feature = "cli")]
#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
mod command;
mod generate;
mod large;
mod properties;
mod style;

#[track_caller]
fn format(source: &str) -> String {
    match mass::format_source("test.mass", source) {
        Ok(bytes) => String::from_utf8(bytes).unwrap(),
        Err(error) => panic!("{error}"),
    }
}
