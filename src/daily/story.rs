//! A daily game as a few rows of squares, which tell how it went and give away no shape or place.

use super::reaches;
use crate::game::{Event, Game, Move};

/// How many squares make a row.
const ROW: usize = 10;
/// A longer game has more moves to a square.
const MOST_SQUARES: usize = 4 * ROW;
/// The fewest moves to a square in a game for points, so that a combo can grow within one.
const SHORTEST_STRETCH: usize = 3;

/// What happened in a stretch of moves. The greatest of its moves stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Square {
    /// A puzzle's shape that was lifted again.
    Lifted,
    /// The same, after it had left only one shape to place.
    NearMiss,
    /// A puzzle's shape that stayed.
    Kept,
    /// How many moves in a row had cleared something, up to this one.
    Combo(u64),
    /// The move that reached the target.
    Target,
}

impl Square {
    pub fn emoji(self) -> char {
        match self {
            Square::Combo(0) | Square::Lifted => '⬜',
            Square::Combo(1) | Square::Kept => '🟩',
            Square::Combo(2) | Square::NearMiss => '🟨',
            Square::Combo(3) => '🟧',
            Square::Combo(_) => '🟥',
            Square::Target => '🎯',
        }
    }
}

/// One game of a daily, from its first move to its last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Story {
    squares: Vec<Square>,
    /// How many moves a square stands for.
    pub stretch: usize,
    /// How many moves it took to reach the target, if it did.
    pub to_target: Option<u64>,
}

impl Story {
    /// Plays `moves` on `game`, which is at its start.
    pub fn of(mut game: Game, moves: &[Move], target: i64) -> Story {
        let is_puzzle = game.variant().traits().is_packing;
        let (mut turns, mut to_target, mut combo) = (Vec::new(), None, 0);
        // The turn that placed each slot's shape, and what a lift makes of that turn.
        let mut lying = vec![None; game.tray().len()];
        for &input in moves {
            let played = game.apply_watching(input, |event| {
                if let Event::Turn(turn) = event {
                    combo = if turn.groups > 0 { combo + 1 } else { 0 };
                    turns.push(if is_puzzle { Square::Kept } else { Square::Combo(combo) });
                }
            });
            match input {
                _ if played.is_err() => break,
                Move::Place { slot, .. } if is_puzzle => {
                    let is_near = game.tray().iter().flatten().count() == 1;
                    let lifted = if is_near { Square::NearMiss } else { Square::Lifted };
                    lying[slot] = Some((turns.len() - 1, lifted));
                }
                Move::Lift { slot } => {
                    if let Some((turn, lifted)) = lying[slot].take()
                        && turns[turn] == Square::Kept
                    {
                        turns[turn] = lifted;
                    }
                }
                _ => {}
            }
            if to_target.is_none() && reaches(game.score(), target) {
                to_target = Some(game.turns());
                turns.last_mut().into_iter().for_each(|last| *last = Square::Target);
            }
        }
        let shortest = if is_puzzle { 1 } else { SHORTEST_STRETCH };
        let stretch = turns.len().div_ceil(MOST_SQUARES).max(shortest);
        let squares = turns.chunks(stretch).filter_map(|turns| turns.iter().copied().max());
        Story { squares: squares.collect(), stretch, to_target }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Square]> {
        self.squares.chunks(ROW)
    }

    /// The rows in emoji, one to a line.
    pub fn text(&self) -> String {
        let line = |row: &[Square]| row.iter().map(|square| square.emoji()).collect::<String>();
        self.rows().map(line).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    /// Dots on a board of two by two, whose rows clear. A dot is a point.
    const ROWS: &str = r##"(board: (width: 2, height: 2), shapes: [(name: "dot", art: ["#"])],
        supply: (tray: 1), clears: [Rows], scoring: { "turn": "1" })"##;
    const PUZZLE: &str = r##"(board: (width: 3, height: 1), shapes: [(name: "dot", art: ["#"])],
        supply: (draw: Fixed(["dot", "dot", "dot"]), tray: 3, lift: true), clears: [],
        scoring: { "placed": "cells" }, goal: (win: "free == 0"))"##;

    fn story(rules: &str, moves: &str, target: i64) -> Story {
        let game = Game::new(&Variant::from_text(rules).unwrap(), 0);
        Story::of(game, &Move::parse_list(moves).unwrap(), target)
    }

    #[test]
    fn a_square_has_the_best_combo_of_its_moves_or_the_target() {
        let moves = "0@0,0 0@0,1 0@1,0 0@1,1 0@0,0 0@1,0 0@0,0";
        assert_eq!(story(ROWS, moves, 99).text(), "🟩🟨⬜");
        let won = story(ROWS, moves, 4);
        assert_eq!((&*won.text(), won.to_target), ("🟩🎯⬜", Some(4)));
    }

    #[test]
    fn a_long_game_keeps_to_four_rows() {
        let long = story(ROWS, &"0@0,0 0@1,0 ".repeat(200), 400);
        assert_eq!((long.stretch, long.rows().len()), (10, 4));
        assert!(long.text().ends_with("🟩🎯"));
    }

    #[test]
    fn a_puzzle_tells_which_shapes_stayed_and_which_came_near() {
        let moves = "0@0,0 0@LIFT 0@1,0 1@0,0 1@LIFT 1@2,0 2@0,0";
        assert_eq!(story(PUZZLE, moves, 3).text(), "⬜🟩🟨🟩🎯");
    }
}
