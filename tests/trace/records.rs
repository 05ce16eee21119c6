//! The names of fields and of the items of modules.

use crate::{assert_has_rows, events, on};

const SOURCE: &str = r#"
use "lib/text.mass" as text;
record point { x, y }
record piece { none[0], at: point, cells[2], corners[2]: point }
cell origin: point, pieces[3]: piece;
do 1 {
    origin.x = 1;
    pieces[1].at.y = 2;
    pieces[1].cells[1] = 3;
    pieces[2].corners[1].x = 4;
    text.scan("");
}
"#;

fn written(filter: &[&str]) -> Vec<String> {
    let names = events(SOURCE, filter).into_iter().filter(|event| event["event"] == "write");
    names.map(|event| event["name"].as_str().unwrap().into()).collect()
}

#[test]
fn a_write_names_its_field() {
    let fields = ["origin.x", "pieces[1].at.y", "pieces[1].cells[1]", "pieces[2].corners[1].x"];
    assert_eq!(written(&[]), [&fields[..], &["text.scanned"]].concat());
}

#[test]
fn a_filter_takes_any_part_of_a_record() {
    assert_eq!(written(&["--cell", "pieces[1]"]), ["pieces[1].at.y", "pieces[1].cells[1]"]);
    assert_eq!(written(&["--cell", "pieces[2].corners[1].x"]), ["pieces[2].corners[1].x"]);
    assert_eq!(written(&["--cell", "origin.x,text.scanned"]), ["origin.x", "text.scanned"]);
    for (cell, reason) in [
        ("pieces[3]", "an index of 'pieces' is a number below 3"),
        ("pieces.at", "'pieces' has no field 'at'"),
        ("pieces[0].at.z", "'pieces[0].at' has no field 'z'"),
        ("origin[0]", "'origin' is not an array"),
        ("origin[", "'origin' has no field '['"),
        ("text.scaned", "no cell is named 'text.scaned'"),
    ] {
        let message = on(SOURCE, "trace", &["--cell", cell]).failure(2);
        assert!(message.contains(reason), "{cell}: {message}");
    }
}

#[test]
fn the_map_has_the_offsets() {
    let map = on(SOURCE, "map", &[]).success();
    let cells =
        ["4096-4097 2 origin: point test.mass:5", "4098-4121 24 pieces[3]: piece test.mass:5"];
    assert_has_rows(&map, &cells);
    assert_has_rows(&map, &["point 0 1 x", "1 1 y", "0 2 at: point", "4 4 corners[2]: point"]);
}
