//! The supply: what seeds deal for ever, the ways of drawing, limits, and the `placeable` promise.

use std::collections::BTreeSet;

use gridlark::{Game, Move};
use sha2::{Digest, Sha256};

use crate::support::{Folder, variant};

/// The shape names of each tray.
fn deal(rules: &str, count: usize) -> Vec<Vec<String>> {
    let text = Folder::with(&[("m.ron", rules)]).output(&[
        "deal",
        "m.ron",
        "--seed",
        "7",
        "--count",
        &count.to_string(),
    ]);
    text.lines()
        .map(|tray| {
            tray.split(',').map(|piece| piece.split(':').next().unwrap().to_owned()).collect()
        })
        .collect()
}

fn hard(names: &[String]) -> usize {
    names
        .iter()
        .filter(|name| ["Cross4", "U5", "T5", "Z5", "L5", "I5"].contains(&name.as_str()))
        .count()
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A failure here breaks every stored replay and every shared seed. Mend the code, not the test.
#[test]
fn seeds_deal_the_same_for_ever() {
    let folder = Folder::with(&[("bag.ron", r#"(extends: "placement", supply: (draw: Bag))"#)]);
    let dealt =
        |name, seed, count| folder.output(&["deal", name, "--seed", seed, "--count", count]);
    assert_eq!(dealt("placement", "1", "2"), "L4:0,dot:0,Worm:2\nT5:2,dot:0,I4:1\n");
    assert_eq!(dealt("classic", "1", "7").replace(":0\n", ""), "OTSJIZL");
    let names = [
        "placement",
        "daily",
        "classic",
        "basic",
        "retro",
        "master",
        "sudoku",
        "pentominoes",
        "penta",
        "blitz",
        "bag.ron",
    ];
    let digests = names.map(|name| digest(&dealt(name, "18446744073709551615", "1000")));
    assert_eq!(
        digests.join(" "),
        "ea4b8b54cd71 ea4b8b54cd71 19f5874abc8b 4d19cdd03795 fcaf41bd69f5 894ddf0db7be \
         8b41c9187cf8 4a140ae2affe b05e6437a04d c210361f269c 151604c29d66"
    );
}

#[test]
fn seeds_give_the_same_garbage_scatter_and_promised_trays_for_ever() {
    let digests = ["dig", "flood", "ice", "gems", "never-stuck"].map(|name| {
        let mut story = String::new();
        for seed in 0..20 {
            let mut game = Game::new(&variant(name), seed);
            while !game.is_over() {
                story += &format!(
                    "{}{:?}",
                    game.board(),
                    game.tray()
                        .iter()
                        .flatten()
                        .map(|p| (p.shape, p.orientation))
                        .collect::<Vec<_>>()
                );
                game.apply(first_move(&game)).unwrap();
            }
        }
        digest(&story)
    });
    assert_eq!(
        digests.join(" "),
        "129687454068 7c8ce60eeddd 52cfe12d9d02 3fd41ef97d67 7eb46bc289c1"
    );
}

fn placements(game: &Game) -> Vec<Move> {
    let slots = game.tray().iter().enumerate().filter_map(|(slot, piece)| Some((slot, (*piece)?)));
    let pattern = |piece: gridlark::Piece| {
        &game.variant().shapes()[piece.shape].orientations()[piece.orientation]
    };
    slots
        .flat_map(|(slot, piece)| {
            game.board().places(pattern(piece)).map(move |at| Move::Place { slot, at })
        })
        .collect()
}

fn first_move(game: &Game) -> Move {
    placements(game).first().copied().unwrap_or(Move::Wait(std::time::Duration::from_secs(5)))
}

#[test]
fn limits_hold_in_every_tray_and_are_reached() {
    let trays = deal(r#"(extends: "placement")"#, 3000);
    assert_eq!(trays.iter().map(|tray| hard(tray)).max(), Some(2));
    assert_eq!(trays.iter().map(|tray| BTreeSet::from_iter(tray).len()).min(), Some(2));
}

#[test]
fn in_falling_mode_limits_hold_for_every_run() {
    let rules = r#"(extends: "classic", shapes: "devcamp", supply: (draw: Random, window: 5, limits: [MaxTagged(tag: "hard", count: 1)]))"#;
    assert_eq!(deal(rules, 2000).concat().windows(5).map(hard).max(), Some(1));
}

#[test]
fn a_limit_can_rise_as_trays_are_dealt() {
    let trays = deal(
        r#"(extends: "placement", supply: (limits: [MaxTagged(tag: "hard", count: "trays / 200")]))"#,
        800,
    );
    let most: Vec<_> =
        trays.chunks(200).map(|stage| stage.iter().map(|tray| hard(tray)).max().unwrap()).collect();
    assert_eq!(most, [0, 1, 2, 3]);
}

#[test]
fn a_limit_can_name_one_shape() {
    let trays = deal(
        r#"(extends: "placement", supply: (limits: [MaxShape(shape: "dot", count: 0)]))"#,
        500,
    );
    assert_eq!(BTreeSet::from_iter(trays.concat()).len(), 15);
    assert!(!trays.concat().contains(&"dot".to_owned()));
}

#[test]
fn weights_set_the_odds_unless_the_draw_is_even() {
    let share = |draw: &str| {
        let shapes = r#"[(name: "a", art: ["x"], weight: 3), (name: "b", art: ["xx"]), (name: "c", art: ["xxx"], weight: 0)]"#;
        let dealt = deal(
            &format!(r#"(extends: "tens", shapes: {shapes}, supply: (draw: {draw}, tray: 4))"#),
            1000,
        )
        .concat();
        assert!(!dealt.contains(&"c".to_owned()));
        dealt.iter().filter(|name| *name == "a").count()
    };
    assert!((2880..3120).contains(&share("Random")));
    assert!((1860..2140).contains(&share("Even")));
    assert_eq!(share("Bag"), 3000);
}

#[test]
fn a_history_makes_repeats_rare_and_keeps_some_shapes_from_coming_first() {
    let repeats = |name: &str| {
        deal(&format!(r#"(extends: "{name}")"#), 7000)
            .windows(2)
            .filter(|pair| pair[0] == pair[1])
            .count()
    };
    // One piece in 7 repeats by chance, and one in 49 after a reroll.
    assert!((880..1120).contains(&repeats("basic")));
    assert!((100..190).contains(&repeats("retro")));
    let master = variant("master");
    let firsts = (0..100)
        .map(|seed| master.shapes()[Game::new(&master, seed).falling().unwrap().0.shape].name());
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(firsts)), ["I", "J", "L", "T"]);
}

#[test]
fn the_deal_does_not_depend_on_the_play() {
    let second_tray = |moves: &str| {
        let mut game = crate::support::start("placement", "", "dot,dot,dot");
        crate::support::play(&mut game, moves);
        game.tray().to_vec()
    };
    assert_eq!(second_tray("0@0,0 1@1,1 2@2,2"), second_tray("2@8,8 0@4,0 1@3,5"));
    assert_eq!(second_tray("0@0,0 1@1,1 2@2,2"), Game::new(&variant("placement"), 1).tray());
}

/// Whether `left` more shapes can be placed, by trying everything.
fn can_finish(game: &Game, left: usize) -> bool {
    left == 0
        || placements(game).into_iter().any(|input| {
            let mut next = game.clone();
            next.apply(input).is_ok() && can_finish(&next, left - 1)
        })
}

#[test]
fn a_promised_tray_can_always_be_placed() {
    let stuck_trays = |placeable: bool| {
        let rules = variant(&format!(
            r#"(extends: "never-stuck", board: (width: 6, height: 6), supply: (placeable: {placeable}))"#
        ));
        let mut stuck = 0;
        for seed in 0..40 {
            let mut game = Game::new(&rules, seed);
            loop {
                stuck += usize::from(game.turns().is_multiple_of(3) && !can_finish(&game, 3));
                if game.apply(first_move(&game)).is_err() {
                    break;
                }
            }
        }
        stuck
    };
    assert_eq!(stuck_trays(true), 0);
    assert!(stuck_trays(false) > 10);
}
