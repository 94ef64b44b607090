//! The races, their choice of length, and their kicks.

use gridlark::{Ending, Game, Point, Setup, Skill};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_race_is_won_at_the_length_that_was_chosen_and_never_speeds_up() {
    for (name, counter, length) in [("race", "lines", 20), ("dig-race", "dug", 10)] {
        let mut game =
            start_with(name, "", "", |it| it.options = [("length".into(), length)].into());
        let mut bot = Skill::Best.bot(game.variant(), 1).unwrap();
        while !game.is_over() && game.turns() < 300 {
            assert!(game.counter(counter) < Some(length) && game.counter("level") == Some(1));
            game = game.after(&bot.moves(&game)).unwrap();
        }
        assert_eq!(game.ending(), Some(Ending::Won), "{game:?}");
    }
}

#[test]
fn an_option_with_choices_takes_no_other_value() {
    let mut setup = Setup::new(1);
    setup.options.insert("length".into(), 30);
    let error = Game::with_setup(&variant("race"), &setup).unwrap_err().to_string();
    assert_eq!(error, "`length` must be one of 20, 40, 100, 1000, not 30");
    let with = |fields| refusal(&format!(r#"(extends: "tens", options: {{ "n": ({fields}) }})"#));
    assert_says(&with("choices: [1, 3], default: 2"), &["must be one of 1, 3, not 2"]);
    assert_says(&with("choices: [1, 3], default: 4"), &["must be one of 1, 3, not 4"]);
    assert_says(&with("max: 3, default: 4"), &["must be from 0 to 3, not 4"]);
    assert_says(&with("choices: [3, 1]"), &["rising"]);
    assert_says(&with("choices: []"), &["`max`"]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn the_long_piece_of_a_race_turns_alike_in_a_mirror(
        rows in prop::collection::vec("[.#.]{4}\\.\\.[.#.]{4}", 6),
        keys in prop::collection::vec(0..5_usize, 30),
    ) {
        let cells = |rows: Vec<String>, names: [&str; 5]| {
            let mut game = start("race", &rows.join("/"), "I");
            keys.iter().for_each(|&key| _ = play(&mut game, names[key]));
            game.falling().unwrap().1
        };
        let mirrored = rows.iter().map(|row| row.chars().rev().collect()).collect();
        let plain = cells(rows, ["L", "R", "CW", "CCW", "SD"]);
        let mirrored = cells(mirrored, ["R", "L", "CCW", "CW", "SD"]);
        prop_assert!(plain.iter().all(|at| mirrored.contains(&Point::new(9 - at.x, at.y))));
    }
}
