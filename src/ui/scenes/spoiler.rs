//! The question before a player sees a way through a daily: the bot's, or a friend's.

use chrono::NaiveDate;
use egui::Ui;

use crate::daily::Stake;
use crate::ui::app::App;
use crate::ui::widgets::{self, Button};
use crate::variant::Variant;

/// A daily that would be given away.
pub(super) struct Spoiler {
    variant: Variant,
    date: NaiveDate,
    pub stake: Stake,
}

impl Spoiler {
    /// `None` if the player has seen a way through that daily already.
    pub fn of(variant: &Variant, date: NaiveDate, app: &mut App) -> Option<Spoiler> {
        let stake = app.profile.stake_of_solution(variant, date, app.today())?;
        Some(Spoiler { variant: variant.clone(), date, stake })
    }
}

/// Asks whether to give away `spoilers`, with the text keys of a title and of the button that agrees.
/// Returns the answer once there is one. A yes makes those dailies' later games assisted.
pub(super) fn ask(
    ui: &Ui,
    spoilers: &[Spoiler],
    [title, agree]: [&str; 2],
    app: &mut App,
) -> Option<bool> {
    let cost = match spoilers.iter().map(|it| it.stake).max()? {
        Stake::Records => "ask.spoiler_record_cost",
        Stake::MarkOfSave => "ask.spoiler_save_cost",
        Stake::Mark => "ask.spoiler_cost",
    };
    let [title, cost, back, agree] = [title, cost, "back", agree].map(|key| app.tr(key));
    let buttons = [Button::new(back).key("Esc"), Button::new(agree)];
    let agrees = widgets::question(ui, [&title, &cost], buttons)?;
    if agrees {
        spoilers.iter().for_each(|it| app.profile.note_solution_seen(&it.variant, it.date));
    }
    app.egui.request_repaint();
    Some(agrees)
}
