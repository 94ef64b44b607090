//! How a game stands after some moves, as `run` and `replay` print it.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::output::{self, Outcome};
use crate::game::{Ending, Event, Game, GaugeReading, Move, Spin, Turn};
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
    /// Only where the rules have attacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    owed: Option<u32>,
    turns: Turns<'a>,
}

#[derive(Serialize)]
struct FallingJson<'a> {
    shape: &'a str,
    cells: Vec<Point>,
    /// The character of each cell's kind, if any has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    kinds: Option<String>,
}

#[derive(Serialize)]
struct TurnJson<'a> {
    shape: &'a str,
    cells: &'a [Point],
    groups: usize,
    spin: Option<Spin>,
    points: i64,
    labels: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent: Option<u32>,
}

#[derive(Serialize)]
pub(super) struct PieceJson<'a> {
    shape: &'a str,
    orientation: usize,
    /// As a queue writes it.
    #[serde(skip_serializing_if = "String::is_empty")]
    paint: String,
}

impl<'a> PieceJson<'a> {
    pub fn new(variant: &'a Variant, piece: Piece) -> Self {
        Self {
            shape: variant.shapes()[piece.shape].name(),
            orientation: piece.orientation,
            paint: piece.paint.text(),
        }
    }
}

/// Moves that are known to play from `start`. Their turns are made again as they are printed, so
/// that a game of any length takes the same memory.
#[derive(Clone, Copy)]
pub(super) struct Turns<'a> {
    pub start: &'a Game,
    pub moves: &'a [Move],
}

impl Turns<'_> {
    fn try_for_each<E>(self, mut visit: impl FnMut(&Turn) -> Result<(), E>) -> Result<(), E> {
        let mut game = self.start.clone();
        self.moves.iter().try_for_each(|&input| {
            let mut outcome = Ok(());
            let watch = |event| {
                if let (Event::Turn(turn), true) = (event, outcome.is_ok()) {
                    outcome = visit(&turn);
                }
            };
            game.apply_watching(input, watch).expect("the same moves give the same game");
            outcome
        })
    }
}

impl Serialize for Turns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        self.try_for_each(
            |&Turn { piece, ref cells, groups, spin, points, ref labels, attack, sent, .. }| {
                let shape = self.start.variant().shapes()[piece.shape].name();
                let has_attack = self.start.variant().traits().has_attack;
                let [attack, sent] = [attack, sent].map(|size| has_attack.then_some(size));
                list.serialize_element(&TurnJson {
                    shape,
                    cells,
                    groups,
                    spin,
                    points,
                    labels,
                    attack,
                    sent,
                })
            },
        )?;
        list.end()
    }
}

/// Prints how `game` stands after `turns`.
pub(super) fn print(game: &Game, turns: Turns<'_>, json: bool) -> Outcome {
    if !json {
        return print_text(game, turns);
    }
    let variant = game.variant();
    let name = |shape: usize| variant.shapes()[shape].name();
    output::json(&ResultJson {
        board: game.board().art(),
        score: game.score(),
        over: game.is_over(),
        ending: game.ending(),
        time_ms: game.time().as_millis(),
        piece: game.falling().map(|(piece, cells)| {
            let kinds = || variant.kinds_of(piece);
            let letters = kinds().map(|kind| kind.unwrap_or('#')).collect();
            let kinds = kinds().any(|kind| kind.is_some()).then_some(letters);
            FallingJson { shape: name(piece.shape), cells, kinds }
        }),
        tray: game
            .tray()
            .iter()
            .map(|slot| slot.map(|piece| PieceJson::new(variant, piece)))
            .collect(),
        shown: game
            .gauges()
            .into_iter()
            .map(|gauge| (gauge.title.to_owned(), gauge.text.into()))
            .collect(),
        owed: variant.traits().has_attack.then(|| game.owed()),
        turns,
    })
}

fn print_text(game: &Game, turns: Turns<'_>) -> Outcome {
    let shapes = game.variant().shapes();
    let mut number = 0;
    turns.try_for_each(|turn| {
        number += 1;
        let terms: Vec<String> =
            turn.terms().map(|(name, points)| format!("{name} {points}")).collect();
        let why =
            if terms.is_empty() { String::new() } else { format!("({})  ", terms.join(", ")) };
        let name = shapes[turn.piece.shape].name();
        let attack =
            (turn.attack > 0).then(|| format!("attack {}, {} sent", turn.attack, turn.sent));
        let notes: Vec<&str> = turn.labels().chain(attack.as_deref()).collect();
        output::line(
            format!("{number:>4}  {name:<8} {:>+6}  {why}{}", turn.points, notes.join(", "))
                .trim_end(),
        )
    })?;
    let falling = game.falling().map(|(_, cells)| cells).unwrap_or_default();
    for (row, y) in game.board().art().iter().zip(0..) {
        let cells = row
            .chars()
            .zip(0..)
            .map(|(symbol, x)| if falling.contains(&Point::new(x, y)) { 'o' } else { symbol });
        output::line(cells.collect::<String>())?;
    }
    output::line(format!("Score: {}", game.score()))?;
    for GaugeReading { title, text } in game.gauges() {
        output::line(format!("{title}: {text}"))?;
    }
    if game.owed() > 0 {
        output::line(format!("Owed: {}", game.owed()))?;
    }
    if let Some((piece, _)) = game.falling().filter(|(piece, _)| !piece.paint.is_blank()) {
        output::line(format!("Falling: {}", piece.text(shapes)))?;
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
