//! A race's split times beside those of the personal best: the latest in play, and all in the results.

use std::time::Duration;

use egui::{RichText, Ui};

use crate::replay::{Split, Splits};
use crate::store::Record;
use crate::ui::app::App;
use crate::ui::{fonts, text, widgets};
use crate::variant::rules::Rank;

/// The splits to beat. There are none without a best race, or once its replay is gone.
#[derive(Default)]
pub(super) struct BestSplits(Vec<Split>);

impl BestSplits {
    pub fn load(best: Option<&Record>, app: &mut App) -> BestSplits {
        let replay = best.filter(|it| it.rank == Rank::Time).and_then(|it| app.profile.replay(it));
        let splits = replay.as_ref().and_then(Splits::of_replay);
        BestSplits(splits.map(|splits| splits.list().to_vec()).unwrap_or_default())
    }

    /// The seconds by which `split` came after the best's at the same mark.
    fn lag(&self, split: &Split) -> Option<f64> {
        let best = self.0.iter().find(|best| best.mark == split.mark)?;
        Some(split.time?.as_secs_f64() - best.time?.as_secs_f64())
    }

    /// The name and the value of the latest split, or of the first until that is passed.
    pub fn figure(&self, own: &Splits, app: &App) -> Option<(String, String)> {
        let split = own.list().iter().rfind(|split| split.time.is_some()).or(own.list().first())?;
        let lag = self.lag(split).map(|lag| format!("  {lag:+.1}")).unwrap_or_default();
        Some((name(split, app), clock(split.time) + &lag))
    }

    /// Shows every split side by side, if the race has passed any.
    pub fn show(&self, ui: &mut Ui, own: &Splits, app: &App) {
        let (splits, colors) = (own.list(), app.theme.colors);
        if splits.first().is_none_or(|split| split.time.is_none()) {
            return;
        }
        ui.columns(splits.len(), |columns| {
            for (ui, split) in columns.iter_mut().zip(splits) {
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    widgets::section(ui, &name(split, app));
                    ui.label(RichText::new(clock(split.time)).font(fonts::bold(15.0)));
                    if let Some(lag) = self.lag(split) {
                        let color = if lag > 0.0 { colors.bad } else { colors.good };
                        let lag = RichText::new(format!("{lag:+.2}")).font(fonts::bold(13.0));
                        ui.label(lag.color(color));
                    }
                });
            }
        });
    }
}

fn name(split: &Split, app: &App) -> String {
    app.tr_with("figure.split", &[("mark", &split.mark)])
}

fn clock(time: Option<Duration>) -> String {
    time.map_or("–".into(), text::running_clock)
}
