//! The door into a game, or to the map of a pack.

use std::rc::Rc;
use std::task::Poll;

use super::finder::Sought;
use super::{Door, Face};
use crate::store::{Progress, Record};
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::menu::entry::Entry;
use crate::ui::scenes::play::MatchLobby;

/// Why a game has a door.
#[derive(PartialEq)]
pub(super) enum Reason {
    /// The plan names it.
    Planned,
    PlayedLast,
    /// It was played last, in a match that was left at this score.
    UnfinishedMatch(String),
}

pub(super) struct GameDoor {
    game: Rc<Sought>,
    reason: Reason,
    /// Whether the next two have been read from the profile.
    is_read: bool,
    best: Option<Record>,
    progress: Option<Progress>,
}

impl GameDoor {
    pub fn new(game: Rc<Sought>, reason: Reason) -> GameDoor {
        GameDoor { game, reason, is_read: false, best: None, progress: None }
    }

    /// How far the player is, or else what the game is.
    fn detail(&self, entry: &Entry, app: &App) -> String {
        if let Reason::UnfinishedMatch(score) = &self.reason {
            return score.clone();
        }
        match (&self.progress, &self.best) {
            (Some(progress), _) if progress.won() == progress.stops.len() => {
                app.tr("level.all_won")
            }
            (Some(progress), _) if progress.won() > 0 || self.reason != Reason::Planned => {
                app.tr_with("level.number", &[("number", &(progress.current + 1))])
            }
            (None, Some(best)) => app.text.your_best(best),
            _ => (app.text.find(&format!("door.{}", self.game.name)))
                .map_or_else(|| entry.description(&app.text), Into::into),
        }
    }
}

impl Door for GameDoor {
    fn poll(&mut self, app: &mut App) {
        let Some(entry) = self.game.found().filter(|_| !self.is_read) else { return };
        self.progress = entry.pack.as_ref().map(|pack| app.profile.progress(pack));
        self.best = entry.best(app);
        self.is_read = true;
    }

    fn face(&self, app: &App) -> Option<Face<'_>> {
        let Some(entry) = self.game.found().filter(|_| self.is_read) else {
            // It holds its place while its file is looked for, so that the others do not move.
            return (!matches!(self.game.entry(), Poll::Ready(None))).then(Face::default);
        };
        Some(Face {
            heading: match self.reason {
                Reason::Planned => app.text.word(entry.group()),
                Reason::PlayedLast => app.tr("menu.again"),
                Reason::UnfinishedMatch(_) => app.tr("menu.continue"),
            },
            title: entry.title(&app.text),
            detail: self.detail(entry, app),
            preview: entry.loaded.as_ref().ok(),
            progress: entry.pack.as_ref().zip(self.progress.as_ref()).filter(|it| it.1.won() > 0),
            ..Face::default()
        })
    }

    fn open(&self, app: &mut App) -> Poll<Option<Go>> {
        let start = |found: &Entry| {
            // A mod may have been saved since it was found.
            let entry = Entry::load(&app.library, found.listing.clone());
            match (&self.reason, entry.page(app)) {
                (Reason::UnfinishedMatch(_), Some((request, _))) if MatchLobby::suits(&request) => {
                    Go::push(MatchLobby::new(request, None, app).continuing_latest(app))
                }
                _ => entry.start(app),
            }
        };
        self.game.entry().map(|entry| entry.map(start))
    }
}
