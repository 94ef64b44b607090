//! One game, played by a bot through the ordinary moves and counted turn by turn.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::run::{Counts, FORMAT, Fate, LimitCounts, Record, Run, ShapeCounts};
use super::{Plan, Progress};
use crate::document::{Diagnostic, Report};
use crate::game::{Ending, Event, Game, Move, Setup};
use crate::grid::{Board, bits};
use crate::text::quoted;
use crate::variant::{Shape, Variant};
use crate::work;

/// A bot that is asked this often without making a turn never will.
const MOST_IDLE_ASKS: u32 = 1000;
/// Progress is shared between cores only this often, to keep them from waiting on each other.
const TURNS_A_REPORT: u32 = 64;

pub(super) fn blank_run(plan: &Plan, variant: &Variant) -> Run {
    let digest =
        |text: &str| Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    Run {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        variant: variant.name().into(),
        shapes: None,
        fingerprint: variant.fingerprint(),
        options: plan.setup.options.clone(),
        bot: plan.skill.to_string(),
        weights: variant.weights().map(|source| digest(&source.text)),
        max_turns: plan.max_turns,
        think_ms: plan.think_ms,
        tray: variant.rules().supply.tray as u8,
        winnable: variant.rules().goal.win.is_some(),
        seconds: 0.0,
        interrupted: false,
        games: Vec::with_capacity(plan.games as usize),
        unfinished: Vec::new(),
        tally: blank_counts(variant),
        against: None,
    }
}

pub(super) fn blank_counts(variant: &Variant) -> Counts {
    let shape = |shape: &Shape| ShapeCounts {
        name: shape.name().into(),
        art: shape.orientations()[0].art(),
        placed: 0,
        ended: 0,
    };
    let limits = variant.rules().supply.limits.iter();
    let board = variant.board();
    let cells = vec![vec![0; board.width() as usize]; board.height() as usize];
    Counts {
        shapes: variant.shapes().iter().map(shape).collect(),
        draws: 0,
        limits: limits.map(|limit| LimitCounts { rule: limit.text.clone(), bound: 0 }).collect(),
        combos: BTreeMap::new(),
        tiling: board.tiling(),
        board: board.art(),
        filled: cells.clone(),
        filled_at_loss: cells,
    }
}

/// Plays the plan's game number `index` and counts it in `tally`, which is blank.
pub(super) async fn game(
    plan: &Plan,
    variant: &Variant,
    index: u64,
    tally: &mut Counts,
    stopped: &(impl Fn() -> bool + Sync),
    progress: &Progress,
) -> Result<Record, Report> {
    let seed = plan.setup.seed + index;
    let fault = |cause: String| {
        let (skill, name) = (plan.skill, quoted(variant.name()));
        Report::from(Diagnostic::error(format!(
            "the {skill} bot cannot play seed {seed} of {name}: {cause}"
        )))
    };
    let setup = Setup { seed, ..plan.setup.clone() };
    let mut game = Game::with_setup(variant, &setup).map_err(|error| fault(error.to_string()))?;
    let mut bot = plan.skill.bot(variant, seed)?;
    let (mut turns, mut groups, mut combo, mut idle_asks) = (0, 0, 0, 0);
    // How many turns have had their time to think.
    let mut thought = 0;
    let goes_on =
        |game: &Game, turns| game.ending_without_lifts().is_none() && turns < plan.max_turns;

    while goes_on(&game, turns) && !stopped() {
        if idle_asks > MOST_IDLE_ASKS {
            return Err(fault(format!("it finds no move after turn {turns}")));
        }
        // A bot may plan several turns at once. Their time passes between plans, so as not to spoil one.
        let inputs = if plan.think_ms > 0 && thought <= turns {
            thought += 1;
            vec![Move::Wait(Duration::from_millis(plan.think_ms.into()))]
        } else {
            idle_asks += 1;
            bot.moves(&game)
        };
        for input in inputs {
            let events =
                game.apply(input).map_err(|why| fault(format!("`{input}` was refused: {why}")))?;
            for event in events {
                // One long wait can lock several pieces, and so pass the last turn.
                let (Event::Turn(turn), true) = (event, turns < plan.max_turns) else { continue };
                (turns, idle_asks) = (turns + 1, 0);
                groups += turn.groups as u64;
                combo = if turn.groups > 0 { combo + 1 } else { end_combo(tally, combo) };
                tally.shapes[turn.piece.shape].placed += 1;
                count_blocks(&mut tally.filled, game.board());
                if turns % TURNS_A_REPORT == 0 {
                    progress.turns.fetch_add(TURNS_A_REPORT.into(), Relaxed);
                }
            }
            if !goes_on(&game, turns) {
                break;
            }
        }
        work::pause().await;
    }
    progress.turns.fetch_add((turns % TURNS_A_REPORT).into(), Relaxed);

    end_combo(tally, combo);
    tally.draws = game.dealer().drawn();
    tally
        .limits
        .iter_mut()
        .zip(game.dealer().binds())
        .for_each(|(limit, &binds)| limit.bound = binds);
    let ending = fate(&game);
    if ending == Fate::Lost {
        count_blocks(&mut tally.filled_at_loss, game.board());
        game.fatal_shapes().into_iter().for_each(|shape| tally.shapes[shape].ended = 1);
    }
    Ok(Record { seed, score: game.score(), turns, groups, over: ending != Fate::CutOff, ending })
}

/// Counts a run of clearing turns, if there was one, and gives the length of the next so far.
fn end_combo(tally: &mut Counts, length: u32) -> u32 {
    if length > 0 {
        *tally.combos.entry(length).or_default() += 1;
    }
    0
}

fn count_blocks(counts: &mut [Vec<u64>], board: &Board) {
    for (y, row) in (0..).zip(counts) {
        bits(board.row(y)).for_each(|x| row[x as usize] += 1);
    }
}

fn fate(game: &Game) -> Fate {
    match game.ending_without_lifts() {
        None => Fate::CutOff,
        Some(Ending::Won) => Fate::Won,
        Some(ending) if ending.is_loss() => Fate::Lost,
        Some(_) => Fate::Limit,
    }
}
