//! The protocol's messages: a JSON object a line. Unknown types and attributes are ignored.

use serde_json::{Value, json};

use crate::game::Spin;
use crate::grid::Point;
use crate::text::quoted;

/// The size of the protocol's board. Its `y` counts up from the floor.
pub(super) const COLUMNS: usize = 10;
pub(super) const ROWS: usize = 40;

/// The seven pieces: their names, and their cells around the centre as they face north.
const NAMES: [&str; 7] = ["I", "O", "T", "S", "Z", "J", "L"];
const CELLS: [[(i32, i32); 4]; 7] = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 1), (1, 1), (0, 0), (1, 0)],
    [(0, 1), (-1, 0), (0, 0), (1, 0)],
    [(0, 1), (1, 1), (-1, 0), (0, 0)],
    [(-1, 1), (0, 1), (0, 0), (1, 0)],
    [(-1, 1), (-1, 0), (0, 0), (1, 0)],
    [(1, 1), (-1, 0), (0, 0), (1, 0)],
];
const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];
const SPINS: [(&str, Option<Spin>); 3] =
    [("none", None), ("mini", Some(Spin::Mini)), ("full", Some(Spin::Full))];

/// One of the seven pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tetromino(pub usize);

/// What the protocol calls a move: where a piece locks, and with what spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub(super) piece: Tetromino,
    /// Quarter turns clockwise from north.
    pub(super) turns: usize,
    pub(super) centre: Point,
    pub(super) spin: Option<Spin>,
}

/// A filled cell, and the piece that filled it unless it is garbage.
pub(super) type Filled = (Point, Option<Tetromino>);

/// A position to think about.
pub(super) struct Start {
    pub blocks: Vec<Filled>,
    pub hold: Option<Tetromino>,
    /// The piece in play, and those that follow it.
    pub queue: Vec<Tetromino>,
    pub combo: u64,
    pub back_to_back: bool,
    /// What is left of a bag of seven after the queue, if pieces come from one.
    pub bag: Option<Vec<Tetromino>>,
}

pub(super) enum ToBot {
    Rules,
    Start(Start),
    Stop,
    Suggest,
    Play(Lock),
    NewPiece(Tetromino),
    Quit,
    Unknown,
}

/// What a bot says. Its words are as it wrote them, and not yet safe to print.
pub(crate) enum FromBot {
    Info { name: String },
    Ready,
    Error { reason: String },
    Suggestion(Vec<Lock>),
    Unknown,
}

impl Tetromino {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    fn read(value: &Value, field: &str) -> Result<Self, String> {
        one_of(value, field, &NAMES).map(Self)
    }

    fn read_list(value: &Value, field: &str) -> Result<Vec<Self>, String> {
        list(value, field)?.iter().map(|piece| Self::read(piece, field)).collect()
    }
}

impl Lock {
    pub(super) fn cells(self) -> [Point; 4] {
        CELLS[self.piece.0].map(|cell| {
            let (x, y) = (0..self.turns).fold(cell, |(x, y), _| (y, -x));
            self.centre + Point::new(x, y)
        })
    }

    fn read(value: &Value) -> Result<Self, String> {
        let location = &value["location"];
        let number = |field| match location[field].as_i64() {
            Some(number @ -1000..=1000) => Ok(number as i32),
            _ => Err(fault(&location[field], field, "a small whole number")),
        };
        Ok(Self {
            piece: Tetromino::read(&location["type"], "location.type")?,
            turns: one_of(&location["orientation"], "location.orientation", &ORIENTATIONS)?,
            centre: Point::new(number("x")?, number("y")?),
            spin: SPINS[one_of(&value["spin"], "spin", &SPINS.map(|(name, _)| name))?].1,
        })
    }

    pub(super) fn json(self) -> Value {
        let Point { x, y } = self.centre;
        let (piece, orientation) = (self.piece.name(), ORIENTATIONS[self.turns]);
        let location = json!({ "type": piece, "orientation": orientation, "x": x, "y": y });
        json!({ "location": location, "spin": self.spin_name() })
    }

    fn spin_name(self) -> &'static str {
        SPINS.iter().find(|(_, spin)| *spin == self.spin).map_or("none", |(name, _)| name)
    }
}

impl std::fmt::Display for Lock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Point { x, y } = self.centre;
        write!(f, "{} {} at x {x}, y {y}", self.piece.name(), ORIENTATIONS[self.turns])?;
        self.spin.map_or(Ok(()), |_| write!(f, " with a {} spin", self.spin_name()))
    }
}

impl Start {
    fn read(message: &Value) -> Result<Self, String> {
        let mut blocks = Vec::new();
        for (y, row) in list(&message["board"], "board")?.iter().enumerate() {
            let row = row.as_array().filter(|row| row.len() == COLUMNS && y < ROWS);
            let size = || format!("`board` must be up to {ROWS} rows of {COLUMNS} cells");
            for (x, cell) in row.ok_or_else(size)?.iter().enumerate() {
                let at = Point::new(x as i32, y as i32);
                match cell {
                    Value::Null => {}
                    Value::String(_) => blocks.push((at, Tetromino::read(cell, "board").ok())),
                    _ => return Err(fault(cell, "board", "rows of letters and nulls")),
                }
            }
        }
        let (hold, combo) = (&message["hold"], &message["combo"]);
        let (back_to_back, randomizer) = (&message["back_to_back"], &message["randomizer"]);
        let bag = (randomizer["type"] == "seven_bag")
            .then(|| Tetromino::read_list(&randomizer["bag_state"], "bag_state"));
        Ok(Self {
            blocks,
            hold: (!hold.is_null()).then(|| Tetromino::read(hold, "hold")).transpose()?,
            queue: Tetromino::read_list(&message["queue"], "queue")?,
            combo: combo.as_u64().ok_or_else(|| fault(combo, "combo", "a count"))?,
            back_to_back: (back_to_back.as_bool())
                .ok_or_else(|| fault(back_to_back, "back_to_back", "true or false"))?,
            bag: bag.transpose()?,
        })
    }

    pub fn json(&self) -> Value {
        let names = |pieces: &[Tetromino]| pieces.iter().map(|it| it.name()).collect::<Value>();
        let mut board = json!(vec![[(); COLUMNS]; ROWS]);
        for (at, piece) in &self.blocks {
            board[at.y as usize][at.x as usize] = piece.map_or("G", Tetromino::name).into();
        }
        let randomizer = match &self.bag {
            Some(bag) => json!({ "type": "seven_bag", "bag_state": names(bag) }),
            None => json!({ "type": "unknown" }),
        };
        json!({
            "type": "start",
            "hold": self.hold.map(Tetromino::name),
            "queue": names(&self.queue),
            "combo": self.combo,
            "back_to_back": self.back_to_back,
            "board": board,
            "randomizer": randomizer,
        })
    }
}

impl ToBot {
    pub fn read(line: &str) -> Result<Self, String> {
        let message = object(line)?;
        Ok(match message["type"].as_str() {
            Some("rules") => Self::Rules,
            Some("start") => Self::Start(Start::read(&message)?),
            Some("stop") => Self::Stop,
            Some("suggest") => Self::Suggest,
            Some("play") => Self::Play(Lock::read(&message["move"])?),
            Some("new_piece") => Self::NewPiece(Tetromino::read(&message["piece"], "piece")?),
            Some("quit") => Self::Quit,
            _ => Self::Unknown,
        })
    }
}

impl FromBot {
    pub fn read(line: &str) -> Result<Self, String> {
        let message = object(line)?;
        let text = |field| message[field].as_str().unwrap_or_default().to_owned();
        Ok(match message["type"].as_str() {
            Some("info") => Self::Info { name: text("name") },
            Some("ready") => Self::Ready,
            Some("error") => Self::Error { reason: text("reason") },
            Some("suggestion") => {
                let moves = list(&message["moves"], "moves")?.iter().map(Lock::read);
                Self::Suggestion(moves.collect::<Result<_, _>>()?)
            }
            _ => Self::Unknown,
        })
    }
}

/// The message on a line. A blank line is one of no known type.
fn object(line: &str) -> Result<Value, String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    match serde_json::from_str::<Value>(line) {
        _ if line.is_empty() => Ok(Value::Null),
        Ok(message) if message["type"].is_string() => Ok(message),
        Ok(_) => Err(format!("{} is not an object with a `type`", quoted(line))),
        Err(error) => Err(format!("{} is not JSON, from column {}", quoted(line), error.column())),
    }
}

fn list<'a>(value: &'a Value, field: &str) -> Result<&'a Vec<Value>, String> {
    value.as_array().ok_or_else(|| fault(value, field, "a list"))
}

fn one_of(value: &Value, field: &str, choices: &[&str]) -> Result<usize, String> {
    let place = choices.iter().position(|choice| value == choice);
    place.ok_or_else(|| fault(value, field, &format!("one of {}", choices.join(", "))))
}

fn fault(value: &Value, field: &str, wanted: &str) -> String {
    format!("`{field}` takes {wanted}, not {}", quoted(&value.to_string()))
}
