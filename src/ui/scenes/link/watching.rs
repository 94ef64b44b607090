//! Watching a friend's game. That shows a way through a daily, as the bot's does, so it asks first.

use egui::Ui;

use crate::ui::app::App;
use crate::ui::request::Request;
use crate::ui::rival::Rival;
use crate::ui::scene::Go;
use crate::ui::scenes::spoiler::{self, Spoiler};
use crate::ui::scenes::viewer::Viewer;
use crate::variant::{DAILIES, Variant};

#[derive(Default)]
pub(crate) struct Watching {
    /// The dailies that the player is being asked about.
    spoilers: Vec<Spoiler>,
}

impl Watching {
    /// Shows the game, unless that needs an answer first.
    pub fn ask(&mut self, rival: &Rival, app: &mut App) -> Go {
        let today = app.today();
        // A date has one seed for every variant, so other rules can deal the official dailies' shapes.
        let mut variants = Vec::from(DAILIES.map(|name| Request::official(name, today).variant));
        let theirs = &rival.link.variant;
        if variants.iter().all(|official| official.rules_digest() != theirs.rules_digest()) {
            variants.push(theirs.clone());
        }
        let spoiler = |variant: &Variant| {
            let date = rival.link.daily_of(variant, today)?.date;
            Spoiler::of(variant, date, app).filter(|it| !it.stake.lets_watch_friend(date, today))
        };
        self.spoilers = variants.iter().filter_map(spoiler).collect();
        if self.spoilers.is_empty() {
            return watch(rival);
        }
        app.egui.request_repaint();
        Go::Stay
    }

    /// Shows the question, if there is one. Call it before the page, which must not get its Escape.
    pub fn show(&mut self, ui: &Ui, rival: &Rival, app: &mut App) -> Option<Go> {
        if self.spoilers.is_empty() {
            return None;
        }
        let answer = spoiler::ask(ui, &self.spoilers, ["ask.watch_friend", "calendar.watch"], app);
        self.spoilers.retain(|_| answer.is_none());
        Some(if answer == Some(true) { watch(rival) } else { Go::Stay })
    }
}

fn watch(rival: &Rival) -> Go {
    Go::push(Viewer::of(&rival.replay, rival.playback.clone()))
}
