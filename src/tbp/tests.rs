//! The two ends against each other, in memory.

use serde_json::{Value, json};

use super::dialect::cells;
use super::message::{Start, Tetromino, ToBot};
use super::situation::Situation;
use super::{Answer, Dialect, Engine, FromBot, FrontEnd, Lock};
use crate::bot::Step;
use crate::game::{Game, Move, Setup, Spin};
use crate::grid::Point;
use crate::variant::Variant;

fn versus(fields: &str) -> Variant {
    Variant::from_text(&format!("(extends: \"versus\", {fields})")).unwrap()
}

fn dialect() -> Dialect {
    Dialect::new(&versus("")).unwrap()
}

fn game(board: &str, queue: &str) -> Game {
    let (variant, mut setup) = (versus(""), Setup::new(0));
    setup.board = Some(variant.parse_board(board).unwrap());
    setup.queue = variant.parse_queue(queue).unwrap();
    Game::with_setup(&variant, &setup).unwrap()
}

fn lock(piece: &str, orientation: &str, (x, y): (i32, i32), spin: &str) -> Lock {
    let location = json!({ "type": piece, "orientation": orientation, "x": x, "y": y });
    let message = json!({ "type": "play", "move": { "location": location, "spin": spin } });
    let Ok(ToBot::Play(lock)) = ToBot::read(&message.to_string()) else { panic!("{message}") };
    lock
}

fn types(messages: &[Value]) -> Vec<&str> {
    messages.iter().map(|message| message["type"].as_str().unwrap()).collect()
}

const SLOT: &str = "##........\n#...######\n##.#######";

#[test]
fn centres_are_where_the_protocol_puts_them() {
    for (piece, orientation, expected) in [
        ("I", "north", [(3, 14), (4, 14), (5, 14), (6, 14)]),
        ("I", "east", [(4, 13), (4, 14), (4, 15), (4, 16)]),
        ("I", "south", [(2, 14), (3, 14), (4, 14), (5, 14)]),
        ("I", "west", [(4, 12), (4, 13), (4, 14), (4, 15)]),
        ("O", "east", [(4, 14), (5, 14), (4, 15), (5, 15)]),
        ("L", "north", [(5, 13), (3, 14), (4, 14), (5, 14)]),
        ("S", "north", [(4, 13), (5, 13), (3, 14), (4, 14)]),
    ] {
        let found = cells(lock(piece, orientation, (4, 5), "none"));
        assert_eq!(found, expected.map(|(x, y)| Point::new(x, y)), "{piece} {orientation}");
    }
}

#[test]
fn every_lock_has_a_name_that_leads_back_to_it() {
    for piece in Tetromino::all() {
        let game = game(SLOT, piece.name());
        for step in Step::all(&game) {
            let lock = dialect().lock(&step).unwrap();
            assert_eq!(FrontEnd::new(dialect()).choose(&game, &[lock]), Ok(step.moves), "{lock}");
        }
    }
}

#[test]
fn pieces_are_known_by_their_cells_and_not_their_names() {
    let arts = [
        ("T", r####""##.", ".##""####),
        ("S", r####""#", "#", "#", "#""####),
        ("Z", r####""#.", "##", ".#""####),
        ("I", r####""##", "##""####),
        ("O", r####""###", ".#.""####),
        ("J", r####""###", "#..""####),
        ("L", r####""###", "..#""####),
    ];
    let shapes = arts.map(|(name, art)| format!("(name: {name:?}, art: [{art}])")).join(", ");
    let dialect = Dialect::new(&versus(&format!("shapes: [{shapes}]"))).unwrap();
    let names: String = (0..arts.len()).map(|shape| dialect.tetromino(shape).name()).collect();
    assert_eq!(names, "ZISOTLJ");
}

#[test]
fn a_variant_that_it_cannot_express_is_refused_with_the_reason() {
    for (fields, reason) in [
        ("board: (width: 9)", "10 x 20"),
        ("shapes: \"pentominoes\"", "seven shapes"),
        ("collapse: Cascade", "rows that then drop"),
        ("board: (cells: [\"@.........\"])", "stone"),
        ("supply: (hold: false)", "a hold"),
    ] {
        let refusal = Dialect::new(&versus(fields)).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{fields}: {refusal}");
    }
}

#[test]
fn a_start_brings_the_counters_to_its_combo_and_back_to_back() {
    let dialect = dialect();
    let row = |y| (1..10).map(move |x| (Point::new(x, y), None));
    for (combo, back_to_back, attack) in [
        (0, false, 4),
        (0, true, 5),
        (1, true, 5),
        (2, false, 5),
        (4, true, 7),
        (u64::MAX, false, 9),
    ] {
        let (blocks, queue) = ((0..5).flat_map(row).collect(), vec![Tetromino(0)]);
        let start = Start { blocks, hold: None, queue, combo, back_to_back, bag: None };
        let situation = Situation::from_start(&dialect, &start);
        let game = situation.game(&dialect, &situation.queue).unwrap();
        assert!(!game.can_hold(), "no piece is known to follow");
        let told = &FrontEnd::new(dialect.clone()).show(&game)[0];
        assert_eq!(told["back_to_back"], back_to_back, "to a bot that joins at a combo of {combo}");
        let quad = lock("I", "east", (0, 2), "none");
        let moves = FrontEnd::new(dialect.clone()).choose(&game, &[quad]).unwrap();
        assert_eq!(game.after(&moves).unwrap().stats().attack, attack, "{combo} {back_to_back}");
    }
}

#[test]
fn the_first_move_that_can_be_made_is_played_and_a_false_spin_cannot() {
    let game = game(SLOT, "T,O,I");
    let choose = |locks: &[Lock]| FrontEnd::new(dialect()).choose(&game, locks);
    let illegal = [
        lock("T", "north", (5, 2), "full"),
        lock("T", "north", (5, 9), "none"),
        lock("T", "north", (0, 0), "none"),
        lock("T", "north", (-900, 900), "none"),
        lock("I", "north", (5, 2), "none"),
    ];
    illegal.iter().for_each(|&it| assert!(choose(&[it]).unwrap_err().contains("illegal"), "{it}"));
    let spun = choose(&[&illegal[..], &[lock("T", "south", (2, 1), "full")]].concat()).unwrap();
    assert_eq!(Step::played(&game, spun).spin, Some(Spin::Full));
    let held = game.after(&choose(&[lock("O", "north", (5, 2), "none")]).unwrap()).unwrap();
    assert_eq!(held.held(), game.dealt());
}

#[test]
fn a_hold_that_ends_the_game_is_made_only_if_no_later_move_can_be() {
    let (blocks, queue) =
        ((0..23).map(|y| (Point::new(3, y), None)).collect(), vec![Tetromino(1), Tetromino(0)]);
    let start = Start { blocks, hold: None, queue, combo: 0, back_to_back: false, bag: None };
    let situation = Situation::from_start(&dialect(), &start);
    let game = situation.game(&dialect(), &situation.queue).unwrap();
    let after = |locks: &[Lock]| {
        game.after(&FrontEnd::new(dialect()).choose(&game, locks).unwrap()).unwrap()
    };
    let (fatal, safe) = (lock("I", "north", (6, 0), "none"), lock("O", "north", (4, 0), "none"));
    assert!(after(&[fatal]).is_over());
    assert_eq!([after(&[fatal]).turns(), after(&[fatal, safe]).turns()], [0, 1]);
}

#[test]
fn a_bot_is_not_blamed_for_a_piece_that_has_fallen_or_been_held() {
    for before in ["HOLD", "SD"] {
        let game = game(SLOT, "T,O,I").after(&Move::parse_list(before).unwrap()).unwrap();
        let moves = FrontEnd::new(dialect()).choose(&game, &[lock("T", "north", (0, 9), "none")]);
        assert_eq!(game.after(&moves.unwrap()).unwrap().turns(), 1);
    }
}

#[test]
fn a_bot_is_started_again_after_garbage_and_told_the_truth() {
    let (mut game, mut front_end) = (game(SLOT, "T,O,I"), FrontEnd::new(dialect()));
    assert_eq!(types(&front_end.show(&game)), ["start"]);
    let moves = front_end.choose(&game, &[lock("T", "south", (2, 1), "full")]).unwrap();
    game = game.after(&moves).unwrap();
    assert_eq!(types(&front_end.show(&game)), ["play", "new_piece"]);

    game.apply(Move::Attack(2)).unwrap();
    let moves = front_end.choose(&game, &[lock("O", "north", (5, 0), "none")]).unwrap();
    game = game.after(&moves).unwrap();
    let messages = front_end.show(&game);
    assert_eq!(types(&messages), ["stop", "start"]);
    let start = &messages[1];
    assert_eq!((&start["back_to_back"], &start["combo"]), (&json!(true), &json!(0)));
    assert_eq!((&start["queue"][0], &start["board"][2][5]), (&json!("I"), &json!("O")));
    assert_eq!(start["board"][0].to_string().matches('G').count(), 9);
    assert_eq!(start["board"].as_array().unwrap().len(), 40);
}

#[test]
fn our_bot_follows_a_whole_game_through_our_front_end() {
    let (mut front_end, mut engine) = (FrontEnd::new(dialect()), Engine::new(dialect()).unwrap());
    let mut game = Game::new(&versus(""), 3);
    for turn in 0..40 {
        for message in front_end.show(&game) {
            assert!(matches!(engine.hear(&message.to_string()), Ok(Answer::Nothing)), "{message}");
            if let Ok(ToBot::Start(start)) = ToBot::read(&message.to_string()) {
                // The queue and the bag together end where a bag does.
                let seen = turn + usize::from(start.hold.is_some()) + start.queue.len();
                assert_eq!((seen + start.bag.unwrap().len()) % 7, 0, "{message}");
            }
        }
        let _ = (0..3).all(|_| engine.think());
        let Ok(Answer::Say(said)) = engine.hear(r#"{"type": "suggest"}"#) else { panic!() };
        let Ok(FromBot::Suggestion(locks)) = FromBot::read(&said.to_string()) else { panic!() };
        let moves = front_end.choose(&game, &locks).unwrap();
        assert_eq!(Step::played(&game, moves.clone()).spin, locks[0].spin);
        game = game.after(&moves).unwrap();
        if turn % 9 == 4 {
            game.apply(Move::Attack(1)).unwrap();
        }
    }
    assert!(!game.is_over() && game.stats().groups > 5, "{game:?}");
}
