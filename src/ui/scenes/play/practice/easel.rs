//! The page on which the board is painted, by pointer, finger or keys.

use egui::{Event, Key, PointerButton, Rect, Sense, Ui, UiBuilder};

use super::history::History;
use super::{Practice, Tool, chips};
use crate::grid::{Block, Cell, Point};
use crate::ui::app::App;
use crate::ui::stage::draw::{self, Markings};
use crate::ui::widgets::stroke::Stroke;
use crate::ui::widgets::{self, Button, KeyHint};
use crate::variant::Variant;

/// The width of the tools where they stand beside the board, and the gap between the two.
const COLUMN: f32 = 240.0;
const GAP: f32 = 16.0;
/// As large as [`draw::still`] makes a cell.
const LARGEST_CELL: f32 = 40.0;
const TOOLS: [Tool; 4] = [Tool::Undo, Tool::Redo, Tool::Copy, Tool::Paste];

pub(super) struct Easel {
    /// What can be painted. The first rubs out.
    brushes: Vec<Cell>,
    chosen: usize,
    stroke: Stroke,
    /// What the stroke under way leaves behind.
    laying: Cell,
    cursor: Point,
    /// Whether the cursor paints as it moves.
    pub is_key_down: bool,
    /// Where the board was in the latest frame.
    pub canvas: Rect,
}

impl Easel {
    /// It has a plain block, the variant's kinds, and whatever else its rules put on a board.
    pub fn new(variant: &Variant) -> Easel {
        let (rules, board) = (variant.rules(), variant.board());
        let kinds = rules.kinds.letters().map(|letter| Cell::Block(rules.kinds.block(letter)));
        let scattered = rules.scatter.iter().map(|scatter| scatter.cell);
        let drawn = board.points().map(|at| board.get(at));
        let mut brushes = vec![Cell::Empty];
        for cell in kinds.chain([Cell::Block(Block::PLAIN)]).chain(scattered).chain(drawn) {
            if cell != Cell::Hole && !brushes.contains(&cell) {
                brushes.push(cell);
            }
        }
        let is_painted = !rules.supply.painting.letters.is_empty();
        Easel {
            chosen: if is_painted { 1 } else { 1 + rules.kinds.len() },
            brushes,
            stroke: Stroke::default(),
            laying: Cell::Empty,
            cursor: Point::new(0, board.height() - 1),
            is_key_down: false,
            canvas: Rect::ZERO,
        }
    }

    /// Begins a stroke at a cell. One that begins on its own paint rubs out.
    fn begin(&mut self, at: Point, rubs_out: bool, history: &mut History) {
        let (brush, there) = (self.brushes[self.chosen], history.present().board().get(at));
        let is_own = there.symbol() == brush.symbol();
        self.laying = if rubs_out || is_own { Cell::Empty } else { brush };
        history.end_stroke();
    }

    fn lay(&self, mut cells: Vec<Point>, history: &mut History) {
        let mut checkpoint = history.present().clone();
        // A hole gives the board its outline.
        cells.retain(|&at| checkpoint.board().get(at) != Cell::Hole);
        if checkpoint.paint(&cells, self.laying) {
            history.paint(checkpoint);
        }
    }

    /// The arrows move the cursor, which paints while Space or Enter is down.
    fn follow_keys(&mut self, ui: &Ui, history: &mut History) {
        let count = self.brushes.len();
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed, repeat, .. } = event else { continue };
            match key {
                Key::Space | Key::Enter if !repeat => {
                    self.is_key_down = pressed;
                    self.begin(self.cursor, false, history);
                }
                _ if !pressed => continue,
                Key::ArrowLeft => self.step(Point::LEFT, history),
                Key::ArrowRight => self.step(Point::RIGHT, history),
                Key::ArrowUp => self.step(Point::UP, history),
                Key::ArrowDown => self.step(Point::DOWN, history),
                Key::Tab | Key::PageDown => self.chosen = (self.chosen + 1) % count,
                Key::PageUp => self.chosen = (self.chosen + count - 1) % count,
                Key::Delete => self.clear(history),
                _ => continue,
            }
            if self.is_key_down {
                self.lay(vec![self.cursor], history);
            }
        }
    }

    fn step(&mut self, step: Point, history: &History) {
        let (to, size) = (self.cursor + step, history.present().board().size());
        self.cursor = Point::new(to.x.clamp(0, size.x - 1), to.y.clamp(0, size.y - 1));
    }

    /// Rubs out every block, as one stroke.
    fn clear(&mut self, history: &mut History) {
        self.begin(self.cursor, true, history);
        self.lay(history.present().board().blocks().map(|(at, _)| at).collect(), history);
    }

    fn show_board(&mut self, ui: &Ui, room: Rect, history: &mut History, app: &App) {
        let (variant, board) = (history.present().variant(), history.present().board());
        let markings = Markings::new(board, &variant.rules().groups);
        let lattice = draw::still(ui.painter(), &app.theme, room, variant, (board, &markings));
        self.canvas = lattice.area(draw::board_size(board));
        if app.screen().keys {
            draw::outline(ui.painter(), lattice, &[self.cursor], app.theme.colors.accent);
        }
        for dab in self.stroke.follow(ui, self.canvas, lattice, true) {
            if dab.begins {
                let at = lattice.cell_at(dab.at);
                self.begin(at, dab.button == PointerButton::Secondary, history);
            }
            self.lay(dab.cells.into_iter().filter(|at| at.y >= 0).collect(), history);
            ui.ctx().request_repaint();
        }
    }
}

impl Practice {
    /// Shows the page, and returns the tool of a button that was pressed.
    pub(super) fn show_easel(&mut self, ui: &mut Ui, app: &mut App) -> Option<Tool> {
        let hints = [
            KeyHint::new(&["←", "↑", "↓", "→"], app.tr("hint.move")),
            KeyHint::new(&["Space"], app.tr("practice.paint")),
            KeyHint::new(&["Tab"], app.tr("practice.brush")),
        ];
        let (title, mut chosen) = (app.tr("practice.paint_title"), None);
        let goes_back = widgets::page(ui, app, &title, &hints, |ui, app| {
            self.easel.follow_keys(ui, &mut self.history);
            let board = draw::board_size(self.history.present().board());
            let (for_board, for_tools) = divide(ui.max_rect(), board, self.easel.brushes.len());
            let mut tools = ui.new_child(UiBuilder::new().id_salt("tools").max_rect(for_tools));
            chosen = widgets::scroll(&mut tools, "list", |ui| self.show_easel_tools(ui, app));
            self.easel.show_board(ui, for_board, &mut self.history, app);
        });
        chosen.or(goes_back.then_some(Tool::Resume))
    }

    fn show_easel_tools(&mut self, ui: &mut Ui, app: &App) -> Option<Tool> {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        let (easel, variant) = (&mut self.easel, self.history.present().variant());
        chips::rows(ui, &mut |ui| {
            for (index, &cell) in easel.brushes.iter().enumerate() {
                let look = (Sense::CLICK, index == easel.chosen);
                if chips::cell(ui, (variant, cell), look, app).clicked() {
                    easel.chosen = index;
                    ui.ctx().request_repaint();
                }
            }
        });
        let buttons = TOOLS.iter().map(|&tool| self.button(tool, app));
        let clear =
            Button::new(app.tr("practice.clear")).key(if app.screen().narrow { "" } else { "Del" });
        let pressed = widgets::buttons(
            ui,
            [clear].into_iter().chain(buttons).map(|it| it.small().mouse_only()),
        );
        if pressed == Some(0) {
            self.easel.clear(&mut self.history);
        }
        TOOLS.get(pressed?.checked_sub(1)?).copied()
    }
}

/// The room for a board of `size` cells, and that for the tools: beside it, or under it where the
/// page is upright.
fn divide(room: Rect, size: egui::Vec2, brushes: usize) -> (Rect, Rect) {
    if room.width() < room.height() {
        let rows = brushes.div_ceil((room.width() / 48.0).max(1.0) as usize).min(2) + 1;
        let (board, tools) = room.split_top_bottom_at_y(room.bottom() - rows as f32 * 48.0);
        return (board.with_max_y(board.bottom() - GAP / 2.0), tools);
    }
    let cell = (room.height() / size.y).min(LARGEST_CELL);
    let width = (cell * size.x + GAP).min(room.width() - COLUMN - GAP);
    let height = (cell * size.y + GAP / 2.0).max(COLUMN).min(room.height());
    let both = Rect::from_center_size(room.center(), egui::vec2(width + GAP + COLUMN, height));
    (both.with_max_x(both.left() + width), both.with_min_x(both.right() - COLUMN))
}
