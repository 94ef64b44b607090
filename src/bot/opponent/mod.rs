//! A bot as an opponent in a match. It plays in game time, a key at a time, as a person does.
//!
//! Its [`Mind`] chooses where a shape goes, while the game runs on. Its [`Level`] sets the pace.

mod level;
mod plan;
#[cfg(test)]
mod tests;

use std::time::Duration;

use level::BuiltIn;
pub(crate) use level::Level;
use plan::Plan;

use crate::document::Report;
use crate::game::{Game, Move};
use crate::variant::Variant;
use crate::versus::{Match, Watch};

/// The least time between two of an opponent's keys, unless its piece is about to lock.
const QUICKEST_KEY: Duration = Duration::from_millis(16);
/// How long before a piece would lock by itself an opponent stops taking its time.
const LAST_MOMENT: Duration = Duration::from_millis(50);

/// Chooses moves without blocking. It is not asked again until it has answered.
pub(crate) trait Mind {
    /// Starts to think about the next shape of `game`.
    fn ask(&mut self, game: &Game);

    /// Thinks for one slice, and gives the moves once it has them, as [`Bot::moves`](super::Bot) does.
    /// An error says why it cannot play on, and forfeits the match.
    fn poll(&mut self) -> Option<Result<Vec<Move>, String>>;

    /// Whether polling is what makes it think, so that enough polls are sure to bring an answer.
    fn thinks_when_polled(&self) -> bool {
        false
    }
}

pub(crate) struct Opponent {
    mind: Box<dyn Mind>,
    /// The time that it takes for a shape.
    pace: Duration,
    /// Its game's time and turns when it was first asked, from which its pace is counted.
    start: Option<(Duration, u64)>,
    phase: Phase,
}

enum Phase {
    Idle,
    /// About this game, which the real one has since moved on from.
    Thinking(Box<Game>),
    /// Its next input is due at this game time.
    Playing(Plan, Duration),
    Failed(String),
}

impl Opponent {
    /// The built-in opponent of a level, from 1, for one round.
    ///
    /// # Errors
    /// If there is no such level, or the faults of the weights file that the variant names.
    pub fn new(level: usize, variant: &Variant, seed: u64) -> Result<Self, Report> {
        Self::with_mind(level, Box::new(BuiltIn::new(Level::numbered(level)?, variant, seed)?))
    }

    /// One that plays what `mind` chooses, at the pace of a level.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn with_mind(level: usize, mind: Box<dyn Mind>) -> Result<Self, Report> {
        let pace = Duration::from_secs(60) / Level::numbered(level)?.pieces_a_minute;
        Ok(Self { mind, pace, start: None, phase: Phase::Idle })
    }

    /// Starts to think about the next shape of its own `game`, if that is there and it has no plan.
    fn ask(&mut self, game: &Game) {
        if matches!(self.phase, Phase::Idle) && !game.is_over() && game.entry_delay().is_none() {
            self.start.get_or_insert((game.time(), game.turns()));
            self.mind.ask(game);
            self.phase = Phase::Thinking(Box::new(game.clone()));
        }
    }

    /// Thinks about its own `game` for one slice, and says whether another would get further.
    pub fn think(&mut self, game: &Game) -> bool {
        self.ask(game);
        let Phase::Thinking(asked) = &self.phase else { return false };
        let Some(answer) = self.mind.poll() else { return self.mind.thinks_when_polled() };
        self.phase = answer.map_or_else(Phase::Failed, |moves| {
            let plan = Plan::new(asked, moves, self.deadline(asked));
            let due = asked.time() + plan.next_pause(asked.time());
            Phase::Playing(plan, due)
        });
        false
    }

    /// When the next shape of `game` should be in its place. One that was hurried or held up is made
    /// up for over the next few, so that the pace holds for the round.
    fn deadline(&self, game: &Game) -> Duration {
        let (time, turns) = self.start.unwrap_or_default();
        let on_pace = time + self.pace * (game.turns() - turns + 1) as u32;
        on_pace.clamp(game.time() + self.pace * 3 / 4, game.time() + self.pace * 2)
    }

    /// When it next acts, or must have made up its mind.
    fn due(&self, game: &Game) -> Option<Duration> {
        let due = match &self.phase {
            Phase::Thinking(asked) if self.mind.thinks_when_polled() => {
                // Half of a piece's time is left for its keys. A shape in a tray can wait.
                asked.falling().map(|_| asked.time() + self.pace / 2)?
            }
            Phase::Playing(plan, due) if !plan.is_resting() => *due,
            _ => return None,
        };
        let locks = game.lock_delay().map(|delay| game.time() + delay.saturating_sub(LAST_MOMENT));
        Some(locks.map_or(due, |locks| locks.min(due)))
    }

    fn is_due(&self, game: &Game) -> bool {
        self.due(game).is_some_and(|due| due <= game.time())
    }

    /// Makes the input that is due, if one is.
    fn act(&mut self, played: &mut Match, side: usize, watch: Watch<'_>) {
        if let Phase::Failed(why) = &self.phase {
            return played.forfeit(side, why);
        }
        let game = played.game(side);
        while self.is_due(game) && self.think(game) {}
        let (now, is_due) = (game.time(), self.is_due(game));
        let Phase::Playing(plan, due) = &mut self.phase else { return };
        let mut is_on = !plan.is_done(game);
        if is_on && is_due {
            let inputs = plan.take_input(game);
            is_on = !inputs.is_empty()
                && inputs.into_iter().all(|input| played.apply(side, input, watch).is_ok())
                && !plan.is_done(played.game(side));
            *due = now + plan.next_pause(now).max(QUICKEST_KEY);
        }
        if !is_on {
            // A game that refuses has no use for keys.
            let _ = plan.releases().try_for_each(|input| played.apply(side, input, watch));
            self.phase = Phase::Idle;
        }
    }
}

/// Lets `time` pass in a match on one clock, in which each side's opponent, if it has one, acts when
/// it is due to. One that has had too few slices to [think](Opponent::think) by then finishes its
/// search here, so that slow frames cost it neither its pace nor a piece.
pub(crate) fn run(
    played: &mut Match,
    opponents: &mut [Option<Opponent>; 2],
    mut time: Duration,
    watch: Watch<'_>,
) {
    while played.verdict().is_none() && !time.is_zero() {
        let mut step = time;
        for (side, opponent) in opponents.iter_mut().enumerate() {
            let Some(opponent) = opponent else { continue };
            opponent.act(played, side, watch);
            let game = played.game(side);
            opponent.ask(game);
            // A timer may land its piece, or lock it.
            let next = opponent.due(game).into_iter().chain(game.next_timer()).min();
            let left = next.map_or(time, |next| next.saturating_sub(game.time()));
            step = step.min(left.max(Duration::from_millis(1)));
        }
        played.wait(step, watch);
        time -= step;
    }
}
