//! What a search may take for granted about a variant.

use crate::variant::rules::{Fact, Moment, Rules};

/// Whether the game adds blocks of its own while it is played.
pub(super) fn spawns(rules: &Rules) -> bool {
    let mut schedules =
        rules.scatter.iter().map(|scatter| &scatter.count).chain([&rules.garbage.rows]);
    schedules.any(|schedule| schedule.runs_in_play())
}

/// Whether the board and the end of the game follow from the placements alone, whatever the
/// formulas count.
pub(super) fn is_plain(rules: &Rules) -> bool {
    let goal = &rules.goal;
    !spawns(rules)
        && rules.blocks.hits.is_none()
        && goal.win.is_none()
        && goal.lose.is_none()
        && goal.turns.is_none()
}

/// Whether waiting could change what happens.
pub(super) fn is_timed(rules: &Rules) -> bool {
    let counters = rules.counters.iter().map(|counter| &counter.schedule);
    let schedules = counters
        .chain(rules.scatter.iter().map(|scatter| &scatter.count))
        .chain([&rules.garbage.rows]);
    let mut formulas = schedules
        .flat_map(|schedule| [Moment::Turn, Moment::Enter].map(|moment| schedule.at(moment)))
        .chain([&rules.goal.win, &rules.goal.lose, &rules.blocks.hits].map(Option::as_ref))
        .flatten()
        .chain(rules.scoring.iter().map(|term| &term.points));
    rules.tick.is_some() || formulas.any(|formula| formula.reads(Fact::Time as usize))
}
