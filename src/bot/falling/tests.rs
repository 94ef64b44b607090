//! The fast paths against the game's own slow rules, and the parts that no command shows.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Thinker;
use super::evaluator::{Evaluator, Lock};
use super::features::Features;
use super::mover::{Mover, Spot};
use super::network::Slots;
use super::payoffs::{Payoffs, TurnKind};
use super::reach::{Problem, Reach};
use super::route::{Router, Target, finesse};
use super::search::{Effort, Search};
use super::stack::Stack;
use super::survey::Ground;
use super::view::View;
use crate::bot::{Player, Skill, Step, move_list};
use crate::game::{Event, Game, Move, Setup, Spin, kernel};
use crate::grid::{Board, Point, bits};
use crate::variant::rules::Key;
use crate::variant::{Piece, Variant};
use crate::work;

fn variant(text: &str) -> Variant {
    Variant::from_text(text).unwrap_or_else(|report| panic!("{text}\n{report}"))
}

fn start(variant: &Variant, board: Board, queue: &[Piece]) -> Game {
    let setup = Setup { board: Some(board), queue: queue.to_vec(), ..Setup::new(0) };
    Game::with_setup(variant, &setup).unwrap()
}

/// A shipped game on a board whose rows are separated by `/`.
fn shipped(name: &str, board: &str, queue: &str) -> Game {
    let variant = variant(&format!("Variant(extends: {name:?})"));
    let board = variant.parse_board(&board.replace('/', "\n")).unwrap();
    start(&variant, board, &variant.parse_queue(queue).unwrap())
}

/// Any one shape, with any way of turning.
fn shape() -> impl Strategy<Value = String> {
    let art = (1..5_usize, 1..5_usize).prop_flat_map(|(width, height)| {
        let row = prop::collection::vec(select(&['#', '#', '.'][..]), width);
        prop::collection::vec(row.prop_map(String::from_iter), height)
    });
    let art = art.prop_filter("a shape has a cell", |art| art.concat().contains('#')).boxed();
    let drawn =
        (art.clone(), select(&["Turned", "Turned", "Mirrored", "AsDrawn"][..]), any::<bool>());
    let drawn = drawn.prop_map(|(art, orientations, pivots)| {
        let pivot = if pivots { "pivot: Middle" } else { "" };
        format!("art: {art:?}, orientations: {orientations}, {pivot}")
    });
    let listed = prop::collection::vec(art, 1..5).prop_map(|states| format!("states: {states:?}"));
    let offsets = || prop::collection::vec((-3..4, -3..4), 0..4);
    let kicks = (offsets(), offsets(), prop::bool::weighted(0.3), prop::bool::weighted(0.3));
    (prop_oneof![3 => drawn, 1 => listed], kicks).prop_map(
        |(body, (mut any, first, push, centre))| {
            any.insert(0, (0, 0));
            format!(
                r#"(name: "it", kicks: (push: {push}, center_column: {centre},
                offsets: {{ "any": {any:?}, "0R": {first:?} }}), {body})"#
            )
        },
    )
}

/// A game of that shape, on a rough board of any size.
fn game(widths: &'static [usize], cells: &'static [char]) -> impl Strategy<Value = Game> {
    let board = (select(widths), 5..14_usize).prop_flat_map(move |(width, height)| {
        let row = prop::collection::vec(select(cells), width).prop_map(String::from_iter);
        (Just((width, height)), prop::collection::vec(row, 0..=height))
    });
    let rules = (
        select(&["Above", "Top"][..]),
        select(&["1000", "1000", "1000", "0"][..]),
        select(&["Corners(full_kick: 2)", "Immobile(mini: true), Corners", ""][..]),
        any::<[bool; 4]>(),
    );
    let clearing = (
        select(&["Rows", "Rows", "Rows", "None", "Cascade"][..]),
        select(&["Rows", "Rows", "Rows", "", "Rows, Columns", "Boxes(2, 2)"][..]),
        select(&["None", "None", "None", "2"][..]),
    );
    let parts = (shape(), board, rules, clearing);
    parts.prop_filter_map("the rules load", |(shape, board, rules, (collapse, clears, hits))| {
        let (((width, height), rows), (enters, gravity, spins, [half, drops, hard, floor])) =
            (board, rules);
        let variant = Variant::from_text(&format!(
            "Variant(mode: Falling, board: (width: {width}, height: {height}), shapes: [{shape}],
                collapse: {collapse}, clears: [{clears}], blocks: (hits: {hits}),
                piece: (enters: {enters}, drop_on_entry: {drops}, hard_drop: {hard}, floor_drop: {floor}),
                turning: (half: {half}, spins: [{spins}]), timing: (gravity: {gravity}))"
        ))
        .ok()?;
        Some(start(&variant, variant.parse_board(&rows.join("\n")).unwrap(), &[]))
    })
}

const ROUGH: &[char] = &['.', '.', '.', '#'];
const DENSE: &[char] = &['.', '#', '#'];
const MIXED: &[char] = &['.', '.', '.', '.', '#', '#', '#', '#', '#', '#', '2', '@', '-', '*'];
const ANY_WIDTH: &[usize] = &[3, 4, 5, 7, 10, 16, 17, 32, 33, 64];

type Locks = BTreeMap<Vec<Point>, Option<Spin>>;

/// Each set of cells with its best spin, by the plain rule.
fn slow_locks(game: &Game) -> Locks {
    let locks = Router::new(game).into_iter().flat_map(|router| router.all().into_keys());
    locks.map(|(cells, _, spin)| (cells, spin)).collect()
}

fn fast_locks(game: &Game, piece: Piece, has_moved: bool) -> Locks {
    let mut locks = Locks::new();
    let Some((_, pose)) = game.motion() else { return locks };
    let (mover, stack) = (Mover::new(game.variant().rules(), piece), Stack::new(game.board()));
    let start = mover.spot(pose).filter(|_| has_moved);
    let problem = Problem { start, ..stack.problem(&mover, game.sinks()) };
    let mut reach = Reach::new(stack.free.len());
    reach.search(problem);
    reach.landings(&mover, |form, y, columns| {
        for spot in bits(columns).map(|x| Spot { form, x: x as usize, y }) {
            let spin = reach.spin(problem, spot);
            assert!(locks.insert(mover.cells(spot).collect(), spin).is_none(), "listed twice");
        }
    });
    locks
}

fn slow_perft(variant: &Variant, board: &Board, queue: &[Piece]) -> u64 {
    let Some((_, later)) = queue.split_first() else { return 1 };
    let game = start(variant, board.clone(), queue);
    let count = |cells: Vec<Point>| {
        let mut board = board.clone();
        kernel::put(variant.rules(), &mut board, &game.next_block().on(cells.clone()));
        let ends_game = cells.iter().all(|cell| cell.y < 0) && !later.is_empty();
        if ends_game { 0 } else { slow_perft(variant, &board, later) }
    };
    slow_locks(&game).into_keys().map(count).sum()
}

const FIRST: Piece = Piece::new(0, 0);

/// Set `PROPTEST_CASES` and `PROPTEST_RNG_SEED` to fuzz for longer, or elsewhere.
fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_bit_parallel_search_finds_what_the_plain_rule_does(
        game in game(ANY_WIDTH, ROUGH),
        keys in prop::collection::vec(select(&Key::ALL[..6]), 0..6),
    ) {
        let rules = game.variant().rules();
        for orientation in 0..rules.shapes[0].orientations().len() {
            let piece = Piece::new(0, orientation);
            let mut game = start(game.variant(), game.board().clone(), &[piece]);
            prop_assert_eq!(fast_locks(&game, piece, false), slow_locks(&game));
            keys.iter().for_each(|&key| drop(game.apply(Move::Tap(key))));
            prop_assert_eq!(fast_locks(&game, piece, true), slow_locks(&game));
        }
    }

    #[test]
    fn every_lock_is_made_by_its_moves(game in game(&[4, 7, 10], ROUGH)) {
        let listed: BTreeSet<_> =
            Step::all(&game).into_iter().map(|it| (it.cells, it.spin)).collect();
        let found = Router::new(&game).map(|router| router.all()).unwrap_or_default();
        prop_assert_eq!(listed, found.into_keys().map(|(cells, _, spin)| (cells, spin)).collect());
    }

    #[test]
    fn perft_counts_what_the_plain_rule_does(
        game in prop_oneof![
            10 => game(&[3, 4, 5, 6], DENSE),
            5 => game(&[3, 4, 5], MIXED),
            1 => game(&[16, 17, 32, 33, 64], ROUGH),
        ],
    ) {
        let queue = &[FIRST; 3][..if game.board().width() < 6 { 3 } else { 2 }];
        let slow = slow_perft(game.variant(), game.board(), queue);
        prop_assert_eq!(move_list::perft(&game, queue), slow);
    }

    #[test]
    fn the_evaluator_leaves_the_board_that_the_game_does(
        game in prop_oneof![game(&[3, 4, 5], DENSE), game(&[3, 4, 5], MIXED)],
    ) {
        let (rules, mut evaluator) = (game.variant().rules(), Evaluator::new(game.variant()));
        evaluator.look(&game, Features::default());
        let (mover, before) = (Mover::new(rules, FIRST), evaluator.forecast(&game));
        let mut reach = Reach::new(before.stack.free.len());
        reach.search(before.stack.problem(&mover, evaluator.sinks));
        let mut after = before.clone();
        reach.landings(&mover, |form, y, columns| {
            for spot in bits(columns).map(|x| Spot { form, x: x as usize, y }) {
                let lock = Lock { piece: FIRST, spot, spin: None };
                evaluator.play(&before, lock, &mover, false, &mut after);
                let (mut board, cells) = (game.board().clone(), Vec::from_iter(mover.cells(spot)));
                kernel::put(rules, &mut board, &game.next_block().on(cells.clone()));
                assert_eq!(after.stack, Stack::new(&board), "{cells:?} on {game:?}");
            }
        });
    }

    #[test]
    fn a_slot_is_a_spin_that_the_plain_rule_can_make(game in game(&[4, 7, 10, 64], ROUGH)) {
        let (mut slots, stack) = (Slots::new(game.variant().rules(), true), Stack::new(game.board()));
        let roofed = slots.look(&stack);
        if let Some(slot) = slots.best(&stack.free, roofed).filter(|_| !game.sinks()) {
            let mover = &slots.movers[slot.mover];
            let piece = Piece::new(0, mover.forms[0].orientation);
            let locks = slow_locks(&start(game.variant(), game.board().clone(), &[piece]));
            let spin = locks.get(&Vec::from_iter(mover.cells(slot.spot))).copied().flatten();
            prop_assert!(spin >= Some(slot.spin) || mover.sky.is_none_or(|sky| stack.top > sky));
        }
    }
}

/// The fewest presses for the lock that `moves` make.
fn presses(game: &Game, moves: &str) -> Option<u32> {
    let mut played = game.clone();
    let moves = Move::parse_list(moves).unwrap().into_iter();
    let mut events = moves.flat_map(|input| played.apply(input).unwrap());
    events.find_map(Event::into_turn).and_then(|turn| finesse(game, Target::of(&turn)))
}

#[test]
fn finesse_holds_a_key_to_the_wall_and_taps_back() {
    let game = shipped("classic", "", "O");
    let from_the_left = ["L L L L", "L L L", "L L", "L", "", "R", "R R", "R R R", "R R R R"];
    let found = from_the_left.map(|moves| presses(&game, &format!("{moves} HD")).unwrap());
    assert_eq!(found, [1, 2, 2, 1, 0, 1, 2, 2, 1]);
}

#[test]
fn finesse_uses_whichever_turn_is_shortest() {
    assert_eq!(presses(&shipped("classic", "", "T"), "CW CW CW HD"), Some(1));
    assert_eq!(presses(&shipped("classic", "", "T"), "CW CW HD"), Some(2));
    assert_eq!(presses(&shipped("sprint", "", "T"), "CW CW HD"), Some(2));
    assert_eq!(presses(&shipped("classic", "", "S"), "CW L HD"), Some(1));
}

#[test]
fn two_quarter_turns_are_no_fault_and_a_hold_wipes_none() {
    let excess = |moves: &str| {
        let mut game = shipped("sprint", "", "T,T");
        let (entered, moves) = (game.clone(), Move::parse_list(moves).unwrap().into_iter());
        let turn = moves.flat_map(|it| game.apply(it).unwrap()).find_map(Event::into_turn).unwrap();
        turn.effort.steering - finesse(&entered, Target::of(&turn)).unwrap()
    };
    let fine = ["CW CW HD", "180 HD", "HOLD L HD"];
    assert_eq!(fine.map(excess), [0, 0, 0]);
    assert_eq!(["CW CW CW HD", "180 CW HD", "L R HOLD HD"].map(excess), [2, 2, 2]);
}

#[test]
fn finesse_counts_a_tuck_or_a_spin_but_expects_no_slide_along_the_stack() {
    let roofed = shipped("classic", "##......../........../..........", "O");
    assert_eq!(presses(&roofed, "SD L L L L HD"), Some(1));
    let walled = shipped("classic", "##......../##........", "O");
    assert_eq!(presses(&walled, "L L HD"), Some(2));
    let slot = shipped("classic", "####....../###...####/####.#####", "T");
    assert_eq!(presses(&slot, "CW SD CW HD"), Some(2));
    assert_eq!(
        finesse(&slot, Target { cells: &[Point::new(0, 0)], orientation: 0, spin: None }),
        None
    );
}

#[test]
fn a_survey_counts_what_is_drawn() {
    let game = shipped("classic", ".##......./..#.##...#/#.#.#.#..#/#########.", "O");
    let ground = Ground { full: game.board().full_row(), fixed: vec![0; 64], tallest: 4 };
    let expected = Features {
        height: 4,
        breaks: 1 + 2 + 3,
        caves: 3,
        holes: 4,
        holed_rows: 3,
        open_holes: 1,
        burden: 1 + 1 + 2,
        slots: 3,
        wells: 2,
        shaft: 3,
        flat: 1,
        steps: 1,
        ledges: 1,
        ..Features::default()
    };
    assert_eq!(ground.survey(&Stack::new(game.board())), expected);
}

#[test]
fn prices_come_from_the_scoring_formulas() {
    for (fields, unit, rewards_many) in [
        (r#"extends: "classic""#, 100, true),
        (r#"extends: "retro""#, 40, true),
        (r#"extends: "basic""#, 100, false),
        (r#"extends: "sprint""#, 100, false),
        (r#"extends: "basic", scoring: { "more": "vanished * vanished" }"#, 200, true),
        (r#"extends: "basic", scoring: { "more": "width * rows + cells" }"#, 110, false),
        (r#"extends: "basic", clears: [Columns, Rows], scoring: { "more": "rows" }"#, 101, false),
    ] {
        let game = Game::new(&variant(&format!("Variant({fields})")), 0);
        let prices = Evaluator::new(game.variant()).prices(&game);
        assert_eq!((prices.single, prices.rewards_many), (unit, rewards_many), "{fields}");
    }
}

#[test]
fn the_table_of_payoffs_pays_what_the_game_does() {
    // The table knows nothing of how far a piece was dropped.
    let plain = r#"scoring: { "drop": None }"#;
    for name in ["versus", "classic", "four-wide", "retro"] {
        let drops = if name == "four-wide" { "" } else { plain };
        let variant = variant(&format!("Variant(extends: {name:?}, {drops})"));
        let (mut game, mut bot) = (Game::new(&variant, 1), Skill::Scorer.bot(&variant, 1).unwrap());
        let mut payoffs = Payoffs::new(&variant, 4);
        let (mut state, mut total) = (payoffs.state(game.tally()), 0);
        assert!(payoffs.is_exact, "{name}");
        for _ in 0..50 {
            let events = bot.moves(&game).into_iter().flat_map(|it| game.apply(it).unwrap());
            let turn = events.filter_map(Event::into_turn).last().unwrap();
            let empties = game.board().blocks().next().is_none();
            let payoff =
                payoffs.of(state, TurnKind { rows: turn.groups, spin: turn.spin, empties });
            let paid = if name == "versus" { turn.attack.into() } else { turn.points };
            assert_eq!(payoff.pay, paid, "{name}: {turn:?}");
            (state, total) = (payoff.next, total + paid);
        }
        assert!(total > 0, "{name}");
    }
}

#[test]
fn a_formula_that_the_table_cannot_follow_is_left_to_the_kernel() {
    for fields in [
        r#"scoring: { "low": "landing" }"#,
        r#"scoring: { "luck": "random(5)" }"#,
        r#"counters: { "far": "far + left" }, scoring: { "far": "far" }"#,
    ] {
        let variant = variant(&format!(r#"Variant(extends: "classic", {fields})"#));
        assert!(!Payoffs::new(&variant, 4).is_exact, "{fields}");
    }
}

#[test]
fn slots_come_from_the_shapes_kicks_and_spin_rule() {
    let double = "####....../###...####/####.#####";
    let triple = "##......../#........./#.########/#..#######/#.########";
    let bent = "####..####/###..#####";
    for (fields, board, expected) in [
        ("", double, Some((Spin::Full, 2))),
        ("", triple, Some((Spin::Full, 3))),
        ("", "####.#..../###...####/####.#####", None),
        ("", bent, None),
        ("turning: (spins: [Immobile(mini: true)])", bent, Some((Spin::Mini, 2))),
        ("turning: (spins: [])", double, None),
        (r#"turning: (kicks: "push")"#, triple, None),
    ] {
        let variant = variant(&format!(r#"Variant(extends: "classic", {fields})"#));
        let stack = Stack::new(&variant.parse_board(&board.replace('/', "\n")).unwrap());
        let mut slots = Slots::new(variant.rules(), true);
        let roofed = slots.look(&stack);
        let found = slots.best(&stack.free, roofed).map(|slot| (slot.spin, slot.rows));
        assert_eq!(found, expected, "{board} with {fields}");
    }
}

#[test]
fn narrow_passes_come_to_what_trying_every_line_does() {
    let game = shipped("classic", "#......###/##.#...###", "S,T,L");
    let mut search = Search::new(game.variant());
    let weights =
        Features { cleared: 90, holes: -50, breaks: -30, landing: -7, ..Features::default() };
    search.evaluator.look(&game, weights);
    let mut best = |width| {
        search.view = View { can_hold: false, ..View::of(&game).unwrap() };
        let position = search.evaluator.forecast(&game);
        search.start(position, 3);
        while search.advance(Effort { width, ..Effort::GREEDY }, 100) || !search.is_exhausted() {}
        search.best().map(|line| (line.turns, line.value)).unwrap()
    };
    assert_eq!(best(1), best(usize::MAX));
}

#[test]
fn the_least_budget_gives_a_move_however_much_the_first_piece_takes() {
    for fields in ["", "supply: (previews: 0), board: (width: 64, height: 64), collapse: Sand"] {
        let variant = variant(&format!(r#"Variant(extends: "versus", {fields})"#));
        let (game, mut thinker) = (Game::new(&variant, 0), Thinker::new(&variant).unwrap());
        thinker.look(&game, &[], None);
        let mut player = Player::new(Skill::Scorer, &variant, 0).unwrap().with_budget(1);
        for moves in [thinker.moves(&game), work::finish(player.moves(&game))] {
            assert_eq!(game.after(&moves).unwrap().turns(), 1, "{fields}");
        }
    }
}
