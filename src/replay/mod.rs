//! A game as its rules, its setup and its moves. A save is a replay that has no result yet.
//!
//! A [`Session`] records a game while it is played, and gives a [`Replay`]. [`text`] is the stored
//! form. Nothing here reads the clock.

pub(crate) mod lines;
mod pace;
mod playback;
mod session;
mod splits;
pub(crate) mod steps;
pub(crate) mod text;

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::{DateTime, FixedOffset};
pub(crate) use pace::Pace;
pub(crate) use playback::Playback;
use serde::{Deserialize, Serialize};
pub use session::Session;
pub(crate) use splits::{Split, Splits};

use crate::daily::{Attempt, Challenge, DailyGoal, Progress};
use crate::document::{Diagnostic, Report};
use crate::game::{Edition, Ending, Event, Game, Handling, Move, Refusal, Setup};
use crate::variant::rules::{Paint, Rank};
use crate::variant::{LevelId, Piece, Variant};

/// A recorded game. It holds its own rules, so it needs no other file.
///
/// A [`Session`] makes one. Its text is what the game stores and `gridlark replay` reads.
///
/// ```
/// use gridlark::{Library, Move, Replay, Session, Setup};
///
/// let mut session = Session::new(&Library::shipped().load("classic")?, Setup::new(7))?;
/// for input in Move::parse_list("L HD wait:500 R HD")? {
///     session.apply(input)?;
/// }
/// let text = session.replay().to_text();
///
/// let replay = Replay::from_text(&text)?;
/// assert_eq!(replay.verify()?.score(), session.game().score());
/// let mut game = replay.start()?;
/// for &input in replay.moves() {
///     let events = game.apply(input)?;
///     println!("{input}: {events:?}");
/// }
/// assert_eq!(game.turns(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// What messages call it.
    pub(crate) source: String,
    pub(crate) head: Head,
    pub(crate) moves: Vec<Move>,
    /// What it claims that the moves give.
    pub(crate) standing: Standing,
    /// Whether it states a final result. A save does not.
    pub(crate) closed: bool,
}

/// All that is known of a game before its first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Head {
    /// Only a game that a profile keeps has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    pub name: String,
    /// The level that it is a game of, if it starts as its pack has that level start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<LevelId>,
    pub fingerprint: String,
    pub rank: Rank,
    pub seed: u64,
    /// Every option, so that a default and the same value chosen are one thing.
    pub options: BTreeMap<String, i64>,
    pub handling: Handling,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
    /// Shape and orientation, by number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub queue: Vec<(usize, usize)>,
    /// The paint of each of those, if any has some.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paints: Vec<String>,
    pub rules: String,
    /// The text of the weights file that the variant names. Only a save keeps it, for hints.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<String>,
    /// The code of the friend's game that it is played against. Only a save keeps it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
    /// Stored as the file's format.
    #[serde(skip)]
    pub edition: Edition,
}

/// Which of a player's games this is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    #[serde(deserialize_with = "lines::file_name")]
    pub id: String,
    pub started: DateTime<FixedOffset>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daily: Option<DailyGoal>,
    /// Whether the player chose the seed, or had played it before. Never set in a daily game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chosen_seed: bool,
    /// Whether it went on, by an undo, after it was put on record.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reopened: bool,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// The points.
    pub score: i64,
    /// How many shapes were placed or locked.
    pub turns: u64,
    /// The game time, in milliseconds.
    pub time_ms: u64,
    /// Why it ended; `None` if it goes on, or was given up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// Whether it had a hint, an undo, or a board or a queue of the player's choosing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
    /// Whether it is a daily, started on its own date, that reached its target before any help.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub check_mark: bool,
    /// A bit for each of the goal's conditions for a further star that a win met, from the lowest.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub extra_stars: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

impl Standing {
    /// The part that the moves alone decide.
    fn of(game: &Game) -> Self {
        Self {
            score: game.score(),
            turns: game.turns(),
            time_ms: game.time().as_millis().try_into().unwrap_or(u64::MAX),
            ending: game.ending(),
            extra_stars: game.extra_stars(),
            ..Self::default()
        }
    }
}

impl From<Standing> for Progress {
    fn from(Standing { score, assisted, check_mark, .. }: Standing) -> Self {
        Self { score, assisted, check_mark }
    }
}

impl Head {
    pub fn new(variant: &Variant, setup: &Setup) -> Self {
        let is_its_start = |level: &&LevelId| {
            level.seed.is_none_or(|seed| seed == setup.seed)
                && all_options(variant, &setup.options) == all_options(variant, &BTreeMap::new())
                && setup.board.is_none()
                && setup.queue.is_empty()
        };
        Self {
            origin: None,
            level: variant.level().filter(is_its_start).cloned(),
            name: variant.name().to_owned(),
            fingerprint: variant.fingerprint(),
            rank: variant.rules().goal.rank,
            seed: setup.seed,
            options: all_options(variant, &setup.options),
            handling: setup.handling,
            board: setup.board.as_ref().map(|board| board.art()),
            queue: setup.queue.iter().map(|piece| (piece.shape, piece.orientation)).collect(),
            paints: match setup.queue.iter().all(|piece| piece.paint.is_blank()) {
                true => Vec::new(),
                false => setup.queue.iter().map(|piece| piece.paint.text()).collect(),
            },
            rules: variant.resolved_text(),
            weights: variant.weights().map(|source| source.text.clone()),
            rival: None,
            edition: setup.edition,
        }
    }

    pub fn daily(&self) -> Option<DailyGoal> {
        self.origin.as_ref()?.daily
    }

    pub fn has_chosen_seed(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.chosen_seed)
    }

    /// `None` unless it is a daily game.
    pub fn attempt(&self) -> Option<Attempt> {
        Some(Attempt { goal: self.daily()?, started: self.origin.as_ref()?.started })
    }
}

/// `chosen`, and the default of each of the variant's other options.
pub(crate) fn all_options(
    variant: &Variant,
    chosen: &BTreeMap<String, i64>,
) -> BTreeMap<String, i64> {
    let options = variant.rules().options.iter();
    options
        .map(|each| (each.name.clone(), chosen.get(&each.name).copied().unwrap_or(each.default)))
        .collect()
}

impl Replay {
    /// A save as the replay of a game that will not go on, and so needs no weights and no rival.
    pub(crate) fn closed(self) -> Self {
        Self { head: Head { weights: None, rival: None, ..self.head }, closed: true, ..self }
    }

    /// The game before its first move.
    ///
    /// # Errors
    /// If its rules do not load, or its setup does not suit them.
    pub fn start(&self) -> Result<Game, Report> {
        self.begin().map(|(game, _)| game)
    }

    /// The moves in order. Apply them to [`Self::start`] to step through the game.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays the moves, checks that they give the result that is stated, and returns the game at
    /// its end. Do this before trusting or stepping through a replay from elsewhere.
    ///
    /// # Errors
    /// If it is an unfinished save or too long, its rules do not load, a move is refused, or the
    /// result differs.
    pub fn verify(&self) -> Result<Game, Report> {
        self.require_result().and_then(|()| self.play(drop))
    }

    /// Refuses a save. A replay that was cut short at the end of a line looks like one.
    pub(crate) fn require_result(&self) -> Result<(), Report> {
        if self.closed {
            return Ok(());
        }
        Err(self.fault("it has no result: the file was cut short, or the game is not finished"))
    }

    /// Plays the moves and checks what is claimed for them. `watch` sees each event.
    pub(crate) fn play(&self, mut watch: impl FnMut(Event)) -> Result<Game, Report> {
        self.play_from(self.start()?, |game, input| game.apply_watching(input, &mut watch))
    }

    /// The same from `game`, which is its start, with each move made by `apply`.
    fn play_from(
        &self,
        mut game: Game,
        mut apply: impl FnMut(&mut Game, Move) -> Result<(), Refusal>,
    ) -> Result<Game, Report> {
        let mut has_mark = false;
        for (&input, number) in self.moves.iter().zip(1_usize..) {
            self.check_move(apply(&mut game, input), &game, (input, number))?;
            has_mark |= self.earns_check_mark(&game);
        }
        self.check_result(&game, has_mark).map(|()| game)
    }

    /// The moves cannot show whether there was a hint, so this assumes that there was none.
    fn earns_check_mark(&self, game: &Game) -> bool {
        let progress = Progress { score: game.score(), assisted: false, check_mark: false };
        self.head.attempt().is_some_and(|attempt| attempt.has_check_mark(progress))
    }

    /// Checks the `outcome` of a move, which left `game` as it is.
    fn check_move(
        &self,
        outcome: Result<(), Refusal>,
        game: &Game,
        (input, number): (Move, usize),
    ) -> Result<(), Report> {
        outcome.map_err(|refusal| self.fault(format!("move {number}, `{input}`: {refusal}")))?;
        if game.ending() == Some(Ending::TooLong) && self.standing.ending != game.ending() {
            return Err(self.fault(format!("it is too long: at move {number} {}", Ending::TooLong)));
        }
        Ok(())
    }

    /// Checks that `game`, which has had every move, stands as is claimed. `has_mark` says
    /// whether any move earned the check mark.
    fn check_result(&self, game: &Game, has_mark: bool) -> Result<(), Report> {
        let (claimed, found) = (self.standing, Standing::of(game));
        let ending = |it: Standing| it.ending.map_or("none".to_owned(), |end| format!("\"{end}\""));
        let claims = [
            ("score", claimed.score.to_string(), found.score.to_string()),
            ("number of turns", claimed.turns.to_string(), found.turns.to_string()),
            ("time", format!("{} ms", claimed.time_ms), format!("{} ms", found.time_ms)),
            ("ending", ending(claimed), ending(found)),
        ];
        if let Some((what, claimed, found)) = claims.iter().find(|claim| claim.1 != claim.2) {
            return Err(
                self.fault(format!("its {what} is given as {claimed}, but its moves give {found}"))
            );
        }
        if claimed.extra_stars & !found.extra_stars != 0 {
            return Err(self.fault("it claims stars that its moves do not earn"));
        }
        if claimed.check_mark && !has_mark {
            return Err(self.fault("it claims a check mark that its moves and date do not earn"));
        }
        Ok(())
    }

    fn begin(&self) -> Result<(Game, Setup), Report> {
        let head = &self.head;
        let name = format!("the rules in {}", self.source);
        let variant = Variant::from_resolved_text(
            &name,
            &head.rules,
            head.weights.as_deref(),
            head.level.clone(),
        )?;
        if variant.fingerprint() != head.fingerprint || variant.rules().goal.rank != head.rank {
            return Err(self.fault("its rules are not those that it was recorded with"));
        }
        if let Some(DailyGoal { date, target }) = head.daily()
            && (Challenge::on(&variant, date) != Some(Challenge { date, seed: head.seed, target })
                || head.board.is_some()
                || !head.queue.is_empty())
        {
            return Err(self.fault(format!("it is not the challenge of {date}")));
        }
        let setup = self.setup(&variant)?;
        let game = Game::with_setup(&variant, &setup).map_err(|error| self.fault(error))?;
        Ok((game, setup))
    }

    /// What it started from. `variant` has its rules.
    pub(crate) fn setup(&self, variant: &Variant) -> Result<Setup, Report> {
        let head = &self.head;
        let board = head.board.as_ref().map(|rows| variant.parse_board(&rows.join("\n")));
        let paints = head.paints.iter().map(String::as_str).chain(std::iter::repeat(""));
        let queue = head.queue.iter().zip(paints).map(|(&(shape, orientation), paint)| {
            Some(Piece { shape, orientation, paint: Paint::parse(paint)? })
        });
        let queue: Option<_> = queue.collect();
        Ok(Setup {
            seed: head.seed,
            board: board.transpose()?,
            queue: queue.ok_or_else(|| self.fault("its queue is painted with what is no kind"))?,
            options: head.options.clone(),
            handling: head.handling,
            edition: head.edition,
            is_bounded: true,
        })
    }

    fn fault(&self, why: impl std::fmt::Display) -> Report {
        Diagnostic::error(format!("{}: {why}", self.source)).into()
    }
}

pub(crate) fn wait_of(input: Move) -> Option<Duration> {
    match input {
        Move::Wait(time) => Some(time),
        _ => None,
    }
}
