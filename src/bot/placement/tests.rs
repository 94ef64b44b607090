//! Each fast path against its slow twin, which is the game's own rule wherever it has one.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::beam::{Effort, Guide};
use super::features::NAMES;
use super::hand;
use super::network::{LANES, Network};
use super::search::{Position, search_for};
use crate::game::{Game, clearing};
use crate::grid::{Board, Point};
use crate::variant::{Piece, Variant};

const EVERYTHING: Effort =
    Effort { width: 5_000, fringe: 0, places: 5_000, judged: 5_000, budget: usize::MAX };
const GUIDE: Guide = Guide { midway: [1; 8], last: [1; 8] };

/// A game on a rough board whose tray is all that will be dealt.
fn games(sizes: &'static [(usize, usize)], tray: usize) -> impl Strategy<Value = Game> {
    let cells = prop::sample::select(&["....xxxxxx", "....xxxxx@-", "....xxxx23*"][..]);
    let collapse = prop::sample::select(&["None", "None", "Rows", "Cascade"][..]);
    let pieces = ["dot", "I2", "I3:1", "L3:2", "gap", "Worm"];
    let queue = prop::collection::vec(prop::sample::select(pieces.to_vec()), tray);
    let draws = prop::collection::vec(any::<prop::sample::Index>(), 64 * 5);
    let parts = (prop::sample::select(sizes), cells, collapse, queue, draws, any::<bool>());
    parts.prop_map(move |((width, height), cells, collapse, queue, draws, turn)| {
        let cell = |i: usize| char::from(*draws[i % draws.len()].get(cells.as_bytes()));
        let rows: Vec<String> = (0..height).map(|y| (0..width).map(|x| cell(y * width + x)).collect()).collect();
        let text = format!(
            r#"Variant(board: (width: {width}, height: {height}, cells: {rows:?}),
                clears: [Rows, Columns, Boxes(3, 2)], collapse: {collapse},
                shapes: [(name: "dot", art: ["x"]), (name: "I2", art: ["xx"]), (name: "I3", art: ["xxx"]),
                    (name: "L3", art: ["x.", "xx"]), (name: "gap", art: [".x", "..", "x."]),
                    (name: "Worm", art: [".xx", "xx."]), (name: "long", art: ["xxxxxxx"])],
                supply: (tray: {tray}, turn: {turn}, draw: Fixed({queue:?})))"#
        );
        Game::new(&Variant::from_text(&text).unwrap_or_else(|report| panic!("{report}")), 0)
    })
}

fn filled(board: &Board) -> Vec<u64> {
    board.ys().map(|y| board.row(y)).collect()
}

/// Every board that placing `depth` shapes can leave, by the game's rule.
fn slow_ends(game: &Game, depth: usize) -> BTreeSet<Vec<u64>> {
    if depth == 0 {
        return BTreeSet::from([filled(game.board())]);
    }
    let steps = hand::plays(game).into_iter().map(|play| hand::step(game.variant().rules(), play));
    steps.flat_map(|step| slow_ends(&hand::after(game, &step).unwrap(), depth - 1)).collect()
}

/// The same from the search, whose own idea of each board must be right too.
fn fast_ends(game: &Game, depth: usize) -> BTreeSet<Vec<u64>> {
    let rules = game.variant().rules();
    let picks = hand::picks(rules, game.tray());
    let position = Position { board: game.board(), picks: &picks, depth, block: game.next_block() };
    let mut search = search_for(game.variant());
    if search.run(position, &GUIDE, EVERYTHING) < depth {
        return BTreeSet::new();
    }
    let (mut ends, mut least) = (BTreeSet::new(), f32::INFINITY);
    let network =
        Network { inputs: std::array::from_fn(|i| [1.0 + i as f32; LANES]), ..Network::ZERO };
    for number in 0..search.plans() {
        let mut steps = search.plan(number, &picks).into_iter().map(|play| hand::step(rules, play));
        let end = steps.try_fold(game.clone(), |game, step| hand::after(&game, &step)).unwrap();
        least = least.min(network.risk(&search.features(end.board())));
        ends.insert(filled(end.board()));
    }
    assert_eq!(search.safest(&network).1, least);
    ends
}

/// Some of the features, from their definitions.
fn slow_features(game: &Game) -> Vec<(&'static str, f32)> {
    let (rules, board) = (game.variant().rules(), game.board());
    let points =
        (0..board.height()).flat_map(|y| (0..board.width()).map(move |x| Point::new(x, y)));
    let open: Vec<Point> = points.filter(|&at| board.is_free(at)).collect();
    let count = |is: &dyn Fn([bool; 4]) -> bool| {
        let sides = [Point::LEFT, Point::RIGHT, Point::UP, Point::DOWN];
        open.iter().filter(|&&at| is(sides.map(|side| !board.is_free(at + side)))).count() as f32
    };
    let chance = |of: &dyn Fn(&[Vec<Point>]) -> f32| {
        let mut sum = 0.0;
        for (shape, drawn) in rules.shapes.iter().enumerate() {
            for orientation in 0..drawn.orientations().len() {
                let pattern = rules.pattern(Piece { shape, orientation });
                let places =
                    board.places(pattern).map(|at| pattern.cells().map(|cell| cell + at).collect());
                sum += of(&places.collect::<Vec<_>>()) / drawn.orientations().len() as f32;
            }
        }
        sum / rules.shapes.len() as f32
    };
    let clearable = |places: &[Vec<Point>]| {
        let groups = places.iter().flat_map(|cells| clearing::would_complete(rules, board, cells));
        groups.collect::<BTreeSet<_>>().len()
    };
    vec![
        ("blocks", board.blocks().count() as f32),
        ("edges", count(&|[left, ..]| left) + count(&|[_, _, up, _]| up)),
        ("corners", count(&|[left, right, up, down]| (left || right) && (up || down))),
        ("slots", count(&|[left, right, up, down]| left && right || up && down)),
        ("pits", count(&|sides| sides == [true; 4])),
        ("fit_0", chance(&|places| places.is_empty().into())),
        ("scarcity", chance(&|places| 1.0 / (1 + places.len()) as f32)),
        ("clear", chance(&|places| (clearable(places) >= 1).into())),
        ("clear_twice", chance(&|places| (clearable(places) >= 2).into())),
    ]
}

/// One size for each size of bit set, and the widths at which a row fills a word.
const SIZES: &[(usize, usize)] =
    &[(3, 2), (9, 9), (15, 8), (62, 2), (63, 2), (12, 12), (64, 5), (5, 64), (40, 30)];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_placement_leaves_the_boards_that_the_game_does(game in games(SIZES, 1)) {
        prop_assert_eq!(fast_ends(&game, 1), slow_ends(&game, 1));
    }

    #[test]
    fn a_whole_tray_leaves_the_boards_that_the_game_does(game in games(&[(3, 4), (4, 4), (6, 2)], 3)) {
        prop_assert_eq!(fast_ends(&game, 3), slow_ends(&game, 3));
    }

    #[test]
    fn features_are_as_defined(game in games(&SIZES[..8], 1)) {
        let fast = search_for(game.variant()).features(game.board());
        for (name, slow) in slow_features(&game) {
            let fast = fast[NAMES.iter().position(|&other| other == name).unwrap()];
            prop_assert!((fast - slow).abs() < 1e-4, "{name} is {fast}, not {slow}");
        }
    }
}
