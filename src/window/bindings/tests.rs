use super::*;
use crate::window::text::Text;

fn named(name: &str) -> &'static Binding {
    BINDINGS.iter().find(|binding| binding.name == name).unwrap()
}

#[test]
fn every_action_has_a_name_and_keeps_all_its_usual_keys() {
    let english = Text::new("en");
    for binding in &BINDINGS {
        assert!(english.find(&format!("action.{}", binding.name)).is_some(), "{}", binding.name);
        for mode in binding.mode.map_or(vec![Mode::Falling, Mode::Placement], |mode| vec![mode]) {
            let keys: Vec<_> =
                Keymap::new(mode, &[], &Rebound::new()).keys(binding.action).collect();
            assert_eq!(keys, binding.usual, "{}", binding.name);
        }
    }
}

#[test]
fn the_players_keys_beat_the_variants_which_beat_the_usual() {
    let own = [(Key::Clockwise, vec!["Space".to_owned()])];
    let variants = Keymap::new(Mode::Falling, &own, &Rebound::new());
    assert_eq!(variants.action(KeyCode::Space), Some(Action::Piece(Key::Clockwise)));
    assert_eq!(variants.action(KeyCode::ArrowUp), None);

    let rebound = [("hold".to_owned(), vec!["Space".to_owned()])].into();
    let players = Keymap::new(Mode::Falling, &own, &rebound);
    assert_eq!(players.action(KeyCode::Space), Some(Action::Piece(Key::Hold)));
}

#[test]
fn a_key_moves_to_the_action_it_was_last_given_to() {
    let mut rebound = Rebound::new();
    named("left").toggle(KeyCode::KeyJ, &mut rebound);
    named("cursor_left").toggle(KeyCode::KeyJ, &mut rebound);
    assert_eq!(named("left").keys(&rebound), [KeyCode::ArrowLeft, KeyCode::KeyJ]);
    named("hold").toggle(KeyCode::KeyJ, &mut rebound);
    assert_eq!(named("left").keys(&rebound), [KeyCode::ArrowLeft]);
    assert!(named("cursor_left").keys(&rebound).contains(&KeyCode::KeyJ), "another mode keeps it");
    named("left").toggle(KeyCode::ArrowLeft, &mut rebound);
    assert!(named("left").keys(&rebound).is_empty());
}

#[test]
fn misspelt_names_are_found() {
    let rebound = [("lefft".to_owned(), vec!["KeyZ".to_owned(), "Zed".to_owned()])].into();
    assert_eq!(unknown_names(&rebound).collect::<Vec<_>>(), ["lefft", "Zed"]);
}
