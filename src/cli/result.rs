//! How a game stands after some moves, as `run` and `replay` print it.

use serde::Serialize;

use super::output::{self, Outcome};
use crate::game::{Ending, Event, Game, Spin, Turn};
use crate::grid::Point;
use crate::variant::{Piece, Variant};

#[derive(Serialize)]
struct ResultJson<'a> {
    board: Vec<String>,
    score: i64,
    over: bool,
    ending: Option<Ending>,
    time_ms: u128,
    piece: Option<FallingJson<'a>>,
    tray: Vec<Option<PieceJson<'a>>>,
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

#[derive(Serialize)]
pub(super) struct PieceJson<'a> {
    shape: &'a str,
    orientation: usize,
}

impl<'a> PieceJson<'a> {
    pub fn new(variant: &'a Variant, piece: Piece) -> Self {
        Self { shape: variant.shapes()[piece.shape].name(), orientation: piece.orientation }
    }
}

/// The turns among a move's events.
pub(super) fn turns(events: Vec<Event>) -> impl Iterator<Item = Turn> {
    events.into_iter().filter_map(Event::into_turn)
}

/// Prints how `game` stands after `turns`.
pub(super) fn print(game: &Game, turns: &[Turn], json: bool) -> Outcome {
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
            .map(|slot| slot.map(|piece| PieceJson::new(variant, piece)))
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
