//! A game's figures, shared out between the two pages of its results so that each is said once.

use egui::Ui;

use crate::game::{Ending, Game};
use crate::replay::Session;
use crate::store::Recap;
use crate::ui::app::App;
use crate::ui::scenes::play::hud::speed_figures;
use crate::ui::stage::live::LiveGame;
use crate::ui::{text, widgets};

/// How many figures stand under a headline.
const LEADING: usize = 3;

/// Names and values.
#[derive(Default)]
pub(super) struct Figures {
    pub leading: Vec<(String, String)>,
    pub others: Vec<(String, String)>,
}

impl Figures {
    /// Every figure but the game's result, the most telling first.
    pub fn of_game(live: &LiveGame<Session>, app: &App) -> Figures {
        let game = live.game();
        let counted = text::figures(game).into_iter().filter(|it| it.0 != text::result_key(game));
        let mut leading: Vec<_> = counted.map(|(key, value)| (app.tr(key), value)).collect();
        // A race that is won has the same counts every time.
        let is_race = game.ending() == Some(Ending::Won) && text::result_key(game) == "figure.time";
        let place = if is_race { 0 } else { leading.len().min(LEADING - 1) };
        leading.splice(place..place, speed_figures(live, app));
        let others = leading.split_off(leading.len().min(LEADING));
        Figures { leading, others }
    }

    /// For a headline that has no room for any.
    pub fn all_aside(mut self) -> Figures {
        self.leading.append(&mut self.others);
        Figures { leading: Vec::new(), others: self.leading }
    }

    /// Those of the share text, and then what neither they nor the game's outcome have said.
    pub fn of_daily(live: &LiveGame<Session>, recap: &Recap, app: &App) -> Figures {
        let (game, mut leading) = (live.game(), app.text.daily_figures(recap));
        leading.retain(|(name, _)| *name != app.tr(text::result_key(game)));
        let played_on = recap.story.to_target.is_some_and(|turns| turns < game.turns());
        let mut others = Figures::of_game(live, app).all_aside().others;
        others.retain(|(name, _)| {
            *name != app.tr("figure.time") && (played_on || *name != app.tr(text::turns_key(game)))
        });
        Figures { leading, others }
    }

    /// Those that a comparison with a friend's game leaves out.
    pub fn of_challenge(live: &LiveGame<Session>, recap: Option<&Recap>, app: &App) -> Figures {
        let mut others = recap.map_or_else(Vec::new, |recap| app.text.daily_figures(recap));
        others.retain(|(name, _)| *name != app.tr("figure.time"));
        others.extend(speed_figures(live, app));
        Figures { leading: Vec::new(), others }
    }
}

/// How often each of the variant's labels was earned.
pub(super) fn clears_by_kind(ui: &mut Ui, game: &Game, app: &App) {
    let labels = game.variant().rules().labels.iter().zip(&game.stats().labels);
    // A label with a figure in it, such as "Combo x{combo}", is not one kind of clear.
    let kinds = labels.filter(|(label, count)| **count > 0 && !label.template.contains('{'));
    let kinds: Vec<_> = kinds
        .map(|(label, count)| format!("{} ×{count}", app.text.word(&label.template)))
        .collect();
    if !kinds.is_empty() {
        ui.vertical_centered(|ui| widgets::note(ui, &kinds.join("  ·  ")));
    }
}
