//! What each kind of edit does to the bytes of a file.

use super::{Home, at, set};
use crate::editor::{Edit, Layer, Route, formula_literal};
use crate::grid::Point;

/// Checks the text after `edits`, with each kind of line ending and indentation.
#[track_caller]
fn check(before: &str, edits: &[Edit], after: &str) {
    for (newline, indent) in [("\n", "    "), ("\r\n", "\t"), ("\n", "  ")] {
        let dress = |text: &str| text.replace('\n', newline).replace("    ", indent);
        let mut project = Home::new().open("game.ron", dress(before));
        for edit in edits {
            project.must(edit.clone());
        }
        assert_eq!(project.raw(), dress(after));
    }
}

fn limits() -> Route {
    Route::to("supply.limits")
}

#[test]
fn a_value_changes_in_place() {
    check(
        "// 머리말\n( extends :\"placement\" , board: ( width: /* nine */ 9 , ), ) // end",
        &[set("board.width", "12")],
        "// 머리말\n( extends :\"placement\" , board: ( width: /* nine */ 12 , ), ) // end",
    );
}

#[test]
fn a_new_field_follows_the_layout_around_it() {
    let tray = [set("supply.tray", "4")];
    check(
        "Variant(\n    extends: \"placement\", // base (a, b)\n    // last words\n)\n",
        &tray,
        "Variant(\n    extends: \"placement\", // base (a, b)\n    supply: (tray: 4),\n    // last words\n)\n",
    );
    check(
        "(\n    extends: \"placement\" // no comma\n)",
        &tray,
        "(\n    extends: \"placement\", // no comma\n    supply: (tray: 4)\n)",
    );
    check("(extends: \"placement\")", &tray, "(extends: \"placement\", supply: (tray: 4))");
    check("(extends: \"tens\", supply: ())", &tray, "(extends: \"tens\", supply: (tray: 4))");
    check(
        "(extends: \"tens\", supply: Some((hold: Some(true))))",
        &tray,
        "(extends: \"tens\", supply: Some((hold: Some(true), tray: 4)))",
    );
    check("Variant /* ( */ ()", &tray, "Variant /* ( */ (supply: (tray: 4))");
}

#[test]
fn an_inherited_entry_is_overridden_removed_and_given_back() {
    let (before, term) = ("(\n    extends: \"placement\",\n)", Route::to("scoring").key("placed"));
    let with = |value: &str| {
        format!(
            "(\n    extends: \"placement\",\n    scoring: {{\n        \"placed\": {value},\n    }},\n)"
        )
    };
    let change = Edit::Set(term.clone(), formula_literal("2 *\n cells"));
    check(before, std::slice::from_ref(&change), &with("\"2 *\n cells\""));
    check(before, &[change.clone(), Edit::Clear(term.clone())], &with("None"));
    check(before, &[change, Edit::Reset(term)], before);
}

#[test]
fn an_entry_of_its_own_is_renamed_and_leaves_no_trace() {
    let before = "(extends: \"placement\", scoring: { \"tip\": 5 })";
    let tip = Route::to("scoring").key("tip");
    let renamed = "(extends: \"placement\", scoring: { \"a \\\"b\\\"\": 5 })";
    check(before, &[Edit::Rename(tip.clone(), "a \"b\"".into())], renamed);
    check(before, &[Edit::Clear(tip.clone())], "(extends: \"placement\")");
    let mut project = Home::new().open("game.ron", before);
    assert!(project.apply(&Edit::Rename(tip, "placed".into()), None).is_err());
}

#[test]
fn an_inherited_list_is_copied_before_it_changes() {
    check(
        "(extends: \"placement\")",
        &[Edit::Set(limits().item(0).item(0), "1".into()), Edit::Clears("Columns", None)],
        "(extends: \"placement\", supply: (limits: [MaxSame(1), MaxTagged(tag: \"hard\", count: 2)]), \
         clears: [Rows, Boxes(3, 3)])",
    );
}

#[test]
fn items_keep_their_comments_as_they_move() {
    let game = |list: &str| {
        format!("(\n    extends: \"placement\",\n    supply: (limits: [\n{list}    ]),\n)")
    };
    let before = game("        // one\n        MaxSame(1), // 1\n\n        MaxSame(2) // 2\n");
    let swapped = game("        MaxSame(2), // 2\n\n        // one\n        MaxSame(1) // 1\n");
    check(&before, &[Edit::Swap(limits(), 0)], &swapped);
    check(
        &before,
        &[Edit::Clear(limits().item(0))],
        &game("        // one\n\n        MaxSame(2) // 2\n"),
    );
}

#[test]
fn painting_rewrites_only_the_row_that_it_touches() {
    let game = |rows: &str| {
        format!(
            "(\n    extends: \"tens\",\n    board: (width: 5, height: 6, cells: [\n{rows}    ]),\n)"
        )
    };
    let before = game("        \"■ x\", // top\n        \"#\",\n");
    let paint = |x, y, symbol| [Edit::Paint(Layer::Cells, at(x, y), symbol)];
    check(&before, &paint(0, 4, '#'), &before);
    check(&before, &paint(9, 9, '#'), &before);
    check(&before, &paint(1, 4, '@'), &game("        \"■@x\", // top\n        \"#\",\n"));
    check(&before, &paint(3, 5, '-'), &game("        \"■ x\", // top\n        \"#..-.\",\n"));
    let grown =
        game("        \"*....\",\n        \".....\",\n        \"■ x\", // top\n        \"#\",\n");
    check(&before, &paint(0, 2, '*'), &grown);
}

#[test]
fn a_resized_board_keeps_to_the_left_and_the_floor() {
    let text = "(extends: \"tens\", shapes: [(name: \"o\", art: [\"#\"])], board: (cells: [\"-.@\", \"#*2\"]))";
    let mut project = Home::new().open("game.ron", text);
    assert_eq!(project.must(Edit::Resize(Point::new(4, 3))).loaded().board().art().len(), 3);
    assert_eq!(project.loaded().board().art(), ["....", "-.@.", "#*2."]);
    assert_eq!(project.must(Edit::Resize(Point::new(2, 1))).loaded().board().art(), ["#*"]);
}

#[test]
fn regions_clear_while_there_are_any() {
    let mut project =
        Home::new().open("game.ron", "(board: (width: 5, height: 5), shapes: \"tens\")");
    let groups = project.loaded().rules().groups.len();
    project.must(Edit::Paint(Layer::Regions, [at(0, 0), at(1, 0)].concat(), 'a'));
    assert_eq!(project.loaded().rules().groups.len(), groups + 1);
    let area = project.board().area(Layer::Regions, Point::new(0, 0));
    assert_eq!(
        project.must(Edit::Paint(Layer::Regions, area, '.')).loaded().rules().groups.len(),
        groups
    );
}

#[test]
fn a_queue_is_begun_and_ended() {
    let (add, before) = (|piece: &str| Edit::Enqueue(piece.into()), "(extends: \"placement\")");
    let game = |draw: &str| format!("(extends: \"placement\", supply: (draw: {draw}))");
    check(
        before,
        &[add("T"), add("L3:2"), add("dot"), Edit::Dequeue(1)],
        &game("Fixed([\"T\", \"dot\"])"),
    );
    check(before, &[add("T"), Edit::Dequeue(0)], &game("Random"));
}

#[test]
fn typed_text_takes_the_line_endings_of_the_file() {
    let typed = |text: &str| [Edit::Text(text.to_owned())];
    let before = "(\n    name: \"é\",\n)\n";
    for after in ["(\n    name: \"è\",\n)\n", "(\n\n    name: \"é\",\n)\n", "(x\n)\n", "\n", ""] {
        let after = after.replace("    ", "");
        check(&before.replace("    ", ""), &typed(&after), &after);
    }
}

#[test]
fn a_fault_is_found_at_its_field_and_the_rest_still_shows() {
    let mut project = Home::new().open("game.ron", "(extends: \"placement\")");
    let [placed, clear] = ["placed", "clear"].map(|key| Route::to("scoring").key(key));
    project.must(Edit::Set(placed.clone(), formula_literal("2 * cels")));
    assert!(project.variant().is_none());
    let help: Vec<_> =
        project.faults(project.value(&placed)).map(|it| it.help.as_deref()).collect();
    assert_eq!(help, [Some("did you mean `cells`?")]);
    assert_eq!(project.faults(project.value(&clear)).count(), 0);
    assert_eq!((project.board().size, project.shapes().len()), (Point::new(9, 9), 16));
}

#[test]
fn an_edit_that_would_not_parse_changes_nothing() {
    let mut project = Home::new().open("game.ron", "(extends: \"placement\")");
    assert!(project.apply(&set("board.width", "(("), None).is_err());
    assert!(!project.is_edited() && !project.can_undo());
}

#[test]
fn a_gesture_is_one_step() {
    let mut project = Home::new().open("game.ron", "(extends: \"placement\")");
    for (x, gesture) in [(0, 1), (1, 1), (2, 2), (3, 2)] {
        project.apply(&Edit::Paint(Layer::Cells, at(x, 0), '#'), Some(gesture)).unwrap();
    }
    project.undo();
    assert_eq!(project.loaded().board().art()[0], "##.......");
    project.undo();
    assert!(!project.is_edited() && !project.can_undo());
    project.redo();
    assert!(!project.must(set("board.width", "10")).can_redo());
}
