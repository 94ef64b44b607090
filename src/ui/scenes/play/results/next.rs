//! Finds and loads the level after one that was won, while the win is celebrated.

use crate::document::Report;
use crate::replay::Session;
use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::task::Task;
use crate::variant::{LevelId, Library, Pack};

/// A level's pack, and the level after it unless it is the last.
struct Found {
    pack: Pack,
    next: Option<Result<Request, Report>>,
}

#[derive(Default)]
pub(super) struct Next {
    task: Option<Task<Option<Found>>>,
    request: Option<Request>,
    is_end: bool,
    is_all_won: bool,
}

impl Next {
    /// It has nothing to offer unless `session` is a level that was won and is on record.
    pub fn start(request: &Request, session: &Session, app: &App) -> Next {
        let is_won = request.recorded && session.game().stars() > 0;
        let level = session.head.level.clone().filter(|_| is_won);
        let start =
            |level| Task::start(app, find(level, request.pack.clone(), app.library.clone()));
        Next { task: level.map(start), ..Next::default() }
    }

    /// Call it in every frame.
    pub fn poll(&mut self, app: &mut App) {
        let Some(Found { pack, next }) = Task::finish(&mut self.task).flatten() else { return };
        self.is_end = next.is_none();
        self.is_all_won = self.is_end && app.profile.progress(&pack).won() == pack.levels().len();
        let warn = |report| app.warn(crate::store::first_line(&report));
        self.request = next.and_then(|next| next.map_err(warn).ok());
    }

    pub fn is_loading(&self) -> bool {
        self.task.is_some()
    }

    pub fn request(&self) -> Option<&Request> {
        self.request.as_ref()
    }

    /// Whether the level that was won is its pack's last.
    pub fn is_end(&self) -> bool {
        self.is_end
    }

    /// Whether it is, and every other is won too.
    pub fn is_all_won(&self) -> bool {
        self.is_all_won
    }
}

/// A game that was not started over its map has no `pack` at hand.
async fn find(level: LevelId, pack: Option<Pack>, library: Library) -> Option<Found> {
    let is_over_map = pack.is_some();
    let pack = match pack {
        Some(pack) => pack.reread().unwrap_or(pack),
        None => library.pack_of(&level).await?,
    };
    let number = pack.number_of(&level).unwrap_or(level.number) + 1;
    let load = || {
        let request = Request::of_level(pack.load(number)?, &pack);
        Ok(Request { pack: request.pack.clone().filter(|_| is_over_map), ..request })
    };
    Some(Found { next: (number <= pack.levels().len()).then(load), pack })
}
