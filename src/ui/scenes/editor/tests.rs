use std::collections::BTreeSet;

use egui::{Rect, pos2, vec2};

use super::board::Camera;
use super::fields::{choice_label, unindented};
use super::rules::cards;
use super::shapes::{grown, snap_pivot};
use crate::grid::Point;
use crate::ui::text::{LANGUAGES, Text};
use crate::ui::widgets::stroke::line;
use crate::variant::Mode;
use crate::variant::rules::{Accepts, FIELDS, Fact, Field, choice_name};

/// This also finds the keys that are in tables, and not in a call of `tr`.
#[test]
fn every_key_in_the_editor_has_a_string() {
    let (english, mut count) = (Text::new("en"), 0);
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/ui/scenes/editor")).unwrap()
    {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let keys = source.split('"').filter(|part| part.starts_with(concat!("editor", ".")));
        for key in keys.filter(|key| !key.contains('{')) {
            assert!(english.find(key).is_some(), "{key} is missing from resources/text/en.ron");
            count += 1;
        }
    }
    assert!(count > 100);
}

/// The fields and sections that the Rules tab lacks, each with where it is edited.
const ELSEWHERE: [(&str, &str); 14] = [
    ("board", "the Board tab"),
    ("shapes.art", "the Shapes tab's grid"),
    ("shapes.states", "the Shapes tab's grid"),
    ("shapes.scale", "the text"),
    ("shapes.kicks", "the text"),
    ("format", "the text"),
    ("translations", "the text"),
    ("options", "the text"),
    ("daily", "the text"),
    ("timing.frame_rate", "the text"),
    ("turning.kicks", "the text"),
    ("turning.spins", "the text"),
    ("keys", "the text"),
    ("bot", "the text"),
];

/// The key of the title under which the editor shows `field`, which is a field of `top` or `top` itself.
fn title_key(top: &Field, field: &Field, mode: Mode) -> String {
    let has_card = cards(mode).concat().iter().any(|card| card.name() == field.key());
    match field.kind.accepts(mode) {
        _ if top.path == "shapes" && field.path != top.path => {
            format!("editor.shape.{}", field.key())
        }
        Accepts::Section(_) | Accepts::Items(_) | Accepts::AnyOf { .. } | Accepts::Custom
            if has_card =>
        {
            format!("editor.card.{}", field.key())
        }
        _ => format!("editor.field.{}", field.path),
    }
}

#[test]
fn every_field_and_choice_has_its_words_in_every_language() {
    let is_here = |field: &&&Field| ELSEWHERE.iter().all(|(path, _)| *path != field.path);
    let mut missing = BTreeSet::new();
    for (language, mode) in
        LANGUAGES.iter().flat_map(|it| [(it, Mode::Placement), (it, Mode::Falling)])
    {
        let (code, text) = (language.code, Text::new(language.code));
        for top in FIELDS.iter().filter(is_here).filter(|top| top.applies_in(mode)) {
            for field in [top].into_iter().chain(top.children()).filter(is_here) {
                let key = title_key(top, field, mode);
                if text.find(&key).is_none() {
                    missing.insert(format!("{code}.ron lacks {key}, for `{}`", field.path));
                }
                let choices = match field.kind.accepts(mode) {
                    Accepts::OneOf { choices, .. } => choices,
                    Accepts::AnyOf { choices, .. } => choices.to_vec(),
                    _ => Vec::new(),
                };
                for name in choices.into_iter().map(choice_name) {
                    if choice_label(&text, field.path, name).is_none() {
                        missing.insert(format!(
                            "{code}.ron lacks editor.word.{name}, for `{}`",
                            field.path
                        ));
                    }
                }
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_fact_is_explained() {
    let english = Text::new("en");
    for fact in Fact::ALL {
        assert!(english.find(&format!("editor.fact.{fact}")).is_some(), "{fact}");
    }
}

#[test]
fn a_formula_loses_its_margin_on_screen_and_gets_it_back() {
    let written = "[\n\t\t\t1, 2\n\t\t][groups]";
    let (shown, margin) = unindented(written);
    assert_eq!(shown, "[\n\t1, 2\n][groups]");
    assert_eq!(shown.replace('\n', &margin), written);
}

#[test]
fn a_fast_drag_leaves_no_gaps() {
    let cells = [(4, 2), (3, 1), (2, 1), (1, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
    assert_eq!(line(cells[0], cells[4]), cells);
    assert_eq!(line(cells[0], cells[0]), [cells[0]]);
}

#[test]
fn the_largest_board_fits_and_zooming_holds_the_cell_under_the_pointer() {
    let (canvas, size) =
        (Rect::from_min_size(pos2(190.0, 90.0), vec2(430.0, 210.0)), vec2(64.0, 64.0));
    for scale in [1.0, 1.5, 2.0] {
        let mut camera = Camera::whole(canvas, size);
        let whole = camera.lattice(canvas, scale);
        assert!(canvas.contains_rect(whole.area(size)));
        let pointer = whole.rect(60, 3).center();
        for _ in 0..20 {
            camera = camera.zoomed(1.3, pointer, canvas, scale);
            assert_eq!(camera.lattice(canvas, scale).cell_at(pointer), Point::new(60, 3));
        }
        assert_eq!(camera.cell, 64.0);
    }
}

#[test]
fn a_pivot_snaps_to_a_middle_or_a_corner() {
    let snapped = |x, y| {
        let pivot = snap_pivot(vec2(x, y));
        format!("{} {}", pivot.x, pivot.y)
    };
    assert_eq!(
        [snapped(0.4, 0.4), snapped(1.6, 0.5), snapped(0.9, 1.1)],
        ["0 0", "1 0", "0.5 0.5"]
    );
    assert_eq!(snapped(0.05, 0.05), "-0.5 -0.5");
}

#[test]
fn a_box_grows_to_the_cells_drawn_but_not_past_the_grid() {
    let cells = [(2, 0), (0, 3), (5, 4), (4, -1)].map(|(x, y)| Point::new(x, y));
    assert_eq!(grown(Point::new(1, 1), &cells, Point::new(5, 5)), Point::new(3, 4));
}
