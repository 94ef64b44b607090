//! The keys that bring a piece to a lock position, found with the game's own rule for moving.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

use crate::game::falling::piece::{Motion, Pose, rotation, sideways};
use crate::game::{Game, Spin, Turn};
use crate::grid::{Letter, Point};
use crate::variant::Piece;
use crate::variant::rules::{Key, Rules};

/// A piece's pose, and what a lock there would count as.
#[derive(Clone, Copy, PartialEq)]
struct Stance {
    pose: Pose,
    spin: Option<Spin>,
}

/// One thing that a player does to a piece.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Input {
    Tap(Key),
    /// A sideways key, held until the piece stops.
    Slide(Key),
    /// One row of a fall, which costs no key.
    Fall,
}

/// Among routes of one length, those that use the earlier of these first are found first.
const TAPS: [Input; 7] = [
    Input::Tap(Key::Clockwise),
    Input::Tap(Key::Anticlockwise),
    Input::Tap(Key::Half),
    Input::Tap(Key::Left),
    Input::Tap(Key::Right),
    Input::Tap(Key::Floor),
    Input::Tap(Key::Down),
];

/// What finesse counts, and then the fall that a tuck needs. The half turn is left out, so that a
/// player who does without that key is not at fault.
const STEERING: [Input; 7] = [
    Input::Tap(Key::Clockwise),
    Input::Tap(Key::Anticlockwise),
    Input::Tap(Key::Left),
    Input::Tap(Key::Right),
    Input::Slide(Key::Left),
    Input::Slide(Key::Right),
    Input::Fall,
];

/// A stance that the search has reached.
struct Visit {
    stance: Stance,
    cost: u32,
    /// The visit before, and the input from there.
    came_by: Option<(usize, Input)>,
}

/// Where a piece is to lock: its cells in reading order, and the way it faces there. Any other
/// orientation that puts the same kinds on those cells will do as well.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub cells: &'a [Point],
    pub orientation: usize,
    pub spin: Option<Spin>,
}

impl<'a> Target<'a> {
    /// The lock that `turn` made.
    pub fn of(turn: &'a Turn) -> Self {
        Self { cells: &turn.cells, orientation: turn.piece.orientation, spin: turn.spin }
    }
}

/// What tells one lock from another: its cells, the kind on each, and its spin.
type Distinct = (Vec<Point>, Vec<Option<Letter>>, Option<Spin>);

/// Searches from where the falling piece is now.
pub(super) struct Router<'a> {
    rules: &'a Rules,
    dealt: Piece,
    motion: Motion<'a>,
    start: Stance,
    sinks: bool,
    has_floor_drop: bool,
}

impl<'a> Router<'a> {
    /// `None` if no piece is falling.
    pub fn new(game: &'a Game) -> Option<Self> {
        let (motion, pose) = game.motion()?;
        Some(Self {
            rules: game.variant().rules(),
            dealt: game.dealt()?,
            motion,
            start: Stance { pose, spin: None },
            sinks: game.sinks(),
            has_floor_drop: game.variant().rules().falling.floor_drop,
        })
    }

    /// Every distinct lock, with the fewest taps after which a drop makes it.
    pub fn all(&self) -> BTreeMap<Distinct, Vec<Key>> {
        let mut found = BTreeMap::new();
        self.explore(&TAPS, |lock, visits, at| {
            if visits[at].came_by.is_none_or(|(_, input)| input != Input::Tap(Key::Down)) {
                let cells = self.motion.cells(lock.pose).collect();
                let kinds = self.rules.letters(self.motion.piece(self.dealt, lock.pose)).collect();
                found.entry((cells, kinds, lock.spin)).or_insert_with(|| taps(visits, at));
            }
            ControlFlow::<()>::Continue(())
        });
        found
    }

    /// Taps after which a drop locks at `target`, with at least its spin.
    pub fn route(&self, target: Target<'_>) -> Option<Vec<Key>> {
        let direct = if target.spin.is_none() { self.direct(target) } else { None };
        direct.or_else(|| self.shortest(&TAPS, target, taps))
    }

    /// The fewest presses that steer to `target`, and their inputs. Falling part of the way is a last
    /// resort, since nobody is at fault for not waiting until the stack would stop a slide.
    fn presses(&self, target: Target<'_>) -> Option<(u32, Vec<Input>)> {
        let from_above = &STEERING[..STEERING.len() - 1];
        let answer = |visits: &[Visit], at: usize| (visits[at].cost, inputs(visits, at));
        let shortest = |inputs| self.shortest(inputs, target, answer);
        shortest(from_above).or_else(|| shortest(&STEERING))
    }

    /// Turns, then shifts. Most locks need no more, and this is far quicker than a search.
    fn direct(&self, target: Target<'_>) -> Option<Vec<Key>> {
        const TURNS: [&[Key]; 5] = [
            &[],
            &[Key::Clockwise],
            &[Key::Anticlockwise],
            &[Key::Half],
            &[Key::Clockwise, Key::Clockwise],
        ];
        TURNS.iter().find_map(|turns| {
            let turned = turns.iter().try_fold(self.start, |stance, &key| self.tap(stance, key))?;
            let step = *target.cells.first()? - self.motion.cells(turned.pose).next()?;
            if !self.covers(Pose { at: turned.pose.at + step, ..turned.pose }, target) {
                return None;
            }
            let key = if step.x < 0 { Key::Left } else { Key::Right };
            let shifts = std::iter::repeat_n(key, step.x.unsigned_abs() as usize);
            let shifted = shifts.clone().try_fold(turned, |stance, key| self.tap(stance, key))?;
            let arrives = self.covers(self.dropped(shifted).pose, target);
            arrives.then(|| turns.iter().copied().chain(shifts).collect())
        })
    }

    /// What `answer` makes of the cheapest visit from which a drop locks at `target`.
    fn shortest<T>(
        &self,
        inputs: &[Input],
        target: Target<'_>,
        answer: impl Fn(&[Visit], usize) -> T,
    ) -> Option<T> {
        self.explore(inputs, |lock, visits, at| {
            if lock.spin >= target.spin && self.covers(lock.pose, target) {
                ControlFlow::Break(answer(visits, at))
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Visits every stance, the cheapest first, and shows `reached` the lock that a drop makes.
    fn explore<T>(
        &self,
        inputs: &[Input],
        mut reached: impl FnMut(Stance, &[Visit], usize) -> ControlFlow<T>,
    ) -> Option<T> {
        let (board, states) = (self.motion.board, &self.motion.body.states);
        let (width, rows) = (board.width() as usize, board.ys().len());
        let index = |Stance { pose, spin }| {
            let corner = pose.at + states[pose.state].corner;
            let cell = (corner.y + board.hidden()) as usize * width + corner.x as usize;
            (cell * states.len() + pose.state) * 3 + spin.map_or(0, |spin: Spin| spin as usize + 1)
        };
        let mut costs = vec![u32::MAX; width * rows * states.len() * 3];
        costs[index(self.start)] = 0;
        let mut visits = vec![Visit { stance: self.start, cost: 0, came_by: None }];
        let mut waiting = VecDeque::from([0]);
        while let Some(at) = waiting.pop_front() {
            let Visit { stance, cost, .. } = visits[at];
            if cost > costs[index(stance)] {
                continue;
            }
            let lock = self.dropped(stance);
            if let ControlFlow::Break(answer) = reached(lock, &visits, at) {
                return Some(answer);
            }
            for &input in inputs {
                let (next, cost) = match input {
                    Input::Tap(Key::Floor) => (self.has_floor_drop.then_some(lock), cost + 1),
                    Input::Tap(key) => (self.tap(stance, key), cost + 1),
                    Input::Slide(key) => (self.slide(stance, key), cost + 1),
                    Input::Fall => (self.tap(stance, Key::Down), cost),
                };
                if let Some(next) = next.filter(|&next| cost < costs[index(next)]) {
                    costs[index(next)] = cost;
                    match input {
                        Input::Fall => waiting.push_front(visits.len()),
                        _ => waiting.push_back(visits.len()),
                    }
                    visits.push(Visit { stance: next, cost, came_by: Some((at, input)) });
                }
            }
        }
        None
    }

    fn tap(&self, stance: Stance, key: Key) -> Option<Stance> {
        let moved = if let Some(rotation) = rotation(key) {
            let (pose, kick) = self.motion.turned(stance.pose, rotation)?;
            Stance { pose, spin: self.motion.spin(pose, kick) }
        } else {
            let step = if key == Key::Down { Point::DOWN } else { sideways(key)? };
            Stance { pose: self.motion.shifted(stance.pose, step)?, spin: None }
        };
        Some(if self.sinks { self.dropped(moved) } else { moved })
    }

    fn slide(&self, stance: Stance, key: Key) -> Option<Stance> {
        std::iter::successors(self.tap(stance, key), |&stance| self.tap(stance, key)).last()
    }

    /// A piece that falls at all loses its spin.
    fn dropped(&self, stance: Stance) -> Stance {
        let pose = self.motion.dropped(stance.pose);
        Stance { pose, spin: stance.spin.filter(|_| pose == stance.pose) }
    }

    fn covers(&self, pose: Pose, target: Target<'_>) -> bool {
        let wanted = Piece { orientation: target.orientation, ..self.dealt };
        self.motion.cells(pose).eq(target.cells.iter().copied())
            && self
                .rules
                .letters(self.motion.piece(self.dealt, pose))
                .eq(self.rules.letters(wanted))
    }
}

/// The inputs that led to the visit numbered `at`.
fn inputs(visits: &[Visit], at: usize) -> Vec<Input> {
    let back = std::iter::successors(visits[at].came_by, |&(before, _)| visits[before].came_by);
    let mut inputs: Vec<Input> = back.map(|(_, input)| input).collect();
    inputs.reverse();
    inputs
}

/// The keys that were tapped among them.
fn taps(visits: &[Visit], at: usize) -> Vec<Key> {
    let tapped = |input| if let Input::Tap(key) = input { Some(key) } else { None };
    inputs(visits, at).into_iter().filter_map(tapped).collect()
}

/// The fewest presses of the sideways and turning keys that take the piece of `game`, from where it
/// is, to a lock at `target`. A key held until the piece stops counts once, and drops do not count.
/// `None` if there is no way.
pub(crate) fn finesse(game: &Game, target: Target<'_>) -> Option<u32> {
    finesse_inputs(game, target).map(|(presses, _)| presses)
}

/// The same count, and inputs that take no more.
pub(crate) fn finesse_inputs(game: &Game, target: Target<'_>) -> Option<(u32, Vec<Input>)> {
    Router::new(game)?.presses(target)
}
