//! The sentences about what a turn sends to an opponent, and what arrives from one.

use crate::grid::{Block, Cell};
use crate::ui::text::Text;
use crate::variant::rules::{Arrival, Cancel, Rules};

/// None where the rules have no attacks.
pub(super) fn sentences(rules: &Rules, text: &Text) -> Vec<String> {
    let attack = &rules.attack;
    let Some(sends) = &attack.sends else { return Vec::new() };
    let mut lines = vec![
        text.tr(match attack.arrives {
            Arrival::Rows => "rules.attack_rows",
            Arrival::Blocks => "rules.attack_blocks",
        }),
        text.tr(match attack.cancel {
            Cancel::Oldest => "rules.cancel_oldest",
            Cancel::Newest => "rules.cancel_newest",
            Cancel::None => "rules.cancel_none",
        }),
        text.tr_with("rules.attack_sends", &[("formula", &sends.text())]),
        match &attack.lands {
            Some(lands) => text.tr_with("rules.attack_lands", &[("formula", &lands.text())]),
            None => text.tr("rules.attack_lands_all"),
        },
    ];
    if attack.block != Block::PLAIN {
        let kind = super::kinds::cell_name(rules, Cell::Block(attack.block), text);
        lines.push(text.tr_with("rules.attack_block", &[("kind", &kind)]));
    }
    lines
}
