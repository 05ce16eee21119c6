//! The `test` items in the modules of `life`.

use crate::common::mass;

#[test]
fn the_modules_pass_their_own_tests() {
    let report = mass(&["test", "life"]).success();
    assert!(report.contains("life/board.mass"), "{report}");
}
