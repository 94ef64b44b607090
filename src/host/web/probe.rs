//! What the tests and the benchmark in `tests/web` can ask of the game. None of it is a public interface.

use std::pin::pin;

use egui::epaint::ClippedShape;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::page::Page;
use crate::analysis::review::review;
use crate::analysis::sim::estimate;
use crate::analysis::solver::prove;
use crate::bot::{Player, Skill};
use crate::game::{Game, Move, Setup};
use crate::replay::Session;
use crate::ui::probe::describe;
use crate::ui::shell::Shell;
use crate::variant::{Library, Variant};
use crate::work;

/// Describes a frame to the page, if a test is listening.
pub(super) fn report(page: &Page, shell: &Shell, shapes: &[ClippedShape]) {
    if let Some(listener) = page.probe() {
        let _ = listener.call1(&JsValue::NULL, &describe(shell, shapes).to_string().into());
    }
}

/// Lets a bot play a shipped game for up to `turns`. Gives JSON of its `moves` and their `replay`.
///
/// # Errors
/// If there is no such game or bot, or a move is refused.
#[wasm_bindgen(js_name = botGame)]
pub fn bot_game(variant: &str, skill: &str, seed: u64, turns: u32) -> Result<String, JsError> {
    let variant = Library::embedded().load(variant)?;
    let mut bot = skill.parse::<Skill>()?.bot(&variant, seed)?;
    let (mut session, mut moves) = (Session::new(&variant, Setup::new(seed))?, Vec::new());
    let goes_on =
        |game: &Game| game.ending_without_lifts().is_none() && game.turns() < turns.into();
    while goes_on(session.game()) {
        for input in bot.moves(session.game()) {
            if goes_on(session.game()) {
                session.apply(input)?;
                moves.push(input.to_string());
            }
        }
    }
    let (moves, replay) = (moves.join(" "), session.replay().to_text());
    Ok(serde_json::json!({ "moves": moves, "replay": replay }).to_string())
}

/// Does the background work that the scenes would do for `rules`, and gives each slice's
/// milliseconds, up to `most` of them. `kind` is `estimate`, `proof`, `review` or a bot's name.
///
/// # Errors
/// If the rules do not load, or there is no such work.
#[wasm_bindgen(js_name = sliceTimes)]
pub fn slice_times(rules: &str, kind: &str, most: usize) -> Result<Vec<f64>, JsError> {
    let variant = Variant::from_text(rules)?;
    let start = Game::new(&variant, 1);
    let mut work = pin!(async {
        match kind {
            "estimate" => drop(estimate(&variant).await?),
            "proof" => drop(prove(&start, i64::MAX).await?),
            "review" => drop(review(&start, &play(&start, Skill::Random).await?).await?),
            bot => drop(play(&start, bot.parse()?).await?),
        }
        Ok::<_, JsError>(())
    });
    let (mut times, mut outcome) = (Vec::new(), None);
    while outcome.is_none() && times.len() < most {
        let began = Instant::now();
        outcome = work::slice(work.as_mut());
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    outcome.unwrap_or(Ok(())).map(|()| times)
}

/// A bot's moves to the end of the game, with a pause before each decision, as in a demonstration.
async fn play(start: &Game, skill: Skill) -> Result<Vec<Move>, JsError> {
    let mut player = Player::new(skill, start.variant(), 1)?;
    let (mut game, mut played) = (start.clone(), Vec::new());
    while game.ending_without_lifts().is_none() {
        work::pause().await;
        let moves = player.moves(&game).await;
        played.extend(moves.into_iter().take_while(|&input| game.apply(input).is_ok()));
    }
    Ok(played)
}
