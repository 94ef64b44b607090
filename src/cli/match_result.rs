//! How a match stands, as `replay` prints it.

use serde_json::json;

use super::output::{self, Outcome};
use crate::text::printable;
use crate::versus::{Match, Round, Verdict};

fn winner(verdict: Verdict) -> Option<usize> {
    match verdict {
        Verdict::Won(side) => Some(side),
        Verdict::Draw => None,
    }
}

pub(super) fn print(played: &Match, json: bool) -> Outcome {
    let (standing, terms) = (played.standing(), played.terms());
    let names = [0, 1].map(|side| match &terms.players[side] {
        player if !player.name.is_empty() => printable(&player.name),
        player => player.level.map_or(format!("Player {}", side + 1), |it| format!("Level {it}")),
    });
    if json {
        let round = |round: &Round| json!({ "winner": winner(round.verdict), "time_ms": round.time.as_millis() as u64 });
        let forfeit =
            standing.forfeit.as_ref().map(|(side, why)| json!({ "side": side, "why": why }));
        return output::json(&json!({
            "players": names,
            "first_to": terms.first_to,
            "over": standing.verdict.is_some(),
            "winner": standing.verdict.and_then(winner),
            "wins": standing.wins,
            "forfeit": forfeit,
            "time_ms": standing.time_ms,
            "turns": standing.turns,
            "attack": standing.attack,
            "rounds": played.rounds().iter().map(round).collect::<Vec<_>>(),
        }));
    }
    let result =
        |verdict| winner(verdict).map_or("drawn".to_owned(), |it| format!("won by {}", names[it]));
    for (round, number) in played.rounds().iter().zip(1..) {
        let seconds = round.time.as_secs_f32();
        output::line(format!("Round {number}: {} in {seconds:.1} s", result(round.verdict)))?;
    }
    for (side, name) in names.iter().enumerate() {
        let (wins, turns, attack) =
            (standing.wins[side], standing.turns[side], standing.attack[side]);
        let rate = standing.attack_a_minute(side);
        output::line(format!(
            "{name}: won {wins}, pieces {turns}, attack {attack} ({rate:.1} a minute)"
        ))?;
    }
    if let Some((side, why)) = &standing.forfeit {
        output::line(format!("{} forfeited: {}", names[*side], printable(why)))?;
    }
    standing
        .verdict
        .map_or(Ok(()), |verdict| output::line(format!("The match was {}.", result(verdict))))
}
