//! `--replay`

use std::fs;

use crate::answers;
use crate::common::{Folder, mass_with_input};

const SUM: &str = r#"cell sum, c; do 1 { while ({ c = get(); c >= 0 }) { sum += c - '0'; } print("%d\n", sum); }"#;

/// Records a run, and removes its program.
fn record(folder: &Folder, input: &str) -> String {
    let (program, recording) = (folder.file("sum.mass", SUM), folder.file("sum.rec", ""));
    mass_with_input(&["run", "--record", &recording, &program], input).success();
    fs::remove_file(program).unwrap();
    recording
}

#[test]
fn a_recording_can_be_opened_at_its_end_and_searched_backwards() {
    let folder = Folder::new();
    let arguments = ["debug", "--replay", &record(&folder, "123"), "--end", "--plain"];
    let all = answers(mass_with_input(&arguments, "watch sum\nrc\nrc\nprint/c c"));
    assert_eq!((&*all[0], &*all[5]), ("6", "c = '2'"), "{all:#?}");
}

#[test]
fn after_a_set_the_program_reads_real_input() {
    let folder = Folder::new();
    let script = folder.file("script", "watch sum\nc\nset sum = 10\ndelete\nc\nprint sum");
    let arguments = ["debug", "--replay", &record(&folder, "123"), "--script", &script];
    assert_eq!(answers(mass_with_input(&arguments, "9")).last().unwrap(), "sum = 19");
}

#[test]
fn a_recording_that_is_cut_short_goes_as_far_as_it_got() {
    let folder = Folder::new();
    let recording = record(&folder, &"123".repeat(50_000));
    let bytes = fs::read(&recording).unwrap();
    fs::write(&recording, &bytes[..bytes.len() / 2]).unwrap();
    let arguments = ["debug", "--replay", &recording, "--plain"];
    let all = answers(mass_with_input(&arguments, "c\nc\ngoto 0\nc"));
    let cut = all.iter().filter(|line| line.ends_with("the recording is cut short here"));
    assert_eq!(cut.count(), 3, "{all:#?}");
}
