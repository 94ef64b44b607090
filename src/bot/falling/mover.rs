//! A shape's states and kicks, compiled to the shifts and masks that [`super::reach`] runs.

use std::collections::BTreeMap;

use crate::game::Spin;
use crate::game::falling::piece::{self, Motion, Pose};
use crate::grid::{Board, Point, bits};
use crate::variant::Piece;
use crate::variant::rules::{Body, Rotation, Rules, SpinRule};

/// The most states that turning can lead a piece through.
pub(super) const MAX_STATES: usize = 4;
const ROTATIONS: [Rotation; 3] = [Rotation::Clockwise, Rotation::Anticlockwise, Rotation::Half];

/// A set of rows: bit `y` is row `y`.
pub(super) type RowSet = u128;

/// How many rows of `board` a search covers, leaving a bit of a [`RowSet`] for the ceiling. Only the
/// largest shapes on the tallest boards have a few more hidden rows, far above where they enter.
pub(super) fn row_count(board: &Board) -> usize {
    board.ys().len().min(RowSet::BITS as usize - 1)
}

/// A position: a form, and the bottom left of its cells, with rows counted up from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub form: usize,
    /// A `usize`, so that there is no padding: a wide load after a narrow store stalls the processor.
    pub x: usize,
    pub y: usize,
}

/// The moves of one dealt piece, whatever its paint.
pub(super) struct Mover {
    /// The states that turning can lead to.
    pub forms: Vec<Form>,
    /// Where it appears; `None` if that is off the board.
    pub entry: Option<Spot>,
    pub drops_on_entry: bool,
    /// The highest stack above which every form can get to every column.
    pub sky: Option<usize>,
    spins: Vec<SpinRule>,
    /// The board's visible rows.
    height: i32,
}

/// One state of a shape.
pub(super) struct Form {
    /// An index into the body's states.
    state: usize,
    /// An index into the shape's orientations.
    pub orientation: usize,
    /// Where the bottom left of its cells is in the turning box.
    anchor: Point,
    /// Its cells, right and up from the bottom left.
    pub cells: Vec<(u32, usize)>,
    /// The same cells as a mask a row, from the bottom.
    pub rows: Vec<u64>,
    /// As many low bits as it is wide, and two more.
    pub window: u64,
    /// The corners of its box, from the bottom left, and whether each is beside its point.
    corners: [(i32, i32, bool); 4],
    /// The columns at which it is between the walls.
    pub columns: u64,
    /// The first form with these cells and marks, which may be this one...
    pub twin: usize,
    /// ...and, on that first form, the others.
    pub alike: Vec<usize>,
    pub turns: Vec<Turning>,
    /// The turns that lead to it, each as a form and an index into its turns.
    pub arrivals: Vec<(usize, usize)>,
}

/// One turning key, from one form: the form that it leads to, and the kicks in the order tried.
pub(super) struct Turning {
    pub to: usize,
    pub kicks: Vec<Kick>,
}

/// One way for a turn to end. Offsets are right and up.
pub(super) struct Kick {
    pub from: usize,
    pub to: usize,
    /// From the position before the turn to the position after it.
    pub dx: i32,
    pub dy: i32,
    /// The positions that are tried first and must not fit, from the position after the turn.
    pub earlier: Vec<(i32, i32)>,
    /// The columns that it can end in. A push from the wall is a kick for some columns only.
    pub columns: u64,
    /// The centre-column rule: the first of these cells that is blocked decides.
    pub vetoes: Vec<Veto>,
    /// The kick as the plain rule knows it, for judging spins.
    pub rule: piece::Kick,
}

/// A cell of the turned shape before any kick, from the position after the turn.
pub(super) struct Veto {
    pub dx: i32,
    pub dy: i32,
    pub forbids: bool,
}

impl Mover {
    pub fn new(rules: &Rules, piece: Piece) -> Self {
        let body = &rules.falling.bodies[piece.shape];
        let first = body.entry[piece.orientation];
        let clockwise = |&state: &usize| {
            let turning = body.states[state].turns[Rotation::Clockwise as usize].as_ref();
            turning.map(|turning| turning.to).filter(|&to| to != first)
        };
        let mut forms: Vec<Form> = Vec::new();
        for state in std::iter::successors(Some(first), clockwise) {
            let mut form = Form::new(rules, piece.shape, state);
            let index = forms.len();
            form.twin = forms
                .iter()
                .position(|other| other.orientation == form.orientation)
                .unwrap_or(index);
            if let Some(twin) = forms.get_mut(form.twin) {
                twin.alike.push(index);
            }
            forms.push(form);
        }
        for from in 0..forms.len() {
            let turn = |&rotation: &Rotation| compile_turn(body, &forms, from, rotation, rules);
            forms[from].turns = ROTATIONS.iter().filter_map(turn).collect();
            for turn in 0..forms[from].turns.len() {
                let to = forms[from].turns[turn].to;
                forms[to].arrivals.push((from, turn));
            }
        }
        let mut mover = Self {
            forms,
            entry: None,
            drops_on_entry: rules.falling.drop_on_entry,
            sky: None,
            spins: body.spins.clone(),
            height: rules.board.height(),
        };
        mover.entry = mover.spot(Pose { state: first, at: body.states[first].spawn });
        mover.sky = mover.find_sky(rules, piece);
        mover
    }

    /// `None` if the pose is not between the walls and above the floor.
    pub fn spot(&self, pose: Pose) -> Option<Spot> {
        let form = self.forms.iter().position(|form| form.state == pose.state)?;
        let anchor = pose.at + self.forms[form].anchor;
        let x = u32::try_from(anchor.x).ok()?;
        let y = usize::try_from(self.height - 1 - anchor.y).ok()?;
        (self.forms[form].columns.checked_shr(x)? & 1 == 1).then_some(Spot {
            form,
            x: x as usize,
            y,
        })
    }

    pub fn can_spin(&self) -> bool {
        !self.spins.is_empty()
    }

    /// What [`Motion::spin`] says of a turn by `kick` to `spot`, among the `free` cells.
    #[inline(always)]
    pub fn spin(&self, free: &[u64], spot: Spot, kick: piece::Kick) -> Option<Spin> {
        let form = &self.forms[spot.form];
        let is_free = |dx: i32, dy: i32| {
            let row = free.get(spot.y.wrapping_add_signed(dy as isize));
            row.is_some_and(|row| row.unbounded_shr((spot.x as i32 + dx) as u32) & 1 == 1)
        };
        for &rule in &self.spins {
            let spin = match rule {
                SpinRule::Corners { full_kick } => {
                    let (mut open, mut is_mini) = (0, false);
                    for &(dx, dy, is_beside) in &form.corners {
                        open += u32::from(is_free(dx, dy));
                        is_mini |= is_free(dx, dy) & is_beside;
                    }
                    let by_kick =
                        kick.rotation != Rotation::Half && full_kick == Some(kick.index + 1);
                    (open < 2).then_some(if is_mini && !by_kick { Spin::Mini } else { Spin::Full })
                }
                SpinRule::Immobile { mini } => {
                    let fits = |(dx, dy)| {
                        form.cells.iter().all(|&(x, y)| is_free(x as i32 + dx, y as i32 + dy))
                    };
                    let is_stuck = ![(0, 1), (-1, 0), (1, 0)].into_iter().any(fits);
                    is_stuck.then_some(if mini { Spin::Mini } else { Spin::Full })
                }
            };
            if spin.is_some() {
                return spin;
            }
        }
        None
    }

    /// The piece that was `dealt`, as it faces at `spot`.
    pub fn piece(&self, dealt: Piece, spot: Spot) -> Piece {
        Piece { orientation: self.forms[spot.form].orientation, ..dealt }
    }

    /// The cells that it covers at `spot`, in reading order.
    pub fn cells(&self, spot: Spot) -> impl Iterator<Item = Point> + '_ {
        self.forms[spot.form].cells.iter().map(move |&(dx, dy)| {
            Point::new(spot.x as i32 + dx as i32, self.height - 1 - (spot.y + dy) as i32)
        })
    }

    /// Turns the piece where it enters an empty board, to see how much room that takes.
    fn find_sky(&self, rules: &Rules, piece: Piece) -> Option<usize> {
        let empty = Board::new(rules.board.width(), self.height, rules.board.hidden());
        let motion = Motion::new(rules, &empty, piece.shape);
        let mut poses = vec![motion.enter(piece.orientation, None)?];
        let mut next = 0;
        while let Some(&pose) = poses.get(next) {
            for (turned, _) in ROTATIONS.iter().filter_map(|&way| motion.turned(pose, way)) {
                if poses.iter().all(|known| known.state != turned.state) {
                    poses.push(turned);
                }
            }
            next += 1;
        }
        if poses.len() < self.forms.iter().filter(|form| form.columns != 0).count() {
            return None;
        }
        let lowest = poses.iter().filter_map(|&pose| self.spot(pose)).map(|spot| spot.y).min()?;
        let kicks = self.forms.iter().flat_map(|form| &form.turns).flat_map(|turn| &turn.kicks);
        let span = |kick: &Kick| {
            let in_place = self.forms[kick.from].anchor.y.abs_diff(self.forms[kick.to].anchor.y);
            let earlier = kick.earlier.iter().map(|&(_, dy)| (kick.dy + dy).unsigned_abs());
            earlier.fold(kick.dy.unsigned_abs().max(in_place), u32::max) as usize
        };
        let span = kicks.map(span).max().unwrap_or(0);
        let tallest = self.forms.iter().map(|form| form.rows.len()).max()?;
        // Every turn into the stack must start in the sky, and meet no ceiling on its way.
        let below_ceiling = row_count(&empty).checked_sub(tallest + 2 * span)?;
        Some(lowest.checked_sub(span)?.min(below_ceiling))
    }
}

impl Form {
    fn new(rules: &Rules, shape: usize, state: usize) -> Self {
        let own = &rules.falling.bodies[shape].states[state];
        let pattern = &rules.shapes[shape].orientations()[own.orientation];
        let bottom = pattern.height() - 1;
        let (anchor, far) =
            (own.corner + Point::new(0, bottom), rules.falling.bodies[shape].size - 1);
        let corner = |(x, y): (i32, i32)| {
            let is_beside = own.point.is_some_and(|point| x * point.x + y * point.y > 0);
            (far * x.max(0) - anchor.x, anchor.y - far * y.max(0), is_beside)
        };
        Self {
            state,
            orientation: own.orientation,
            anchor,
            window: !u64::MAX.unbounded_shl(pattern.width() as u32 + 2),
            corners: [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(corner),
            cells: pattern.cells().map(|at| (at.x as u32, (bottom - at.y) as usize)).collect(),
            rows: pattern.rows().iter().rev().copied().collect(),
            columns: rules.board.full_row() >> (pattern.width() - 1),
            twin: 0,
            alike: Vec::new(),
            turns: Vec::new(),
            arrivals: Vec::new(),
        }
    }
}

/// What [`Motion::turned`] does from the form numbered `from`; `None` if it cannot turn that way.
fn compile_turn(
    body: &Body,
    forms: &[Form],
    from: usize,
    rotation: Rotation,
    rules: &Rules,
) -> Option<Turning> {
    let turning = body.states[forms[from].state].turns[rotation as usize].as_ref()?;
    let to = forms.iter().position(|form| form.state == turning.to)?;
    let (source, target) = (&forms[from], &forms[to]);
    let last_column = target.columns.checked_ilog2()? as i32;
    let width = rules.board.width();
    let in_place = target.anchor - source.anchor;

    // The columns that the turn can start from, by how far it then moves before any kick.
    let mut pushes: BTreeMap<i32, u64> = BTreeMap::new();
    for x in bits(source.columns) {
        let turned = x + in_place.x;
        let pushed = if body.push { turned.clamp(0, last_column) } else { turned };
        *pushes.entry(pushed - x).or_default() |= 1 << x;
    }

    let mut kicks = Vec::new();
    for (push, sources) in pushes {
        for (index, &step) in turning.kicks.iter().enumerate() {
            let dx = push + step.x;
            if dx.abs() >= width {
                continue;
            }
            let earlier = turning.kicks[..index].iter().map(|&tried| tried - step);
            let veto = |&(x, y): &(u32, usize)| {
                let forbids = 2 * (x as i32 + target.anchor.x) == body.size - 1;
                match x as i32 - step.x {
                    dx if dx.abs() < width => Veto { dx, dy: y as i32 + step.y, forbids },
                    // Too far to shift by, and as surely blocked as a cell far under the floor.
                    _ => Veto { dx: 0, dy: i32::MIN, forbids },
                }
            };
            let is_vetoed = body.center_column && step != Point::default();
            let ends = if dx < 0 { sources >> -dx } else { sources << dx };
            kicks.push(Kick {
                from,
                to,
                dx,
                dy: -(in_place.y + step.y),
                earlier: earlier.filter(|at| at.x.abs() < width).map(|at| (at.x, -at.y)).collect(),
                columns: if sources == source.columns { u64::MAX } else { ends },
                vetoes: target.cells.iter().filter(|_| is_vetoed).map(veto).collect(),
                rule: piece::Kick { rotation, index },
            });
        }
    }
    kicks.retain(|kick| !is_pre_empted(kick, source, target));
    Some(Turning { to, kicks })
}

/// Whether an earlier kick lies wholly on cells that this one needs empty, and so always comes first.
fn is_pre_empted(kick: &Kick, source: &Form, target: &Form) -> bool {
    let covers = |form: &Form, x: i32, y: i32| {
        let row = usize::try_from(y).ok().and_then(|y| form.rows.get(y));
        row.is_some_and(|row| row.unbounded_shr(x.cast_unsigned()) & 1 == 1)
    };
    kick.earlier.iter().any(|&(dx, dy)| {
        let mut cells = target.cells.iter().map(|&(x, y)| (x as i32 + dx, y as i32 + dy));
        cells.all(|(x, y)| covers(target, x, y) || covers(source, x + kick.dx, y + kick.dy))
    })
}
