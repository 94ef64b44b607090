//! Plays a replay at any speed, and seeks to any point in it.
//!
//! Playback has a timeline of its own. Where time is part of the rules it is the game's; otherwise
//! long pauses are shortened. Moves that take no time are spaced out, so that each can be seen.

use std::time::Duration;

use super::Replay;
use crate::document::Report;
use crate::game::{Event, Game, Move};
use crate::work;

const PLACE_TIME: Duration = Duration::from_millis(450);
const TAP_TIME: Duration = Duration::from_millis(90);
const LONGEST_PAUSE: Duration = Duration::from_millis(700);
/// The most copies of the game that are kept to seek from.
const CHECKPOINTS: usize = 256;

#[derive(Clone)]
pub(crate) struct Playback {
    moves: Vec<Move>,
    real_time: bool,
    /// The time on the timeline of each turn and each lift, which is where a step stops.
    stops: Vec<Duration>,
    turns: usize,
    length: Duration,
    /// In order of time. The first is the start.
    checkpoints: Vec<Cursor>,
    cursor: Cursor,
}

#[derive(Clone)]
struct Cursor {
    game: Game,
    /// The move in progress, and how much of its duration has passed.
    next: usize,
    spent: Duration,
    time: Duration,
}

/// How long a move takes on the timeline. It happens at the end of that, unless it is a wait in real time.
fn duration_of(input: Move, real_time: bool) -> Duration {
    match input {
        Move::Wait(time) if real_time => time,
        Move::Wait(time) => time.min(LONGEST_PAUSE),
        Move::Place { .. } | Move::Lift { .. } => PLACE_TIME,
        Move::Tap(_) | Move::Slot { .. } | Move::Flip { .. } => TAP_TIME,
        Move::Press(_) | Move::Release(_) | Move::Charge(_) | Move::Attack(_) => Duration::ZERO,
    }
}

impl Playback {
    /// Checks the replay, and stands at its start.
    pub fn new(replay: &Replay) -> Result<Self, Report> {
        work::finish(replay.play_in_slices()).map(|(_, _, playback)| playback)
    }

    /// One whose timeline is empty until each move has been noted. `game` is the replay's start.
    pub(super) fn unplayed(replay: &Replay, game: Game) -> Self {
        let real_time = game.variant().traits().has_timers;
        let cursor = Cursor { game, next: 0, spent: Duration::ZERO, time: Duration::ZERO };
        let (moves, checkpoints) = (replay.moves.clone(), vec![cursor.clone()]);
        let (stops, length) = (Vec::new(), Duration::ZERO);
        Self { moves, real_time, stops, turns: 0, length, checkpoints, cursor }
    }

    /// Notes an event of the next move, which `began` at that time in the game.
    pub(super) fn note_event(&mut self, event: &Event, input: Move, began: Duration) {
        let into_move = match (event, input) {
            (Event::Turn(turn), Move::Wait(_)) => turn.time - began,
            (Event::Turn(_) | Event::Lifted { .. }, _) => duration_of(input, self.real_time),
            _ => return,
        };
        self.turns += usize::from(matches!(event, Event::Turn(_)));
        self.stops.push(self.length + into_move);
    }

    /// Notes the end of a move, which left `game` as it is. The first has the number 1.
    pub(super) fn note_move(&mut self, game: &Game, (input, next): (Move, usize)) {
        self.length += duration_of(input, self.real_time);
        let spacing = self.moves.len().div_ceil(CHECKPOINTS).max(64);
        if next % spacing == 0 {
            let (game, time) = (game.clone(), self.length);
            self.checkpoints.push(Cursor { game, next, spent: Duration::ZERO, time });
        }
    }

    pub fn game(&self) -> &Game {
        &self.cursor.game
    }

    pub fn time(&self) -> Duration {
        self.cursor.time
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    /// How many turns the whole game has.
    pub fn turns(&self) -> usize {
        self.turns
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor.next == self.moves.len()
    }

    /// The time of the next turn or lift, or of the end.
    pub fn next_turn(&self) -> Duration {
        let next = self.stops.partition_point(|&stop| stop <= self.time());
        self.stops.get(next).copied().unwrap_or(self.length)
    }

    /// The time of the last turn or lift before this moment, or of the start.
    pub fn previous_turn(&self) -> Duration {
        let before = &self.stops[..self.stops.partition_point(|&stop| stop < self.time())];
        before.last().copied().unwrap_or_default()
    }

    /// Plays forward to `until`. `watch` is told what each move did.
    pub fn run(&mut self, until: Duration, mut watch: impl FnMut(&Game, &[Event])) {
        self.advance(until, |game, input| {
            // Every move was checked before it was noted.
            if let Ok(events) = game.apply(input) {
                watch(game, &events);
            }
        });
    }

    fn advance(&mut self, until: Duration, mut apply: impl FnMut(&mut Game, Move)) {
        let cursor = &mut self.cursor;
        while let Some(&input) = self.moves.get(cursor.next) {
            let left = duration_of(input, self.real_time) - cursor.spent;
            let passed = left.min(until.saturating_sub(cursor.time));
            let due = match input {
                Move::Wait(_) if self.real_time => Some(Move::Wait(passed)),
                _ => (passed == left).then_some(input),
            };
            if let Some(input) = due {
                apply(&mut cursor.game, input);
            }
            cursor.time += passed;
            if passed < left {
                cursor.spent += passed;
                return;
            }
            (cursor.next, cursor.spent) = (cursor.next + 1, Duration::ZERO);
        }
    }

    /// The moves that have been made.
    pub fn played(&self) -> &[Move] {
        &self.moves[..self.cursor.next]
    }

    /// The same, the latest first, each with how long ago it was on the timeline.
    pub fn recent(&self) -> impl Iterator<Item = (Move, Duration)> {
        self.played().iter().rev().scan(self.cursor.spent, |ago, &input| {
            Some((input, std::mem::replace(ago, *ago + duration_of(input, self.real_time))))
        })
    }

    /// The game as the latest turn left it.
    pub fn game_at_start_of_turn(&mut self) -> Game {
        let here = self.cursor.clone();
        let before = &self.stops[..self.stops.partition_point(|&stop| stop <= here.time)];
        self.seek(before.last().copied().unwrap_or_default());
        std::mem::replace(&mut self.cursor, here).game
    }

    /// Jumps to `time`, forward or back.
    pub fn seek(&mut self, time: Duration) {
        let nearest = self.checkpoints.partition_point(|mark| mark.time <= time) - 1;
        self.cursor = self.checkpoints[nearest].clone();
        self.advance(time, |game, input| _ = game.apply_watching(input, drop));
    }
}

#[cfg(test)]
mod tests;
