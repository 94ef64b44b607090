use super::*;
use crate::game::{Move, Setup};
use crate::grid::Pattern;
use crate::variant::rules::Paint;
use crate::variant::{Kind, Library, Piece, Variant};

fn points_of(rules: &str) -> PointsTable {
    PointsTable::of(&Game::new(&Variant::from_text(rules).unwrap(), 0))
}

fn extending(name: &str) -> PointsTable {
    points_of(&format!("(extends: {name:?})"))
}

fn table(points: &PointsTable) -> Vec<String> {
    let line = |(case, points): &(Case, Vec<Option<i64>>)| {
        let points = points.iter().map(|points| points.map_or("-".into(), |it| it.to_string()));
        format!("{case:?}: {}", points.collect::<Vec<_>>().join(" "))
    };
    points.columns.iter().chain(&points.chains).map(line).collect()
}

#[test]
fn attacks_have_a_table_too() {
    let attacks =
        |name| PointsTable::of_attacks(&Game::new(&Library::shipped().load(name).unwrap(), 0));
    let versus = table(&attacks("versus").unwrap());
    assert_eq!(versus[..3], ["Plain: 0 0 1 2 4", "Spin(Mini): 0 0 1 1", "Spin(Full): 0 2 4 6"]);
    assert_eq!(table(&attacks("pairs-versus").unwrap())[0], "Size(4): - 0 5 14 32 69 124");
    assert!(attacks("classic").is_none());

    let gems = Variant::from_text(r#"(extends: "tens", attack: (sends: "3 * gems"))"#).unwrap();
    assert_eq!(PointsTable::of_attacks(&Game::new(&gems, 0)).unwrap().bonuses, [(Case::Gem, 3)]);
}

#[test]
fn classic_has_its_published_table() {
    let points = extending("classic");
    assert_eq!(
        table(&points),
        [
            "Plain: 0 100 300 500 800",
            "Spin(Mini): 100 200 400 400",
            "Spin(Full): 400 800 1200 1600",
            "InARow(2): - 150 350 550 1250",
            "AllClear: - 900 1500 2300 2800",
        ]
    );
    assert_eq!(points.bonuses, [(Case::SoftDrop, 1), (Case::HardDrop, 2)]);
    assert_eq!(points.later, Some((10, 200)));
}

#[test]
fn the_daily_counts_the_shape_and_the_combo() {
    let points = extending("daily");
    assert_eq!(
        table(&points),
        [
            "Plain: 4 40 58 76 94 112",
            "InARow(2): - 76 112 148 184 220",
            "InARow(3): - 112 166 220 274 328",
        ]
    );
    assert_eq!((points.bonuses, points.later), (Vec::new(), None));
}

#[test]
fn what_a_game_singles_out_is_a_bonus() {
    for (name, case, points) in [
        ("gems", Case::Gem, 50),
        ("ice", Case::Ice, 15),
        ("island", Case::Kind(GroupKind::Diagonal), 50),
        ("cascade", Case::Chain, 800),
    ] {
        let bonuses = extending(name).bonuses;
        assert!(bonuses.contains(&(case, points)), "{name}: {bonuses:?}");
    }
}

#[test]
fn a_column_that_repeats_the_one_before_is_left_out() {
    let columns = extending("sudoku").columns;
    assert_eq!(
        columns.iter().map(|(case, _)| *case).collect::<Vec<_>>(),
        [Case::Plain, Case::InARow(2)]
    );
}

#[test]
fn options_count() {
    let (variant, mut setup) = (Library::shipped().load("retro").unwrap(), Setup::new(0));
    setup.options.insert("start_level".into(), 9);
    let points = PointsTable::of(&Game::with_setup(&variant, &setup).unwrap());
    assert_eq!(table(&points), ["Plain: 0 400 1000 3000 12000"]);
}

#[test]
fn a_term_that_no_sample_earns_is_not_explained() {
    let points = points_of(r#"(extends: "tens", scoring: { "late": "(time > 5000) * 7" })"#);
    assert!(points.explained.contains("clear") && !points.explained.contains("late"));
}

#[test]
fn odd_boards_have_what_rows_they_can() {
    let dot = r##"shapes: [(name: "dot", art: ["#"])], scoring: { "all": "1 + 10 * groups" }"##;
    let on = |rest| table(&points_of(&format!("({dot}, {rest})")));
    assert_eq!(on("board: (width: 1, height: 1), clears: [Rows, Columns]"), ["Plain: - - 21"]);
    assert_eq!(on("board: (width: 64, height: 64), clears: []"), ["Plain: 1"]);
}

#[test]
fn pairs_has_its_published_chains() {
    let points = extending("pairs");
    assert_eq!(
        table(&points),
        [
            "Size(4): - 40 360 1000 2280 4840 8680",
            "Size(5): - 100 600 1500 3200 6500 11400",
            "Size(6): - 180 840 1980 4080 8100 14040",
        ]
    );
    assert_eq!((points.matched, points.later), (None, None));
}

#[test]
fn the_table_of_matches_is_for_the_first_kind_that_scores() {
    let letter = |symbol| Letter::new(symbol).unwrap();
    let capsules = extending("capsules");
    assert_eq!(table(&capsules), ["Size(4): - 100 300 700 1500 3100 6300"]);
    assert_eq!((capsules.matched, capsules.other_matches), (Some(letter('R')), Vec::new()));
    let merge = extending("merge");
    assert_eq!(merge.matched, Some(letter('a')));
    assert!(merge.other_matches.contains(&(letter('s'), 150)), "{merge:?}");
}

#[test]
fn each_kind_of_match_scores_as_a_real_turn_does() {
    for (rule, board, at) in [
        ("Connected(3)", "#..r./#..r.", (2, 4)),
        ("Runs(3)", "#rr..", (3, 4)),
        ("DiagonalRuns(3)", ".r#../r##..", (2, 2)),
        ("Squares(2)", "#r.../#rr..", (2, 3)),
        ("Paths", "#..../rrrr.", (4, 4)),
    ] {
        let variant = Variant::from_text(&format!(
            r#"(board: (width: 5, height: 5), kinds: {{ "r": () }}, clears: [{rule}], collapse: Cells,
                shapes: [(name: "dot", art: ["r"])],
                scoring: {{ "all": "cells + 10 * vanished + 100 * matches + 1000 * empty" }})"#
        ))
        .unwrap();
        let points = PointsTable::of(&Game::new(&variant, 0));
        let mut setup = Setup::new(0);
        setup.board = Some(variant.parse_board(&board.replace('/', "\n")).unwrap());
        let mut game = Game::with_setup(&variant, &setup).unwrap();
        game.apply(Move::Place { slot: 0, at: Point::new(at.0, at.1) }).unwrap();
        assert_eq!(points.chains[0].1[..2], [Some(1), Some(game.score())], "{rule}");
        assert_eq!(points.bonuses, [(Case::AllClear, 1000)], "{rule}");
    }
}

#[test]
fn kinds_and_corners_are_bonuses() {
    let bomb = Case::Block(Letter::new('b').unwrap());
    assert_eq!(extending("bombs").bonuses, [(bomb, 100)]);
    assert_eq!(extending("treasure").bonuses, [(Case::Gem, 25)]);
    assert_eq!(extending("eights").later, None, "its combo is no change of worth");
    let corners = extending("corners");
    assert_eq!(table(&corners), ["Plain: 5"]);
    assert_eq!((corners.bonuses, corners.later), (vec![(Case::Corner, 5)], Some((20, 20))));
}

/// The slow twin: the same turn, made in a real game.
#[test]
fn every_shipped_game_is_explained_and_placements_score_as_the_table_says() {
    let library = Library::shipped();
    let mut played = 0;
    for listing in library.listings().iter().filter(|listing| listing.kind == Kind::Variant) {
        let variant = library.load_listing(listing).unwrap();
        let (rules, points) = (variant.rules(), PointsTable::of(&Game::new(&variant, 0)));
        for term in rules.scoring.iter().filter(|term| term.points.as_constant() != Some(0)) {
            assert!(points.explained.contains(&term.name), "{}: {}", listing.name, term.name);
        }
        // The samples' places may be forbidden, and matches have a twin of their own.
        let has_other_twin = variant.traits().has_bans || !rules.matches.is_empty();
        if rules.mode == Mode::Falling || rules.blocks.hits.is_some() || has_other_twin {
            continue;
        }
        let plain_kinds = kinds(rules).filter(|&(fact, _)| !is_read(rules, fact));
        let plain_kinds: Vec<_> = plain_kinds.map(|(_, kind)| kind).collect();
        let sample =
            Sample::new(rules, (points.shape.unwrap(), None), &plain_kinds, MOST_GROUPS).unwrap();
        let (pattern, at) = Pattern::trim(rules.board.tiling(), &sample.turn(0).unwrap().cells);
        let orientations = rules.shapes[sample.shape].orientations();
        let orientation =
            orientations.iter().position(|own| own.cells().eq(pattern.cells())).unwrap();
        for (groups, &points) in points.columns[0].1.iter().enumerate() {
            let mut setup = Setup::new(0);
            setup.board = sample.turn(groups).map(|turn| turn.board);
            let slots = rules.shapes[sample.shape].slots.iter().map(|_| None);
            setup.queue =
                vec![Piece { paint: Paint::new(slots), ..Piece::new(sample.shape, orientation) }];
            let mut game = Game::with_setup(&variant, &setup).unwrap();
            game.apply(Move::Place { slot: 0, at }).unwrap();
            assert_eq!(Some(game.score()), points, "{}: {groups} groups", listing.name);
            played += 1;
        }
    }
    assert!(played > 40);
}
