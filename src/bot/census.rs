//! Every turn that a piece can make, and how many sequences of turns a queue can, in either mode.

use super::falling;
use crate::game::placement::choices;
use crate::game::{Event, Game, Move, Spin, clearing};
use crate::grid::{Block, Board, Point};
use crate::variant::rules::{Key, Rules};
use crate::variant::{Mode, Piece};

/// One way for a piece to end.
#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    /// In reading order.
    pub cells: Vec<Point>,
    pub spin: Option<Spin>,
    /// Moves that make this turn.
    pub moves: Vec<Move>,
}

/// Each distinct cells and spin of the falling piece, or of the shape in the tray's first slot.
pub(crate) fn outcomes(game: &Game) -> Vec<Outcome> {
    match game.variant().mode() {
        // A route can still fail on a rule about time, such as the bound on kicks that climb.
        Mode::Falling => {
            falling::outcomes(game).filter(|outcome| comes_true(game, outcome)).collect()
        }
        Mode::Placement => placements(game),
    }
}

fn comes_true(game: &Game, outcome: &Outcome) -> bool {
    let mut game = game.clone();
    let mut events = outcome.moves.iter().flat_map(|&input| game.apply(input).unwrap_or_default());
    let turn =
        events.find_map(|event| if let Event::Turn(turn) = event { Some(turn) } else { None });
    turn.is_some_and(|turn| turn.cells == outcome.cells && turn.spin == outcome.spin)
}

fn placements(game: &Game) -> Vec<Outcome> {
    let rules = game.variant().rules();
    let first = game.tray().first().copied().flatten();
    let mut outcomes = Vec::new();
    for (quarters, piece) in first.into_iter().flat_map(|piece| choices(rules, piece)).enumerate() {
        let pattern = rules.pattern(piece);
        for at in game.board().places(pattern) {
            let mut moves = vec![Move::Slot { slot: 0, key: Key::Clockwise }; quarters];
            moves.push(Move::Place { slot: 0, at });
            let cells = pattern.cells().map(|cell| cell + at).collect();
            outcomes.push(Outcome { cells, spin: None, moves });
        }
    }
    outcomes
}

/// How many sequences of distinct cell sets `queue` can be played to, in order, from the board of
/// `game`. Groups clear; the goal, the hold and whatever the game would add are left out.
pub(crate) fn perft(game: &Game, queue: &[Piece]) -> u64 {
    let rules = game.variant().rules();
    let block = game.next_block();
    match rules.mode {
        Mode::Falling => falling::perft(game, queue, block),
        Mode::Placement => count_placements(rules, game.board(), queue, block),
    }
}

fn count_placements(rules: &Rules, board: &Board, queue: &[Piece], block: Block) -> u64 {
    let Some((&piece, later)) = queue.split_first() else { return 1 };
    let mut nodes = 0;
    for pattern in choices(rules, piece).map(|choice| rules.pattern(choice)) {
        if later.is_empty() {
            nodes += board.places(pattern).count() as u64;
            continue;
        }
        for at in board.places(pattern) {
            let cells: Vec<Point> = pattern.cells().map(|cell| cell + at).collect();
            let mut board = board.clone();
            clearing::put(rules, &mut board, &cells, block);
            nodes += count_placements(rules, &board, later, block);
        }
    }
    nodes
}
