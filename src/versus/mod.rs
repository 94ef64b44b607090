//! A match: two games that attack each other, for as many rounds as it takes.
//!
//! Each side is an ordinary [`Session`]. All that passes between them is [`Move::Attack`], so a
//! side of a round is a replay by itself. [`log`] has both sides' moves in one order, and
//! [`stored`] keeps and checks that.

mod log;
mod playback;
mod standing;
mod stored;
mod terms;
#[cfg(test)]
mod tests;

use std::time::Duration;

use log::{Entry, Log};
pub(crate) use playback::MatchPlayback;
use playback::Timeline;
pub(crate) use standing::{Standing, Verdict};
pub(crate) use stored::{FORMAT, Head, MatchReplay};
pub(crate) use terms::{Player, Terms};

use crate::document::Report;
use crate::game::{Event, Game, Move, Refusal};
use crate::replay::{Origin, Session};
use crate::variant::Variant;

/// A match ends as it stands after this many rounds or moves, or a whole game's work. That bounds
/// what reading one can cost.
const MAX_ROUNDS: u32 = 999;
const MAX_MOVES: usize = 1_000_000;
/// The work of starting a round, for each byte of its rules.
const WORK_TO_START: u64 = 500;

/// Is told of each move that goes into a game: the side, the move, the game after it, and its events.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(usize, Move, &Game, &[Event]);

/// Sides are numbered 0 and 1.
pub(crate) struct Match {
    /// Only a match that a profile keeps has one.
    pub origin: Option<Origin>,
    terms: Terms,
    sides: [Session; 2],
    /// How the present round ended, if it has.
    verdict: Option<Verdict>,
    rounds: Vec<Round>,
    /// The sum of those.
    settled: Standing,
    work: u64,
    log: Log,
    timeline: Timeline,
    /// How it stood when it was last saved.
    saved: Standing,
}

/// A round that has been decided.
pub(crate) struct Round {
    pub verdict: Verdict,
    pub time: Duration,
}

/// Why a move cannot be made in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MatchRefusal {
    #[error("the round is over")]
    RoundOver,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("the other side sent no such attack")]
    NotSent,
    #[error("{0}")]
    Game(Refusal),
}

impl Match {
    /// # Errors
    /// If the variant has no attacks, or the terms do not suit it.
    pub fn new(variant: &Variant, terms: Terms) -> Result<Self, Report> {
        Ok(Self {
            origin: None,
            sides: terms.start(variant, 0)?,
            terms,
            verdict: None,
            rounds: Vec::new(),
            settled: Standing::default(),
            work: 0,
            log: Log::default(),
            timeline: Timeline::default(),
            saved: Standing::default(),
        })
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// A side of the present round.
    pub fn session(&self, side: usize) -> &Session {
        &self.sides[side]
    }

    pub fn game(&self, side: usize) -> &Game {
        self.sides[side].game()
    }

    fn games(&self) -> [&Game; 2] {
        [self.game(0), self.game(1)]
    }

    /// The time that the present round has taken.
    pub fn time(&self) -> Duration {
        self.game(0).time().max(self.game(1).time())
    }

    /// How the present round ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The rounds that have been decided, the present one included if it is.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn standing(&self) -> Standing {
        let mut standing = self.settled.clone();
        if self.verdict.is_none() {
            standing.add_figures(self.games());
        }
        standing
    }

    /// A side's attack a minute in the present round.
    pub fn attack_a_minute(&self, side: usize) -> f64 {
        let mut round = Standing::default();
        round.add_figures(self.games());
        round.attack_a_minute(side)
    }

    /// Whose turn it is, where the sides take turns. They take turns at starting a round too.
    pub fn to_move(&self) -> usize {
        let order = |side: usize| (self.game(side).is_over(), self.game(side).turns());
        let first = self.settled.rounds as usize % 2;
        if order(1 - first) < order(first) { 1 - first } else { first }
    }

    /// Makes a move for `side`, and hands the other any attack that it sends. On one clock a wait
    /// is both sides', and a tap between pieces does nothing, since it would skip time.
    ///
    /// # Errors
    /// Why it cannot be made. The match is then unchanged.
    pub fn apply(
        &mut self,
        side: usize,
        input: Move,
        watch: Watch<'_>,
    ) -> Result<(), MatchRefusal> {
        let shares_clock = !self.terms.turn_by_turn;
        match input {
            _ if self.verdict.is_some() => return Err(MatchRefusal::RoundOver),
            _ if !shares_clock && side != self.to_move() => return Err(MatchRefusal::OutOfTurn),
            Move::Attack(_) => return Err(MatchRefusal::NotSent),
            Move::Wait(time) if shares_clock => self.wait(time, watch),
            Move::Tap(_) if shares_clock && self.game(side).entry_delay().is_some() => {}
            _ => {
                let before = self.counts();
                self.play(side, input, watch).map_err(MatchRefusal::Game)?;
                self.record(Entry::Move(side, input));
                self.exchange(before, watch);
            }
        }
        Ok(())
    }

    /// Lets `time` pass for both sides, or as much of it as the round lasts.
    pub fn wait(&mut self, mut time: Duration, watch: Watch<'_>) {
        while self.verdict.is_none() && !time.is_zero() {
            time -= self.wait_for_timer(time, watch);
        }
    }

    /// Waits until either game's next timer, or for `most`, and says how long that was. So an
    /// attack is owed from the moment of its lock, however time is sliced.
    fn wait_for_timer(&mut self, most: Duration, watch: Watch<'_>) -> Duration {
        let timers = self.games().map(|game| Some(game.next_timer()? - game.time()));
        let time = timers.into_iter().flatten().fold(most.min(Move::MAX_WAIT), Duration::min);
        let before = self.counts();
        // Only a game that is over refuses, and the other may still have to finish.
        (0..2).for_each(|side| _ = self.play(side, Move::Wait(time), watch));
        self.record(Entry::Wait(time));
        self.exchange(before, watch);
        time
    }

    /// Makes a move in one game.
    fn play(&mut self, side: usize, input: Move, watch: Watch<'_>) -> Result<(), Refusal> {
        let events = self.sides[side].apply(input)?;
        watch(side, input, self.game(side), &events);
        Ok(())
    }

    fn record(&mut self, entry: Entry) {
        self.log.push(entry);
        self.timeline.note_entry(entry, self.terms.turn_by_turn);
    }

    /// Each side's turns, and all that it has sent.
    fn counts(&self) -> [(u64, u64); 2] {
        self.games().map(|game| (game.turns(), game.stats().sent))
    }

    /// Hands each side what the other has sent since the counts `before`, and ends the round if it
    /// is decided.
    fn exchange(&mut self, before: [(u64, u64); 2], watch: Watch<'_>) {
        let now = self.counts();
        if now != before {
            self.timeline.note_turn();
        }
        for (side, other) in [(0, 1), (1, 0)] {
            let sent = now[other].1 - before[other].1;
            let attack = Move::Attack(sent.try_into().unwrap_or(u32::MAX));
            if sent > 0 && self.play(side, attack, watch).is_ok() {
                self.record(Entry::Move(side, attack));
            }
        }
        let limit = self.terms.turn_limit.unwrap_or(u64::MAX);
        let is_cut_off =
            self.log.moves() >= MAX_MOVES || self.games().iter().all(|game| game.turns() >= limit);
        if let Some(verdict) = Verdict::of(self.games()).or(is_cut_off.then_some(Verdict::Draw)) {
            self.end_round(verdict);
        }
    }

    fn end_round(&mut self, verdict: Verdict) {
        self.settled = self.standing();
        self.verdict = Some(verdict);
        self.rounds.push(Round { verdict, time: self.time() });
        self.work += self.sides[0].head.rules.len() as u64 * WORK_TO_START;
        self.work += self.game(0).work_done() + self.game(1).work_done();

        let Standing { wins, rounds, .. } = &mut self.settled;
        *rounds += 1;
        if let Verdict::Won(side) = verdict {
            wins[side] += 1;
        }
        if wins.contains(&self.terms.first_to)
            || *rounds == MAX_ROUNDS
            || self.log.moves() >= MAX_MOVES
            || self.work >= Game::MAX_WORK
        {
            self.settled.verdict = Some(Verdict::by(wins[0].cmp(&wins[1])));
        }
    }

    /// Starts the next round. It does nothing while one is being played, or once the match is over.
    pub fn next_round(&mut self) {
        if self.verdict.is_some()
            && self.settled.verdict.is_none()
            && let Ok(sides) = self.terms.start(self.game(0).variant(), self.settled.rounds)
        {
            (self.sides, self.verdict) = (sides, None);
            self.record(Entry::NextRound);
        }
    }

    /// `side` gives up the round, if one is being played, and the match.
    pub fn forfeit(&mut self, side: usize, why: &str) {
        if self.settled.verdict.is_none() {
            let verdict = Verdict::Won(1 - side);
            if self.verdict.is_none() {
                self.end_round(verdict);
            }
            self.settled.verdict = Some(verdict);
            self.settled.forfeit = Some((side, why.to_owned()));
        }
    }

    /// Lets go of every key that is down, on both sides.
    pub fn release_keys(&mut self, watch: Watch<'_>) {
        for side in 0..2 {
            for key in self.sides[side].keys_down() {
                // A game that refuses has no use for keys.
                let _ = self.apply(side, Move::Release(key), watch);
            }
        }
    }
}
