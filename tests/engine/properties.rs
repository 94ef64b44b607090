//! Seeded properties: parsers survive anything, whatever loads can be played, and time can be sliced.

use std::time::Duration;

use gridlark::{Event, Game, Key, Library, Mode, Move, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::variant;

/// Set `PROPTEST_CASES` and `PROPTEST_RNG_SEED` to fuzz for longer, or elsewhere.
pub fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn key() -> impl Strategy<Value = Key> {
    use Key::*;
    select(&[Left, Right, Clockwise, Anticlockwise, Half, Down, Floor, HardDrop, Hold][..])
}

fn input() -> impl Strategy<Value = Move> {
    prop_oneof![
        key().prop_map(Move::Tap),
        key().prop_map(Move::Press),
        (0..400_u16).prop_map(Move::Charge),
        (0..20_u32).prop_map(Move::Attack),
        key().prop_map(Move::Release),
        (0..1_500_000_000_u64).prop_map(|nanos| Move::Wait(Duration::from_nanos(nanos))),
        (0..9_usize, key()).prop_map(|(slot, key)| Move::Slot { slot, key }),
    ]
}

/// Strings of the pieces that a language is made of, with some noise.
fn soup(words: &'static str) -> impl Strategy<Value = String> {
    let word = prop_oneof![9 => select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(word, 0..24).prop_map(|words| words.concat())
}

/// One of some fields, or none of them.
fn maybe(options: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::option::of(select(options))
        .prop_map(|field| field.map(|field| format!("{field},")).unwrap_or_default())
}

/// A variant with odd sizes and any mix of features. Most of them load.
fn rules() -> impl Strategy<Value = String> {
    let extras = maybe(&[
        "orientations: Mirrored",
        "orientations: AsDrawn",
        "pivot: Middle",
        "pivot: (0, 0)",
        "scale: 2",
        "weight: 3",
    ]);
    let shapes =
        prop::collection::vec(("x[x.]{0,3}", "[x.]{0,4}", extras), 1..5).prop_map(|shapes| {
            let shape = |(n, (a, b, extra))| {
                format!(r#"(name: "s{n}", {extra} tags: ["t{}"], art: ["{a}", "{b}"]),"#, n % 2)
            };
            shapes.into_iter().enumerate().map(shape).collect::<String>()
        });
    let side = || prop_oneof![8 => 4..10, 1 => 1..4, 1 => 63..65];
    let board = (side(), side(), "[-.#2*@.]{0,3}")
        .prop_map(|(w, h, row)| format!(r#"(width: {w}, height: {h}, cells: ["{row}"])"#));
    let supply = vec![
        maybe(&["draw: Bag", "draw: Even", "draw: History", r#"draw: Fixed(["s0", "s0", "s0"])"#])
            .boxed(),
        maybe(&["tray: 1", "tray: 8"]).boxed(),
        maybe(&["refill: Each"]).boxed(),
        maybe(&["hold: true"]).boxed(),
        maybe(&["turn: true"]).boxed(),
        maybe(&["previews: 8", "placeable: true"]).boxed(),
        maybe(&["limits: []", r#"limits: [MaxTagged(tag: "t0", count: "1 + dealt")]"#]).boxed(),
    ];
    let rest = vec![
        maybe(&["mode: Falling"]).boxed(),
        maybe(&["clears: [Rows, Columns, Boxes(2, 2)]", "clears: [Boxes(1, 1)]", "clears: []"]).boxed(),
        maybe(&["collapse: Rows", "collapse: Cascade", "collapse: None"]).boxed(),
        maybe(&["garbage: (start: 2, tick: 1, gaps: 2)", "garbage: (turn: \"groups - 1\", gaps: 64)", "garbage: (enter: 999)"]).boxed(),
        maybe(&[r#"scatter: { "*": 3, "@": (turn: 1) }"#, r#"scatter: { "9": 9999 }"#]).boxed(),
        maybe(&[r#"attack: (sends: "groups", lands: 3)"#, r#"attack: (sends: 1, cancel: Newest, arrives: Blocks, block: "2")"#]).boxed(),
        maybe(&["blocks: (hits: \"turns\")"]).boxed(),
        maybe(&["timing: (gravity: 0, lock: 0)", "timing: (gravity: \"-score\", entry: 50)", "timing: (gravity: Off)", "timing: (gravity: RowsPerFrame(\"turns\", 1), lock: Frames(9223372036854775807), renew: Moves(2))"]).boxed(),
        maybe(&["turning: (kicks: \"srs\", half: true, spins: [Corners, Immobile])", "turning: (kicks: \"push\")", "turning: (kicks: \"arcade\")"]).boxed(),
        maybe(&["piece: (enters: Top, turn_on_entry: true, hold_on_entry: true, soft_drop_locks: true, safe_if_clearing: true)"]).boxed(),
        maybe(&["handling: (delay: 0, repeat: 0, soft_drop: 0)", "handling: (repeat: Micros(1), cut: 5)"]).boxed(),
        maybe(&["goal: (time: 4000, turns: 9)"]).boxed(),
    ];
    (shapes, board, supply, rest).prop_map(|(shapes, board, supply, rest)| {
        let scoring = r#"scoring: { "x": "score * 99999 + cells" }"#;
        format!(
            "(shapes: [{shapes}], board: {board}, supply: ({}), tick: 700, {scoring}, {})",
            supply.concat(),
            rest.concat()
        )
    })
}

/// The placement that `choice` picks, if there is any.
fn placement(game: &Game, choice: Index) -> Option<Move> {
    let mut moves = Vec::new();
    for (slot, piece) in game.tray().iter().enumerate() {
        let patterns = piece
            .map(|piece| &game.variant().shapes()[piece.shape].orientations()[piece.orientation]);
        moves.extend(
            patterns
                .into_iter()
                .flat_map(|pattern| game.board().places(pattern))
                .map(|at| Move::Place { slot, at }),
        );
    }
    (!moves.is_empty()).then(|| *choice.get(&moves))
}

/// Plays the inputs, with each wait cut into `slices`, and tells everything that happened.
fn story(
    variant: &Variant,
    seed: u64,
    inputs: &[(Move, Index)],
    slices: u32,
) -> (Vec<Event>, String) {
    let mut game = Game::new(variant, seed);
    let mut events = Vec::new();
    for &(input, choice) in inputs {
        let steps = match input {
            Move::Wait(time) => {
                let mut steps = vec![Move::Wait(time / slices); slices as usize];
                steps.push(Move::Wait(time - time / slices * slices));
                steps
            }
            Move::Tap(_) | Move::Press(_) if variant.mode() == Mode::Placement => {
                Vec::from_iter(placement(&game, choice))
            }
            _ => vec![input],
        };
        for step in steps {
            let outcome = game.apply(step);
            assert!(
                outcome.is_ok() || game.is_over() || !matches!(step, Move::Place { .. }),
                "{step} was refused: {outcome:?}"
            );
            events.extend(outcome.unwrap_or_default());
        }
        let cells = game.falling().map(|(_, cells)| cells).unwrap_or_default();
        assert!(
            cells.iter().all(|&cell| game.board().get(cell) == gridlark::Cell::Empty),
            "the piece overlaps: {game:?}"
        );
    }
    (events, format!("{game:?}{:?}{:?}", game.falling(), game.ending()))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_variant_that_loads_plays_the_same_at_any_frame_rate(
        text in rules(), seed: u64, slices in 2..20_u32, inputs in prop::collection::vec((input(), any::<Index>()), 0..80),
    ) {
        let loaded = Variant::from_text(&text);
        // Only a drawing wider than the board, or limits that one shape cannot meet, should be refused.
        prop_assert!(loaded.as_ref().err().is_none_or(|report| ["width is", "can meet"].iter().any(|why| report.to_string().contains(why))), "{loaded:?}");
        if let Ok(variant) = loaded {
            prop_assert_eq!(story(&variant, seed, &inputs, 1), story(&variant, seed, &inputs, slices));
        }
    }

    #[test]
    fn any_set_plays_in_any_game(
        game in select(&["classic", "master", "retro", "big", "dig", "placement", "pentominoes", "never-stuck", "island"][..]),
        set in select(&["classic", "devcamp", "sudoku", "tens", "pentominoes", "master"][..]),
        inputs in prop::collection::vec((input(), any::<Index>()), 40),
    ) {
        let variant = Library::shipped().load_with_shapes(game, set).unwrap();
        prop_assert_eq!(story(&variant, 0, &inputs, 1), story(&variant, 0, &inputs, 3));
    }

    #[test]
    fn a_damaged_file_loads_or_names_a_place(text in rules(), at: Index, cut in 0..6_usize, noise in soup("( ) [ ] { } , : \" // /* \\ None - 0 r# \n 한")) {
        let start = at.index(text.len());
        let damaged = format!("{}{noise}{}", &text[..start], &text[(start + cut).min(text.len())..]);
        if let Err(report) = Variant::from_text(&damaged) {
            prop_assert!(report.to_string().contains("the text"), "{report}");
        }
    }

    #[test]
    fn a_formula_evaluates_or_names_a_place(formula in soup("1 0 9223372036854775807 cells + - * / % ! < == && ( ) [ ] ][ , : if( min( before( tagged( hard")) {
        match Variant::from_text(&format!(r#"(extends: "placement", scoring: {{ "x": {formula:?} }})"#)) {
            Ok(variant) => prop_assert!(Game::new(&variant, 0).apply("0@0,0".parse().unwrap()).is_ok()),
            Err(report) => prop_assert!(report.to_string().contains("the text:1:"), "{report}"),
        }
    }

    #[test]
    fn art_keeps_its_cells_in_every_orientation(rows in prop::collection::vec(soup(". . x ■ \t"), 0..5)) {
        let cells = rows.concat().chars().filter(|c| *c != '.' && !c.is_whitespace()).count();
        match Variant::from_text(&format!(r#"(shapes: [(name: "a", orientations: Mirrored, art: {rows:?})])"#)) {
            Ok(variant) => prop_assert!(variant.shapes()[0].orientations().iter().all(|pattern| pattern.cells().count() == cells)),
            Err(report) => prop_assert!(cells == 0 || ["16 x 16", "line break"].iter().any(|why| report.to_string().contains(why)), "{report}"),
        }
    }

    #[test]
    fn a_board_reads_back_from_its_own_art(text in soup(". # 2 9 * @ - x \n \n \r\n \t //")) {
        let variant = variant("placement");
        match variant.parse_board(&text) {
            Ok(board) => prop_assert_eq!(variant.parse_board(&board.to_string()).unwrap(), board),
            Err(report) => prop_assert!(report.to_string().contains("the board:"), "{report}"),
        }
    }

    #[test]
    fn a_move_reads_back_from_its_own_text(text in soup("wait: 0 7 999999999999 . @ , + - L HD 180 \t"), input in input()) {
        prop_assert_eq!(input.to_string().parse(), Ok(input));
        for parsed in Move::parse_list(&text).unwrap_or_default() {
            prop_assert_eq!(parsed.to_string().parse(), Ok(parsed));
        }
    }
}
