//! The door back into an unfinished game.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;

use super::{Door, Face};
use crate::replay::Replay;
use crate::storage::Storage;
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::scene::Go;
use crate::ui::scenes::map::Map;
use crate::ui::scenes::play::Play;
use crate::ui::stage::Preview;
use crate::ui::task::Task;
use crate::variant::Pack;
use crate::work;

/// How many of a save's moves are played in one slice of background work.
const MOVES_PER_SLICE: usize = 32;

pub(super) struct Saved {
    pub record: Record,
    /// Once it has been worked out.
    pub board: Option<Preview>,
    replaying: Option<Task<Option<Preview>>>,
    /// The pack that it is a level of, once that has been found.
    pack: Option<Pack>,
    seeking: Option<Task<Option<Pack>>>,
}

impl Saved {
    pub fn new(record: Record, app: &App) -> Saved {
        let (storage, path) = (app.host.home().shared_storage(), app.profile.save_path(&record));
        let replaying = path.map(|path| Task::start(app, board_of(storage, path)));
        let library = app.library.clone();
        let seeking = (record.level.clone())
            .map(|level| Task::start(app, async move { library.pack_of(&level).await }));
        Saved { record, board: None, replaying, pack: None, seeking }
    }
}

impl Door for Saved {
    fn poll(&mut self, _: &mut App) {
        self.board = Task::finish(&mut self.replaying).unwrap_or(self.board.take());
        self.pack = Task::finish(&mut self.seeking).unwrap_or(self.pack.take());
    }

    fn face(&self, app: &App) -> Option<Face<'_>> {
        let save = &self.record;
        // Without its date, an old daily would pass for today's.
        let date = save.daily.map(|day| format!("{}  ·  ", day.date)).unwrap_or_default();
        Some(Face {
            heading: app.tr("menu.continue"),
            title: app.text.game_name(&save.name, save.level.as_deref()),
            detail: date + &app.text.progress(save),
            preview: self.board.as_ref(),
            ..Face::default()
        })
    }

    /// Continues the game, over its map if it is a level.
    fn open(&self, app: &mut App) -> Poll<Option<Go>> {
        if self.seeking.is_some() {
            return Poll::Pending;
        }
        Poll::Ready(Play::resume_save(app, &self.record).map(|play| match self.pack.clone() {
            Some(pack) => {
                let map = Map::new(pack.clone(), false, app);
                Go::PushOver(Box::new(map), Box::new(play.over_map(pack)))
            }
            None => Go::push(play),
        }))
    }
}

/// The board as a save left it. What is wrong with a save is reported when it is continued.
async fn board_of(storage: Arc<dyn Storage>, path: PathBuf) -> Option<Preview> {
    let save = Replay::load(&*storage, &path).ok()?;
    let mut game = save.start().ok()?;
    // Where blocks fade the player has to remember the board, and a race gives no time to study it.
    let is_race = game.variant().traits().time_counts() && !save.standing.assisted;
    if game.variant().rules().blocks.fade.is_none() && !is_race {
        for moves in save.moves().chunks(MOVES_PER_SLICE) {
            work::pause().await;
            moves.iter().try_for_each(|&input| game.apply_watching(input, drop)).ok()?;
        }
    }
    Some(Preview::of(game.board().clone(), game.variant().clone()))
}
