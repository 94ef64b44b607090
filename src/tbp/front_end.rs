//! The front end's side: what a bot must be told of a game, and what its suggestions come to.

use serde_json::{Value, json};

use super::dialect::{self, Dialect};
use super::message::{Lock, Start, Tetromino};
use super::situation::Situation;
use crate::bot::Step;
use crate::bot::falling::has_back_to_back;
use crate::game::{Game, Move};
use crate::variant::Piece;
use crate::variant::rules::{Fact, Key};

/// What one bot has been told.
pub(crate) struct FrontEnd {
    dialect: Dialect,
    is_thinking: bool,
    /// Its latest move, which it has yet to be told of, and what that leads to if no garbage comes.
    expected: Option<(Lock, Situation)>,
}

impl FrontEnd {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, is_thinking: false, expected: None }
    }

    /// The `rules` message.
    pub fn rules(&self) -> Value {
        let randomizer = if self.dialect.is_seven_bag() { "seven_bag" } else { "unknown" };
        json!({ "type": "rules", "randomizer": randomizer })
    }

    /// The messages that set the bot thinking about `game`, in which a piece is falling. It keeps what
    /// it has worked out, unless the game is not as its latest move should have left it.
    pub fn show(&mut self, game: &Game) -> Vec<Value> {
        let now = Situation::of(game);
        let expected = self.expected.take().filter(|(_, it)| it.count(Fact::Turns) == game.turns());
        if let Some((lock, told)) = expected.filter(|_| self.is_thinking)
            && (&told.position.board, told.held) == (game.board(), now.held)
            && let Some(dealt) = now.queue.strip_prefix(&told.queue[..])
        {
            let name = |piece: &Piece| self.dialect.tetromino(piece.shape).name();
            let dealt = dealt.iter().map(|it| json!({ "type": "new_piece", "piece": name(it) }));
            let play = json!({ "type": "play", "move": lock.json() });
            return [play].into_iter().chain(dealt).collect();
        }
        let start = Start {
            blocks: now.blocks(&self.dialect),
            hold: now.held.map(|piece| self.dialect.tetromino(piece.shape)),
            queue: now.queue.iter().map(|piece| self.dialect.tetromino(piece.shape)).collect(),
            combo: now.count(Fact::Streak),
            back_to_back: has_back_to_back(game),
            bag: self.dialect.is_seven_bag().then(|| self.bag(game)),
        };
        let stop = self.stop();
        self.is_thinking = true;
        stop.into_iter().chain([start.json()]).collect()
    }

    /// The `stop` message, if the bot is thinking.
    pub fn stop(&mut self) -> Option<Value> {
        std::mem::take(&mut self.is_thinking).then(|| json!({ "type": "stop" }))
    }

    /// What the bag holds after the previews, in an order that gives nothing away.
    fn bag(&self, game: &Game) -> Vec<Tetromino> {
        let left = game.dealer().bag();
        let is_left = |piece: Piece| left.is_empty() || left.contains(&piece.shape);
        Tetromino::all().filter(|&it| is_left(self.dialect.piece(it))).collect()
    }

    /// The moves that make the first of `suggested` that can be made in `game`, as it was last shown.
    pub fn choose(&mut self, game: &Game, suggested: &[Lock]) -> Result<Vec<Move>, String> {
        let mut situation = Situation::of(game);
        let hold = [Move::Tap(Key::Hold)];
        // Each is listed when it is first needed.
        let mut steps = [None, None];
        let mut asks_for_fatal_hold = false;
        for &lock in suggested {
            let Some(holds) = situation.needs_hold(self.dialect.piece(lock.piece)) else {
                continue;
            };
            let before = &hold[..holds.into()];
            let Ok(game) = game.after(before) else { continue };
            if game.is_over() {
                asks_for_fatal_hold = true;
                continue;
            }
            // A variant may count a spin where the bot does not expect one, but not the other way round.
            let cells = dialect::cells(lock);
            let steps = steps[usize::from(holds)].get_or_insert_with(|| Step::all(&game)).iter();
            let fitting = steps.filter(|step| step.cells == cells && step.spin >= lock.spin);
            let Some(step) = fitting.min_by_key(|step| step.spin) else { continue };

            let lock = Lock { spin: step.spin, ..lock };
            situation.play(&self.dialect, lock)?;
            self.expected = Some((lock, situation));
            return Ok([before, &step.moves].concat());
        }
        if asks_for_fatal_hold {
            // The other piece has no room to enter, which loses the game by its own rules.
            return Ok(hold.to_vec());
        }
        // The protocol cannot tell a bot that its piece has fallen or been held, as it may have in a saved
        // match. That is no fault of the bot's, so the piece then just goes as low as it can.
        let depth = |step: &Step| step.cells.iter().map(|cell| cell.y).sum::<i32>();
        if !is_as_dealt(game)
            && let Some(lowest) = Step::all(game).into_iter().max_by_key(depth)
        {
            return Ok(lowest.moves);
        }
        Err(match suggested.first() {
            Some(lock) => format!("played an illegal move: {lock}"),
            None => "found no move".to_owned(),
        })
    }
}

/// Whether the falling piece is where the rules first put it, and can still be held.
fn is_as_dealt(game: &Game) -> bool {
    let has_moved = game
        .dealt()
        .zip(game.motion())
        .is_some_and(|(piece, (motion, pose))| motion.enter(piece.orientation, None) != Some(pose));
    game.can_hold() && (!has_moved || game.sinks())
}
