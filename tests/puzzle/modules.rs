//! The `test` items in the puzzle's own modules.

use crate::common::mass;

#[test]
fn the_modules_pass_their_tests() {
    let report = mass(&["test", "puzzle"]).success();
    for folder in ["puzzle/board/", "puzzle/solve/", "puzzle/play/"] {
        assert!(report.contains(folder), "no test of {folder} ran:\n{report}");
    }
}
