//! Declaring kinds, drawing in them and taking them out.

use super::{Home, at};
use crate::editor::{Edit, Layer, Project, ShapeEdit};
use crate::grid::{Block, Letter};

const GAME: &str =
    "(\n    board: (width: 3, height: 2),\n    shapes: [(name: \"bar\", art: [\"ggg\"])],\n)\n";

fn add_kind(project: &mut Project) -> char {
    let letter = project.free_letter().unwrap();
    project.must(Edit::AddKind(letter));
    letter.symbol()
}

fn draw(x: i32, symbol: char) -> Edit {
    Edit::Shape(0, ShapeEdit::Paint { state: 0, cells: at(x, 0), symbol })
}

#[test]
fn new_kinds_leave_drawings_alone_and_the_first_painted_cell_brings_paint() {
    let mut project = Home::new().open("game.ron", GAME);
    assert_eq!([add_kind(&mut project), add_kind(&mut project)], ['r', 'b']);
    project.must(draw(0, 'r')).must(draw(1, '?')).must(Edit::Paint(Layer::Cells, at(2, 1), 'b'));
    assert!(project.raw().contains("paint: { \"r\": 1, \"b\": 1 }"), "{}", project.raw());
    assert_eq!(project.loaded().shapes()[0].orientations()[0].art(), ["r?#"]);
    assert_eq!(project.loaded().board().art(), ["...", "..b"]);
    assert_eq!(&project.board().board(), project.loaded().board());
    project.must(draw(0, '#'));
    assert!(project.raw().contains("[\"g?g\"]"), "plain cells keep the file's own character");
}

#[test]
fn a_removed_kind_goes_from_all_that_names_it_even_where_it_is_inherited() {
    let home = Home::new();
    let base = r#"(
        board: (cells: ["...", "r.g"]),
        kinds: { "r": (), "g": (becomes: "r"), "R": (like: "r", fuse: 3, ash: "r") },
        shapes: [(name: "pair", art: ["r?"])],
        supply: (paint: { "r": 1, "g": 1 }, carry: { "r": 10 }),
        scatter: { "r": 1 },
        garbage: (start: 1, cells: ["gr."]),
        attack: (sends: "groups", block: "r"),
    )"#;
    let path = home.write("base.ron", base);
    let opened = Project::open(&home.library(), &path).unwrap();
    for mut project in [opened, home.open("game.ron", "(extends: \"base.ron\")")] {
        let before = project.raw().to_owned();
        project.must(Edit::RemoveKind(Letter::new('r').unwrap()));
        assert!(project.report().is_empty(), "{}", project.report());
        assert_eq!(project.kinds().len(), 2);
        assert_eq!(project.loaded().board().art(), ["...", "#.g"]);
        assert_eq!(project.loaded().shapes()[0].orientations()[0].art(), ["#?"]);
        assert_eq!(project.loaded().rules().attack.block, Block::PLAIN);
        assert_eq!(project.free_letter(), Letter::new('r'), "nothing is drawn in it now");
        assert!(project.raw().contains("\"g#.\""), "{}", project.raw());
        project.undo();
        assert_eq!(project.raw(), before);
    }
}
