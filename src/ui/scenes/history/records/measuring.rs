//! Measures, from their replays, the games that went on record without [`Measures`].

use crate::replay::Replay;
use crate::store::{Measures, Record};
use crate::ui::app::App;
use crate::ui::stage::live::Metrics;
use crate::ui::task::Task;
use crate::work;

/// How many games are measured, from the latest back.
const MOST: usize = 200;

#[derive(Default)]
pub(super) struct Measuring {
    /// Indices into the games, the latest last.
    waiting: Vec<usize>,
    task: Option<Task<Option<(usize, Measures)>>>,
}

impl Measuring {
    /// Of those of `games` that are `wanted`.
    pub fn new(games: &[Record], wanted: &dyn Fn(&Record) -> bool) -> Measuring {
        let lacks = |&game: &usize| games[game].measures.is_none() && wanted(&games[game]);
        let mut waiting: Vec<_> = (0..games.len()).filter(lacks).collect();
        Measuring { waiting: waiting.split_off(waiting.len().saturating_sub(MOST)), task: None }
    }

    /// Fills in a game that has been measured, and says whether there was one. Nothing is stored.
    pub fn poll(&mut self, games: &mut [Record], app: &mut App) -> bool {
        let measured = Task::finish(&mut self.task).flatten();
        while self.task.is_none()
            && let Some(game) = self.waiting.pop()
        {
            let work = |replay| async move { Some((game, measure(replay).await?)) };
            self.task = app.profile.replay(&games[game]).map(|it| Task::start(app, work(it)));
        }
        measured.map(|(game, measures)| games[game].measures = Some(measures)).is_some()
    }
}

async fn measure(replay: Replay) -> Option<Measures> {
    let mut game = replay.start().ok()?;
    let mut metrics = Metrics::new(&game, replay.head.daily().map(|daily| daily.target));
    for &input in replay.moves() {
        let events = game.apply(input).ok()?;
        metrics.observe(&game, &events);
        if !events.is_empty() {
            work::pause().await;
        }
    }
    metrics.measures(&game)
}
