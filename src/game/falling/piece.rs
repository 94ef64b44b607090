//! How a piece moves: the plain rule, with no clock in it. Fast move generators are tested against this.

use crate::game::Spin;
use crate::grid::{Board, Pattern, Point};
use crate::variant::rules::{Body, Key, Rotation, Rules, SpinRule, State};
use crate::variant::{Piece, Shape};

/// Where a piece is, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    /// An index into its body's states.
    pub state: usize,
    /// The top left of its turning box.
    pub at: Point,
}

/// How a turn came to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kick {
    pub rotation: Rotation,
    /// Which offset of the table, from 0.
    pub index: usize,
}

/// The step that `key` makes, if it is a sideways key.
pub(crate) fn sideways(key: Key) -> Option<Point> {
    match key {
        Key::Left => Some(Point::LEFT),
        Key::Right => Some(Point::RIGHT),
        _ => None,
    }
}

/// The turn that `key` makes, if it is a turning key.
pub(crate) fn rotation(key: Key) -> Option<Rotation> {
    match key {
        Key::Clockwise => Some(Rotation::Clockwise),
        Key::Half => Some(Rotation::Half),
        Key::Anticlockwise => Some(Rotation::Anticlockwise),
        _ => None,
    }
}

/// The moves of one shape on one board.
#[derive(Clone, Copy)]
pub(crate) struct Motion<'a> {
    pub shape: &'a Shape,
    pub body: &'a Body,
    pub board: &'a Board,
    drop_on_entry: bool,
}

impl<'a> Motion<'a> {
    pub fn new(rules: &'a Rules, board: &'a Board, shape: usize) -> Self {
        let (body, drop_on_entry) = (&rules.falling.bodies[shape], rules.falling.drop_on_entry);
        Self { shape: &rules.shapes[shape], body, board, drop_on_entry }
    }

    #[inline]
    fn state(self, pose: Pose) -> &'a State {
        &self.body.states[pose.state]
    }

    #[inline]
    fn pattern(self, pose: Pose) -> &'a Pattern {
        &self.shape.orientations()[self.state(pose).orientation]
    }

    /// The piece that was `dealt`, as it faces at `pose`.
    pub fn piece(self, dealt: Piece, pose: Pose) -> Piece {
        Piece { orientation: self.state(pose).orientation, ..dealt }
    }

    /// The cells that it covers, in reading order.
    pub fn cells(self, pose: Pose) -> impl Iterator<Item = Point> + 'a {
        self.state(pose).cells.iter().map(move |&cell| cell + pose.at)
    }

    #[inline]
    pub fn fits(self, pose: Pose) -> bool {
        self.board.fits(self.pattern(pose), pose.at + self.state(pose).corner)
    }

    /// Where a piece dealt in `orientation` starts, turned in place by `rotation` if that fits.
    /// `None` if it is blocked.
    pub fn enter(self, orientation: usize, rotation: Option<Rotation>) -> Option<Pose> {
        let state = self.body.entry[orientation];
        let plain = Pose { state, at: self.body.states[state].spawn };
        let turning =
            rotation.and_then(|rotation| self.state(plain).turns[rotation as usize].as_ref());
        let turned = turning.map(|turning| Pose { state: turning.to, ..plain });
        let pose = turned.into_iter().chain([plain]).find(|&pose| self.fits(pose))?;
        Some(self.shifted(pose, Point::DOWN).filter(|_| self.drop_on_entry).unwrap_or(pose))
    }

    #[inline]
    pub fn shifted(self, pose: Pose, step: Point) -> Option<Pose> {
        Some(Pose { at: pose.at + step, ..pose }).filter(|&moved| self.fits(moved))
    }

    /// Where it lands if it falls straight down.
    pub fn dropped(self, pose: Pose) -> Pose {
        self.lowered(pose, u32::MAX)
    }

    /// Where it is after falling straight down, by at most `rows`.
    pub fn lowered(self, mut pose: Pose, rows: u32) -> Pose {
        let lowest = pose.at.y.saturating_add_unsigned(rows);
        // Over the stack nothing is in its way.
        let on_top = self.board.top() - self.state(pose).corner.y - self.pattern(pose).height();
        pose.at.y = on_top.clamp(pose.at.y, lowest);
        while pose.at.y < lowest
            && let Some(lower) = self.shifted(pose, Point::DOWN)
        {
            pose = lower;
        }
        pose
    }

    /// The pose after a turn, at the first kick that fits.
    pub fn turned(self, pose: Pose, rotation: Rotation) -> Option<(Pose, Kick)> {
        let turning = self.state(pose).turns[rotation as usize].as_ref()?;
        let mut turned = Pose { state: turning.to, ..pose };
        if self.body.push {
            let left = turned.at.x + self.state(turned).corner.x;
            turned.at.x +=
                left.min(self.board.width() - self.pattern(turned).width()).max(0) - left;
        }
        if self.body.center_column {
            let first_blocked = self.cells(turned).find(|&cell| !self.board.is_free(cell));
            if first_blocked.is_some_and(|cell| 2 * (cell.x - turned.at.x) == self.body.size - 1) {
                return None;
            }
        }
        let mut kicks = turning.kicks.iter().enumerate();
        kicks.find_map(|(index, &kick)| {
            Some((self.shifted(turned, kick)?, Kick { rotation, index }))
        })
    }

    /// What a lock at `pose` counts as, if the piece's last movement was the turn with `kick`.
    pub fn spin(self, pose: Pose, kick: Kick) -> Option<Spin> {
        self.body.spins.iter().find_map(|&rule| match rule {
            SpinRule::Corners { full_kick } => {
                let by_kick = kick.rotation != Rotation::Half && full_kick == Some(kick.index + 1);
                self.corner_spin(pose).map(|spin| if by_kick { Spin::Full } else { spin })
            }
            SpinRule::Immobile { mini } => {
                let stuck = [Point::LEFT, Point::RIGHT, Point::UP]
                    .iter()
                    .all(|&step| self.shifted(pose, step).is_none());
                stuck.then_some(if mini { Spin::Mini } else { Spin::Full })
            }
        })
    }

    /// Three corners of the box must be filled. It is a mini if the open one is beside the point.
    fn corner_spin(self, pose: Pose) -> Option<Spin> {
        let far = self.body.size - 1;
        // Each corner as its direction from the middle of the box.
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
        let mut open = corners.filter(|&(x, y)| {
            self.board.is_free(pose.at + Point::new(far * x.max(0), far * y.max(0)))
        });
        match (open.next(), open.next(), self.state(pose).point) {
            (_, Some(_), _) => None,
            (Some((x, y)), _, Some(point)) if x * point.x + y * point.y > 0 => Some(Spin::Mini),
            _ => Some(Spin::Full),
        }
    }
}
