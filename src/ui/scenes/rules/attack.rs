//! Shows what a turn sends to an opponent, and what arrives from one.

use egui::Ui;

use super::{kinds, scoring};
use crate::analysis::points_table::PointsTable;
use crate::game::Game;
use crate::grid::{Block, Cell};
use crate::ui::app::App;
use crate::ui::text::Text;
use crate::ui::widgets;
use crate::variant::rules::{Arrival, Cancel};

/// `table` has the attacks of `game`, which has not begun.
pub(super) fn show(ui: &mut Ui, game: &Game, table: &PointsTable, app: &App) {
    ui.spacing_mut().item_spacing.y = 4.0;
    widgets::section(ui, &app.tr("rules.attack"));
    scoring::figures(ui, game.variant().rules(), table, app);
    sentences(game, &app.text).iter().for_each(|line| _ = ui.label(line));
}

pub(super) fn sentences(game: &Game, text: &Text) -> Vec<String> {
    let rules = game.variant().rules();
    let (attack, count) = (&rules.attack, rules.attack.landing(game.tally().values(rules)));
    let keys = [
        match attack.arrives {
            Arrival::Rows => "rules.attack_rows",
            Arrival::Blocks => "rules.attack_blocks",
        },
        match attack.cancel {
            Cancel::Oldest => "rules.cancel_oldest",
            Cancel::Newest => "rules.cancel_newest",
            Cancel::None => "rules.cancel_none",
        },
        match &attack.lands {
            Some(lands) if lands.as_constant().is_some() => "rules.attack_lands",
            Some(_) => "rules.attack_lands_vary",
            None => "rules.attack_lands_all",
        },
    ];
    let mut lines = Vec::from(keys.map(|key| text.tr_with(key, &[("count", &count)])));
    if attack.block != Block::PLAIN {
        let kind = kinds::cell_name(rules, Cell::Block(attack.block), text);
        lines.push(text.tr_with("rules.attack_block", &[("kind", &kind)]));
    }
    lines
}
