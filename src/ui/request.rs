//! What to play, and how.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use chrono::NaiveDate;

use super::app::App;
use super::input::KeyCode;
use super::rival::Rival;
use crate::daily::Challenge;
use crate::document::Report;
use crate::game::{Game, Handling, Move, Setup};
use crate::link::Link;
use crate::replay::all_options;
use crate::store::Record;
use crate::variant::{Kind, Library, Pack, Variant};

/// How a variant was named, so that it can be loaded again when its files change.
#[derive(Clone, Debug)]
pub(crate) struct FileNames {
    /// A name or a path.
    pub variant: PathBuf,
    pub shapes: Option<PathBuf>,
    /// Which level, if it is a pack; `None` is the first.
    pub level: Option<usize>,
}

impl FileNames {
    /// A name or a path, with its own shapes.
    pub fn of(variant: PathBuf) -> FileNames {
        FileNames { variant, shapes: None, level: None }
    }

    pub fn load(&self, library: &Library) -> Result<Variant, Report> {
        let (opened, shapes) =
            (library.open(&self.variant, &Kind::PLAYABLE_OR_PACK)?, self.shapes.as_deref());
        match opened.kind() {
            Kind::Pack => opened.pack()?.load_swapped(self.level.unwrap_or(1), shapes),
            _ => opened.load(shapes),
        }
    }
}

/// Everything that starting a game takes, and so starting it again.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub variant: Variant,
    pub origin: Option<FileNames>,
    /// The pack that it is a level of, if it was started from that pack's map.
    pub pack: Option<Pack>,
    /// `None` draws a new seed for every game, unless it is a level that has its own. A game on a
    /// given seed is never a personal best.
    pub seed: Option<u64>,
    pub options: BTreeMap<String, i64>,
    pub challenge: Option<Challenge>,
    /// A friend's game of the same deal, to play against.
    pub rival: Option<Arc<Rival>>,
    /// What each game starts from, if the player chose that: a setup, and moves that are made already.
    pub practice: Option<Box<(Setup, Vec<Move>)>>,
    /// Whether the game is saved and counts towards records.
    pub recorded: bool,
}

impl Request {
    pub fn new(variant: Variant) -> Request {
        Request {
            variant,
            origin: None,
            pack: None,
            seed: None,
            options: BTreeMap::new(),
            challenge: None,
            rival: None,
            practice: None,
            recorded: true,
        }
    }

    /// A game that is loaded again whenever its files are saved.
    pub fn watching(variant: Variant, origin: Option<FileNames>) -> Request {
        Request { origin, ..Request::new(variant) }
    }

    /// Unrecorded games from where `moves` leave `setup`, which must suit `variant`. Its files are
    /// not watched, since other rules might not suit the setup.
    pub fn continuing(variant: Variant, setup: Setup, moves: Vec<Move>) -> Request {
        let (seed, options) = (Some(setup.seed), setup.options.clone());
        let practice = Some(Box::new((setup, moves)));
        Request { seed, options, practice, ..Request::new(variant).unrecorded() }
    }

    /// Whether the game is being tried from the editor.
    pub fn is_from_editor(&self) -> bool {
        !self.recorded && self.practice.is_none()
    }

    /// Whether the key that tried the game from the editor was pressed again, to go back there.
    pub fn returns_to_editor(&self, app: &App) -> bool {
        self.is_from_editor() && app.pressed(KeyCode::F5)
    }

    /// A level of `pack`, which is loaded again whenever the pack's file is saved.
    pub fn of_level(variant: Variant, pack: &Pack) -> Request {
        let level = variant.level().map(|level| level.number);
        let origin =
            pack.source().path.clone().map(|path| FileNames { level, ..FileNames::of(path) });
        Request { pack: Some(pack.clone()), ..Request::watching(variant, origin) }
    }

    /// The seed of each of its games, if they all have one.
    pub fn fixed_seed(&self) -> Option<u64> {
        let seed = self.challenge.map(|challenge| challenge.seed).or(self.seed);
        seed.or_else(|| self.variant.level()?.seed)
    }

    /// The game that `link` deals. If that is a daily, it is played as one.
    pub fn of_link(link: &Link, today: NaiveDate) -> Request {
        let (Setup { board, queue, options, .. }, variant) = (link.setup(), &link.variant);
        let has_defaults = all_options(variant, &options) == all_options(variant, &BTreeMap::new());
        let is_plain = board.is_none() && queue.is_empty() && has_defaults;
        let challenge = link.daily(today).filter(|_| is_plain);
        let seed = link.seed.filter(|_| challenge.is_none());
        Request { seed, options, challenge, ..Request::new(variant.clone()) }
    }

    /// The game that `rival` played.
    pub fn against(rival: Arc<Rival>, today: NaiveDate) -> Request {
        let request = Request::of_link(&rival.link, today);
        Request { rival: Some(rival), ..request }
    }

    /// The challenge of one of the [official dailies](crate::variant::DAILIES).
    pub fn official(name: &str, date: NaiveDate) -> Request {
        let variant = Library::embedded().load(name).expect("tests load the shipped dailies");
        Request::new(variant).on(date)
    }

    /// The variant's challenge of a date, if it has daily targets.
    pub fn on(self, date: NaiveDate) -> Request {
        Request { challenge: Challenge::on(&self.variant, date), ..self }
    }

    /// A game that is neither saved nor recorded.
    pub fn unrecorded(self) -> Request {
        Request { recorded: false, ..self }
    }

    /// Whether `save` is an unfinished game of these rules, and of this day's challenge if any.
    pub fn is_saved_in(&self, save: &Record) -> bool {
        save.rules() == self.variant.rules_digest()
            && save.is_of(self.variant.level())
            && save.daily.map(|day| day.date) == self.challenge.map(|day| day.date)
    }

    /// A game that nothing records, from one of this request's setups.
    pub fn game(&self, setup: &Setup) -> Game {
        Game::with_setup(&self.variant, setup)
            .expect("a request makes setups that suit its variant")
    }

    /// A new game's setup, with the player's handling.
    pub fn setup(&self, app: &App) -> Setup {
        self.setup_with(
            self.fixed_seed().unwrap_or_else(|| app.host.fresh_seed()),
            app.settings().handling,
        )
    }

    /// The setup for one seed. Options that the rules no longer allow fall back to their defaults.
    pub fn setup_with(&self, seed: u64, handling: Handling) -> Setup {
        let rivals = self.rival.as_ref().map(|rival| rival.link.setup());
        let start = rivals.or_else(|| Some(self.practice.as_ref()?.0.clone())).unwrap_or_default();
        let mut setup = Setup { seed, handling, ..start };
        for option in &self.variant.rules().options {
            let value = self.options.get(&option.name).filter(|value| option.allows(**value));
            setup.options.extend(value.map(|&value| (option.name.clone(), value)));
        }
        setup
    }
}
