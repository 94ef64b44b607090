//! What a newcomer's first game says and shows.

use egui::{Pos2, Rect, vec2};

use super::layout::touch_screen;
use super::*;
use crate::ui::probe::Shown;
use crate::variant::{Kind, Mode};

/// A phone whose player has chosen gestures, and has been taught nothing.
fn newcomer(size: (f32, f32)) -> Rig {
    let mut rig = touch_screen((size.0, size.1, "en"));
    rig.shell.app.profile.settings.seen = ["touch".to_owned()].into();
    rig
}

#[test]
fn a_prompt_hides_no_panel_and_no_part_of_the_board_on_any_phone() {
    let library = Library::embedded();
    let listings = library.listings_of(&[Kind::Variant]);
    let mut games: Vec<_> = listings.iter().map(|it| library.load_listing(it).unwrap()).collect();
    games.extend(["journey", "honeycomb"].map(|it| library.pack(it).unwrap().load(1).unwrap()));
    for size in [(360.0, 640.0), (390.0, 844.0), (640.0, 360.0), (844.0, 390.0)] {
        let mut rig = newcomer(size);
        // On its side, a phone has a level's advice in place of the first prompt.
        for game in games.iter().filter(|game| game.level().is_none() || size.0 < size.1) {
            rig.play(game.clone());
            while rig.fact("phase") != "playing" {
                rig.frame(200);
            }
            let (texts, what) = (rig.frame(0), format!("{} at {size:?}", game.name()));
            let is_falling = game.mode() == Mode::Falling;
            let words = if is_falling { "Drag sideways" } else { "Drag a shape" };
            let is_prompt = |it: &&Shown| it.text.starts_with(words);
            let pill = texts.iter().rfind(is_prompt).expect(&what).rect.expand(5.0);
            // A gauge's text is clipped to its panel.
            let is_hidden = |it: &&Shown| {
                (if it.clip.height() < 200.0 { it.clip } else { it.rect }).intersects(pill)
            };
            let hidden = texts.iter().filter(|it| !is_prompt(it)).find(is_hidden);
            assert_eq!(hidden.map(|it| &it.text), None, "{what}");
            let board = rig.fact("board_rect");
            let [x, y, width, height] = [0, 1, 2, 3].map(|it| board[it].as_f64().unwrap() as f32);
            let board = Rect::from_min_size(Pos2::new(x, y), vec2(width, height));
            assert!(!board.intersects(pill), "{what}");
        }
    }
}

#[test]
fn a_shape_is_shown_going_to_the_board_until_the_player_has_had_time_to_see_it() {
    let mut rig = newcomer((390.0, 844.0));
    rig.play(Library::embedded().load("tens").unwrap());
    rig.run(600);
    let setting_out = rig.tiles.clone();
    rig.idle(600);
    assert!(rig.tiles != setting_out && rig.fact("turns") == 0);
    rig.frame(5000);
    rig.idle(200);
    assert_eq!(rig.idle(2000), 0);
}

#[test]
fn a_falling_game_shows_the_keys_of_each_lesson_in_turn() {
    let mut rig = Machine::new().play("classic");
    let has_key = |frame: &Frame, key: &str| frame.find(key).is_some();
    rig.wait("the arrows", |frame| frame.shows("Move the piece") && has_key(frame, "←"));
    rig.keys("Left");
    rig.wait("the key that turns", |frame| has_key(frame, "↑") && !has_key(frame, "←"));
    rig.keys("Up");
    rig.wait("the key that drops", |frame| has_key(frame, "Space") && !has_key(frame, "↑"));
}
