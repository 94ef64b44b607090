//! Puzzles with a fixed queue, built backward: from a board on which the goal is met, one turn after
//! another is [undone](super::undo). Playing them forward again is the proof.

use super::Level;
use super::boards::{Painter, Palette, clears, pick};
use super::draft::{Base, Draft, lasting};
use super::undo::{Undoer, looks_alike};
use crate::analysis::bare_board;
use crate::analysis::difficulty::{Difficulty, TRIES, Win};
use crate::analysis::goal::{Aim, next_games};
use crate::analysis::solver::{Verdict, seek_goal, succeeded};
use crate::document::Report;
use crate::game::Game;
use crate::game::random::Stream;
use crate::grid::{Block, Board, Cell};
use crate::variant::Mode;
use crate::variant::rules::{Draw, Refill, Rules};
use crate::work;

/// The most pieces in a puzzle.
const MAX_PIECES: usize = 32;
/// After so many puzzles that could not be finished, one piece fewer will do.
const SETBACKS: usize = 100;
/// The turns that are tried in search of a shorter solution.
const SHORTCUT_BUDGET: usize = 3_000;

/// A puzzle with up to as many pieces as the base has, and at least half, by `size`; `None` if none was found.
pub(super) fn make(base: &Base, size: usize, random: &mut Stream) -> Result<Option<Level>, Report> {
    let rules = base.variant.rules();
    let Draw::Fixed(queue) = &rules.supply.draw else { return Ok(None) };
    let most = queue.len().min(MAX_PIECES);
    let wanted = most.div_ceil(2) + (most / 2 * size + 50) / 100;
    let aim = Aim::new(&Game::new(&base.variant, 0));
    let palette = Palette::new(rules, &aim);
    let (mut undoer, mut setbacks) = (Undoer::new(&base.variant, &aim, &palette), 0);
    while undoer.can_go_on() {
        let end = last_board(rules, &palette, random);
        let Some((board, piece, has_won)) = undoer.undo_last(&end, random) else { continue };
        let pieces = wanted.saturating_sub(setbacks / SETBACKS).max(1);
        setbacks += 1;
        let (mut boards, mut pieces_undone) = (vec![end, board], vec![piece]);
        while pieces_undone.len() < pieces
            && let Some((board, piece)) = undoer.undo(&boards[boards.len() - 1], !has_won, random)
        {
            boards.push(board);
            pieces_undone.push(piece);
        }
        if pieces_undone.len() < pieces {
            continue;
        }
        pieces_undone.reverse();
        let tray =
            (rules.mode == Mode::Placement && rules.supply.tray >= queue.len()).then_some(pieces);
        let mut draft =
            Draft { board: boards.pop(), queue: pieces_undone, tray, ..Draft::default() };
        disguise(rules, &mut draft, random);
        if rules.goal.win.is_none() {
            draft.goal = Some(lasting(pieces));
        }
        undoer.spend_on_a_puzzle();
        if let Some(level) = prove(&base.start(&draft)?, draft, &boards) {
            return Ok(Some(level));
        }
    }
    Ok(None)
}

/// A board that a win might leave: an empty one, a full one, or some rubble.
fn last_board(rules: &Rules, palette: &Palette, random: &mut Stream) -> Board {
    let mut board = bare_board(rules);
    let (rows, overhangs) = (1 + random.index(3), random.index(3));
    match random.index(4) {
        0 if clears(rules) => {}
        _ if !clears(rules) => {
            let free: Vec<_> = board.points().filter(|&at| board.is_free(at)).collect();
            free.into_iter().for_each(|at| board.set(at, Cell::Block(Block::PLAIN)));
        }
        _ if rules.mode == Mode::Falling => {
            let mut painter = Painter::new(rules, palette, board, random);
            painter.skyline(rows);
            (0..overhangs).for_each(|_| painter.overhang());
            board = painter.board;
        }
        _ => {
            let mut painter = Painter::new(rules, palette, board, random);
            painter.fill(15 * rows);
            board = painter.board;
            // Groups that have cleared have left their cells empty.
            for _ in 0..rules.groups.len().min(3) {
                let cells = rules.groups[random.index(rules.groups.len())].cells();
                for at in cells {
                    if !board.get(at).is_fixed() {
                        board.set(at, Cell::Empty);
                    }
                }
            }
        }
    }
    board
}

/// Reorders the queue as far as the tray or the hold lets a player put it right.
fn disguise(rules: &Rules, draft: &mut Draft, random: &mut Stream) {
    let queue = &mut draft.queue;
    if rules.mode == Mode::Placement && rules.supply.refill == Refill::Empty {
        let slots = draft.tray.unwrap_or(rules.supply.tray);
        queue.chunks_mut(slots).for_each(|tray| random.shuffle(tray));
    } else if rules.mode == Mode::Falling && rules.supply.hold && queue.len() > 1 {
        let first = random.index(queue.len() - 1);
        queue.swap(first, first + pick(&[0, 1, 1], random));
    }
}

/// The level, if `start` is won by way of `boards`, the last first, and by no shorter way that is easily found.
fn prove(start: &Game, draft: Draft, boards: &[Board]) -> Option<Level> {
    let (mut game, mut moves) = (start.clone(), Vec::new());
    for (left, board) in boards.iter().enumerate().rev() {
        let is_next = |(_, next): &(_, Game)| {
            looks_alike(next.board(), board)
                && if left == 0 { succeeded(next) } else { !next.is_over() }
        };
        let (turn, next) = next_games(&game, usize::MAX).0.find(is_next)?;
        moves.extend(turn);
        game = next;
    }
    let proof = Win { moves, turns: game.turns() };
    if let Verdict::Solved(other) = work::finish(seek_goal(start, SHORTCUT_BUDGET))
        && start.after(&other).ok()?.turns() < proof.turns
    {
        return None;
    }
    let mut measured = Difficulty::default();
    work::finish(measured.try_until(start, TRIES));
    let has_shortcut = measured.wins.first().is_some_and(|win| win.turns < proof.turns);
    (!has_shortcut).then(|| Level { draft, percent: measured.percent(), proof })
}
