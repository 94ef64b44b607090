//! `gridlark run`: plays moves without a window.

use std::path::PathBuf;

use serde::Serialize;

use super::args::{StartArgs, VariantArgs};
use super::output::{self, Failure, Outcome};
use crate::game::{Ending, Event, Game, Move, Refusal, Spin, Turn};
use crate::grid::Point;
use crate::replay::Session;
use crate::variant::Mode;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: VariantArgs,
    /// The seed of the supply
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    start: StartArgs,
    /// Pieces to deal first, as in `I,O,T` or `L3:2,dot`
    #[arg(long, value_name = "Q")]
    queue: Option<String>,
    /// Moves separated by spaces. Placement: SLOT@X,Y (each from 0, from the top left), SLOT@CW,
    /// SLOT@HOLD. Falling: L R CW CCW 180 D SD HD HOLD, +KEY and -KEY. Either: wait:MS
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    moves: String,
    /// Write a replay of the game to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let variant = args.variant.load()?;
    let setup = args.start.setup(&variant, args.seed, args.queue.as_deref())?;
    let moves = Move::parse_list(&args.moves).map_err(Failure::input)?;
    let mut session = Session::new(&variant, setup).map_err(Failure::usage)?;
    let mut turns = Vec::new();
    for (index, &input) in moves.iter().enumerate() {
        match session.apply(input) {
            Ok(events) => turns.extend(events.into_iter().filter_map(turn_of)),
            // A script cannot know just when gravity will end a game.
            Err(Refusal::Over(ending)) if variant.mode() == Mode::Falling => {
                output::warn(format!(
                    "the moves from number {} on were not played: {ending}",
                    index + 1
                ));
                break;
            }
            Err(refusal) => {
                return Err(Failure::input(format!("move {}, `{input}`: {refusal}", index + 1)));
            }
        }
    }
    if let Some(path) = &args.record {
        super::replay::record(&session.replay(), path)?;
    }
    print_result(session.game(), &turns, args.json)
}

pub(super) fn turn_of(event: Event) -> Option<Turn> {
    match event {
        Event::Turn(turn) => Some(*turn),
        _ => None,
    }
}

#[derive(Serialize)]
struct ResultJson<'a> {
    board: Vec<String>,
    score: i64,
    over: bool,
    ending: Option<Ending>,
    time_ms: u128,
    piece: Option<FallingJson<'a>>,
    tray: Vec<Option<super::deal::PieceJson<'a>>>,
    shown: serde_json::Map<String, serde_json::Value>,
    turns: Vec<TurnJson<'a>>,
}

#[derive(Serialize)]
struct FallingJson<'a> {
    shape: &'a str,
    cells: Vec<Point>,
}

#[derive(Serialize)]
struct TurnJson<'a> {
    shape: &'a str,
    cells: &'a [Point],
    groups: usize,
    spin: Option<Spin>,
    points: i64,
    labels: &'a [String],
}

/// Prints how `game` stands after `turns`.
pub(super) fn print_result(game: &Game, turns: &[Turn], json: bool) -> Outcome {
    if !json {
        return print_text(game, turns);
    }
    let variant = game.variant();
    let name = |shape: usize| variant.shapes()[shape].name();
    let turn_json = |turn| {
        let &Turn { piece, ref cells, groups, spin, points, ref labels, .. } = turn;
        TurnJson { shape: name(piece.shape), cells, groups, spin, points, labels }
    };
    output::json(&ResultJson {
        board: game.board().art(),
        score: game.score(),
        over: game.is_over(),
        ending: game.ending(),
        time_ms: game.time().as_millis(),
        piece: game.falling().map(|(piece, cells)| FallingJson { shape: name(piece.shape), cells }),
        tray: game
            .tray()
            .iter()
            .map(|slot| slot.map(|piece| super::deal::PieceJson::new(variant, piece)))
            .collect(),
        shown: game
            .gauges()
            .into_iter()
            .map(|(title, text)| (title.to_owned(), text.into()))
            .collect(),
        turns: turns.iter().map(turn_json).collect(),
    })
}

fn print_text(game: &Game, turns: &[Turn]) -> Outcome {
    let shapes = game.variant().shapes();
    for (turn, number) in turns.iter().zip(1..) {
        let terms: Vec<String> =
            turn.terms().map(|(name, points)| format!("{name} {points}")).collect();
        let why =
            if terms.is_empty() { String::new() } else { format!("({})  ", terms.join(", ")) };
        let name = shapes[turn.piece.shape].name();
        output::line(
            format!("{number:>4}  {name:<8} {:>+6}  {why}{}", turn.points, turn.labels.join(", "))
                .trim_end(),
        )?;
    }
    let falling = game.falling().map(|(_, cells)| cells).unwrap_or_default();
    for (row, y) in game.board().art().iter().zip(0..) {
        let cells = row
            .chars()
            .zip(0..)
            .map(|(symbol, x)| if falling.contains(&Point::new(x, y)) { 'o' } else { symbol });
        output::line(cells.collect::<String>())?;
    }
    output::line(format!("Score: {}", game.score()))?;
    for (title, text) in game.gauges() {
        output::line(format!("{title}: {text}"))?;
    }
    let slots = game
        .tray()
        .iter()
        .enumerate()
        .filter_map(|(slot, piece)| Some(format!("{slot} {}", piece.as_ref()?.text(shapes))));
    let slots: Vec<String> = slots.collect();
    if !slots.is_empty() {
        output::line(format!("Tray: {}", slots.join(", ")))?;
    }
    let previews: Vec<String> = game.previews().map(|piece| piece.text(shapes)).collect();
    if !previews.is_empty() {
        output::line(format!("Next: {}", previews.join(", ")))?;
    }
    game.ending().map_or(Ok(()), |ending| output::line(format!("Game over: {ending}")))
}
