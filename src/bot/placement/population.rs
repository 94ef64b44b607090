//! Many practice games at once, steered toward danger.
//!
//! After each tray, games on crowded boards are copied and games on empty ones are dropped. Each
//! keeps a weight that says how likely honest play is to be where it is, so the population settles on
//! the dangerous boards that really arise, not on just any.

use super::boards::playable;
use super::planner::{Plan, Planner, QUICK};
use super::plays::{self, Pick};
use super::search::SearchStart;
use crate::bot::reals::exp;
use crate::game::placement::placed;
use crate::game::random::Stream;
use crate::game::{Dealer, Game};
use crate::grid::{Block, Board};
use crate::variant::{Piece, Variant};

/// The share of trays after which a game goes on from any plan, so that plans which the bot
/// wrongly shuns are tried too.
const EXPLORATION: f64 = 0.1;
/// Trays drawn for each one played, which is likelier to be a bulky one.
const DRAWS: usize = 4;
/// A board that is fuller is more interesting, from the first of these shares to the second.
const CROWDED: (f64, f64) = (0.19, 0.6);

pub(super) struct Population {
    variant: Variant,
    start: Game,
    /// How many cells can be filled.
    cells: f64,
    danger: f64,
    /// Each game's board and weight.
    games: Vec<(Board, f64)>,
    dealer: Dealer,
    random: Stream,
}

/// A board and a tray to place on it.
#[derive(Clone)]
pub(super) struct Trial {
    pub board: Board,
    picks: Vec<Pick>,
    depth: usize,
    block: Block,
    /// How much likelier the tray is in honest play than here.
    pub weight: f64,
}

impl Trial {
    pub fn position(&self) -> SearchStart<'_> {
        SearchStart {
            board: &self.board,
            picks: &self.picks,
            depth: self.depth,
            block: self.block,
            game: None,
        }
    }

    pub fn is_placed_by(&self, plan: &Plan) -> bool {
        plan.plays.len() == self.depth
    }
}

/// Is shown each trial, with the board and the risk that came of it unless it ended the game.
type Watcher<'a> = dyn FnMut(&mut Planner, &Trial, Option<(&Board, f32)>) + 'a;

impl Population {
    /// How strongly crowded boards are favoured: not at all, and enough that some games die each tray.
    pub const HONEST: f64 = 0.0;
    pub const DANGEROUS: f64 = 20.0;

    pub fn new(variant: &Variant, size: usize, danger: f64, seed: u64) -> Self {
        let start = Game::new(variant, seed);
        Self {
            variant: variant.clone(),
            cells: playable(start.board()).count().max(1) as f64,
            danger,
            games: vec![(start.board().clone(), 1.0); size],
            dealer: Dealer::new(variant.rules(), seed, &[]),
            random: Stream::new("crowd", seed),
            start,
        }
    }

    /// Plays one tray in every game.
    pub fn play(&mut self, planner: &mut Planner, watch: &mut Watcher<'_>) {
        let mut next = Vec::new();
        for (board, weight) in std::mem::take(&mut self.games) {
            let trial = self.deal(board);
            let plan = planner.attempt(trial.position(), QUICK);
            let board = if trial.is_placed_by(&plan) {
                let board = self.after(&trial, &plan.plays);
                let explores = self.danger > Self::HONEST && self.random.fraction() < EXPLORATION;
                let other = explores.then(|| {
                    let number = self.random.index(planner.search.plans());
                    self.after(&trial, &planner.search.plan(number, &trial.picks))
                });
                watch(planner, &trial, Some((&board, plan.risk)));
                other.unwrap_or(board)
            } else {
                watch(planner, &trial, None);
                self.start.board().clone()
            };
            next.push((board, weight * trial.weight));
        }
        self.resample(next);
    }

    /// Picks one of a few trays, each as likely as the product of its shapes' bulk.
    fn deal(&mut self, board: Board) -> Trial {
        let rules = self.variant.rules();
        let bulk = |piece: Piece| {
            f64::from(rules.pattern(piece).width() * rules.pattern(piece).height() + 2)
        };
        let (mut chosen, mut total) = ((Vec::new(), 0.0), 0.0);
        let draws = if self.danger > Self::HONEST { DRAWS } else { 1 };
        for _ in 0..draws {
            let tray: Vec<_> = (0..rules.supply.tray).map(|_| self.dealer.deal(rules)).collect();
            let tilt: f64 = tray.iter().flatten().copied().map(bulk).product();
            total += tilt;
            if self.random.fraction() * total < tilt {
                chosen = (tray, tilt);
            }
        }
        let (tray, tilt) = chosen;
        let (picks, depth) = (plays::picks(rules, &tray), tray.iter().flatten().count());
        Trial {
            board,
            picks,
            depth,
            block: self.start.next_block(),
            weight: total / draws as f64 / tilt,
        }
    }

    fn after(&self, trial: &Trial, plays: &[plays::Play]) -> Board {
        plays.iter().fold(trial.board.clone(), |board, &(pick, at)| {
            placed(self.variant.rules(), &board, (pick.piece, at), trial.block)
        })
    }

    /// Draws as many games again, each in proportion to its weight times its interest.
    fn resample(&mut self, games: Vec<(Board, f64)>) {
        let interest = |board: &Board| {
            let filled = board.blocks().count() as f64 / self.cells;
            exp(self.danger * filled.clamp(CROWDED.0, CROWDED.1))
        };
        let mut games: Vec<_> = games.into_iter().map(|game| (interest(&game.0), game)).collect();
        games.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total: f64 = games.iter().map(|(interest, game)| interest * game.1).sum();
        let spacing = total / games.len() as f64;
        let mut until_next = self.random.fraction() * spacing;
        for (interest, (board, weight)) in games {
            until_next -= interest * weight;
            while until_next < 0.0 {
                self.games.push((board.clone(), 1.0 / interest));
                until_next += spacing;
            }
        }
    }
}
