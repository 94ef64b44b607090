//! Watching a whole match, with both boards.

use std::time::Duration;

use egui::Ui;

use super::{arena, names};
use crate::document::Report;
use crate::store;
use crate::ui::app::App;
use crate::ui::scene::{Go, Scene};
use crate::ui::scenes::viewer::{Recording, Transport};
use crate::ui::stage::{Stage, chrome, layout};
use crate::ui::task::Task;
use crate::ui::widgets;
use crate::variant::rules::Look;
use crate::versus::{MatchPlayback, MatchReplay};

pub(crate) struct MatchViewer {
    loading: Option<Task<Result<MatchPlayback, Report>>>,
    shown: Option<ShownMatch>,
    transport: Transport,
}

struct ShownMatch {
    playback: MatchPlayback,
    stages: [Stage; 2],
}

/// Only the left one is heard.
fn stages(playback: &MatchPlayback) -> [Stage; 2] {
    let mut stages = [0, 1].map(|side| Stage::new(playback.current().game(side), None));
    stages[1].is_silent = true;
    stages
}

impl ShownMatch {
    /// Counted from 1.
    fn round(&self) -> usize {
        self.playback.round_starts().partition_point(|&start| start <= self.time())
    }
}

impl Recording for ShownMatch {
    fn time(&self) -> Duration {
        self.playback.time()
    }

    fn length(&self) -> Duration {
        self.playback.length()
    }

    fn is_at_end(&self) -> bool {
        self.playback.is_at_end()
    }

    fn nearest_turns(&self) -> [Duration; 2] {
        [self.playback.previous_turn(), self.playback.next_turn()]
    }

    fn run(&mut self, until: Duration, app: &App) {
        let (round, stages_now) = (self.round(), &mut self.stages);
        self.playback
            .run(until, &mut |side, _, game, events| stages_now[side].observe(game, events, app));
        if self.round() != round {
            self.stages = stages(&self.playback);
        }
    }

    fn seek(&mut self, time: Duration) {
        self.playback.seek(time);
        self.stages = stages(&self.playback);
    }

    fn marks(&self) -> &[Duration] {
        &self.playback.round_starts()[1..]
    }

    fn progress(&self, app: &App) -> String {
        let rounds = self.playback.round_starts().len();
        app.tr_with("match.round_of", &[("round", &self.round()), ("rounds", &rounds)])
    }
}

impl MatchViewer {
    /// It checks `replay` in the background, and closes with a warning if that fails.
    pub fn new(replay: MatchReplay, app: &App) -> MatchViewer {
        let load = async move { MatchPlayback::new(&replay).await };
        let loading = Some(Task::start(app, load));
        MatchViewer { loading, shown: None, transport: Transport::new() }
    }
}

impl Scene for MatchViewer {
    fn name(&self) -> &'static str {
        "match replay"
    }

    fn look(&self) -> Look {
        self.shown
            .as_ref()
            .map_or(Look::Plain, |it| it.playback.current().game(0).variant().rules().look)
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Go {
        match Task::finish(&mut self.loading) {
            Some(Ok(playback)) => {
                self.shown = Some(ShownMatch { stages: stages(&playback), playback })
            }
            Some(Err(report)) => {
                app.warn(store::first_line(&report));
                return Go::Back;
            }
            None => {}
        }
        let mut strips = layout::strips(ui.max_rect(), app.screen().keys);
        let (mut title, mut caption) = (app.tr("viewer.title"), String::new());
        if let Some(shown) = &mut self.shown {
            self.transport.show(ui, &mut strips, shown, app);
            let played = shown.playback.current();
            let rooms = arena::rooms(&strips, played, &shown.stages[0], app);
            for (side, (room, stage)) in rooms.iter().zip(&mut shown.stages).enumerate() {
                let layout = room.paint_game(ui.painter(), (stage, played.game(side)), false, app);
                room.paint_marks(ui.painter(), played, side, layout, app);
            }
            widgets::hints(ui.painter(), strips.footer, &Transport::hints(app));
            caption = format!("{title}  ·  {}", names::score(played.standing().wins));
            title = app.text.title(played.game(0).variant());
        }
        let back =
            chrome::bar(ui, &strips, (&title, &caption), &[(app.tr("back"), None)], app)[0].1;
        if back || widgets::escape(ui) { Go::Back } else { Go::Stay }
    }

    fn facts(&self) -> serde_json::Value {
        let Some(shown) = &self.shown else { return serde_json::Value::Null };
        let mut facts = self.transport.facts(shown);
        let standing = shown.playback.current().standing();
        (facts["wins"], facts["turns"]) = (standing.wins.into(), standing.turns.into());
        facts
    }
}
