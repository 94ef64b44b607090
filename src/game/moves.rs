//! The inputs of a game, and their text form.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::grid::Point;
use crate::text::{nearest, quoted};
use crate::variant::rules::Key;

const SLOT_MOVES: &str = "write `SLOT@X,Y` with whole numbers, as in `0@4,4`, or after the `@` \
    one of CW CCW 180 FLIP LIFT HOLD";

/// One input. It prints as the text that it parses from.
///
/// ```
/// use gridlark::{Key, Move};
/// assert_eq!("+L".parse(), Ok(Move::Press(Key::Left)));
/// assert_eq!(Move::parse_list("0@4,4 wait:16.5")?[1].to_string(), "wait:16.5");
/// # Ok::<(), gridlark::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// `SLOT@X,Y`: puts a shape from the tray on the board.
    Place {
        /// The slot, from 0.
        slot: usize,
        /// Where the top left of the shape's box goes.
        at: Point,
    },
    /// `SLOT@CW`, `SLOT@CCW`, `SLOT@180` or `SLOT@HOLD`: turns or holds a shape in the tray.
    Slot {
        /// The slot, from 0.
        slot: usize,
        /// What to do to it.
        key: Key,
    },
    /// `SLOT@FLIP`: mirrors a shape in the tray, left to right.
    Flip {
        /// The slot, from 0.
        slot: usize,
    },
    /// `SLOT@LIFT`: takes a placed shape back off the board, with its points.
    Lift {
        /// The slot that it came from.
        slot: usize,
    },
    /// `L`: does what a key does, once. It first waits out any delay between pieces.
    Tap(Key),
    /// `+L`: a key goes down, and stays down.
    Press(Key),
    /// `-L`: a key comes up.
    Release(Key),
    /// `wait:MS`: lets time pass, an hour at most.
    Wait(Duration),
    /// `charge:MS`: the sideways key that is down counts as held for so many milliseconds more, as
    /// when it was held through a countdown.
    Charge(u16),
    /// `attack:N`: an opponent attacks with so many rows or blocks. They are owed until a turn
    /// cancels them or lets them arrive. At most 9,999 can be owed, and the rest is dropped.
    Attack(u32),
}

/// Text that is no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{text} is not a move: {why}", number.map(|number| format!("move {number}: ")).unwrap_or_default())]
pub struct ParseMoveError {
    number: Option<usize>,
    text: String,
    why: String,
}

impl Move {
    /// The longest single wait, which bounds the work that one move can ask for.
    pub(crate) const MAX_WAIT: Duration = Duration::from_secs(60 * 60);

    /// Parses moves that are separated by spaces.
    ///
    /// # Errors
    /// The first word that is no move, with its number.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseMoveError> {
        let parse = |(word, number): (&str, _)| {
            word.parse().map_err(|error| ParseMoveError { number: Some(number), ..error })
        };
        text.split_whitespace().zip(1..).map(parse).collect()
    }

    /// The text that [`Self::parse_list`] reads.
    pub(crate) fn list_text(moves: &[Self]) -> String {
        moves.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let parsed = if let Some(time) = text.strip_prefix("wait:") {
            parse_millis(time)
                .map(Self::Wait)
                .ok_or("write `wait:MS`, with at most 3600000 milliseconds".to_owned())
        } else if let Some(time) = text.strip_prefix("charge:") {
            let why = |_| "write `charge:MS`, with at most 65535 whole milliseconds".to_owned();
            time.parse().map(Self::Charge).map_err(why)
        } else if let Some(size) = text.strip_prefix("attack:") {
            let why = |_| "write `attack:N`, with a whole number of rows or blocks".to_owned();
            size.parse().map(Self::Attack).map_err(why)
        } else if let Some((slot, target)) = text.split_once('@') {
            parse_slot_move(slot, target).ok_or(SLOT_MOVES.to_owned())
        } else if let Some(name) = text.strip_prefix('+') {
            parse_key(name).map(Self::Press)
        } else if let Some(name) = text.strip_prefix('-') {
            parse_key(name).map(Self::Release)
        } else {
            parse_key(text).map(Self::Tap)
        };
        parsed.map_err(|why| ParseMoveError { number: None, text: quoted(text), why })
    }
}

fn parse_key(name: &str) -> Result<Key, String> {
    Key::from_name(name).ok_or_else(|| match nearest(name, Key::ALL.map(Key::name)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => {
            format!("moves are `SLOT@X,Y`, `wait:MS` and {}", Key::ALL.map(Key::name).join(" "))
        }
    })
}

fn parse_slot_move(slot: &str, target: &str) -> Option<Move> {
    let slot = slot.parse().ok()?;
    Some(match target.split_once(',') {
        Some((x, y)) => Move::Place { slot, at: Point::new(x.parse().ok()?, y.parse().ok()?) },
        None if target.eq_ignore_ascii_case("FLIP") => Move::Flip { slot },
        None if target.eq_ignore_ascii_case("LIFT") => Move::Lift { slot },
        None => Move::Slot { slot, key: Key::from_name(target)? },
    })
}

/// Milliseconds with up to six decimals, read without floating point.
fn parse_millis(text: &str) -> Option<Duration> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
    if decimals.is_empty()
        || decimals.len() > 6
        || !decimals.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    let nanos = decimals.parse::<u64>().ok()? * 10_u64.pow(6 - decimals.len() as u32);
    Some(Duration::from_millis(whole.parse().ok()?) + Duration::from_nanos(nanos))
        .filter(|&time| time <= Move::MAX_WAIT)
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place { slot, at } => write!(f, "{slot}@{},{}", at.x, at.y),
            Self::Slot { slot, key } => write!(f, "{slot}@{}", key.name()),
            Self::Flip { slot } => write!(f, "{slot}@FLIP"),
            Self::Lift { slot } => write!(f, "{slot}@LIFT"),
            Self::Tap(key) => f.write_str(key.name()),
            Self::Press(key) => write!(f, "+{}", key.name()),
            Self::Release(key) => write!(f, "-{}", key.name()),
            Self::Charge(millis) => write!(f, "charge:{millis}"),
            Self::Attack(size) => write!(f, "attack:{size}"),
            Self::Wait(time) => match time.subsec_nanos() % 1_000_000 {
                0 => write!(f, "wait:{}", time.as_millis()),
                nanos => write!(
                    f,
                    "wait:{}.{}",
                    time.as_millis(),
                    format!("{nanos:06}").trim_end_matches('0')
                ),
            },
        }
    }
}
