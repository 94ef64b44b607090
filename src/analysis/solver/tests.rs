//! Exact cover beside a plain search that knows only the game's own moves, and hints.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::pin::pin;

use chrono::Datelike;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Aim, Filling, Verdict, is_packing, prove, solve};
use crate::bot::hint;
use crate::daily::Challenge;
use crate::game::{Ending, Game, Move};
use crate::grid::{Point, Tiling};
use crate::variant::rules::Key;
use crate::variant::{Library, Variant};
use crate::work;

const PENTOMINOES: &str = r#"shapes: "pentominoes", supply: (tray: 12, turn: true, flip: true,
    lift: true, draw: Fixed(["F", "I", "L", "N", "P", "T", "U", "V", "W", "X", "Y", "Z"]))"#;

fn game(fields: &str) -> Game {
    let variant = Variant::from_text(&format!("Variant({fields})"));
    Game::new(&variant.unwrap_or_else(|report| panic!("{report}")), 0)
}

fn puzzle(fields: &str) -> Game {
    game(&format!(r#"clears: [], goal: (win: "free == 0"), {fields}"#))
}

/// A puzzle of `count` copies of one shape, which can be turned.
fn copies(board: &str, art: &[String], count: usize) -> Game {
    puzzle(&format!(
        r#"board: ({board}), shapes: [(name: "a", art: {art:?})],
        supply: (tray: {count}, turn: true, draw: Fixed({:?}))"#,
        vec!["a"; count]
    ))
}

/// Has several `workers` take turns at a search, as threads would.
fn searched(game: &Game, aim: Aim, workers: usize) -> Filling<'_> {
    let filling = work::finish(Filling::new(game, aim));
    let mut workers: Vec<_> = (0..workers).map(|_| Box::pin(filling.work(u64::MAX))).collect();
    while !workers.is_empty() {
        workers.retain_mut(|worker| work::slice(worker.as_mut()).is_none());
    }
    drop(workers);
    filling
}

fn count(game: &Game) -> u128 {
    searched(game, Aim::Count, 1).count().unwrap()
}

/// Whether the solver wins `game`, or else shows that nobody can.
fn is_solvable(game: &Game) -> bool {
    match work::finish(solve(game)).unwrap() {
        Verdict::Solved(moves) => {
            assert_eq!(game.after(&moves).unwrap().ending(), Some(Ending::Won));
            true
        }
        Verdict::Impossible => false,
        Verdict::Unknown => panic!("the solver gave up on {game:?}"),
    }
}

type Solution = BTreeSet<(usize, Vec<Point>)>;

/// The shape in `slot`, and its cells after every run of turns and flips that the game allows.
fn faces(game: &Game, slot: usize) -> (usize, BTreeSet<Vec<Point>>) {
    let keys = [Key::Clockwise, Key::Anticlockwise, Key::Half].map(|key| Move::Slot { slot, key });
    let (mut pending, mut seen) = (vec![game.clone()], BTreeSet::new());
    while let Some(game) = pending.pop() {
        if seen.insert(game.tray()[slot].unwrap()) {
            let inputs = keys.into_iter().chain([Move::Flip { slot }]);
            pending.extend(inputs.filter_map(|input| game.after(&[input]).ok()));
        }
    }
    let cells = |&piece| game.variant().rules().pattern(piece).cells().collect();
    (game.tray()[slot].unwrap().shape, seen.iter().map(cells).collect())
}

/// Every way to cover `free` with some of `pieces`.
fn plain(free: &BTreeSet<Point>, pieces: &[(usize, BTreeSet<Vec<Point>>)]) -> BTreeSet<Solution> {
    let Some(&first) = free.first() else { return [Solution::new()].into() };
    let mut solutions = BTreeSet::new();
    for (index, (shape, faces)) in pieces.iter().enumerate() {
        let others = [&pieces[..index], &pieces[index + 1..]].concat();
        for face in faces.iter().filter(|_| !pieces[..index].contains(&pieces[index])) {
            let shift = first - *face.iter().min().unwrap();
            let cells: Vec<Point> = face.iter().map(|&cell| cell + shift).collect();
            if cells.iter().all(|cell| free.contains(cell)) {
                let rest = free.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                for mut solution in plain(&rest, &others) {
                    solution.insert((*shape, cells.clone()));
                    solutions.insert(solution);
                }
            }
        }
    }
    solutions
}

fn plain_count(game: &Game) -> u128 {
    let free = game.board().points().filter(|&at| game.board().is_free(at)).collect();
    let slots = (0..game.tray().len()).filter(|&slot| game.tray()[slot].is_some());
    plain(&free, &slots.map(|slot| faces(game, slot)).collect::<Vec<_>>()).len() as u128
}

/// Small puzzles. Shapes may repeat, be spare, be in two parts, look alike, or lack orientations.
fn any_puzzle() -> impl Strategy<Value = String> {
    let tiling = prop_oneof![Just(Tiling::Squares), Just(Tiling::Hexagons)];
    let holes = prop_oneof![vec(0..12, 0..1), vec(0..12, 0..4)];
    let art = prop::sample::select(&[1, 3, 3, 5, 7, 9, 11, 11, 10, 15, 19, 23, 27, 30, 39, 31][..]);
    let faces = prop::sample::select(&["Turned", "Turned", "Mirrored", "AsDrawn"][..]);
    let (shapes, queue) = (vec((art, faces), 4), vec((0..4_usize, 0..4_usize), 3..8));
    let supply = (prop::bool::weighted(0.75), any::<bool>());
    (tiling, (2..=4, 2..=3), holes, shapes, queue, supply).prop_map(
        |(tiling, (width, height), holes, shapes, queue, (turn, flip))| {
            let is_hole = |at: Point| at.x > 0 && holes.contains(&(at.y * width + at.x));
            let size = Point::new(width, height);
            let cells = tiling.draw(size, '-', |at| if is_hole(at) { '-' } else { '.' });
            let shapes = shapes.iter().zip(0..).map(|(&(bits, faces), name)| {
                let symbol = |at: Point| if bits >> (3 * at.y + at.x) & 1 == 1 { '#' } else { '.' };
                let art = tiling.draw(Point::new(3, 2), '.', symbol);
                format!(r#"(name: "s{name}", art: {art:?}, orientations: {faces}),"#)
            });
            let start = format!(
                "board: (tiling: {tiling:?}, cells: {cells:?}), shapes: [{}]",
                shapes.collect::<String>()
            );
            let known = puzzle(&start).variant().shapes().to_vec();
            let piece = |&(shape, turns): &(usize, usize)| {
                format!("s{shape}:{}", turns % known[shape].orientations().len())
            };
            let queue: Vec<String> = queue.iter().map(piece).collect();
            format!(
                "{start}, supply: (tray: 8, turn: {turn}, flip: {flip}, draw: Fixed({queue:?}))"
            )
        },
    )
}

#[test]
fn exact_cover_finds_what_a_plain_search_does() {
    let rng_seed = RngSeed::Fixed(1);
    let config = Config { cases: 400, rng_seed, failure_persistence: None, ..Config::default() };
    let solvable = Cell::new(0);
    let compare = |fields: String| {
        let game = puzzle(&fields);
        prop_assume!(!game.is_over());
        prop_assert!(is_packing(&game));
        let solutions = plain_count(&game);
        prop_assert_eq!(count(&game), solutions);
        prop_assert_eq!(is_solvable(&game), solutions > 0);
        solvable.set(solvable.get() + u32::from(solutions > 0));
        Ok(())
    };
    TestRunner::new(config).run(&any_puzzle(), compare).unwrap_or_else(|fault| panic!("{fault}"));
    assert!((100..=300).contains(&solvable.get()), "{solvable:?} of the cases can be solved");
}

#[test]
fn boards_with_every_symmetry_count_as_a_plain_search_does() {
    for (pack, number) in [("honeycomb", 2), ("honeycomb", 4), ("honeycomb", 5), ("rectangles", 3)]
    {
        let game = Game::new(&Library::embedded().pack(pack).unwrap().load(number).unwrap(), 0);
        assert_eq!(count(&game), plain_count(&game), "level {number} of {pack}");
    }
}

#[test]
fn the_known_counts_come_out_however_many_share_the_work() {
    let strip = puzzle(&format!("board: (width: 15, height: 4), {PENTOMINOES}"));
    assert_eq!(searched(&strip, Aim::Count, 3).count(), Some(1472));
    let [alone, shared] = [1, 3].map(|workers| searched(&strip, Aim::Find, workers).verdict());
    assert!(matches!(alone, Verdict::Solved(_)) && alone == shared);

    let domino = ["##".to_owned()];
    assert_eq!(count(&copies("width: 8, height: 8", &domino, 32)), 12_988_816);
    // Two opposite corners of a chessboard are one colour, so dominoes cannot cover the rest.
    let cut = [&["-......."][..], &["........"; 6], &[".......-"]].concat();
    assert!(!is_solvable(&copies(&format!("cells: {cut:?}"), &domino, 31)));
}

#[test]
fn windows_of_every_width_count_alike() {
    // Magnifying a board and its dominoes leaves their 36 tilings as they are.
    for scale in [1, 2, 3, 5, 8] {
        let art = vec!["#".repeat(2 * scale); scale];
        let game = copies(&format!("width: {0}, height: {0}", 4 * scale), &art, 8);
        assert_eq!(count(&game), 36, "at {scale} times the size");
        assert!(is_solvable(&game));
    }
    // The window must jump a gap that is longer than itself.
    let rooms = [&["...."][..], &["----"; 60], &["...."]].concat();
    assert_eq!(count(&copies(&format!("cells: {rooms:?}"), &["#.#".to_owned()], 4)), 1);
}

#[test]
fn pockets_are_searched_before_the_rest_of_the_board() {
    // Only the one I fits either pocket, but the others would fill the room above in countless ways.
    let pockets = ["################", ".....######....."];
    let cells = [&["................"; 9][..], &["......##########"], &pockets].concat();
    let queue = [&["I"][..], &["L", "N", "P", "Y", "T", "U", "V", "F", "W", "Z"].repeat(3), &["P"]];
    let game = puzzle(&format!(
        r#"board: (cells: {cells:?}), shapes: "pentominoes",
        supply: (tray: 32, turn: true, flip: true, draw: Fixed({:?}))"#,
        queue.concat()
    ));
    let filling = work::finish(Filling::new(&game, Aim::Find));
    work::finish(filling.work(1));
    assert_eq!(filling.verdict(), Verdict::Impossible);
}

#[test]
fn a_search_pauses_and_one_that_is_cut_short_claims_nothing() {
    let game = puzzle(&format!("board: (width: 10, height: 6), {PENTOMINOES}"));
    let filling = work::finish(Filling::new(&game, Aim::Count));
    assert!(work::slice(pin!(filling.work(u64::MAX))).is_none());
    assert_eq!(filling.count(), None);
    work::finish(filling.work(1));
    assert_eq!((filling.count(), filling.verdict()), (None, Verdict::Unknown));
}

#[test]
fn only_pure_packing_puzzles_go_to_exact_cover() {
    let with = |clears: &str, goal: &str, tray: usize, more: &str| {
        is_packing(&game(&format!(
            r#"board: (width: 2, height: 2), shapes: [(name: "a", art: ["xx"])], clears: {clears},
            supply: (tray: {tray}, draw: Fixed(["a", "a"])), goal: ({goal}), {more}"#
        )))
    };
    let filled = r#"win: "free == 0""#;
    assert!(with("[]", filled, 2, "") && with("[]", r#"win: "free < 1""#, 3, ""));
    assert!(!with("[Rows]", filled, 2, "") && !with("[]", filled, 1, ""));
    for goal in [
        "",
        r#"win: "free <= 1""#,
        r#"win: "free == 0 && score > 9""#,
        r#"win: "free == 0 || turns == 1""#,
        r#"win: "free == 0", lose: "top == 0""#,
        r#"win: "free == 0", turns: 1"#,
    ] {
        assert!(!with("[]", goal, 2, ""), "{goal}");
    }
    for more in [r#"refuse: { "No": "top == 0" }"#, "collapse: Cells", "garbage: (turn: 1)"] {
        assert!(!with("[]", filled, 2, more), "{more}");
    }
}

#[test]
fn hints_lift_what_is_in_the_way_and_then_finish_the_puzzle() {
    let start = puzzle(&format!("board: (width: 15, height: 4), {PENTOMINOES}"));
    let Verdict::Solved(moves) = work::finish(solve(&start)).unwrap() else { panic!() };
    let first = moves.iter().position(|input| matches!(input, Move::Place { .. })).unwrap();
    let (x, u) = ("9@12,0", "6@6,0");
    // The X walls in a corner, and the U walls in the cell between its arms.
    for (mistakes, slots) in [(&[][..], &[][..]), (&[x], &[9]), (&[x, u], &[6, 9])] {
        let mistakes = Move::parse_list(&mistakes.join(" ")).unwrap();
        let mut game = start.after(&mistakes).unwrap();
        if slots.len() < 2 {
            game = game.after(&moves[..=first]).unwrap();
        }
        assert!(is_solvable(&game));
        let mut lifted = Vec::new();
        for _ in 0..20 {
            let Some(step) = work::finish(hint(&game)).unwrap().pop() else { break };
            lifted.extend(step.slot.filter(|&slot| step.moves == [Move::Lift { slot }]));
            assert_eq!(step.cells.len(), 5);
            game = game.after(&step.moves).unwrap();
        }
        assert_eq!((game.ending(), &lifted[..]), (Some(Ending::Won), slots));
    }
    let hopeless = puzzle(&format!("board: (width: 30, height: 2), {PENTOMINOES}"));
    let hopeless = hopeless.after(&Move::parse_list("1@0,0").unwrap()).unwrap();
    assert!(work::finish(hint(&hopeless)).unwrap().is_empty() && !is_solvable(&hopeless));
}

#[test]
fn every_shipped_packing_level_is_won_by_its_solution() {
    for name in ["rectangles", "honeycomb"] {
        let pack = Library::embedded().pack(name).unwrap();
        for number in 1..=pack.levels().len() {
            let level = pack.load(number).unwrap();
            let game = Game::new(&level, 0);
            assert!(level.warnings().is_empty(), "{}", level.warnings());
            assert!(is_packing(&game) && is_solvable(&game), "level {number} of {name}");
        }
    }
}

#[test]
fn each_of_the_366_dates_is_left_open_and_can_be_solved() {
    let calendar = Library::embedded().load("calendar").unwrap();
    let days = (1..).map_while(|day| chrono::NaiveDate::from_yo_opt(2028, day));
    let challenges: Vec<_> = days.map(|date| Challenge::on(&calendar, date).unwrap()).collect();
    assert_eq!(challenges.len(), 366);
    for Challenge { date, seed, target } in challenges {
        let game = Game::new(&calendar, seed);
        let open = calendar.rules().cell_labels.iter().filter(|it| !game.board().is_free(it.0));
        let words: Vec<&str> = open.map(|(_, word)| word.as_str()).collect();
        let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
        let month = months.split(' ').nth(date.month0() as usize).unwrap();
        assert_eq!(words, [month, &date.day().to_string()]);

        let moves = work::finish(prove(&game, target)).unwrap().unwrap();
        let end = game.after(&moves).unwrap();
        assert_eq!((end.ending(), end.score()), (Some(Ending::Won), target), "{date}");
    }
}
