//! What a turn sends to an opponent, and how attacks wait, cancel and arrive.

use gridlark::{Ending, Game, Move, Refusal};

use crate::support::*;

/// A falling game of single cells, with these fields in its `attack`.
fn dots(attack: &str) -> String {
    format!(
        r#"(mode: Falling, board: (width: 6, height: 30), shapes: [(name: "dot", art: ["x"])],
            attack: ({attack}))"#
    )
}

/// The column of the gap in each row that has just one, from the top.
fn gaps(game: &Game) -> Vec<usize> {
    let rows = game.board().art().into_iter().filter(|row| row.matches('.').count() == 1);
    rows.filter_map(|row| row.find('.')).collect()
}

fn count(game: &Game, symbol: char) -> usize {
    game.board().art().concat().matches(symbol).count()
}

fn attacks(board: &str, queue: &str, moves: &str) -> Vec<u32> {
    play(&mut start("versus", board, queue), moves).iter().map(|turn| turn.attack).collect()
}

const WELL: &str = "#########./";
const INTO_WELL: &str = "CW R R R R HD ";

#[test]
fn versus_attacks_by_its_table() {
    for (rows, attack) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
        let board = format!("#........./{}", WELL.repeat(rows));
        assert_eq!(attacks(board.trim_end_matches('/'), "I", INTO_WELL), [attack], "{rows} rows");
    }
    // A spin double, and then a mini spin single.
    assert_eq!(attacks("####....../###...####/####.#####", "T", "CW SD CW HD"), [4]);
    assert_eq!(attacks("........../.#########", "T", "L L L SD CW HD"), [0]);
    // The second quad is back-to-back, and the third empties the board.
    let board = WELL.repeat(12);
    assert_eq!(attacks(board.trim_end_matches('/'), "I,I,I", &INTO_WELL.repeat(3)), [4, 5, 10]);
}

#[test]
fn a_combo_adds_to_the_attack() {
    let rules = r#"(extends: "versus", board: (width: 2), shapes: [(name: "dot", art: ["x"])])"#;
    let mut game = start(rules, &[".#"; 14].join("/"), "");
    let turns = play(&mut game, &"L HD ".repeat(13));
    let sent: Vec<u32> = turns.iter().map(|turn| turn.sent).collect();
    assert_eq!(sent, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
}

#[test]
fn eight_rows_rise_at_a_time_and_an_attack_keeps_its_gap() {
    let mut game = start("versus", "", "O,O");
    play(&mut game, "attack:3 attack:7 wait:100");
    assert_eq!((game.owed(), gaps(&game).len()), (10, 0));
    play(&mut game, "HD");
    assert_eq!((game.owed(), gaps(&game).len()), (2, 8));
    play(&mut game, "HD");
    let gaps = gaps(&game);
    assert_eq!(gaps, [[gaps[0]; 3].as_slice(), &[gaps[3]; 7]].concat());
}

#[test]
fn gaps_are_seeded_and_leave_the_shapes_alone() {
    let (mut attacked, mut spared) = (start("versus", "", ""), start("versus", "", ""));
    play(&mut attacked, &format!("{} HD", "attack:1 ".repeat(8)));
    play(&mut spared, "HD");
    assert!(attacked.previews().eq(spared.previews()));
    assert_eq!(gaps(&attacked), [8, 7, 4, 6, 0, 1, 8, 8]);
}

#[test]
fn a_clear_cancels_first_and_holds_back_the_rest() {
    let board = format!("#........./{}", [WELL; 4].concat().trim_end_matches('/'));
    for (owed, sent, left) in [(1, 3, 0), (4, 0, 0), (6, 0, 2)] {
        let mut game = start("versus", &board, "I");
        let turn = &play(&mut game, &format!("attack:{owed} {INTO_WELL}"))[0];
        assert_eq!((turn.attack, turn.sent, game.owed()), (4, sent, left));
        assert_board(&game, "#.........");
    }
}

#[test]
fn the_rules_say_which_attack_cancels() {
    let runs = |cancel: &str| {
        let mut game = start(&dots(&format!("sends: 2, cancel: {cancel}")), "", "");
        let sent = play(&mut game, "attack:3 attack:5 HD")[0].sent;
        (sent, gaps(&game).chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>())
    };
    assert_eq!(runs("Oldest"), (0, vec![1, 5]));
    assert_eq!(runs("Newest"), (0, vec![3, 3]));
    assert_eq!(runs("None"), (2, vec![3, 5]));
}

#[test]
fn grey_blocks_drop_evenly_and_thirty_at_a_time() {
    let mut game = start("pairs-versus", "", "");
    play(&mut game, "attack:34 HD");
    assert_eq!((count(&game, 'n'), game.owed()), (30, 4));
    play(&mut game, "L HD");
    let art = game.board().art();
    let in_column = |x| art.iter().filter(|row| row.as_bytes()[x] == b'n').count();
    assert!((0..6).all(|x| (5..=6).contains(&in_column(x))) && count(&game, 'n') == 34, "{game:?}");
}

#[test]
fn dropped_blocks_never_fill_a_row() {
    let mut game = start(&dots("sends: 0, arrives: Blocks"), "", "");
    play(&mut game, "attack:18 HD");
    let art = game.board().art();
    assert!(count(&game, '#') >= 12 && art.iter().all(|row| row.contains('.')), "{game:?}");
}

#[test]
fn a_chain_of_two_sends_five_grey_blocks() {
    let mut game = start("pairs-versus", ".g..../gr..../gr..../gr....", "pair:0:br");
    let turn = &play(&mut game, "attack:2 HD")[0];
    assert_eq!((turn.points, turn.attack, turn.sent), (360, 5, 3));
}

#[test]
fn blocks_arrive_in_a_placement_game_too() {
    let rules = r#"(extends: "tens", attack: (sends: "groups", arrives: Blocks, block: "2"))"#;
    let mut game = start(rules, "", "dot");
    play(&mut game, "attack:7 0@0,0");
    assert_eq!((count(&game, '2'), game.owed()), (7, 0));
}

#[test]
fn a_huge_attack_is_bounded_and_buries() {
    let mut game = start(&dots("sends: 0"), "", "");
    play(&mut game, "attack:4294967295 attack:65536");
    assert_eq!(game.owed(), 9999);
    play(&mut game, "HD");
    assert_eq!(game.ending(), Some(Ending::Buried));
}

#[test]
fn a_piece_that_clears_may_lock_above_the_board() {
    for (is_safe, ending) in [(true, None), (false, Some(Ending::LockedAbove))] {
        let rules = format!(
            r#"(mode: Falling, board: (width: 2, height: 1), shapes: [(name: "bar", art: ["xx"])],
                piece: (safe_if_clearing: {is_safe}))"#
        );
        let mut game = start(&rules, "#.", "");
        assert_eq!((play(&mut game, "HD")[0].groups, game.ending()), (1, ending));
    }
    let mut game = start("versus", &["....##...."; 20].join("/"), "O");
    play(&mut game, "HD");
    assert_eq!(game.ending(), Some(Ending::LockedAbove));
}

#[test]
fn faults_of_attacks_are_named() {
    assert_eq!(start("classic", "", "").apply(Move::Attack(1)), Err(Refusal::NoAttacks));
    assert_says(&"attack:-1".parse::<Move>().unwrap_err().to_string(), &["`attack:N`"]);
    assert_says(&refusal(&dots(r#"sends: 1, block: "@""#)), &["`@` is no block"]);
    assert_says(
        &refusal(r#"(extends: "hex", attack: (sends: 1))"#),
        &["hexagons", "`arrives: Blocks`"],
    );
    let warnings = variant(&dots("lands: 3")).warnings().to_string();
    assert_says(&warnings, &["`lands` is ignored without `sends`"]);
}
