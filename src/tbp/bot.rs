//! The bot's side: it follows a front end's messages, and thinks in slices between them.

use serde_json::{Value, json};

use super::dialect::Dialect;
use super::message::{Lock, Tetromino, ToBot};
use super::situation::Situation;
use crate::bot::Step;
use crate::bot::falling::Thinker;
use crate::document::Report;
use crate::game::Game;

/// The most pieces that a queue may hold, and the most of them that are thought about.
const LONGEST_QUEUE: usize = 100_000;
const IN_SIGHT: usize = 64;

/// Our bot, as a front end meets it.
pub(crate) struct Engine {
    dialect: Dialect,
    thinker: Thinker,
    /// `None` before `start` and after `stop`.
    situation: Option<Situation>,
    /// What is left of the bag after the queue, while the pieces are known to come from one.
    bag: Option<Vec<Tetromino>>,
    /// The game that the thinker has been shown, unless a message has changed it since.
    shown: Option<Game>,
}

/// What a message calls for.
pub(crate) enum Answer {
    Nothing,
    Say(Value),
    Quit,
}

impl Engine {
    /// # Errors
    /// The faults of the weights file that the variant names.
    pub fn new(dialect: Dialect) -> Result<Self, Report> {
        let thinker = Thinker::new(&dialect.variant)?;
        Ok(Self { dialect, thinker, situation: None, bag: None, shown: None })
    }

    /// The message that a bot begins with.
    pub fn info() -> Value {
        json!({
            "type": "info",
            "name": "Gridlark",
            "version": env!("CARGO_PKG_VERSION"),
            "author": "Gridlark",
            "features": ["randomizer"],
        })
    }

    /// Acts on one line from the front end. While it is stopped, it ignores moves and new pieces,
    /// and suggests nothing.
    ///
    /// # Errors
    /// What is wrong with the line.
    pub fn hear(&mut self, line: &str) -> Result<Answer, String> {
        match (ToBot::read(line)?, &mut self.situation) {
            (ToBot::Rules, _) => return Ok(Answer::Say(json!({ "type": "ready" }))),
            (ToBot::Suggest, _) => {
                let moves: Value = self.suggestion().map(Lock::json).into_iter().collect();
                return Ok(Answer::Say(json!({ "type": "suggestion", "moves": moves })));
            }
            (ToBot::Quit, _) => return Ok(Answer::Quit),
            (ToBot::Unknown, _) | (ToBot::Play(_) | ToBot::NewPiece(_), None) => {
                return Ok(Answer::Nothing);
            }
            (ToBot::Start(start), _) => {
                self.situation = Some(Situation::from_start(&self.dialect, &start));
                self.bag = start.bag;
            }
            (ToBot::Stop, _) => self.situation = None,
            (ToBot::Play(lock), Some(situation)) => situation.play(&self.dialect, lock)?,
            (ToBot::NewPiece(piece), Some(situation)) => {
                situation.queue.push(self.dialect.piece(piece));
                self.bag = self.bag.take().and_then(|bag| drawn(bag, piece));
            }
        }
        self.shown = None;
        match &self.situation {
            Some(situation) if situation.queue.len() > LONGEST_QUEUE => {
                Err(format!("the queue is over {LONGEST_QUEUE} pieces long"))
            }
            _ => Ok(Answer::Nothing),
        }
    }

    /// Thinks for a fraction of a millisecond, and says whether there is more to do.
    pub fn think(&mut self) -> bool {
        self.look();
        self.shown.is_some() && self.thinker.think()
    }

    /// The best move so far. It is played on a copy of the game, so its spin is the one that it makes.
    fn suggestion(&mut self) -> Option<Lock> {
        self.look();
        let game = self.shown.as_ref()?;
        self.dialect.lock(&Step::played(game, self.thinker.moves(game)))
    }

    /// Shows the thinker the game, if that has changed and a piece can be played in it.
    fn look(&mut self) {
        let (None, Some(situation)) = (&self.shown, &self.situation) else { return };
        let queue = &situation.queue[..situation.queue.len().min(IN_SIGHT)];
        let Some(game) = situation.game(&self.dialect, queue).filter(|it| !it.is_over()) else {
            return;
        };
        let bag = self.bag.as_ref().filter(|_| queue.len() == situation.queue.len());
        let shapes: Option<Vec<usize>> = bag.map(|bag| {
            let left = Tetromino::all().filter(|piece| bag.is_empty() || bag.contains(piece));
            left.map(|piece| self.dialect.piece(piece).shape).collect()
        });
        self.thinker.look(&game, &queue[1..], shapes.as_deref());
        self.shown = Some(game);
    }
}

/// What is left once `piece` is drawn from `bag`, or from a new one if that is empty. `None` if it was
/// not there, and so the pieces come from no such bag.
fn drawn(mut bag: Vec<Tetromino>, piece: Tetromino) -> Option<Vec<Tetromino>> {
    if bag.is_empty() {
        bag.extend(Tetromino::all());
    }
    bag.swap_remove(bag.iter().position(|&left| left == piece)?);
    Some(bag)
}
