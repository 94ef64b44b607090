//! What holds for the bots and for `Step::all` whatever the mode.

use gridlark::{Event, Game, Mode, Move, Setup, Skill, Step};

use crate::support::{gallery, like, play};

#[test]
fn no_bot_is_swayed_by_shapes_that_it_cannot_see() {
    for (name, fields, seen) in [
        ("placement", "", "L3,T:1,I2"),
        ("placement", "supply: (refill: Each)", "L3,T:1,I2"),
        ("placement", r##"scatter: { "#": (turn: "2") }"##, "L3,T:1,I2"),
        ("basic", "", "T"),
        ("arcade", "", "S,L"),
        ("classic", "", "T,S,O,Z,I,J"),
    ] {
        let variant = like(name, fields);
        let board = play(&variant, Skill::Random, 5, 5).board().clone();
        for &skill in Skill::ALL {
            let moves = [1, 2, 3, 4].map(|seed| {
                let mut setup = Setup::new(seed);
                setup.board = Some(board.clone());
                setup.queue = variant.parse_queue(seen).unwrap();
                skill.bot(&variant, 9).unwrap().moves(&Game::with_setup(&variant, &setup).unwrap())
            });
            let agree = moves.iter().all(|other| !other.is_empty() && *other == moves[0]);
            assert!(agree, "{skill} at {name} with {fields}: {moves:?}");
        }
    }
}

#[test]
fn a_finished_game_has_no_steps_and_gets_no_moves() {
    for (name, fields) in [("placement", ""), ("classic", ""), ("classic", "goal: (time: 900)")] {
        let game = play(&like(name, fields), Skill::Random, 1, u64::MAX);
        assert_eq!(Step::all(&game), []);
        for &skill in Skill::ALL {
            assert_eq!(skill.bot(game.variant(), 0).unwrap().moves(&game), []);
        }
    }
}

#[test]
fn a_bot_shown_another_variant_plays_as_one_made_for_it() {
    let variants = [
        like("placement", ""),
        like("placement", r#"board: (width: 20, height: 20), shapes: "pentominoes""#),
        like("classic", ""),
        like("classic", r#"board: (width: 14, height: 40), shapes: "pentominoes""#),
    ];
    for &skill in Skill::ALL {
        let mut bot = skill.bot(&variants[0], 3).unwrap();
        for variant in &variants {
            let game = Game::new(variant, 1);
            assert_eq!(bot.moves(&game), skill.bot(variant, 3).unwrap().moves(&game), "{skill}");
        }
    }
}

#[test]
fn every_step_does_what_it_says_in_every_gallery_variant() {
    for variant in [gallery(Mode::Placement), gallery(Mode::Falling)].concat() {
        // After a turn, a falling game may be waiting for its next piece.
        let game = play(&variant, Skill::Casual, 1, 1);
        let steps = Step::all(&game);
        assert_eq!(steps.is_empty(), game.is_over(), "{game:?}");
        for step in steps {
            let mut game = game.clone();
            let events = step.moves.iter().flat_map(|&input| game.apply(input).unwrap());
            let made: Vec<_> = events
                .filter_map(|event| match event {
                    Event::Turn(turn) => Some((turn.cells, turn.spin)),
                    _ => None,
                })
                .collect();
            let promised = (!step.cells.is_empty()).then_some((step.cells, step.spin));
            assert_eq!(made, Vec::from_iter(promised), "{variant:?}");
        }
    }
}

#[test]
fn a_hold_is_a_step_when_it_is_the_only_way_on() {
    let fields = r#"board: (width: 2, height: 2), clears: [],
        supply: (tray: 1, hold: true, limits: [], draw: Fixed(["I5", "dot"]))"#;
    let steps = Step::all(&Game::new(&like("placement", fields), 0));
    let moves: Vec<_> = steps.into_iter().map(|step| step.moves).collect();
    assert_eq!(moves, [Move::parse_list("0@HOLD").unwrap()]);
}

#[test]
fn bots_are_known_by_name() {
    for &skill in Skill::ALL {
        assert_eq!(skill.to_string().parse(), Ok(skill));
    }
    let message = "bset".parse::<Skill>().unwrap_err().to_string();
    assert!(message.contains("bset") && message.contains("best"), "{message}");
}
