//! Self-play that says what positions are worth.
//!
//! A position is worth what a short search from it finds: the pay on the best line plus the
//! network's estimate of where that ends, less the average of both. Play goes on from the end of the
//! line, with pieces that the search has not seen. In a game with attacks, half of it is under fire.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::bot::falling::evaluator::Forecast;
use crate::bot::falling::features::Features;
use crate::bot::falling::lanes::Lanes;
use crate::bot::falling::network::{COUNT, Estimator, Fitted, Network, Outlook, PREVIEWS, UNITS};
use crate::bot::falling::search::{Effort, Line, Search};
use crate::bot::falling::view::View;
use crate::bot::falling::weights::WEIGHT_SCALE;
use crate::game::random::Stream;
use crate::game::{Dealer, Game};
use crate::variant::Piece;

/// The turns of a search.
const DEPTH: usize = PREVIEWS + 1;
/// What a lost game is worth, in rows of attack.
const LOSS: f32 = -15.0;
/// The lessons for which play stays calm, or under fire.
const PHASE: usize = 100;
/// Under fire, one piece in this many brings an attack.
const ATTACK_ODDS: usize = 7;
/// The made-up attacks that stand for all that might have come.
const ATTACKS: usize = 12;
/// One time in four, play goes on from any of this many lines, since searches judge poor ones too.
const STRAYS: usize = 30;
/// About how many lessons an average is taken over.
const MEMORY: f32 = 500.0;

/// A position, and what it was found to be worth.
pub(super) struct Lesson {
    pub inputs: Vec<u16>,
    pub worth: f32,
}

/// An endless game on a bare stack.
pub(super) struct Practice<'a> {
    game: &'a Game,
    search: Search,
    position: Forecast,
    held: Option<Piece>,
    dealer: Dealer,
    /// The piece that was last used and those to come, each with what it left in the bag.
    queue: VecDeque<(Piece, Vec<usize>)>,
    /// What a search finds on average, when calm and when attacked.
    averages: [f32; 2],
    lessons: usize,
    /// The pay and the turns since they were last asked for.
    record: (i64, usize),
    random: Stream,
}

impl<'a> Practice<'a> {
    /// With a network that knows nothing. `None` if `game` is not one for a network.
    pub fn new(game: &'a Game, seed: u64) -> Option<Self> {
        let mut search = Search::new(game.variant());
        let evaluator = &mut search.evaluator;
        evaluator.look(game, Features::default());
        let prices = evaluator.prices(game);
        let fitted = Fitted::of(game, evaluator, &prices)?;
        let weights = Arc::new(vec![Lanes([0.0; UNITS]); COUNT]);
        evaluator.estimator = Some(Estimator::new(Network { fitted, weights }, evaluator));
        let mut practice = Self {
            game,
            search,
            position: Forecast::bare(game.board()),
            held: None,
            dealer: Dealer::new(game.variant().rules(), seed, &[]),
            queue: VecDeque::new(),
            averages: [0.0; 2],
            lessons: 0,
            record: (0, 0),
            random: Stream::new("practice", seed),
        };
        // A search that begins with an empty hold would end with one too.
        let View { queue, can_hold, .. } = practice.view(1, false);
        practice.held = queue.first().copied().filter(|_| can_hold);
        practice.restart();
        Some(practice)
    }

    pub fn network(&mut self) -> &mut Network {
        &mut self.search.evaluator.estimator.as_mut().expect("`new` made one").network
    }

    /// The pay a piece since this was last called, in rows of the biggest plain clear.
    pub fn take_mean_pay(&mut self) -> f32 {
        let (pay, turns) = std::mem::take(&mut self.record);
        rows(pay) / turns as f32
    }

    /// Finds the worth of the present position by a beam of this `width`, and moves on to another.
    pub fn lesson(&mut self, width: usize) -> Lesson {
        self.lessons += 1;
        let is_attacked = self.game.variant().traits().has_attack && self.lessons / PHASE % 2 == 1;
        // A search judges positions with any part of its queue still in sight, but mostly none.
        let seen = self.random.index(2 * DEPTH).saturating_sub(DEPTH - 1);
        let view = self.view(seen, is_attacked);
        let outlook = self.search.evaluator.outlook(&view, self.held, 0);
        self.estimate(outlook);
        let inputs = self.search.evaluator.estimator.iter().flat_map(Estimator::inputs);
        let inputs = inputs.copied().collect();
        let luck = if is_attacked { self.take_attacks(outlook) } else { 0.0 };

        let guessed = if self.random.index(4) == 0 { 1 + self.random.index(STRAYS) } else { 1 };
        self.search.view = self.view(DEPTH, is_attacked);
        self.search.start(self.position.clone(), DEPTH);
        self.search.advance(Effort { width, guessed, ..Effort::GREEDY }, usize::MAX);
        let lasts = |line: &Line| line.turns == DEPTH && !line.is_final;
        let best = self.search.best().filter(|line| lasts(line));
        let average = &mut self.averages[usize::from(is_attacked)];
        let worth = best.map_or(LOSS, |line| (rows(line.value) - *average).max(LOSS)) - luck;
        *average += worth / MEMORY;
        self.record = (self.record.0 + best.map_or(0, |line| line.gains), self.record.1 + DEPTH);

        let last = self.search.lines.pop().filter(lasts);
        self.queue.drain(..DEPTH);
        match last {
            Some(line) => self.go_on_from(line),
            None => self.restart(),
        }
        Lesson { inputs, worth }
    }

    fn restart(&mut self) {
        let evaluator = &mut self.search.evaluator;
        let (prices, state) =
            (evaluator.prices(self.game), evaluator.payoffs.state(self.game.tally()));
        evaluator.consult(&prices);
        self.position = Forecast { state: Some(state), ..Forecast::bare(self.game.board()) };
    }

    fn go_on_from(&mut self, line: Line) {
        (self.position, self.held) = (line.position, line.held);
        let (evaluator, Some(state)) = (&mut self.search.evaluator, &mut self.position.state)
        else {
            return;
        };
        let tally = evaluator.payoffs.tally(*state).clone();
        evaluator.payoffs.trim();
        *state = evaluator.payoffs.state(&tally);
        // Pay may have grown with a level.
        let prices = evaluator.payoffs.prices(*state);
        evaluator.consult(&prices);
    }

    /// The view of the next `seen` pieces.
    fn view(&mut self, seen: usize, is_attacked: bool) -> View {
        let rules = self.game.variant().rules();
        while self.queue.len() <= seen && self.dealer.deal(rules).is_some() {
            let bag = self.dealer.bag().iter().copied().collect();
            self.queue.extend(self.dealer.coming().last().map(|piece| (piece, bag)));
        }
        View {
            queue: self.queue.range(1..=seen).map(|&(piece, _)| piece).collect(),
            bag: self.queue[seen].1.clone(),
            held: self.held,
            can_hold: rules.supply.hold,
            is_attacked,
            ..View::default()
        }
    }

    /// What the network now makes of the position.
    #[inline(never)]
    fn estimate(&mut self, outlook: Outlook) -> f32 {
        rows(self.search.evaluator.prospects(&self.position, None, outlook, false)).max(LOSS)
    }

    /// Takes what an opponent might send during one search's turns. Says how much better that was
    /// than usual, by the network's estimate: taking it off the lesson removes most of its noise.
    fn take_attacks(&mut self, outlook: Outlook) -> f32 {
        let (before, mut luck) = (self.position.stack.clone(), 0.0);
        let (most, width) = (self.search.evaluator.extent.tallest + 1, self.game.board().width());
        for left in (0..=ATTACKS).rev() {
            self.position.stack.copy_from(&before);
            for _ in 0..DEPTH {
                if self.random.index(ATTACK_ODDS) == 0 {
                    let rows = 1 + self.random.index(most as usize);
                    self.position.stack.raise(rows, 1 << self.random.index(width as usize));
                }
            }
            luck += self.estimate(outlook) * if left == 0 { 1.0 } else { -1.0 / ATTACKS as f32 };
        }
        luck
    }
}

fn rows(worth: i64) -> f32 {
    worth as f32 / WEIGHT_SCALE as f32
}
