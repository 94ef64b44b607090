//! How long `best` lasts at `basic`, which is far too long to sit out.
//!
//! A game can only end by its stack climbing through every height. So count how often the stack
//! first gets a little high; then, from the boards on which it did, how often it gets one row higher
//! before it calms down; and so on to the top. The product is an unbiased estimate of deaths a piece
//! (multilevel splitting). A board is the whole state, since `basic` draws pieces independently.

use gridlark::{Board, Bot, Game, Setup, Skill, Variant};

use crate::{like, play_turn, timed};

/// Four cells a piece, and ten a line.
const LINES_A_PIECE: f64 = 0.4;

struct Splitter {
    variant: Variant,
    bot: Box<dyn Bot>,
    /// A climb is over once the stack is down to this.
    calm: i64,
    seed: u64,
    pieces: u64,
}

/// The board on which a stack reached a height; `None` if the game ended on the way.
type Arrival = Option<Board>;

impl Splitter {
    fn new(height: i64, calm: i64) -> Self {
        let variant = like("basic", &format!("board: (height: {height})"));
        let bot = Skill::Best.bot(&variant, 0).expect("the weights load");
        Self { variant, bot, calm, seed: 0, pieces: 0 }
    }

    fn start(&mut self, board: Option<Board>) -> Game {
        self.seed += 1;
        let mut setup = Setup::new(self.seed);
        setup.board = board;
        Game::with_setup(&self.variant, &setup).expect("the board is the variant's")
    }

    /// Plays until `stop` likes the stack's height, which it returns, or until the game ends.
    fn play_until(&mut self, game: &mut Game, stop: impl Fn(i64) -> bool) -> Option<i64> {
        loop {
            let stack = game.counter("stack").expect("every game has this fact");
            if stop(stack) {
                return Some(stack);
            } else if game.is_over() {
                return None;
            }
            play_turn(self.bot.as_mut(), game);
            self.pieces += 1;
        }
    }

    /// One estimate of deaths a piece.
    fn death_rate(&mut self, trials: usize) -> f64 {
        let (calm, first) = (self.calm, self.calm + 3);
        let (mut game, before) = (self.start(None), self.pieces);
        let mut arrivals: Vec<Arrival> = Vec::new();
        while arrivals.len() < trials {
            let reached = self.play_until(&mut game, |stack| stack >= first);
            arrivals.push(reached.map(|_| game.board().clone()));
            if self.play_until(&mut game, |stack| stack <= calm).is_none() || game.is_over() {
                game = self.start(None);
            }
        }
        let mut rate = trials as f64 / (self.pieces - before) as f64;

        // No stack gets to the last of these heights, so only deaths pass it.
        for height in (first + 1..=i64::from(self.variant.board().height())).chain([i64::MAX]) {
            // Every board gets as many tries as any other, or the estimate would be biased.
            let tries = trials.div_ceil(arrivals.len().max(1)) * arrivals.len();
            let starts = arrivals.into_iter().cycle().take(tries);
            arrivals = starts.filter_map(|start| self.climb(start, height)).collect();
            rate *= arrivals.len() as f64 / tries.max(1) as f64;
        }
        rate
    }

    /// `None` if the stack calms down before it reaches `height`.
    fn climb(&mut self, start: Arrival, height: i64) -> Option<Arrival> {
        let Some(board) = start else { return Some(None) };
        let (mut game, calm) = (self.start(Some(board)), self.calm);
        match self.play_until(&mut game, |stack| stack >= height || stack <= calm) {
            Some(stack) if stack <= calm => None,
            reached => Some(reached.map(|_| game.board().clone())),
        }
    }

    fn report(&mut self, name: &str, rounds: u64, trials: usize) {
        let (rates, seconds) =
            timed(|| (0..rounds).map(|_| self.death_rate(trials)).collect::<Vec<f64>>());
        let count = rounds as f64;
        let mean = rates.iter().sum::<f64>() / count;
        let variance = rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (count - 1.0);
        // Student's t at 95%. The rounds are skewed, so the interval is taken on the logarithm.
        let t = match rounds {
            2 => 12.71,
            3 => 4.30,
            _ => 1.96 + 2.37 / (count - 1.0) + 3.5 / (count - 1.0).powi(2),
        };
        let factor = (t * (variance / count).sqrt() / mean).exp();
        let each: Vec<String> = rates.iter().map(|rate| format!("{rate:.1e}")).collect();
        println!("{name}: deaths a piece in each round: {}", each.join(" "));
        let lines = LINES_A_PIECE / mean;
        println!(
            "{name}: {mean:.2e} deaths a piece, or {lines:.2e} lines a game \
             (95% interval {:.2e} to {:.2e}); {} pieces in {seconds:.0} s",
            lines / factor,
            lines * factor,
            self.pieces,
        );
    }
}

pub fn of_basic(rounds: u64, trials: usize) {
    Splitter::new(20, 5).report("lifetime", rounds, trials);
}

/// On a short board, deaths are common enough to be counted as well.
pub fn check_method(rounds: u64, trials: usize) {
    const DEATHS: u32 = 100;
    let mut splitter = Splitter::new(10, 3);
    splitter.report("method", rounds, trials);
    splitter.pieces = 0;
    for _ in 0..DEATHS {
        let mut game = splitter.start(None);
        splitter.play_until(&mut game, |_| false);
    }
    let lines = LINES_A_PIECE * splitter.pieces as f64 / f64::from(DEATHS);
    let factor = (1.96 / f64::from(DEATHS).sqrt()).exp();
    println!(
        "method: {DEATHS} whole games average {lines:.2e} lines (95% interval {:.2e} to {:.2e})",
        lines / factor,
        lines * factor,
    );
}
