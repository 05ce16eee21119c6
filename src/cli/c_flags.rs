//! What the command line has for C: its flags, and the way in which arguments reach `main`.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Args, Command, ValueHint};

// What a C compiler would be told beside the name of the main file.
#[derive(Args, Clone, Default, PartialEq, Eq)]
#[command(next_help_heading = "C options")]
pub struct CFlags {
    /// Compile this further .c file as a part of the program
    #[arg(long = "with", value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub further_files: Vec<String>,

    /// Define a macro, as 1 unless a body is given
    #[arg(short = 'D', long = "define", value_name = "NAME[=BODY]")]
    pub defines: Vec<String>,

    /// Look for included files in this folder too
    #[arg(short = 'I', long = "include-folder", value_name = "FOLDER")]
    #[arg(value_hint = ValueHint::DirPath)]
    pub include_folders: Vec<String>,
}

/// Whether a PROGRAM of this name is written in C.
pub fn is_c(name: impl AsRef<OsStr>) -> bool {
    name.as_ref().as_encoded_bytes().ends_with(b".c")
}

/// Reorders the `words` after a C program into the flags of `command`, `--`, and all the rest.
/// A C program parses its own flags, so one that we do not know is no mistake.
pub fn flags_first(command: &Command, words: Vec<OsString>) -> Vec<OsString> {
    let mut flags = Vec::new();
    let mut arguments = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next().filter(|word| word != "--") {
        let text = word.to_string_lossy();
        match command.get_arguments().find_map(|flag| further_words(flag, &text)) {
            Some(count) => flags.extend([word].into_iter().chain(words.by_ref().take(count))),
            None => arguments.push(word),
        }
    }
    flags.into_iter().chain(["--".into()]).chain(arguments).chain(words).collect()
}

/// If `word` is this `flag`, the number of words after it that are its value.
fn further_words(flag: &Arg, word: &str) -> Option<usize> {
    let after_long = flag.get_long().and_then(|long| word.strip_prefix("--")?.strip_prefix(long));
    let after_short =
        flag.get_short().and_then(|short| word.strip_prefix(['-'])?.strip_prefix(short));
    let rest =
        after_long.filter(|rest| rest.is_empty() || rest.starts_with('=')).or(after_short)?;
    Some(usize::from(rest.is_empty() && flag.get_action().takes_values()))
}
