//! The finesse trainer: it refuses a piece that took more presses than it needed, and shows the fewest.

use egui::{Align2, Painter, Rect, pos2, vec2};

use crate::bot::falling::{Input, Target, finesse_inputs};
use crate::game::{Game, Move, Turn};
use crate::grid::Point;
use crate::ui::app::App;
use crate::ui::input::bindings::{Action, Binding, Keymap};
use crate::ui::stage::{Arrangement, draw};
use crate::ui::{fonts, widgets};
use crate::variant::Mode;
use crate::variant::rules::Key;

/// The height of a line of the card, and the space around them all.
const LINE: f32 = 24.0;
const PADDING: f32 = 10.0;
const WIDTH: f32 = 200.0;

#[derive(Default)]
pub(super) struct Trainer {
    faults: u64,
    /// The pieces since the latest fault.
    streak: u64,
    lesson: Option<Lesson>,
}

/// How a faulty piece should have got to its cells.
struct Lesson {
    cells: Vec<Point>,
    used: u32,
    fewest: u32,
    inputs: Vec<Input>,
}

impl Trainer {
    /// Judges the `turn` that followed `before`, and says whether it stands.
    pub fn accepts(&mut self, before: &Game, turn: &Turn) -> bool {
        self.lesson = Lesson::of(before, turn).filter(|lesson| lesson.used > lesson.fewest);
        match self.lesson {
            Some(_) => (self.faults, self.streak) = (self.faults + 1, 0),
            None => self.streak += 1,
        }
        self.lesson.is_none()
    }

    /// Drops the lesson, once its position is left.
    pub fn forget_lesson(&mut self) {
        self.lesson = None;
    }

    pub fn figures(&self, app: &App) -> [(String, String); 2] {
        [("figure.faults", self.faults), ("practice.streak", self.streak)]
            .map(|(key, count)| (app.tr(key), count.to_string()))
    }

    /// Outlines the place of the lesson, and lists its keys in the other half of the board.
    pub fn paint(&self, painter: &Painter, view: &Arrangement, keymap: &Keymap, app: &App) {
        let Some(lesson) = &self.lesson else { return };
        let (colors, board, lattice) = (app.theme.colors, view.layout.board, view.layout.lattice);
        draw::outline(painter, lattice, &lesson.cells, colors.good);

        let runs: Vec<_> = lesson.inputs.chunk_by(Input::eq).collect();
        let size = vec2(WIDTH, (runs.len() + 1) as f32 * LINE + 2.0 * PADDING);
        let is_low =
            lesson.cells.iter().all(|at| lattice.rect(at.x, at.y).top() > board.center().y);
        let card = match is_low {
            true => Align2::CENTER_TOP.anchor_size(board.lerp_inside(vec2(0.5, 0.12)), size),
            false => Align2::CENTER_BOTTOM.anchor_size(board.center_bottom(), size),
        };
        draw::panel(painter, card, &app.theme);
        let inner = card.shrink(PADDING);
        let line = |row: usize| inner.left_top() + vec2(0.0, (row as f32 + 0.5) * LINE);
        let write = |at: egui::Pos2, words: &str, font, color| -> Rect {
            draw::line(painter, (at, Align2::LEFT_CENTER), words, font, color, inner.right() - at.x)
        };
        let counts =
            app.tr_with("practice.fault", &[("used", &lesson.used), ("fewest", &lesson.fewest)]);
        write(line(0), &counts, fonts::bold(14.0), colors.bad);
        for (row, run) in (1..).zip(runs) {
            let (key, words) = describe(run, app);
            let (mut at, cap) = (line(row), keymap.label(Action::Piece(key)));
            if app.screen().keys && !cap.is_empty() {
                at = pos2(widgets::keycap(painter, at, &cap, colors.text).right() + 8.0, at.y);
            }
            write(at, &words, fonts::regular(14.0), colors.text);
        }
    }
}

impl Lesson {
    /// `None` if no keys lead from the piece's entry to that lock.
    fn of(before: &Game, turn: &Turn) -> Option<Lesson> {
        let locked = (turn.piece.shape, turn.piece.paint);
        let was_held = before.dealt().map(|it| (it.shape, it.paint)) != Some(locked);
        let hold = was_held.then_some(Key::Hold);
        let entered = before.after(hold.map(Move::Tap).as_slice()).ok()?;
        let (fewest, steering) = finesse_inputs(&entered, Target::of(turn))?;
        let has_hard_drop = before.variant().rules().falling.hard_drop;
        let drop = if has_hard_drop { Input::Tap(Key::HardDrop) } else { Input::Fall };
        let inputs = hold.map(Input::Tap).into_iter().chain(steering).chain([drop]).collect();
        Some(Lesson { cells: turn.cells.clone(), used: turn.effort.steering, fewest, inputs })
    }
}

/// The key of a run of like inputs, and what to do with it.
fn describe(run: &[Input], app: &App) -> (Key, String) {
    let name = |key| {
        let binding = Binding::of(Mode::Falling).find(|it| it.action == Action::Piece(key));
        app.tr(&format!("action.{}", binding.map_or("", |it| it.name)))
    };
    match run[0] {
        Input::Fall => (Key::Down, name(Key::Down)),
        Input::Slide(key) => (key, app.tr_with("practice.slide", &[("action", &name(key))])),
        Input::Tap(key) if run.len() == 1 => (key, name(key)),
        Input::Tap(key) => (key, format!("{} ×{}", name(key), run.len())),
    }
}
