//! What a match calls its players and its results.

use crate::text::printable;
use crate::ui::app::App;
use crate::versus::{Player, Verdict};

/// Whether someone at this window plays that side.
pub(super) fn is_person(player: &Player) -> bool {
    player.level.is_none() && player.name.is_empty()
}

pub(super) fn are_friends(players: &[Player; 2]) -> bool {
    players.iter().all(is_person)
}

pub(super) fn name(players: &[Player; 2], side: usize, app: &App) -> String {
    match &players[side] {
        Player { name, .. } if !name.is_empty() => printable(name),
        Player { level: Some(level), .. } => app.tr_with("match.level_n", &[("level", level)]),
        _ if are_friends(players) => player(side, app),
        _ => app.tr("match.you"),
    }
}

/// One of two friends.
pub(super) fn player(side: usize, app: &App) -> String {
    app.tr_with("match.player", &[("number", &(side + 1))])
}

/// Who won the match if `is_final`, and otherwise the round.
pub(super) fn verdict(
    players: &[Player; 2],
    verdict: Verdict,
    is_final: bool,
    app: &App,
) -> String {
    let Verdict::Won(side) = verdict else { return app.tr("match.draw") };
    let key = match (is_person(&players[side]) && !are_friends(players), is_final) {
        (true, true) => "match.you_win",
        (true, false) => "match.you_win_round",
        (false, true) => "match.wins",
        (false, false) => "match.wins_round",
    };
    app.tr_with(key, &[("name", &name(players, side, app))])
}

/// The rounds that each side has won.
pub(super) fn score([left, right]: [u32; 2]) -> String {
    format!("{left} – {right}")
}
